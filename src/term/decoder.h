/* Cuts the terminal's bytes into keys and reports, in whatever pieces they arrive. */
#ifndef KINETTY_TERM_DECODER_H
#define KINETTY_TERM_DECODER_H

#include "base/memory.h"
#include "term/limiter.h"
#include "term/reports.h"

#include <wchar.h>

enum { LONGEST_SEQUENCE = 48, MOST_HELD_KEYS = 16 };

typedef enum Reading {
    READING_KEYS,
    READING_CHARACTER, /* of several bytes */
    READING_ESCAPE,    /* the key, or the start of anything below */
    READING_SEQUENCE,
    READING_KEYPAD,
    READING_OLD_MOUSE,
    READING_STRING, /* an answer, perhaps to a question that some other program asked */
} Reading;

typedef struct HeldKey {
    KeyIdentity identity;
    int32_t key; /* that its press gave */
} HeldKey;

/* Ready when zeroed. Free `pasted` afterwards. */
typedef struct Decoder {
    Reading reading;
    Nanoseconds last_byte;
    Nanoseconds paste_ends; /* unless more of it comes, should its end mark be lost */
    ARRAY(char) pasted;
    int32_t length;
    char sequence[LONGEST_SEQUENCE + 2];
    int32_t mouse[3];
    mbstate_t character;
    bool has_seen_release;
    HeldKey held[MOST_HELD_KEYS]; /* those that were promised a release */
    int32_t held_count;
} Decoder;

/* Returns false if the byte only showed that an Esc was the key, and must be given again. */
bool decoder_take(Decoder *decoder, int32_t byte, Nanoseconds now, Report *report);
/* For when no byte is waiting. An Esc is the key once nothing has followed it for a while, which
 * is longer if a report is `expected`. */
Report decoder_wait(Decoder *decoder, Nanoseconds now, bool expected);
/* Gathers the keys of a paste into one input, and pairs presses with releases. */
Report decoder_filter(Decoder *decoder, Report report, Nanoseconds now);

#endif
