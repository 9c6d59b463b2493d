/* Recordings: asciicast v2, or a looping GIF. */
#ifndef KINETTY_FILES_RECORDER_H
#define KINETTY_FILES_RECORDER_H

#include "draw/canvas.h"

#include <stdio.h>

typedef struct Recorder Recorder;

/* Times are seconds from the start. */
struct Recorder {
    void (*add)(Recorder *recorder, const Canvas *canvas, double time);
    /* Completes the file and frees the recorder. */
    void (*finish)(Recorder *recorder, double time);
};

typedef Recorder *RecorderMaker(FILE *file, Display display);

/* By the file's ending; NULL, with the reason, if there is none for it. */
RecorderMaker *recorder_for(const char *path, Message *error);

RecorderMaker cast_recorder_create, gif_recorder_create;

#endif
