/* The files that a run writes: the trace, the recording and the saved world. */
#ifndef KINETTY_APP_OUTPUTS_H
#define KINETTY_APP_OUTPUTS_H

#include "app/saves.h"
#include "files/outlet.h"
#include "files/recorder.h"

typedef struct Outputs {
    const Options *options;
    Outlet trace, recording;
    Recorder *recorder;
    Saves saves;

    bool begun;
    bool reader_left; /* of a pipe */
    bool failed;
    Message error;
} Outputs;

/* A failure in any of these sets `failed`; the first one's message stays. Opening changes no
 * file unless all can be opened. */
void outputs_open(Outputs *outputs, const Options *options, const Stage *stage,
                  const Source *source);
void outputs_trace(Outputs *outputs, const Stage *stage);
void outputs_record(Outputs *outputs, const Canvas *canvas, double time);
void outputs_close(Outputs *outputs, Stage *stage, Source *source, double time);

/* Whether one has failed, or a reader has left and no other output needs the rest of the run. */
bool outputs_end_the_run(const Outputs *outputs);

#endif
