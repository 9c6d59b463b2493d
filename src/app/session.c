#include "app/session.h"

#include "app/build_files.h"
#include "app/complaints.h"
#include "app/kept_parts.h"
#include "app/library.h"
#include "app/sharing.h"
#include "scenes/catalog.h"
#include "term/signals.h"

#include <inttypes.h>

#define SMOOTHING 0.05F                 /* of the inspector's times */
enum { FIRST_TEXT_PATIENCE_MS = 1000 }; /* a headless run could be over before the writer starts */

const Scene *session_open(Session *session, int *status)
{
    const Options *options = session->options;
    Source *source = &session->source;
    Message *error = &session->outputs.error;
    if (options->recover) {
        return recovery_open(&session->recovery, source, options, status, error);
    }
    if (source_is_shared(options->scene)) {
        return source_open_shared(source, options, status, error);
    }
    if (!playlist_read(&session->playlist, options, status, error)) {
        return NULL;
    }
    const char *named =
        options->stage.plays_playlist ? session->playlist.names.items[0] : options->scene;
    return source_open(source, named != NULL ? named : catalog[0]->name, options, status, error);
}

void session_close(Session *session)
{
    source_close(&session->source);
    playlist_free(&session->playlist);
    recovery_free(&session->recovery);
}

static void find_safe_name(void *context, Message *name)
{
    const Session *session = context;
    build_file_find_safe_name(&stage_editor(&session->stage)->document, name);
}

static SaveOutcome save_build(void *context, const char *name, bool has_consent, Message *report)
{
    Session *session = context;
    return build_file_save(&session->stage, &session->source, name, has_consent, report);
}

static void save_moment(void *context)
{
    Session *session = context;
    saves_write_now(&session->outputs.saves, &session->stage, &session->source);
}

static void hand_over(void *context, const char *line, Message *report)
{
    Session *session = context;
    share_hand_over(session->lookout.terminal, line, report);
}

static void open_file(void *context, const MenuFile *file)
{
    Session *session = context;
    if (source_switch(&session->source, &session->stage, file) && file->kind == MENU_DRAFT) {
        recovery_take_over(&session->recovery, &session->stage, file->path);
        stage_begin_editing(&session->stage);
    }
}

/* The run's steps and time are counted from the end of this. */
static void skip_ahead(Session *session)
{
    Stage *stage = &session->stage;
    while (stage_time(stage) < (double)session->options->skip * (1 - 1e-7) &&
           signals_ending() == 0 && !interrupt_is_asked(stage->options.interrupt) &&
           stage_step(stage)) {
        stage_pass_clock(stage, world_dt(&stage->world));
    }
    stage->steps = 0;
    stage->earlier_time = 0 - world_time(&stage->world);
    stage->time_at_last_step = 0;
    snapshots_free(&stage->past);
}

void session_begin(Session *session, const Scene *scene, Display display, Terminal *terminal)
{
    Stage *stage = &session->stage;
    stage_init(stage, &session->options->stage, display);
    lookout_init(&session->lookout, stage);
    session->lookout.terminal = terminal;
    stage->options.interrupt = &session->lookout.interrupt;
    session->host = (StageHost){.context = session,
                                .find_safe_name = find_safe_name,
                                .save_build = save_build,
                                .save_moment = save_moment,
                                .hand_over = hand_over,
                                .parts = kept_parts,
                                .load_progress = library_load_progress,
                                .list_files = library_list,
                                .load_preview = library_load_preview,
                                .open_file = open_file};
    stage->host = &session->host;
    stage->loaded_file = &session->source.loaded_file;
    stage_open(stage, scene);
    source_note_use(&session->source, stage);
    if (session->options->recover && stage->options.is_interactive) {
        stage_begin_editing(stage);
    }
    text_feed_step(&session->text, stage, session->options->headless ? FIRST_TEXT_PATIENCE_MS : 0);
    skip_ahead(session);
    outputs_open(&session->outputs, session->options, stage, &session->source);
}

static float milliseconds(Nanoseconds time)
{
    return (float)time / (float)MILLISECOND;
}

static const char beyond_limits[] = "a body is too fast or too small to be followed truly";

void session_step(Session *session)
{
    playlist_step(&session->playlist, session->options, &session->source, &session->stage);
    text_feed_step(&session->text, &session->stage, 0);
    const bool was_beyond_limits = world_was_beyond_limits(&session->stage.world);
    const Nanoseconds start = clock_now();
    if (!stage_step(&session->stage)) {
        return;
    }
    if (!was_beyond_limits && world_was_beyond_limits(&session->stage.world)) {
        stage_notify(&session->stage, "%s", beyond_limits);
        session->was_beyond_limits = true;
    }
    const Nanoseconds took = clock_now() - start;
    session->costs.stepping += took;
    float *shown = &session->stage.inspector.step_ms;
    *shown = mix_float(*shown, milliseconds(took), *shown > 0 ? SMOOTHING : 1);
    outputs_trace(&session->outputs, &session->stage);
}

bool session_draw(Session *session, float blend, double seconds)
{
    const Nanoseconds start = clock_now();
    stage_draw(&session->stage, &session->canvas, blend);
    canvas_fade(&session->canvas, playlist_fade(&session->playlist, &session->stage));
    if (lookout_has_interrupted(&session->lookout)) {
        return false;
    }
    Costs *costs = &session->costs;
    costs->drawing += clock_now() - start;
    costs->pictures++;
    float *shown = &session->stage.inspector.frame_ms;
    *shown = mix_float(*shown, milliseconds(clock_now() - start + costs->last_painting),
                       *shown > 0 ? SMOOTHING : 1);
    outputs_record(&session->outputs, &session->canvas, seconds);
    return true;
}

bool session_is_over(const Session *session, double seconds)
{
    const Options *options = session->options;
    return outputs_end_the_run(&session->outputs) || lookout_has_interrupted(&session->lookout) ||
           session->stage.wants_quit || signals_ending() != 0 ||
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
            stage->world.bodies.alive_count, stage->world.bodies.awake_count,
            world_contact_count(&stage->world), stage->world.particles.count,
            energy.kinetic + energy.potential);
    fprintf(stderr, "joints=%d\n", joints_count(&stage->world.joints, &stage->world.bodies));
    const World *world = &stage->world;
    fprintf(stderr, "drops=%d\n", world->liquid.drops.count);
    fprintf(stderr, "molecules=%d\n", world->gas.molecules.count);
    double masses[MOST_MATERIALS];
    matter_weigh(&world->matter, &world->bodies, &world->liquid.drops, &world->gas.molecules,
                 masses);
    for (int32_t row = NO_MATERIAL + 1; row < world->matter.materials.count; row++) {
        if (masses[row] > 0) {
            fprintf(stderr, "mass.%s=%.10g\n", world_material(world, row)->name, masses[row]);
        }
    }
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Signal *signal = signals_find(&world->devices, world->devices.items[i].device.id);
        if (signal != NULL && signal->device.name != 0) {
            fprintf(stderr, "signal.%s=%.10g\n", world_name(world, signal->device.name),
                    (double)signal->now.value);
        }
    }
    fprintf(stderr, "step_ms=%.6f\ndraw_ms=%.6f\ncanvas_ms=%.6f\npaint_cpu_ms=%.6f\n",
            mean_ms(costs->stepping, stage->steps),
            mean_ms(costs->drawing + costs->painting, costs->pictures),
            mean_ms(costs->drawing, costs->pictures),
            mean_ms(costs->painting_cpu, costs->pictures));
    if (stage->scene->goal != NULL) {
        fprintf(stderr, "score=%d\nwins=%d\nlosses=%d\nlevel=%d\n", stage->game.top_score,
                stage->game.wins, stage->game.losses, stage->game.top_level + 1);
    }
    fprintf(stderr, "seed=%" PRIu64 "\n", stage->options.seed);
}

void session_end(Session *session, double seconds)
{
    outputs_close(&session->outputs, &session->stage, &session->source, seconds);
    recovery_end(&session->recovery, &session->stage);
    if (session->was_beyond_limits) {
        complain("warning: %s; see LIMITS in kinetty(5)", beyond_limits);
    }
    if (session->options->stats && !session->outputs.failed) {
        print_stats(session);
    }
    stage_free(&session->stage);
    canvas_free(&session->canvas);
    lookout_free(&session->lookout);
}
