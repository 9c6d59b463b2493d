/* The files that a run writes: the trace, the recording, saved worlds and best scores. */
#ifndef KINETTY_APP_OUTPUTS_H
#define KINETTY_APP_OUTPUTS_H

#include "app/options.h"
#include "files/recorder.h"

typedef struct Outputs {
    const Options *options;
    FILE *trace, *recording;
    Recorder *recorder;
    const Scene *game; /* whose best score this is */
    int32_t best, stored_best;

    bool reader_left; /* of a pipe: that ends the run quietly */
    bool failed;
    Message error;
} Outputs;

/* A failure in any of these sets `failed`; the first one's message stays. */
void outputs_open(Outputs *outputs, const Options *options, const Stage *stage);
void outputs_trace(Outputs *outputs, const Stage *stage);
void outputs_record(Outputs *outputs, const Canvas *canvas, double time);
void outputs_close(Outputs *outputs, const Stage *stage, double time);

/* These two tell the user of a failure, and let play go on. */
void outputs_save_now(const Outputs *outputs, Stage *stage);
void outputs_tend_scores(Outputs *outputs, Stage *stage, bool leaving);

#endif
