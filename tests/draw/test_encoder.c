#include "base/text.h"
#include "core/random.h"
#include "support/screen.h"

static void scribble(Canvas *canvas, Random *random, int32_t strokes)
{
    static const uint32_t glyphs[] = U"a ●日█⣿é";
    for (; strokes > 0; strokes--) {
        const int32_t x = random_int(random, -1, canvas->display.columns);
        const int32_t y = random_int(random, -1, 2 * canvas->display.rows);
        const Ink inks[] = {INK_DEFAULT, INK_INDEXED + 3, INK_INDEXED + 9, INK_INDEXED + 196,
                            INK_DIRECT + 0x12fe07};
        const Ink ink = inks[random_int(random, 0, COUNT_OF(inks) - 1)];
        if (random_chance(random, 0.5F)) {
            canvas_pixel(canvas, x, y, ink);
        } else if (random_chance(random, 0.6F)) {
            canvas_cover(canvas, x, y / 2, COVERS_ALL >> random_int(random, 0, 63), ink);
        } else {
            canvas_character(canvas, x, y / 2, glyphs[random_int(random, 0, COUNT_OF(glyphs) - 2)],
                             ink);
        }
    }
}

TEST_EACH(a_terminal_that_follows_the_changes_shows_the_canvas, 4)
{
    const Display display = {i == 0 ? 300 : 7 * i, 5, DEPTH_TRUE, false, false, false};
    Screen *screen = screen_blank(display.columns, display.rows);
    Random random = {(uint64_t)i};
    Canvas drawing = {0};
    Canvas finished = {0};
    Bytes bytes = {0};
    Encoder *encoder = memory_zeroed(1, sizeof *encoder);
    encoder_init(encoder);
    canvas_begin(&drawing, display);
    for (int32_t frame = 0; frame < 150; frame++) {
        scribble(&drawing, &random, random_int(&random, 0, 3 * display.columns));
        canvas_copy(&finished, &drawing);
        canvas_finish(&finished);
        encoder_encode(encoder, &finished, &bytes);
        screen_feed(screen, bytes.items, (size_t)bytes.count);
        for (int32_t k = 0; k < finished.cells.count; k++) {
            const Cell meant = cell_as_pixels(finished.cells.items[k]);
            const Cell seen = screen_cell(screen, k % display.columns, k / display.columns);
            require(cell_equals(&meant, &seen));
        }
        bytes.count = 0;
        encoder_encode(encoder, &finished, &bytes);
        require(bytes.count == 0);
    }
    encoder_free(encoder);
    free(encoder);
    canvas_free(&drawing);
    canvas_free(&finished);
    ARRAY_FREE(bytes);
}
