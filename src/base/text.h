/* Text that came from outside, made safe to show. Characters are decoded by the C library. */
#ifndef KINETTY_BASE_TEXT_H
#define KINETTY_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* A line of text that is built up piece by piece, and cut off when full. */
typedef struct Message {
    char text[1024];
} Message;

/* Both return false, so that a failing function can end with `return message_set(...)`. */
bool message_set(Message *message, const char *format, ...) PRINTF_LIKE(2);
bool message_add(Message *message, const char *format, ...) PRINTF_LIKE(2);
void message_vset(Message *message, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* The text from `start` up to `end`, without the spaces at either end. */
Message message_trimmed(const char *start, const char *end);

/* Makes the C library read UTF-8. Returns whether the user's own locale does. */
bool text_use_utf8(void);

/* The character at *text, which then moves past it. A bad byte gives TEXT_INVALID. */
uint32_t text_next(const char **text);
#define TEXT_INVALID 0xffffffffU

/* Writes a character and a NUL, and returns the character's length. */
enum { TEXT_CHARACTER_SIZE = 20 };
int32_t text_encode(uint32_t character, char bytes[TEXT_CHARACTER_SIZE]);

/* The columns that it takes: 0, 1 or 2; or -1 for what must not reach a terminal. */
int32_t text_character_width(uint32_t character);
int32_t text_width(const char *text);

/* As much of its beginning as fits into so many columns. */
Message text_fitted(const char *text, int32_t columns);

/* Replaces controls and bad bytes by '?'. */
void text_make_printable(char *text);

/* The bytes of the space, tab, no-break space or byte order mark that it begins with; else 0. */
size_t text_blank_length(const char *text);
/* Whether its only blanks are single spaces between words, which is how a file's line is read. */
bool text_has_plain_blanks(const char *text);

/* Whether it begins with a dash or minus that is not the keyboard's own. */
bool text_has_typographic_dash(const char *text);

/* How alike two texts are, from least to most. */
typedef enum TextMatch {
    TEXT_DIFFERS,
    TEXT_MATCHES,        /* but for letter case */
    TEXT_MATCHES_CLOSELY /* but for the case of A to Z */
} TextMatch;

/* The answer is the same in every locale. */
TextMatch text_match(const char *a, const char *b);

/* The 32-bit FNV-1a hash. The checksum of a saved file is made with it, so it must not change. */
#define HASH_START 2166136261U
static inline uint32_t hash_add(uint32_t hash, uint32_t value)
{
    return (hash ^ value) * 16777619U;
}

/* Texts that match have the same one. */
uint32_t text_hash(const char *text);

static inline bool text_matches(const char *a, const char *b)
{
    return text_match(a, b) != TEXT_DIFFERS;
}

/* As in text_matches, letter case does not count. */
static inline bool text_begins_with(const char *text, const char *start)
{
    return text_matches(text_fitted(text, text_width(start)).text, start);
}

bool text_begins_with_letter(const char *text);

/* For a list of words that ends with NULL. The first gives the index of the one that matches, or
 * -1. The second adds to `error` the word that was probably meant or, if none is close, all of
 * them; it returns false. */
int32_t text_index(const char *const *words, const char *text);
bool text_suggest(const char *const *words, const char *text, Message *error);

#endif
