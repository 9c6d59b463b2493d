/* Stepping back. The world is copied every so many steps, and whenever the user has changed it. The
 * simulation is deterministic, so any other moment is reached by replaying from the copy before. */
#include "editor/changes.h"
#include "scenes/stage/stage.h"

#define REMEMBERED_TIME 60.0 /* s */
enum { FEWEST_COPIES = 4 };  /* that must fit in SNAPSHOT_BYTES */

/* A costlier world is copied more often, so that a replay stays quick. Costs are counted in steps
 * of one body. */
enum {
    REPLAY_BUDGET = 40000, /* the most that one step back should cost */
    EMPTY_STEP_COST = 600,
    DROPS_PER_BODY = 2, /* that cost as much */
    FEWEST_STEPS_APART = 8,
};

static void report_collisions(Stage *stage)
{
    const World *world = &stage->world;
    for (int32_t i = 0; i < world->collisions.count && game_is_on(stage); i++) {
        const Collision *collision = &world->collisions.items[i];
        if (world_has(world, collision->a) && world_has(world, collision->b)) {
            stage->scene->on_collision(stage, collision);
        }
    }
}

bool stage_advance(Stage *stage)
{
    const Scene *scene = stage->scene;
    if (scene->step != NULL && game_is_on(stage) && !scene->has_editor) {
        scene->step(stage);
    }
    if (!world_step(&stage->world)) {
        return false;
    }
    if (scene->on_collision != NULL) {
        report_collisions(stage);
    }
    return true;
}

/* A scene's state is copied byte by byte, so it must own no memory; one that does has a `stop`.
 * Games cannot be rewound, since that would be cheating. */
static bool can_rewind(const Stage *stage)
{
    return stage->options.is_interactive && stage->scene->stop == NULL &&
           stage->scene->goal == NULL &&
           world_bytes(&stage->world) < SNAPSHOT_BYTES / FEWEST_COPIES;
}

static size_t state_size(const Stage *stage)
{
    return stage->scene->has_editor ? 0 : stage->scene->state_size;
}

void stage_take_snapshot(Stage *stage)
{
    const World *world = &stage->world;
    Snapshots *past = &stage->past;
    const int32_t step_cost =
        EMPTY_STEP_COST + world->bodies.alive_count +
        (world->liquid.drops.count + world->gas.molecules.count) / DROPS_PER_BODY;
    const int32_t apart = max_int(REPLAY_BUDGET / step_cost, FEWEST_STEPS_APART);
    const bool is_due =
        past->count == 0 || world->steps - past->items[past->count - 1].world.steps >= apart;
    if (can_rewind(stage) && (is_due || stage->needs_snapshot)) {
        void *state =
            memcpy(memory_zeroed(1, state_size(stage) + 1), stage->state, state_size(stage));
        snapshots_push(past, (Snapshot){.world = copy_of_world(world), .extra = state});
    } else if (stage->needs_snapshot) {
        snapshots_free(past);
    }
    while (past->count > 1 &&
           world_time(world) - world_time(&past->items[1].world) > REMEMBERED_TIME) {
        snapshots_forget_oldest(past);
    }
    stage->needs_snapshot = stage->is_rewound = false;
}

void stage_step_back(Stage *stage, int32_t steps)
{
    Snapshots *past = &stage->past;
    World *world = &stage->world;
    stage->paused = true;
    stage->steps_asked = 0;
    if (!can_rewind(stage) || past->count == 0 || past->items[0].world.steps >= world->steps) {
        stage_notify(stage, "%s",
                     can_rewind(stage) ? "this is as far back as it goes"
                                       : "this cannot be stepped back");
        return;
    }
    Editor *editor = stage_editor(stage);
    /* Undo then returns to the moment at which the rewinding began. */
    if (editor != NULL && (!stage->is_rewound || stage->needs_snapshot)) {
        editor_cancel(editor);
        document_mark_moment(&editor->document, world);
    }
    const int64_t target = world->steps - steps > past->items[0].world.steps
                               ? world->steps - steps
                               : past->items[0].world.steps;
    while (past->items[past->count - 1].world.steps > target) {
        snapshots_forget_newest(past);
    }
    const Snapshot *snapshot = &past->items[past->count - 1];
    stage->steps -= world->steps - target;
    world_copy(world, &snapshot->world);
    fire_make_noise(&world->fire); /* A scene may draw with it before the next step. */
    memcpy(stage->state, snapshot->extra, state_size(stage));
    while (world->steps < target && stage_advance(stage)) {
    }
    if (editor != NULL) {
        editor->selection.count = 0;
        editor_note_change(editor, CHANGE_TOUCHED);
    }
    inspector_forget(&stage->inspector);
    stage_resize(stage, stage->display);
    stage->needs_snapshot = false;
    stage->is_rewound = true;
}
