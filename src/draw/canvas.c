#include "draw/canvas.h"

#include "base/scalar.h"
#include "base/text.h"

void canvas_begin(Canvas *canvas, Display display)
{
    canvas->display = display;
    ARRAY_ZERO(canvas->cells, display.columns * display.rows);
    canvas->patchworks.count = 0;
}

void canvas_copy(Canvas *canvas, const Canvas *from)
{
    canvas->display = from->display;
    ARRAY_COPY(canvas->cells, from->cells);
    ARRAY_COPY(canvas->patchworks, from->patchworks);
}

void canvas_free(Canvas *canvas)
{
    ARRAY_FREE(canvas->cells);
    ARRAY_FREE(canvas->patchworks);
}

static Ink background_of(const Canvas *canvas, const Cell *cell)
{
    if (cell->glyph == GLYPH_PATCHWORK) {
        return patchwork_ink(&canvas->patchworks.items[cell->fg], COVERS_ALL) & ~INK_TEXT;
    }
    const bool half_empty = cell->glyph == GLYPH_PIXELS && cell->fg == INK_DEFAULT;
    return half_empty || cell->bg == INK_TEXT ? INK_DEFAULT : cell->bg;
}

/* Drawing over either half of a wide character removes the other. */
static Cell *claim(Canvas *canvas, int32_t column, int32_t row)
{
    Cell *cell = &canvas_row(canvas, row)[column];
    if (cell->glyph == GLYPH_WIDE_TAIL) {
        cell[-1] = (Cell){.glyph = ' ', .bg = cell[-1].bg};
    } else if (column + 1 < canvas->display.columns && cell[1].glyph == GLYPH_WIDE_TAIL) {
        cell[1] = (Cell){.glyph = ' ', .bg = cell[1].bg};
    }
    return cell;
}

Cell *canvas_glyph(Canvas *canvas, int32_t column, int32_t row, uint32_t glyph, Ink ink)
{
    if (!canvas_has(canvas, column, row)) {
        return NULL;
    }
    Cell *cell = claim(canvas, column, row);
    *cell = (Cell){.glyph = glyph, .fg = ink, .bg = background_of(canvas, cell)};
    return cell;
}

Cell *canvas_character(Canvas *canvas, int32_t column, int32_t row, uint32_t glyph, Ink ink)
{
    const int32_t width = text_character_width(glyph);
    if (width < 1 || (width == 2 && canvas->display.ascii)) {
        return canvas_glyph(canvas, column, row, '?', ink);
    }
    if (width == 1) {
        return canvas_glyph(canvas, column, row, glyph, ink);
    }
    if (!canvas_has(canvas, column, row) || !canvas_has(canvas, column + 1, row)) {
        return NULL;
    }
    claim(canvas, column + 1, row);
    Cell *cell = canvas_glyph(canvas, column, row, glyph, ink);
    cell[1] = (Cell){.glyph = GLYPH_WIDE_TAIL, .fg = cell->fg, .bg = cell->bg};
    return cell;
}

void cell_add_mark(Cell *cell, uint32_t mark)
{
    if (mark > UINT16_MAX || cell->glyph == ' ') { /* a blank is painted as background alone */
        return;
    }
    for (int32_t i = 0; i < CELL_MARKS; i++) {
        if (cell->marks[i] == 0) {
            cell->marks[i] = (uint16_t)mark;
            return;
        }
    }
}

void canvas_pixel(Canvas *canvas, int32_t x, int32_t y, Ink ink)
{
    if (y < 0 || !canvas_has(canvas, x, y / 2)) {
        return;
    }
    Cell *cell = claim(canvas, x, y / 2);
    if (cell->glyph == GLYPH_PATCHWORK) {
        patchwork_paint(&canvas->patchworks.items[cell->fg], y % 2 == 0 ? COVERS_TOP : ~COVERS_TOP,
                        ink);
        return;
    }
    if (cell->glyph != GLYPH_PIXELS) {
        *cell = (Cell){.fg = cell->bg, .bg = cell->bg};
    }
    *(y % 2 == 0 ? &cell->fg : &cell->bg) = ink;
}

static bool is_character(const Cell *cell)
{
    return cell->glyph != GLYPH_PIXELS && cell->glyph != GLYPH_PATCHWORK;
}

void canvas_cover(Canvas *canvas, int32_t column, int32_t row, Coverage coverage, Ink ink)
{
    if (coverage == 0 || !canvas_has(canvas, column, row)) {
        return;
    }
    const Cell before = canvas_row(canvas, row)[column];
    if (is_character(&before) && before.glyph >> 8 != GLYPH_BRAILLE >> 8 &&
        coverage_count(coverage) < SAMPLES * SAMPLES / 3) {
        return; /* a sliver is not worth losing it for */
    }
    Cell *cell = claim(canvas, column, row);
    if (coverage == COVERS_ALL) {
        *cell = (Cell){.fg = ink, .bg = ink};
        return;
    }
    if (before.glyph != GLYPH_PATCHWORK) {
        *cell = (Cell){.glyph = GLYPH_PATCHWORK, .fg = (Ink)canvas->patchworks.count};
        Patchwork *fresh = ARRAY_ADD(canvas->patchworks);
        *fresh = (Patchwork){{COVERS_ALL}, {before.bg}, 1};
        patchwork_paint(fresh, COVERS_TOP, is_character(&before) ? before.bg : before.fg);
    }
    patchwork_paint(&canvas->patchworks.items[cell->fg], coverage, ink);
}

static void tint(const Canvas *canvas, Ink *ink, Rgb color, float share)
{
    if (*ink != INK_DEFAULT && *ink != INK_TEXT && color != RGB_TEXT) {
        *ink = canvas_ink(canvas, rgb_mix(ink_to_rgb(*ink), color, share));
    }
}

void canvas_tint(Canvas *canvas, int32_t x, int32_t y, Rgb color, float share)
{
    Cell *cell = &canvas_row(canvas, y / 2)[x];
    if (cell->glyph == GLYPH_PIXELS) {
        tint(canvas, y % 2 == 0 ? &cell->fg : &cell->bg, color, share);
    } else if (cell->glyph == GLYPH_PATCHWORK) { /* its inks span both pixels, and each does half */
        Patchwork *patchwork = &canvas->patchworks.items[cell->fg];
        for (int32_t i = 0; i < patchwork->count; i++) {
            tint(canvas, &patchwork->inks[i], color, 1 - sqrtf(1 - share));
        }
    }
}

Ink canvas_pixel_at(const Canvas *canvas, int32_t x, int32_t y)
{
    if (y < 0 || !canvas_has(canvas, x, y / 2)) {
        return INK_DEFAULT;
    }
    const Cell *cell = &canvas_row(canvas, y / 2)[x];
    if (cell->glyph == GLYPH_PATCHWORK) {
        return patchwork_ink(&canvas->patchworks.items[cell->fg],
                             y % 2 == 0 ? COVERS_TOP : ~COVERS_TOP);
    }
    return cell->glyph == GLYPH_PIXELS && y % 2 == 0 ? cell->fg : cell->bg;
}

void canvas_dot(Canvas *canvas, int32_t x, int32_t y, Ink ink)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    if (x < 0 || y < 0 || !canvas_has(canvas, x / 2, y / 4)) {
        return;
    }
    const Cell *cell = &canvas_row(canvas, y / 4)[x / 2];
    const uint32_t before = cell->glyph;
    const bool is_edge =
        before == GLYPH_PATCHWORK ||
        (before == GLYPH_PIXELS && (cell->fg == INK_DEFAULT) != (cell->bg == INK_DEFAULT));
    if (is_edge || (before >= GLYPH_FULL && before <= GLYPH_LIGHT_SHADE + 2)) {
        return; /* a dot would punch a hole in it */
    }
    const uint32_t others = before >> 8 == GLYPH_BRAILLE >> 8 ? before : GLYPH_BRAILLE;
    canvas_glyph(canvas, x / 2, y / 4, others | bits[y % 4][x % 2], ink);
}

static uint32_t dots_in_ascii(uint32_t dots)
{
    const int32_t count = __builtin_popcount(dots);
    const bool high = (dots & 0x1b) != 0;
    const bool low = (dots & 0xe4) != 0;
    if (count > 3) {
        return count > 5 ? '#' : '*';
    }
    if (high && low) {
        return ':';
    }
    return high ? '\'' : '.';
}

static uint32_t in_ascii(uint32_t glyph)
{
    static const uint32_t symbols[] = U"▀▄█░▒▓●○•·─│╭╮╰╯←→↑↓♥°²³×▲▼½√−┃━▁▂▃▅▆▇★☆☺►■↺↻◄";
    static const char stand_ins[] = "\",#.:%Ooo.-|++++<>^v*'23x^vhV-|=__-=##*.@>#()<";
    _Static_assert(COUNT_OF(symbols) == COUNT_OF(stand_ins), "one stand-in for each symbol");
    if (glyph >> 8 == GLYPH_BRAILLE >> 8) {
        return dots_in_ascii(glyph & 0xff);
    }
    for (int32_t i = 0; symbols[i] != 0; i++) {
        if (symbols[i] == glyph) {
            return (uint32_t)stand_ins[i];
        }
    }
    return '?';
}

/* The half blocks that come nearest to a finer one. A sliver counts, so that it stays visible. */
static uint32_t in_halves(Coverage block)
{
    if ((block & COVERS_TOP) == 0) {
        return GLYPH_BOTTOM_HALF;
    }
    return (block & ~COVERS_TOP) == 0 ? GLYPH_TOP_HALF : GLYPH_FULL;
}

/* The Linux console's fonts hold 256 or 512 characters, much like those of the IBM PC. */
static uint32_t in_coarse_font(uint32_t glyph)
{
    static const uint32_t symbols[] = U"╭╮╰╯★☆▔▕↺↻";
    static const uint32_t stand_ins[] = U"┌┐└┘*.▀█()";
    _Static_assert(COUNT_OF(symbols) == COUNT_OF(stand_ins), "one stand-in for each symbol");
    if (glyph >> 8 == GLYPH_BRAILLE >> 8) {
        return glyph == GLYPH_BRAILLE ? ' ' : dots_in_ascii(glyph & 0xff);
    }
    for (int32_t i = 0; symbols[i] != 0; i++) {
        if (symbols[i] == glyph) {
            return stand_ins[i];
        }
    }
    const Coverage block = block_coverage(glyph);
    return block != 0 ? in_halves(block) : glyph;
}

/* The terminal's own colours cannot change places, so an empty half must be the background. */
static inline Cell pixels_as_glyph(Ink top, Ink bottom, bool ascii)
{
    if ((top == INK_DEFAULT) != (bottom == INK_DEFAULT)) {
        return (Cell){.glyph = top == INK_DEFAULT ? GLYPH_BOTTOM_HALF : GLYPH_TOP_HALF,
                      .fg = top | bottom};
    }
    if (top != INK_DEFAULT && (ascii || top == INK_TEXT || bottom == INK_TEXT)) {
        return (Cell){.glyph = GLYPH_FULL, .fg = top};
    }
    const bool even = top == bottom;
    return (Cell){
        .glyph = even ? ' ' : GLYPH_TOP_HALF, .fg = even ? INK_DEFAULT : top, .bg = bottom};
}

/* Eighths exist only from the left and from below. Nor can the terminal's own background be a
 * foreground, or its text colour a background: for those, reverse video changes the two over. */
static Cell patchwork_as_glyph(const Patchwork *patchwork, Display display)
{
    if (display.ascii || display.coarse) {
        return pixels_as_glyph(patchwork_ink(patchwork, COVERS_TOP),
                               patchwork_ink(patchwork, ~COVERS_TOP), display.ascii);
    }
    const Block block = patchwork_best_block(patchwork);
    if (block.inside == block.outside) {
        return pixels_as_glyph(block.inside, block.inside, false);
    }
    if (block.inside != INK_DEFAULT && block.outside != INK_TEXT) {
        return (Cell){.glyph = block.glyph, .fg = block.inside, .bg = block.outside};
    }
    const uint32_t opposite = block_opposite(block.glyph);
    return (Cell){.glyph = opposite != 0 ? opposite : block.glyph,
                  .fg = block.outside | (opposite != 0 ? 0 : INK_REVERSED),
                  .bg = block.inside};
}

void canvas_finish(Canvas *canvas)
{
    const bool ascii = canvas->display.ascii;
    Cell *const end = canvas->cells.items + canvas->cells.count;
    for (Cell *cell = canvas->cells.items; cell < end; cell++) {
        if (cell->glyph == GLYPH_PIXELS && (cell->fg | cell->bg) == INK_DEFAULT) {
            cell->glyph = ' '; /* as most are */
            continue;
        }
        if (cell->glyph == GLYPH_PIXELS) {
            *cell = pixels_as_glyph(cell->fg, cell->bg, ascii);
        } else if (cell->glyph == GLYPH_PATCHWORK) {
            *cell = patchwork_as_glyph(&canvas->patchworks.items[cell->fg], canvas->display);
        }
        cell->fg &= ~INK_TEXT;
        cell->bg &= ~INK_TEXT;
        if (ascii) {
            *cell = (Cell){
                cell->glyph < 0x7f ? cell->glyph : in_ascii(cell->glyph), {0}, cell->fg, cell->bg};
        } else if (canvas->display.coarse && cell->glyph > '~') {
            cell->glyph = in_coarse_font(cell->glyph);
        }
    }
    canvas->patchworks.count = 0;
}

static Ink faded(const Canvas *canvas, Ink ink, float share)
{
    const Ink plain = ink & ~INK_REVERSED;
    return plain == INK_DEFAULT
               ? ink
               : canvas_ink(canvas, rgb_mix(ink_to_rgb(plain), canvas_paper(canvas), share)) |
                     (ink & INK_REVERSED);
}

/* What cannot be dimmed goes cell by cell, in a scattered order. */
void canvas_fade(Canvas *canvas, float share)
{
    for (int32_t i = 0; i < canvas->cells.count && share > 0; i++) {
        Cell *cell = &canvas->cells.items[i];
        const uint32_t scattered = (uint32_t)i * (uint32_t)i * 0x9e3779b1U >> 24;
        const bool dims = canvas_is_rich(canvas) && (cell->fg | cell->bg) != INK_DEFAULT;
        if (share >= (dims ? 0.95F : (float)scattered / 256)) {
            *cell = (Cell){.glyph = ' '};
        } else if (dims) {
            cell->fg = faded(canvas, cell->fg, share);
            cell->bg = faded(canvas, cell->bg, share);
        }
    }
}

void canvas_inset(Canvas *canvas, Canvas *inset, int32_t column, int32_t row)
{
    const int32_t columns = clamp_int(canvas->display.columns - column, 0, inset->display.columns);
    canvas_finish(inset);
    for (int32_t i = 0; i < min_int(inset->display.rows, canvas->display.rows - row); i++) {
        memcpy(canvas_row(canvas, row + i) + column, canvas_row(inset, i),
               sizeof(Cell) * (size_t)columns);
    }
}

bool canvas_has_characters(const Canvas *canvas)
{
    for (int32_t i = 0; i < canvas->cells.count; i++) {
        if (is_character(&canvas->cells.items[i])) {
            return true;
        }
    }
    return false;
}

static void overlay_cell(Canvas *canvas, const Canvas *layer, int32_t column, int32_t row)
{
    const Cell *cell = &canvas_row(layer, row)[column];
    if (cell->glyph == GLYPH_PATCHWORK) {
        const Patchwork *patchwork = &layer->patchworks.items[cell->fg];
        for (int32_t i = 0; i < patchwork->count; i++) {
            if (patchwork->inks[i] != INK_DEFAULT) {
                canvas_cover(canvas, column, row, patchwork->patches[i], patchwork->inks[i]);
            }
        }
    } else if (cell->fg != INK_DEFAULT && cell->bg != INK_DEFAULT) {
        *claim(canvas, column, row) = *cell;
    } else if (cell->fg != INK_DEFAULT) {
        canvas_pixel(canvas, column, 2 * row, cell->fg);
    } else if (cell->bg != INK_DEFAULT) {
        canvas_pixel(canvas, column, 2 * row + 1, cell->bg);
    }
}

void canvas_overlay(Canvas *canvas, const Canvas *layer)
{
    for (int32_t row = 0; row < layer->display.rows; row++) {
        for (int32_t column = 0; column < layer->display.columns; column++) {
            overlay_cell(canvas, layer, column, row);
        }
    }
}
