/* The main loop without a terminal. Its only clock is the world's own. */
#include "app/session.h"

static Display display_for(const Options *options)
{
    const int32_t colors = options->terminal.colors;
    return (Display){options->columns, options->rows,
                     colors == COLORS_AUTO ? DEPTH_256 : (ColorDepth)colors,
                     options->terminal.ascii};
}

static bool is_frame_due(const Session *session)
{
    const int32_t fps = session->options->fps;
    return fps == 0 ? session->frames < session->stage.steps
                    : (double)(session->frames + 1) <= stage_time(&session->stage) * fps + 1e-6;
}

void run_headless(Session *session, const Scene *scene)
{
    const Options *options = session->options;
    Stage *stage = &session->stage;
    const bool draws = options->frames != NO_LIMIT;
    session_begin(session, scene, display_for(options));
    while (!session_is_over(session, stage_time(stage))) {
        session_step(session);
        stage_pass_time(stage, world_dt(&stage->world));
        while (is_frame_due(session) && session->frames != options->frames) {
            if (draws) {
                session_draw(session, 1);
            }
            session->frames++;
        }
    }
}
