#include "scenes/games/levels/referee.h"

#include "core/devices/emitter.h"
#include "core/devices/signal.h"
#include "core/queries.h"
#include "kinds/support/roster.h"

enum { NO_WATCH = -1 };

static bool is_of_signal(const Watch *watch)
{
    return watch->goal.device.when != 0;
}

static bool is_about(const Watch *watch, const char *name)
{
    return !is_of_signal(watch) && text_match(watch->subject, name) >= watch->match;
}

bool watch_concerns(const Watch *watch, const World *world, const Body *body)
{
    return (is_about(watch, world_name(world, body->name)) ||
            is_about(watch, world_name(world, body->group)) ||
            is_about(watch, world_material(world, body->material)->name)) &&
           !shape_is_shard(&world->bodies.outlines, body);
}

bool watch_covers(const Watch *watch, Vec2 point)
{
    return bounds_hold(device_area(&watch->goal.device), point);
}

static int32_t first_watch(const Referee *referee, const char *name)
{
    const Name *found = name[0] != '\0' ? names_find(&referee->by_name, name) : NULL;
    return found != NULL ? found->number : NO_WATCH;
}

static void index_subjects(Referee *referee, const World *world)
{
    Watch *watches = referee->watches.items;
    for (int32_t i = 0; i < referee->watches.count; i++) {
        const Signal *signal = signals_find(&world->devices, watches[i].goal.device.when);
        watches[i].subject = memory_required(strdup(
            world_name(world, signal != NULL ? signal->device.name : watches[i].goal.subject)));
        const int32_t first = first_watch(referee, watches[i].subject);
        if (first == NO_WATCH) {
            names_add(&referee->by_name, watches[i].subject, i);
            watches[i].next = NO_WATCH;
        } else {
            watches[i].next = watches[first].next;
            watches[first].next = i;
        }
    }
    for (int32_t row = 0; row < MOST_MATERIALS; row++) {
        referee->by_material[row] = row < world->matter.materials.count
                                        ? first_watch(referee, world_material(world, row)->name)
                                        : NO_WATCH;
    }
}

static void count_at(Watch *watch, Vec2 place)
{
    watch->now.all++;
    watch->now.inside += watch_covers(watch, place);
}

static void tally_body(Referee *referee, const World *world, const Body *body)
{
    Watch *watches = referee->watches.items;
    const int32_t chains[] = {first_watch(referee, world_name(world, body->name)),
                              first_watch(referee, world_name(world, body->group)),
                              referee->by_material[body->material]};
    for (int32_t k = 0; k < COUNT_OF(chains); k++) {
        /* A body counts once, even if its group or material has its own name. */
        const bool is_repeat = k > 0 && (chains[k] == chains[0] || chains[k] == chains[k - 1]);
        for (int32_t i = chains[k]; i != NO_WATCH && !is_repeat; i = watches[i].next) {
            if (watch_concerns(&watches[i], world, body)) {
                count_at(&watches[i], body_centre(body));
            }
        }
    }
}

static void tally(Referee *referee, const World *world)
{
    Watch *watches = referee->watches.items;
    if (referee->watches.count == 0) {
        return;
    }
    for (int32_t i = 0; i < referee->watches.count; i++) {
        const float value = signal_state(&world->devices, watches[i].goal.device.when).value;
        watches[i].now = (Tally){.inside = floor_int(value)};
    }
    FOR_EACH_BODY (id, &world->bodies) {
        tally_body(referee, world, world_body(world, id));
    }
    FOR_EACH_DROP (drop, &world->liquid.drops) {
        for (int32_t i = referee->by_material[drop->material]; i != NO_WATCH; i = watches[i].next) {
            if (is_about(&watches[i], world_material(world, drop->material)->name)) {
                count_at(&watches[i], drop->position);
            }
        }
    }
}

static void list_watches(Referee *referee, const World *world)
{
    Roster roster = {.world = world};
    FOR_EACH_DEVICE (const Goal, goal, &world->devices, &goal_type) {
        const TextMatch best = roster_match(&roster, world_name(world, goal->subject));
        *ARRAY_ADD(referee->watches) = (Watch){.goal = *goal,
                                               .match = best != TEXT_DIFFERS ? best : TEXT_MATCHES,
                                               .held = goal->progress.held};
    }
    roster_free(&roster);
}

void referee_begin(Referee *referee, const World *world, float leniency)
{
    *referee = (Referee){.time = 0};
    list_watches(referee, world);
    index_subjects(referee, world);
    tally(referee, world);
    for (int32_t i = 0; i < referee->watches.count; i++) {
        Watch *watch = &referee->watches.items[i];
        Goal *goal = &watch->goal;
        const GoalProgress *progress = &goal->progress;
        watch->first.all =
            progress->began_with != NOT_COUNTED ? progress->began_with : watch->now.all;
        watch->first.inside =
            progress->began_inside != NOT_COUNTED ? progress->began_inside : watch->now.inside;
        const int32_t all = goal->must == MUST_LEAVE ? watch->first.inside : watch->first.all;
        if (is_of_signal(watch)) {
            watch->first = (Tally){.inside = progress->began_inside > 0};
        }
        watch->needed = goal->count > 0 ? goal->count : (is_of_signal(watch) ? 1 : max_int(all, 1));
        if (goal->must != MUST_AVOID) {
            goal->time *= leniency;
        }
        referee->time = max_float(referee->time, progress->elapsed);
        referee->time_allowed = max_float(referee->time_allowed, goal->time);
    }
}

void referee_free(Referee *referee)
{
    for (int32_t i = 0; i < referee->watches.count; i++) {
        free(referee->watches.items[i].subject);
    }
    ARRAY_FREE(referee->watches);
    names_free(&referee->by_name);
}

int32_t watch_done(const Watch *watch)
{
    return watch->goal.must == MUST_REACH ? watch->now.inside
                                          : max_int(watch->first.inside - watch->now.inside, 0);
}

Message watch_task(const Watch *watch, const World *world)
{
    static const char *const for_signals[] = {
        [MUST_REACH] = "reach", [MUST_LEAVE] = "fall below", [MUST_AVOID] = "stay below"};
    static const char *const for_bodies[] = {
        [MUST_REACH] = "reach", [MUST_LEAVE] = "leave", [MUST_AVOID] = "keep out of"};
    const Goal *goal = &watch->goal;
    Message task;
    if (goal->text != 0) {
        message_set(&task, "%s", world_name(world, goal->text));
    } else if (is_of_signal(watch)) {
        message_set(&task, "%s must %s %d", watch->subject, for_signals[goal->must], watch->needed);
    } else {
        message_set(&task, "%s must %s the marked area", watch->subject, for_bodies[goal->must]);
    }
    return task;
}

bool watch_has_progress(const Watch *watch)
{
    return is_of_signal(watch) ? watch->goal.must == MUST_REACH && watch->needed > 1
                               : watch->goal.must != MUST_AVOID;
}

/* For a goal that is to avoid, this is what must not happen. */
static bool condition_of(const Watch *watch)
{
    if (is_of_signal(watch)) { /* It must have been there, to leave. */
        const bool is_there = watch->now.inside >= watch->needed;
        return watch->goal.must == MUST_LEAVE ? watch->first.inside > 0 && !is_there : is_there;
    }
    return watch->goal.must == MUST_AVOID
               ? watch->now.inside > max_int(watch->first.all - watch->needed, 0)
               : watch_done(watch) >= watch->needed;
}

static Verdict judge(const Referee *referee, Watch *watch, const World *world, Message *reason)
{
    const Goal *goal = &watch->goal;
    const char *what = watch->subject;
    if (is_of_signal(watch) && goal->must == MUST_LEAVE && watch->now.inside >= watch->needed) {
        watch->first.inside = 1;
    }
    const bool condition_holds = condition_of(watch);
    watch->held = condition_holds ? watch->held + world_dt(world) : 0;
    const bool has_held = condition_holds && watch->held >= goal->hold;
    if (goal->must == MUST_AVOID) {
        if (!is_of_signal(watch)) {
            message_set(reason, "The %.20s went where it must not", what);
        } else if (goal->text != 0) {
            message_set(reason, "%.120s", world_name(world, goal->text));
        } else {
            message_set(reason, "%.20s reached %d", what, watch->needed);
        }
        const Verdict so_far = referee->time >= goal->time ? VERDICT_WON : VERDICT_OPEN;
        return has_held ? VERDICT_LOST : so_far;
    }
    if (has_held) {
        return VERDICT_WON;
    }
    const bool is_late = goal->time > 0 && referee->time > goal->time && !condition_holds;
    const bool is_gone = goal->must == MUST_REACH && watch->now.all < watch->needed &&
                         watch->first.all >= watch->needed &&
                         devices_next(&world->devices, &emitter_type, NULL) == NULL;
    message_set(reason, is_late ? "Time is up" : "The %.20s is gone", what);
    return is_late || is_gone ? VERDICT_LOST : VERDICT_OPEN;
}

/* A level is not won by goals that only ask to avoid an area with no time limit. */
static Verdict judge_all(Referee *referee, const World *world, Message *reason)
{
    bool all_met = true;
    bool asks_anything = false;
    for (int32_t i = 0; i < referee->watches.count; i++) {
        Watch *watch = &referee->watches.items[i];
        const Verdict verdict = judge(referee, watch, world, reason);
        if (verdict == VERDICT_LOST) {
            return verdict;
        }
        all_met &= verdict == VERDICT_WON;
        asks_anything |= watch->goal.must != MUST_AVOID || watch->goal.time > 0;
    }
    return all_met && asks_anything ? VERDICT_WON : VERDICT_OPEN;
}

Verdict referee_judge(Referee *referee, World *world, Message *reason)
{
    referee->time += world_dt(world);
    tally(referee, world);
    const Verdict verdict = judge_all(referee, world, reason);
    for (int32_t i = 0; i < referee->watches.count; i++) {
        const Watch *watch = &referee->watches.items[i];
        Goal *goal = devices_find(&world->devices, watch->goal.device.id);
        goal->progress = (GoalProgress){.elapsed = referee->time,
                                        .held = watch->held,
                                        .began_with = watch->first.all,
                                        .began_inside = watch->first.inside};
    }
    return verdict;
}
