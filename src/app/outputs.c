#include "app/outputs.h"

#include "files/atomic_file.h"
#include "files/scene_file.h"
#include "files/scores.h"
#include "files/trace.h"

#include <errno.h>
#include <unistd.h>

static void fail(Outputs *outputs, const char *what, const char *path)
{
    if (errno == EPIPE || errno == EINTR) {
        outputs->reader_left = true;
    } else if (!outputs->failed && !outputs->reader_left) {
        outputs->failed = true;
        message_set(&outputs->error, "cannot %s to %s: %s", what, path, strerror(errno));
    }
}

static void check_trace(Outputs *outputs, bool written)
{
    if (!written) {
        fail(outputs, "write the trace", outputs->options->trace);
    }
}

static void check_recording(Outputs *outputs, bool written)
{
    if (!written) {
        fail(outputs, "record", outputs->options->record);
    }
}

void outputs_open(Outputs *outputs, const Options *options, const Stage *stage)
{
    outputs->options = options;
    if (options->save != NULL && !atomic_file_check(options->save)) {
        fail(outputs, "save", options->save);
    }
    if (options->trace != NULL && !outputs->failed) {
        outputs->trace = strcmp(options->trace, "-") == 0 ? stdout : fopen(options->trace, "w");
        check_trace(outputs, outputs->trace != NULL);
    }
    if (options->record != NULL && !outputs->failed) {
        outputs->recording = fopen(options->record, "wb");
        check_recording(outputs, outputs->recording != NULL);
    }
    if (outputs->trace != NULL) {
        trace_write_header(outputs->trace);
        outputs_trace(outputs, stage);
    }
    if (outputs->recording != NULL) {
        outputs->recorder =
            recorder_for(options->record, &outputs->error)(outputs->recording, stage->display);
    }
}

void outputs_trace(Outputs *outputs, const Stage *stage)
{
    if (outputs->trace != NULL && stage->steps % outputs->options->every == 0) {
        trace_write_step(outputs->trace, &stage->world, stage->steps, stage_time(stage));
        check_trace(outputs, !ferror(outputs->trace));
    }
}

void outputs_record(Outputs *outputs, const Canvas *canvas, double time)
{
    if (outputs->recorder != NULL) {
        outputs->recorder->add(outputs->recorder, canvas, time);
        check_recording(outputs, !ferror(outputs->recording));
    }
}

void outputs_close(Outputs *outputs, const Stage *stage, double time)
{
    Message error;
    if (outputs->options->save != NULL &&
        !scene_file_save(outputs->options->save, &stage->world, &error)) {
        fail(outputs, "save", outputs->options->save);
    }
    if (outputs->trace != NULL) {
        check_trace(outputs, fclose(outputs->trace) == 0);
    }
    if (outputs->recorder != NULL) {
        outputs->recorder->finish(outputs->recorder, time);
        check_recording(outputs, !ferror(outputs->recording));
        check_recording(outputs, fclose(outputs->recording) == 0);
    }
}

/* Without --save, into a new file, so that nothing is ever overwritten unasked. */
void outputs_save_now(const Outputs *outputs, Stage *stage)
{
    Message fresh;
    int32_t number = 0;
    do {
        message_set(&fresh, "kinetty-%d.ini", ++number);
    } while (access(fresh.text, F_OK) == 0);
    const char *path = outputs->options->save != NULL ? outputs->options->save : fresh.text;
    Message error;
    if (scene_file_save(path, &stage->world, &error)) {
        stage_notify(stage, "saved to %s", path);
    } else {
        stage_notify(stage, "%s", error.text);
    }
}

void outputs_tend_scores(Outputs *outputs, Stage *stage, bool leaving)
{
    const Scene *game = stage->scene->goal != NULL ? stage->scene : NULL;
    const bool changed = game != outputs->game;
    outputs->best = changed ? outputs->best : max_int(outputs->best, stage->game.best);
    if (outputs->game != NULL && outputs->best > outputs->stored_best &&
        (changed || leaving || stage->game.phase != GAME_PLAYING)) {
        if (!scores_save(outputs->game->name, outputs->best)) {
            stage_notify(stage, "the best score could not be stored");
        }
        outputs->stored_best = outputs->best;
    }
    if (changed) {
        outputs->game = game;
        outputs->best = outputs->stored_best = game != NULL ? scores_load(game->name) : 0;
    }
    stage->game.best = outputs->best;
}
