#include "draw/encoder.h"

#include "base/scalar.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* A move, two RGB colours, a character with its marks, and room to copy whole snippets. */
enum { MOST_BYTES_A_CELL = 112, LONGEST_REPRINT = 3 };

/* Kept in locals during a frame, since stores through a char pointer may alias anything else. */
typedef struct Writer {
    const Encoder *encoder;
    char *at;
    Ink fg, bg;
} Writer;

static Snippet snippet_of(const char *prefix, int32_t number)
{
    Snippet snippet = {{0}, 0};
    snippet.length =
        (uint8_t)snprintf(snippet.bytes, sizeof snippet.bytes, "%s%d", prefix, number & 0xff);
    return snippet;
}

static Snippet snippet_of_glyph(uint32_t glyph)
{
    char bytes[TEXT_CHARACTER_SIZE];
    Snippet snippet = {.length = (uint8_t)text_encode(glyph, bytes)};
    memcpy(snippet.bytes, bytes, snippet.length);
    return snippet;
}

void encoder_init(Encoder *encoder)
{
    *encoder = (Encoder){0};
    for (int32_t i = 0; i < 256; i++) {
        const int32_t basic = i < 8 ? 30 + i : 82 + i;
        encoder->numbers[i] = snippet_of("", i);
        encoder->foregrounds[i] = i < 16 ? snippet_of("", basic) : snippet_of("38;5;", i);
        encoder->backgrounds[i] = i < 16 ? snippet_of("", basic + 10) : snippet_of("48;5;", i);
    }
    for (uint32_t i = 0; i < ENCODER_GLYPHS; i++) {
        encoder->glyphs[i] = snippet_of_glyph(GLYPH_TOP_HALF + i);
    }
}

void encoder_free(Encoder *encoder)
{
    canvas_free(&encoder->shown);
}

void encoder_forget(Encoder *encoder)
{
    encoder->knows_screen = false;
}

void bytes_append(Bytes *bytes, const char *text)
{
    const int32_t length = (int32_t)strlen(text);
    ARRAY_RESERVE(*bytes, bytes->count + length + 1);
    memcpy(bytes->items + bytes->count, text, (size_t)length + 1);
    bytes->count += length;
}

static inline void put(Writer *writer, const Snippet *snippet)
{
    memcpy(writer->at, snippet, sizeof *snippet);
    writer->at += snippet->length;
}

static inline void put_byte(Writer *writer, char byte)
{
    *writer->at++ = byte;
}

static inline void put_introducer(Writer *writer)
{
    put_byte(writer, '\033');
    put_byte(writer, '[');
}

static inline void put_number(Writer *writer, int32_t number)
{
    if (number < 256) {
        put(writer, &writer->encoder->numbers[number]);
    } else {
        put(writer, &writer->encoder->numbers[number / 100]);
        put_byte(writer, (char)('0' + number / 10 % 10));
        put_byte(writer, (char)('0' + number % 10));
    }
}

/* `side` is '3' for the foreground and '4' for the background. */
static inline void put_ink(Writer *writer, Ink ink, const Snippet *indexed, char side)
{
    if (ink & INK_INDEXED) {
        put(writer, &indexed[ink & 0xff]);
    } else if (ink == INK_DEFAULT) {
        put(writer, &(Snippet){{side, '9'}, 2});
    } else {
        put(writer, &(Snippet){{side, '8', ';', '2'}, 4});
        for (int32_t channel = 0; channel < 3; channel++) {
            put_byte(writer, ';');
            put_number(writer, rgb_channel(ink, channel));
        }
    }
}

static inline void use_inks(Writer *writer, Ink fg, Ink bg)
{
    if (fg == writer->fg && bg == writer->bg) {
        return;
    }
    put_introducer(writer);
    if ((fg ^ writer->fg) & INK_REVERSED) {
        put(writer, fg & INK_REVERSED ? &(Snippet){"7;", 2} : &(Snippet){"27;", 3});
    }
    if ((fg ^ writer->fg) & ~INK_REVERSED) {
        put_ink(writer, fg & ~INK_REVERSED, writer->encoder->foregrounds, '3');
        put_byte(writer, ';');
    }
    if (bg != writer->bg) {
        put_ink(writer, bg, writer->encoder->backgrounds, '4');
        put_byte(writer, ';');
    }
    writer->at[-1] = 'm';
    writer->fg = fg;
    writer->bg = bg;
}

static inline void put_glyph(Writer *writer, uint32_t glyph)
{
    if (glyph < 0x80) {
        put_byte(writer, (char)glyph);
    } else if (glyph - GLYPH_TOP_HALF < ENCODER_GLYPHS) {
        put(writer, &writer->encoder->glyphs[glyph - GLYPH_TOP_HALF]);
    } else {
        writer->at += text_encode(glyph, writer->at);
    }
}

/* Two pixels can be written either way up, and one colour as a space or a full block. Take
 * whichever reuses the colours that are already set. */
static inline void put_cell(Writer *writer, Cell cell)
{
    if (cell.glyph == ' ') {
        const bool reuse = cell.bg == writer->fg && cell.bg != writer->bg && cell.bg != INK_DEFAULT;
        cell = reuse ? (Cell){GLYPH_FULL, {0}, writer->fg, writer->bg}
                     : (Cell){' ', {0}, writer->fg & ~INK_REVERSED, cell.bg};
    } else if (cell.glyph == GLYPH_TOP_HALF && cell.bg != INK_DEFAULT && cell.fg != INK_DEFAULT &&
               (cell.fg == writer->bg || cell.bg == writer->fg)) {
        cell = (Cell){GLYPH_BOTTOM_HALF, {0}, cell.bg, cell.fg};
    }
    use_inks(writer, cell.fg, cell.bg);
    put_glyph(writer, cell.glyph);
    for (int32_t i = 0; i < CELL_MARKS && cell.marks[i] != 0; i++) {
        put_glyph(writer, cell.marks[i]);
    }
}

/* `from` is negative where the cursor is not on this row. */
static inline void move_cursor(Writer *writer, const Cell *cells, int32_t row, int32_t from,
                               int32_t to)
{
    if (from >= 0 && to - from <= LONGEST_REPRINT && !(writer->fg & INK_REVERSED)) {
        while (from < to && cells[from].glyph == ' ' && cells[from].bg == writer->bg) {
            put_byte(writer, ' ');
            from++;
        }
    }
    if (from == to) {
        return;
    }
    put_introducer(writer);
    if (from < 0) {
        put_number(writer, row + 1);
        put_byte(writer, ';');
        put_number(writer, to + 1);
    } else if (to - from > 1) {
        put_number(writer, to - from);
    }
    put_byte(writer, from < 0 ? 'H' : 'C');
}

static void encode_row(Encoder *encoder, const Canvas *canvas, int32_t row, Bytes *output)
{
    const Cell *cells = canvas_row(canvas, row);
    Cell *shown = canvas_row(&encoder->shown, row);
    const bool shortened = encoder->shuns_last_cell && row == canvas->display.rows - 1;
    const int32_t columns = canvas->display.columns - shortened;
    ARRAY_RESERVE(*output, output->count + MOST_BYTES_A_CELL * (columns + 1));
    Writer writer = {encoder, output->items + output->count, encoder->fg, encoder->bg};
    int32_t cursor = -1;
    for (int32_t first = 0; first < columns; first += 64) {
        /* Finding the changes first spares a branch on each cell that would often guess wrong. */
        uint64_t changes = 0;
        for (int32_t column = min_int(first + 64, columns) - 1; column >= first; column--) {
            changes = changes << 1 | !cell_equals(&cells[column], &shown[column]);
        }
        for (; changes != 0; changes &= changes - 1) {
            const int32_t column = first + __builtin_ctzll(changes);
            if (cells[column].glyph != GLYPH_WIDE_TAIL) {
                move_cursor(&writer, cells, row, cursor, column);
                put_cell(&writer, cells[column]);
                const bool wide =
                    column + 1 < columns && cells[column + 1].glyph == GLYPH_WIDE_TAIL;
                cursor = wide ? -1 : column + 1; /* terminals differ on what is wide */
            }
        }
    }
    memcpy(shown, cells, sizeof(Cell) * (size_t)columns);
    output->count = (int32_t)(writer.at - output->items);
    encoder->fg = writer.fg;
    encoder->bg = writer.bg;
}

void encoder_encode(Encoder *encoder, const Canvas *canvas, Bytes *output)
{
    const Display *shown = &encoder->shown.display;
    if (!encoder->knows_screen || shown->columns != canvas->display.columns ||
        shown->rows != canvas->display.rows) {
        bytes_append(output, "\033[m\033[H\033[2J");
        canvas_begin(&encoder->shown, canvas->display);
        canvas_finish(&encoder->shown);
        encoder->fg = encoder->bg = INK_DEFAULT;
        encoder->knows_screen = true;
    }
    for (int32_t row = 0; row < canvas->display.rows; row++) {
        if (memcmp(canvas_row(canvas, row), canvas_row(&encoder->shown, row),
                   sizeof(Cell) * (size_t)canvas->display.columns) != 0) {
            encode_row(encoder, canvas, row, output);
        }
    }
}
