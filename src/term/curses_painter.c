/* Paints through curses, which works on any terminal that terminfo describes. */
#include "term/painter.h"

#include "base/scalar.h"

#include <curses.h>

typedef struct CursesPainter {
    Painter base;
    Link *link;
    bool sync;
    Canvas shown;
    ARRAY(cchar_t) line;
    int highest_pair;
    int palette_size; /* on a direct-colour terminal, the numbers from here up are RGB values */
} CursesPainter;

static int color_number(const CursesPainter *painter, Ink ink)
{
    const int index = (int)(ink & 0xff);
    const int rgb = (int)ink_to_rgb(ink);
    if (ink == INK_DEFAULT) {
        return -1;
    }
    if ((ink & INK_INDEXED) && index < painter->palette_size) {
        return index;
    }
    return rgb < painter->palette_size ? rgb + 0x100 : rgb; /* one step of green cannot be seen */
}

static int pair_for(CursesPainter *painter, const Cell *cell)
{
    const Ink fg = cell->fg & ~INK_REVERSED;
    if (fg == INK_DEFAULT && cell->bg == INK_DEFAULT) {
        return 0;
    }
    const int pair = alloc_pair(color_number(painter, fg), color_number(painter, cell->bg));
    painter->highest_pair = max_int(painter->highest_pair, pair);
    return pair < 0 ? 0 : pair;
}

static void copy_row(CursesPainter *painter, const Canvas *canvas, int32_t row)
{
    const Cell *cells = canvas_row(canvas, row);
    int pair = 0;
    painter->line.count = 0;
    for (int32_t column = 0; column < canvas->display.columns; column++) {
        const Cell *cell = &cells[column];
        if (column == 0 || cell->fg != cell[-1].fg || cell->bg != cell[-1].bg) {
            pair = pair_for(painter, cell);
        }
        if (cell->glyph != GLYPH_WIDE_TAIL) {
            const wchar_t text[] = {(wchar_t)cell->glyph, cell->marks[0], cell->marks[1], 0};
            setcchar(ARRAY_ADD(painter->line), text, cell->fg & INK_REVERSED ? A_REVERSE : A_NORMAL,
                     0, &pair);
        }
    }
    mvadd_wchnstr(row, 0, painter->line.items, painter->line.count);
}

static bool is_shown(const CursesPainter *painter, const Canvas *canvas)
{
    return painter->shown.cells.count == canvas->cells.count &&
           memcmp(painter->shown.cells.items, canvas->cells.items,
                  sizeof(Cell) * (size_t)canvas->cells.count) == 0;
}

static void paint(Painter *base, const Canvas *canvas)
{
    CursesPainter *painter = (CursesPainter *)base;
    if (is_shown(painter, canvas)) {
        return;
    }
    canvas_copy(&painter->shown, canvas);
    /* Once the pairs run out, curses would reuse some that are still on the screen. */
    if (painter->highest_pair > COLOR_PAIRS / 4 * 3) {
        reset_color_pairs();
        painter->highest_pair = 0;
    }
    for (int32_t row = 0; row < canvas->display.rows; row++) {
        copy_row(painter, canvas, row);
    }
    if (painter->sync) {
        link_send_now(painter->link, SYNC_BEGIN, false);
    }
    refresh();
    if (painter->sync) {
        link_send_now(painter->link, SYNC_END, link_is_answering(painter->link));
    }
}

static void forget(Painter *base)
{
    ((CursesPainter *)base)->shown.cells.count = 0;
    clearok(curscr, TRUE);
}

static void destroy(Painter *base)
{
    CursesPainter *painter = (CursesPainter *)base;
    canvas_free(&painter->shown);
    ARRAY_FREE(painter->line);
    free(painter);
}

Painter *curses_painter_create(Link *link, bool sync)
{
    CursesPainter *painter = memory_zeroed(1, sizeof *painter);
    *painter = (CursesPainter){.base = {paint, forget, destroy}, .link = link, .sync = sync};
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    painter->palette_size = COLORS <= 256 ? 256 : clamp_int(tigetnum("CO"), 8, 256);
    idcok(stdscr, FALSE);
    return &painter->base;
}
