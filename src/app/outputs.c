#include "app/outputs.h"

#include "app/clashes.h"
#include "files/trace.h"

#include <errno.h>

static bool check(Outputs *outputs, bool succeeded, const char *what, const char *path)
{
    if (!succeeded && errno == EPIPE) {
        outputs->reader_left = true;
    } else if (!succeeded && !outputs->failed) {
        outputs->failed = true;
        message_set(&outputs->error, "cannot %s to %.600s: %s", what, path,
                    errno == ECANCELED ? "the run was ended first, so it is cut short"
                                       : strerror(errno));
    }
    return succeeded;
}

static bool check_trace(Outputs *outputs, bool succeeded)
{
    return check(outputs, succeeded, "write the trace", outputs->options->trace);
}

static bool check_recording(Outputs *outputs, bool succeeded)
{
    return check(outputs, succeeded, "record", outputs->options->record);
}

static bool open_outlet(Outlet *outlet, const char *name, const Options *options,
                        const Stage *stage)
{
    Destination destination;
    return name == NULL || (clashes_find_output(options, name, &destination) &&
                            outlet_open(outlet, &destination, stage->options.interrupt));
}

void outputs_open(Outputs *outputs, const Options *options, const Stage *stage,
                  const Source *source)
{
    outputs->options = options;
    outputs->begun =
        check(outputs, saves_prepare(&outputs->saves, options, source), "save", options->save) &&
        check_trace(outputs, open_outlet(&outputs->trace, options->trace, options, stage)) &&
        check_recording(outputs, open_outlet(&outputs->recording, options->record, options, stage));
    if (!outputs->begun) {
        outlet_withdraw(&outputs->trace);
        return;
    }
    if (options->record != NULL && check_recording(outputs, outlet_begin(&outputs->recording))) {
        outputs->recorder =
            recorder_for(options->record, &outputs->error)(outputs->recording.file, stage->display);
    }
    if (options->trace != NULL && check_trace(outputs, outlet_begin(&outputs->trace))) {
        trace_write_header(&outputs->trace);
        outputs_trace(outputs, stage);
    }
}

static void end_trace(Outputs *outputs)
{
    if (outputs->trace.file != NULL) {
        check_trace(outputs, outlet_close(&outputs->trace));
    }
}

static void end_recording(Outputs *outputs, double time)
{
    if (outputs->recorder != NULL) {
        outputs->recorder->finish(outputs->recorder, time);
        outputs->recorder = NULL;
    }
    if (outputs->recording.file != NULL) {
        check_recording(outputs, outlet_close(&outputs->recording));
    }
}

void outputs_trace(Outputs *outputs, const Stage *stage)
{
    if (outputs->trace.file != NULL && stage->steps % outputs->options->every == 0 &&
        !check_trace(outputs, trace_write_step(&outputs->trace, &stage->world, stage->steps,
                                               stage_time(stage)))) {
        end_trace(outputs);
    }
}

void outputs_record(Outputs *outputs, const Canvas *canvas, double time)
{
    if (outputs->recorder != NULL) {
        outputs->recorder->add(outputs->recorder, canvas, time);
        if (!check_recording(outputs, outlet_pass_on(&outputs->recording))) {
            end_recording(outputs, time);
        }
    }
}

void outputs_close(Outputs *outputs, Stage *stage, Source *source, double time)
{
    if (outputs->begun) {
        check(outputs, saves_write_at_exit(&outputs->saves, stage, source), "save",
              outputs->options->save);
    }
    end_trace(outputs);
    end_recording(outputs, time);
}

bool outputs_end_the_run(const Outputs *outputs)
{
    const Options *options = outputs->options;
    const bool others_go_on =
        outputs->trace.file != NULL || outputs->recording.file != NULL ||
        (options->save != NULL && (options_set_a_limit(options) || !options->headless));
    return outputs->failed || (outputs->reader_left && !others_go_on);
}
