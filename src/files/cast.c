/* asciicast v2: a line of JSON about the terminal, then one for each frame's bytes. */
#include "draw/encoder.h"
#include "files/recorder.h"

typedef struct Cast {
    Recorder base;
    FILE *file;
    Display display;
    Encoder encoder;
    Bytes bytes;
} Cast;

static void write_output(Cast *cast, double time)
{
    fprintf(cast->file, "[%.4f, \"o\", \"", time);
    for (int32_t i = 0; i < cast->bytes.count; i++) {
        const unsigned char byte = (unsigned char)cast->bytes.items[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            fprintf(cast->file, "\\u%04x", byte);
        } else {
            putc(byte, cast->file);
        }
    }
    fputs("\"]\n", cast->file);
    cast->bytes.count = 0;
}

static void add(Recorder *base, const Canvas *canvas, double time)
{
    Cast *cast = (Cast *)base;
    if (canvas->display.columns != cast->display.columns ||
        canvas->display.rows != cast->display.rows) {
        cast->display = canvas->display;
        fprintf(cast->file, "[%.4f, \"r\", \"%dx%d\"]\n", time, cast->display.columns,
                cast->display.rows);
    }
    encoder_encode(&cast->encoder, canvas, &cast->bytes);
    if (cast->bytes.count > 0) {
        write_output(cast, time);
    }
}

/* Leaves the viewer's terminal fit for a prompt. */
static void finish(Recorder *base, double time)
{
    Cast *cast = (Cast *)base;
    Message ending;
    message_set(&ending, "\033[m\033[%d;1H\033[?25h", cast->display.rows);
    bytes_append(&cast->bytes, ending.text);
    write_output(cast, time);
    encoder_free(&cast->encoder);
    ARRAY_FREE(cast->bytes);
    free(cast);
}

Recorder *cast_recorder_create(FILE *file, Display display)
{
    Cast *cast = memory_zeroed(1, sizeof *cast);
    *cast = (Cast){.base = {add, finish}, .file = file, .display = display};
    encoder_init(&cast->encoder);
    fprintf(file,
            "{\"version\": 2, \"width\": %d, \"height\": %d, \"title\": \"kinetty\", \"env\": "
            "{\"TERM\": \"xterm-256color\"}}\n",
            display.columns, display.rows);
    bytes_append(&cast->bytes, "\033[?25l");
    return &cast->base;
}
