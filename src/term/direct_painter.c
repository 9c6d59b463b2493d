/* Paints an ANSI terminal itself: only the changed cells, in one write a frame. */
#include "term/painter.h"

#include <curses.h>
#include <termios.h>
#include <unistd.h>

typedef struct DirectPainter {
    Painter base;
    Link *link;
    bool sync;
    Encoder encoder;
} DirectPainter;

/* Takes what stands between CSI and m, so that both colours can go in one sequence. */
static void learn_colors(const char *capability, Snippet snippets[256])
{
    const char *format = tigetstr(capability);
    const int colors = tigetnum("colors");
    for (int index = 0; format != NULL && colors <= 256 && index < colors; index++) {
        const char *text = tiparm(format, index);
        const size_t length =
            text != NULL && strncmp(text, "\033[", 2) == 0 ? strspn(text + 2, "0123456789;:") : 0;
        if (length > 0 && length < sizeof snippets->bytes && strcmp(text + 2 + length, "m") == 0) {
            memcpy(snippets[index].bytes, text + 2, length);
            snippets[index].length = (uint8_t)length;
        }
    }
}

static void paint(Painter *base, const Canvas *canvas)
{
    DirectPainter *painter = (DirectPainter *)base;
    Bytes *queue = &painter->link->queue;
    const int32_t before = queue->count;
    bytes_append(queue, painter->sync ? SYNC_BEGIN : "");
    const int32_t opened = queue->count;
    encoder_encode(&painter->encoder, canvas, queue);
    if (queue->count == opened) {
        queue->count = before;
    } else {
        bytes_append(queue, painter->sync ? SYNC_END : "");
        link_flush(painter->link);
    }
}

static void forget(Painter *base)
{
    encoder_forget(&((DirectPainter *)base)->encoder);
}

static void destroy(Painter *base)
{
    encoder_free(&((DirectPainter *)base)->encoder);
    free(base);
}

/* We send no newlines, so the kernel need not look through every byte for them. */
static void stop_output_processing(void)
{
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) {
        modes.c_oflag &= ~(tcflag_t)OPOST;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
        def_prog_mode();
    }
}

Painter *direct_painter_create(Link *link, bool sync)
{
    DirectPainter *painter = memory_zeroed(1, sizeof *painter);
    *painter = (DirectPainter){.base = {paint, forget, destroy}, .link = link, .sync = sync};
    encoder_init(&painter->encoder);
    learn_colors("setaf", painter->encoder.foregrounds);
    learn_colors("setab", painter->encoder.backgrounds);
    painter->encoder.shuns_last_cell = tigetflag("am") > 0 && tigetflag("xenl") <= 0;
    stop_output_processing();
    return &painter->base;
}
