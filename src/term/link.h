/* The line to the terminal. It keeps little output under way, so that `q` never waits behind it.
 *
 * A full pseudo-terminal shows a slow line, but ssh hides one behind megabytes of buffer. So each
 * write ends with a status request, and the terminal's answer tells that it has arrived. */
#ifndef KINETTY_TERM_LINK_H
#define KINETTY_TERM_LINK_H

#include "draw/encoder.h"
#include "term/limiter.h"

enum { LINK_RECEIPTS = 64 };

typedef struct Receipt {
    Nanoseconds sent;
    int32_t size;
} Receipt;

typedef struct Link {
    Bytes queue; /* append to it while the link is clear */
    bool broken;

    /* Private. */
    int32_t written, piece_end;
    bool piece_asks;
    Receipt awaited[LINK_RECEIPTS];
    int64_t asked, answered;
    int32_t under_way, window; /* bytes */
    Nanoseconds quickest;      /* round trip */
} Link;

void link_free(Link *link);

/* Writes what it can without blocking for long. Returns whether the queue is now empty. */
bool link_flush(Link *link);
/* Whether a new frame would go out at once. */
bool link_is_clear(const Link *link);
/* Drops what is queued, and writes `text`; then, if `ask`, a status request. Like curses, it waits
 * for as long as the terminal stalls. */
void link_send_now(Link *link, const char *text, bool ask);

void link_note_answer(Link *link);
/* Whether the terminal has ever answered. */
bool link_is_answering(const Link *link);
/* Whether an answer is due that may still come. */
bool link_awaits_answer(const Link *link);

#endif
