#include "app/session.h"

#include "files/trace.h"
#include "scenes/catalog.h"
#include "term/signals.h"

#include <errno.h>
#include <inttypes.h>

#define SMOOTHING 0.05F /* of the inspector's times */

const Scene *session_choose_scene(Session *session, int *status)
{
    const char *name = session->options->scene;
    const Scene *scene = name != NULL ? catalog_find(name) : catalog[0];
    if (scene == NULL) {
        *status = EXIT_USAGE;
        message_set(&session->error, "unknown scene '%.60s'; the scenes are", name);
        for (int32_t i = 0; i < catalog_count; i++) {
            message_add(&session->error, " %s", catalog[i]->name);
        }
    }
    return scene;
}

static void trace_failed(Session *session)
{
    if (errno == EPIPE || signals_ending() != 0) {
        session->reader_left = true;
    } else if (!session->failed && !session->reader_left) {
        session->failed = true;
        message_set(&session->error, "cannot write the trace to %s: %s", session->options->trace,
                    strerror(errno));
    }
}

static void write_trace(Session *session)
{
    const Stage *stage = &session->stage;
    if (session->trace != NULL && stage->steps % session->options->every == 0) {
        trace_write_step(session->trace, &stage->world, stage->steps, stage_time(stage));
        if (ferror(session->trace)) {
            trace_failed(session);
        }
    }
}

static void open_trace(Session *session)
{
    const char *path = session->options->trace;
    session->trace = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    if (session->trace == NULL) {
        trace_failed(session);
    } else {
        trace_write_header(session->trace);
        write_trace(session);
    }
}

void session_begin(Session *session, const Scene *scene, Display display)
{
    stage_init(&session->stage, &session->options->stage, display);
    stage_open(&session->stage, scene);
    if (session->options->trace != NULL) {
        open_trace(session);
    }
}

static float milliseconds(Nanoseconds time)
{
    return (float)time / (float)MILLISECOND;
}

void session_step(Session *session)
{
    const Nanoseconds start = clock_now();
    stage_step(&session->stage);
    const Nanoseconds took = clock_now() - start;
    session->costs.stepping += took;
    float *shown = &session->stage.inspector.step_ms;
    *shown = mix_float(*shown, milliseconds(took), *shown > 0 ? SMOOTHING : 1);
    write_trace(session);
}

void session_draw(Session *session, float blend)
{
    const Nanoseconds start = clock_now();
    stage_draw(&session->stage, &session->canvas, blend);
    Costs *costs = &session->costs;
    costs->drawing += clock_now() - start;
    costs->pictures++;
    float *shown = &session->stage.inspector.frame_ms;
    *shown = mix_float(*shown, milliseconds(clock_now() - start + costs->last_painting),
                       *shown > 0 ? SMOOTHING : 1);
}

bool session_is_over(const Session *session, double seconds)
{
    const Options *options = session->options;
    return session->failed || session->reader_left || session->stage.wants_quit ||
           signals_ending() != 0 ||
           (options->steps != NO_LIMIT && session->stage.steps >= options->steps) ||
           (options->frames != NO_LIMIT && session->frames >= options->frames) ||
           (options->duration != NO_LIMIT && seconds >= (double)options->duration * (1 - 1e-7));
}

static double mean_ms(Nanoseconds total, int64_t count)
{
    return count > 0 ? (double)total / MILLISECOND / (double)count : 0;
}

static void print_stats(const Session *session)
{
    const Stage *stage = &session->stage;
    const Costs *costs = &session->costs;
    const Energy energy = world_energy(&stage->world);
    fprintf(stderr, "steps=%" PRId64 "\nframes=%" PRId64 "\n", stage->steps, session->frames);
    fprintf(stderr, "bodies=%d\nawake=%d\ncontacts=%d\nparticles=%d\nenergy=%.10g\n",
            stage->world.body_count, stage->world.awake_count, stage->world.contact_count,
            stage->world.particles.count, energy.kinetic + energy.potential);
    fprintf(stderr, "step_ms=%.6f\ndraw_ms=%.6f\ncanvas_ms=%.6f\npaint_cpu_ms=%.6f\n",
            mean_ms(costs->stepping, stage->steps),
            mean_ms(costs->drawing + costs->painting, costs->pictures),
            mean_ms(costs->drawing, costs->pictures),
            mean_ms(costs->painting_cpu, costs->pictures));
    if (stage->scene->goal != NULL) {
        fprintf(stderr, "score=%d\nwins=%d\nlosses=%d\n", stage->game.top_score, stage->game.wins,
                stage->game.losses);
    }
    fprintf(stderr, "seed=%" PRIu64 "\n", stage->options.seed);
}

void session_end(Session *session)
{
    if (session->trace != NULL && fclose(session->trace) != 0) {
        trace_failed(session);
    }
    if (session->options->stats && session->stage.scene != NULL && !session->failed) {
        print_stats(session);
    }
    stage_free(&session->stage);
    canvas_free(&session->canvas);
}
