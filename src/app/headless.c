/* The main loop without a terminal. Its only clock is the world's own. */
#include "app/session.h"
#include "app/sharing.h"

#include <unistd.h>

static Display display_for(const Options *options)
{
    return (Display){options->columns,
                     options->rows,
                     abilities_wanted_depth(&options->terminal, DEPTH_256),
                     options->terminal.ascii,
                     false,
                     options->terminal.theme == THEME_LIGHT};
}

static bool is_frame_due(const Session *session)
{
    const int32_t fps = session->options->fps;
    return fps == 0 ? session->frames < session->stage.steps
                    : (double)(session->frames + 1) <= stage_time(&session->stage) * fps + 1e-6;
}

/* At its own moment, which lies between two steps unless the rates agree. */
static void draw_frame(Session *session)
{
    const double now = stage_time(&session->stage);
    const int32_t fps = session->options->fps;
    const double moment = fps == 0 ? now : (double)(session->frames + 1) / fps;
    const double blend = 1 - (now - moment) * session->stage.world.def.rate;
    session_draw(session, clamp_float((float)blend, 0, 1), moment);
}

static double share_done(const Session *session)
{
    const Options *options = session->options;
    const double by_steps = (double)session->stage.steps / (double)options->steps;
    const double by_frames = (double)session->frames / (double)options->frames;
    return fmax(fmax(by_steps, by_frames), stage_time(&session->stage) / (double)options->duration);
}

/* On a terminal one line is rewritten; a log gets a line now and then. */
static void show_progress(const Session *session, Nanoseconds *due, bool done)
{
    const bool rewrites = isatty(STDERR_FILENO);
    fprintf(stderr, "%skinetty: recorded %.1f s (%.0f%%)%s", rewrites ? "\r" : "",
            stage_time(&session->stage), 100 * fmin(share_done(session), 1),
            rewrites && !done ? "" : "\n");
    *due = clock_now() + (rewrites ? SECOND / 5 : 5 * SECOND);
}

void run_headless(Session *session, const Scene *scene)
{
    const Options *options = session->options;
    Stage *stage = &session->stage;
    const bool records = options->record != NULL;
    session_begin(session, scene, display_for(options), NULL);
    if (options->share) {
        session->outputs.failed |= !share_print(stage, &session->source, &session->outputs.error);
        session_end(session, 0);
        return;
    }
    if (records) {
        session_draw(session, 1, 0);
    }
    const Nanoseconds first_due = clock_now() + SECOND;
    Nanoseconds progress_due = first_due;
    while (!session_is_over(session, stage_time(stage))) {
        session_step(session);
        stage_pass_time(stage, world_dt(&stage->world));
        while (is_frame_due(session) && session->frames != options->frames &&
               !lookout_has_interrupted(&session->lookout)) {
            if (records || options->frames != NO_LIMIT) {
                draw_frame(session);
            }
            session->frames++;
        }
        if (records && clock_now() > progress_due) {
            show_progress(session, &progress_due, false);
        }
    }
    if (progress_due != first_due) {
        show_progress(session, &progress_due, true);
    }
    session_end(session, stage_time(stage));
}
