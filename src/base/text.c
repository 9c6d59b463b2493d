#include "base/text.h"

#include "base/scalar.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
enum { ASCII_END = 0x80, UNICODE_END = 0x110000 };

void message_vset(Message *message, const char *format, va_list arguments)
{
    vsnprintf(message->text, sizeof message->text, format, arguments);
}

bool message_set(Message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vset(message, format, arguments);
    va_end(arguments);
    return false;
}

bool message_add(Message *message, const char *format, ...)
{
    const size_t used = strlen(message->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + used, sizeof message->text - used, format, arguments);
    va_end(arguments);
    return false;
}

Message message_trimmed(const char *start, const char *end)
{
    while (start < end && *start == ' ') {
        start++;
    }
    while (start < end && end[-1] == ' ') {
        end--;
    }
    Message message;
    message_set(&message, "%.*s", (int)(end - start), start);
    return message;
}

/* Only LC_CTYPE is ever set, so numbers keep their decimal point in every locale. */
bool text_use_utf8(void)
{
    setlocale(LC_CTYPE, "");
    const bool utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!utf8) {
        setlocale(LC_CTYPE, UTF8_LOCALE);
    }
    return utf8;
}

uint32_t text_next(const char **text)
{
    const unsigned char first = (unsigned char)**text;
    if (first > 0 && first < ASCII_END) { /* the usual case, for which mbrtowc is slow */
        ++*text;
        return first;
    }
    wchar_t character = 0;
    mbstate_t state = {0};
    const size_t length = mbrtowc(&character, *text, strnlen(*text, 4), &state);
    const bool valid = length >= 1 && length <= 4;
    *text += valid ? length : 1;
    return valid ? (uint32_t)character : TEXT_INVALID;
}

int32_t text_encode(uint32_t character, char bytes[TEXT_CHARACTER_SIZE])
{
    mbstate_t state = {0};
    size_t length = wcrtomb(bytes, (wchar_t)character, &state);
    if (length == (size_t)-1) {
        bytes[0] = '?';
        length = 1;
    }
    bytes[length] = '\0';
    return (int32_t)length;
}

/* These would reorder the text round them. */
static bool is_direction_control(uint32_t character)
{
    return (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

int32_t text_character_width(uint32_t character)
{
    if (character >= ' ' && character <= '~') {
        return 1;
    }
    if (character == 0 || character >= UNICODE_END || is_direction_control(character)) {
        return -1;
    }
    return wcwidth((wchar_t)character);
}

int32_t text_width(const char *text)
{
    int32_t width = 0;
    while (*text != '\0') {
        const int32_t columns = text_character_width(text_next(&text));
        width += columns < 0 ? 1 : columns;
    }
    return width;
}

void text_make_printable(char *text)
{
    const char *rest = text;
    while (*rest != '\0') {
        const char *start = rest;
        if (text_character_width(text_next(&rest)) < 0) {
            *text++ = '?';
        } else {
            memmove(text, start, (size_t)(rest - start));
            text += rest - start;
        }
    }
    *text = '\0';
}

size_t text_blank_length(const char *text)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        return strlen(BYTE_ORDER_MARK);
    }
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
        return strlen(NO_BREAK_SPACE);
    }
    return *text == ' ' || *text == '\t' || *text == '\f';
}

bool text_has_plain_blanks(const char *text)
{
    for (const char *next = text; *next != '\0'; next++) {
        const bool is_gap = *next == ' ' && next > text && next[1] != ' ' && next[1] != '\0';
        if (!is_gap && text_blank_length(next) > 0) {
            return false;
        }
    }
    return true;
}

bool text_has_typographic_dash(const char *text)
{
    const uint32_t first = text_next(&text);
    return (first >= U'‐' && first <= U'―') || first == U'−' || first == U'－';
}

/* Not tolower, which in a Turkish locale does not take I to i. */
static uint32_t ascii_lower(uint32_t character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

/* Going by way of the capital brings together the letters that share one, as σ and ς do. */
static uint32_t without_case(uint32_t character)
{
    if (character < ASCII_END || character >= UNICODE_END) {
        return ascii_lower(character);
    }
    const uint32_t capital = (uint32_t)towupper((wint_t)character);
    return capital < ASCII_END ? ascii_lower(capital) : (uint32_t)towlower((wint_t)capital);
}

/* As text_next, but one bad byte differs from another. */
static uint32_t next_or_byte(const char **text)
{
    const unsigned char byte = (unsigned char)**text;
    const uint32_t character = text_next(text);
    return character != TEXT_INVALID ? character : (uint32_t)UNICODE_END + byte;
}

TextMatch text_match(const char *a, const char *b)
{
    TextMatch match = TEXT_MATCHES_CLOSELY;
    while (*a != '\0' && *b != '\0') {
        const uint32_t of_a = next_or_byte(&a);
        const uint32_t of_b = next_or_byte(&b);
        if (ascii_lower(of_a) == ascii_lower(of_b)) {
            continue;
        }
        if (without_case(of_a) != without_case(of_b)) {
            return TEXT_DIFFERS;
        }
        match = TEXT_MATCHES;
    }
    return *a == *b ? match : TEXT_DIFFERS;
}

uint32_t text_hash(const char *text)
{
    uint32_t hash = HASH_START;
    while (*text != '\0') {
        hash = hash_add(hash, without_case(next_or_byte(&text)));
    }
    return hash;
}

bool text_begins_with_letter(const char *text)
{
    const uint32_t first = text_next(&text);
    return first != TEXT_INVALID && iswalpha((wint_t)first);
}

static bool is_same_letter(char a, char b)
{
    return ascii_lower((unsigned char)a) == ascii_lower((unsigned char)b);
}

/* The Damerau-Levenshtein distance, over the start of each word. */
static int32_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 32 };
    const int32_t rows = (int32_t)strnlen(a, LONGEST);
    const int32_t columns = (int32_t)strnlen(b, LONGEST);
    int32_t slips[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int32_t i = 0; i <= LONGEST; i++) {
        slips[i][0] = slips[0][i] = i;
    }
    for (int32_t i = 1; i <= rows; i++) {
        for (int32_t k = 1; k <= columns; k++) {
            const bool swapped = i > 1 && k > 1 && is_same_letter(a[i - 1], b[k - 2]) &&
                                 is_same_letter(a[i - 2], b[k - 1]);
            const int32_t changed = swapped ? slips[i - 2][k - 2] + 1 : LONGEST;
            slips[i][k] = min_int(
                min_int(slips[i - 1][k], slips[i][k - 1]) + 1,
                min_int(slips[i - 1][k - 1] + !is_same_letter(a[i - 1], b[k - 1]), changed));
        }
    }
    return slips[rows][columns];
}

int32_t text_index(const char *const *words, const char *text)
{
    for (int32_t i = 0; words[i] != NULL; i++) {
        if (text_matches(words[i], text)) {
            return i;
        }
    }
    return -1;
}

bool text_suggest(const char *const *words, const char *text, Message *error)
{
    /* One slip in three letters; a word of one letter is a slip away from every other. */
    const int32_t length = (int32_t)strlen(text);
    int32_t fewest = (length < 2 ? 0 : clamp_int(length / 3, 1, 3)) + 1;
    const char *nearest = NULL;
    for (int32_t i = 0; words[i] != NULL; i++) {
        const int32_t slips = edit_distance(text, words[i]);
        if (slips < fewest) {
            nearest = words[i];
            fewest = slips;
        }
    }
    if (nearest != NULL) {
        return message_add(error, "; did you mean '%s'?", nearest);
    }
    for (int32_t i = 0; words[i] != NULL; i++) {
        message_add(error, "%s %s", i == 0 ? "; there are" : ",", words[i]);
    }
    return false;
}

Message text_fitted(const char *text, int32_t columns)
{
    const char *end = text;
    for (const char *next = text; *next != '\0'; end = next) {
        const int32_t width = text_character_width(text_next(&next));
        columns -= width >= 0 ? width : 1;
        if (columns < 0) {
            break;
        }
    }
    Message fitted;
    message_set(&fitted, "%.*s", (int)(end - text), text);
    return fitted;
}
