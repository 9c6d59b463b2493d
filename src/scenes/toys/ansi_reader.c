#include "scenes/toys/ansi_reader.h"

#include "base/scalar.h"

#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b, BELL = 0x07, C1_STRING_END = 0x9c };

/* The number at *text, which then moves past it and its separator. */
static int32_t next_number(const char **text)
{
    const size_t digits = strspn(*text, "0123456789");
    const int32_t number =
        digits > 0 && digits <= 3 ? (int32_t)strtol(*text, NULL, 10) : (int32_t)digits * 1000;
    *text += digits + ((*text)[digits] != '\0');
    return number;
}

/* After 38 or 48: 5;index, or 2;red;green;blue, which with colons may have a colour space first. */
static Ink read_extended(const char **text)
{
    if (next_number(text) == 5) {
        return INK_INDEXED + (Ink)min_int(next_number(text), 255);
    }
    *text += **text == ':';
    Ink ink = 0;
    for (int32_t channel = 0; channel < 3; channel++) {
        ink = ink << 8 | (Ink)min_int(next_number(text), 255);
    }
    return INK_DIRECT | ink;
}

static void set_style(AnsiReader *reader, const char *text)
{
    do {
        const int32_t code = next_number(&text);
        const int32_t tens = code / 10;
        Ink unused = INK_DEFAULT;
        Ink *ink = tens == 3 || tens == 9 ? &reader->fg
                                          : (tens == 4 || tens == 10 ? &reader->bg : &unused);
        if (code == 0) {
            reader->fg = reader->bg = INK_DEFAULT;
        } else if (code == 38 || code == 48 || code == 58) {
            *ink = read_extended(&text);
        } else {
            *ink =
                code % 10 < 8 ? INK_INDEXED + (Ink)(code % 10 + (tens >= 9 ? 8 : 0)) : INK_DEFAULT;
        }
        reader->bold = code == 1 || (reader->bold && code != 0 && code != 22);
        while (*text != '\0' && text[-1] == ':') { /* the rest of a style such as 4:3 */
            next_number(&text);
        }
    } while (*text != '\0');
}

static void continue_sequence(AnsiReader *reader, uint32_t character)
{
    if (character < '@') {
        if (reader->length < (int32_t)sizeof reader->parameters - 1) {
            reader->parameters[reader->length++] = (char)character;
        }
        return;
    }
    reader->parameters[reader->length] = '\0';
    if (character == 'm' && strspn(reader->parameters, "0123456789;:") == (size_t)reader->length) {
        set_style(reader, reader->parameters);
    }
    reader->state = ANSI_TEXT;
}

static AnsiState state_after_escape(uint32_t character)
{
    if (character == '[') {
        return ANSI_SEQUENCE;
    }
    if (character < 0x80 && character != 0 && strchr("]PX^_", (int)character) != NULL) {
        return ANSI_STRING;
    }
    return character < '0' ? ANSI_ESCAPE_MORE : ANSI_TEXT;
}

/* A newline ends any sequence, so that a broken one cannot swallow the rest of the input. */
static uint32_t interpret(AnsiReader *reader, uint32_t character)
{
    if (character == '\n' || character == ESCAPE) {
        reader->state = character == ESCAPE ? ANSI_ESCAPE : ANSI_TEXT;
        return character == ESCAPE ? 0 : '\n';
    }
    switch (reader->state) {
    case ANSI_TEXT:
        if (character < 0x80 || character > 0x9f) {
            return character == '\t' || character == '\b' || text_character_width(character) >= 0
                       ? character
                       : 0;
        }
        character -= 0x40; /* the one-character form of an escape */
        __attribute__((fallthrough));
    case ANSI_ESCAPE:
        reader->state = state_after_escape(character);
        reader->length = 0;
        break;
    case ANSI_ESCAPE_MORE:
        reader->state = character < '0' ? ANSI_ESCAPE_MORE : ANSI_TEXT;
        break;
    case ANSI_SEQUENCE:
        continue_sequence(reader, character);
        break;
    case ANSI_STRING:
        reader->state = character == BELL || character == C1_STRING_END ? ANSI_TEXT : ANSI_STRING;
        break;
    }
    return 0;
}

uint32_t ansi_read(AnsiReader *reader, char byte)
{
    wchar_t character = 0;
    const size_t length = mbrtowc(&character, &byte, 1, &reader->decoder);
    if (length == (size_t)-1) {
        reader->decoder = (mbstate_t){0};
        /* A character that was cut short must not take the next one with it. */
        return interpret(reader, (byte & 0x80) == 0 ? (uint32_t)byte : '?');
    }
    return length == (size_t)-2 ? 0 : interpret(reader, (uint32_t)character);
}

Ink ansi_foreground(const AnsiReader *reader)
{
    const bool basic = reader->fg >= INK_INDEXED && reader->fg < INK_INDEXED + 8;
    return reader->fg + (reader->bold && basic ? 8 : 0);
}
