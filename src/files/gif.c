/* A looping GIF in the 256 terminal colours, written by cgif. */
#include "base/scalar.h"
#include "draw/tiles.h"
#include "files/recorder.h"

#include <cgif.h>

/* In hundredths of a second. Viewers slow down anything much quicker than this. */
enum { SHORTEST_DELAY = 4, LONGEST_DELAY = 65535 };
enum { EARLINESS = 1 };      /* a frame this much too soon is shown a little late, not dropped */
enum { BYTES_A_PIXEL = 12 }; /* that cgif needs for a frame, at most */
enum { SMALL_SCREEN = 100 }; /* columns up to which each dot of a tile is doubled */

typedef struct Gif {
    Recorder base;
    CGIF *encoder;
    Display display; /* at the start: a GIF cannot change size */
    int32_t zoom;
    uint8_t *pixels;
    Canvas waiting; /* its delay is known only when the next one comes */
    int64_t waiting_since;
    bool has_frames;
} Gif;

static uint8_t color_index(Ink ink, uint8_t usual)
{
    if (ink == INK_DEFAULT) {
        return usual;
    }
    return (uint8_t)(ink & INK_INDEXED ? (int32_t)(ink & 0xff) : rgb_to_index(ink_to_rgb(ink)));
}

static void draw_cell(const Gif *gif, int32_t column, int32_t row)
{
    const Cell cell = canvas_has(&gif->waiting, column, row)
                          ? canvas_row(&gif->waiting, row)[column]
                          : (Cell){.glyph = ' '};
    const uint8_t colors[] = {color_index(cell.bg, gif->display.light ? 15 : 0),
                              color_index(cell.fg & ~INK_REVERSED, gif->display.light ? 0 : 7)};
    const uint32_t tile = cell.fg & INK_REVERSED ? ~tile_of(cell.glyph) : tile_of(cell.glyph);
    const int32_t width = TILE_WIDTH * gif->zoom;
    const int32_t height = TILE_HEIGHT * gif->zoom;
    for (int32_t y = 0; y < height; y++) {
        uint8_t *line =
            gif->pixels + ((size_t)(row * height + y) * gif->display.columns + column) * width;
        for (int32_t x = 0; x < width; x++) {
            line[x] = colors[tile_has(tile, x / gif->zoom, y / gif->zoom)];
        }
    }
}

static void write_waiting(Gif *gif, int64_t until)
{
    for (int32_t i = 0; i < gif->display.columns * gif->display.rows; i++) {
        draw_cell(gif, i % gif->display.columns, i / gif->display.columns);
    }
    CGIF_FrameConfig frame = {.pImageData = gif->pixels,
                              .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = (uint16_t)clamp_float((float)(until - gif->waiting_since),
                                                             SHORTEST_DELAY, LONGEST_DELAY)};
    /* cgif uses what it allocates unchecked, so first see that there is room. */
    free(memory_zeroed(BYTES_A_PIXEL, (size_t)gif->display.columns * gif->display.rows *
                                          TILE_WIDTH * TILE_HEIGHT * gif->zoom * gif->zoom));
    if (cgif_addframe(gif->encoder, &frame) != CGIF_OK) {
        memory_exhausted(); /* writing into memory has no other way to fail */
    }
    gif->has_frames = true;
}

static void add(Recorder *base, const Canvas *canvas, double time)
{
    Gif *gif = (Gif *)base;
    int64_t now = llround(100 * time);
    if (gif->waiting.cells.count > 0) {
        const int64_t soonest = gif->waiting_since + SHORTEST_DELAY;
        if (now < soonest - EARLINESS) {
            return;
        }
        if (now < soonest) {
            now = soonest;
        }
        write_waiting(gif, now);
    }
    canvas_copy(&gif->waiting, canvas);
    gif->waiting_since = now;
}

static void finish(Recorder *base, double time)
{
    Gif *gif = (Gif *)base;
    const int64_t end = llround(100 * time);
    if (end > gif->waiting_since || !gif->has_frames) {
        write_waiting(gif, end);
    }
    if (cgif_close(gif->encoder) != CGIF_OK) {
        memory_exhausted();
    }
    canvas_free(&gif->waiting);
    free(gif->pixels);
    free(gif);
}

static int write_bytes(void *file, const uint8_t *bytes, const size_t count)
{
    fwrite(bytes, 1, count, file);
    return 0;
}

Recorder *gif_recorder_create(FILE *file, Display display)
{
    uint8_t palette[3 * 256];
    for (int32_t i = 0; i < COUNT_OF(palette); i++) {
        palette[i] = (uint8_t)rgb_channel(rgb_of_index(i / 3), i % 3);
    }
    const int32_t zoom = display.columns <= SMALL_SCREEN ? 2 : 1;
    CGIF_Config config = {.pGlobalPalette = palette,
                          .numGlobalPaletteEntries = 256,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)(display.columns * TILE_WIDTH * zoom),
                          .height = (uint16_t)(display.rows * TILE_HEIGHT * zoom),
                          .pWriteFn = write_bytes,
                          .pContext = file};
    Gif *gif = memory_zeroed(1, sizeof *gif);
    *gif = (Gif){.base = {add, finish},
                 .encoder = memory_required(cgif_newgif(&config)),
                 .display = display,
                 .zoom = zoom,
                 .pixels = memory_zeroed(config.width, config.height)};
    return &gif->base;
}
