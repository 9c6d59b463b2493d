#include "scenes/games/levels/referee.h"

#include "format/roster.h"

enum { NO_WATCH = -1 };

static bool is_about(const Watch *watch, const World *world, const char *name)
{
    return text_match(world_name(world, watch->goal.subject), name) >= watch->match;
}

bool watch_concerns(const Watch *watch, const World *world, const Body *body)
{
    return (is_about(watch, world, world_name(world, body->name)) ||
            is_about(watch, world, world_name(world, body->group)) ||
            is_about(watch, world, world_material(world, body->material)->name)) &&
           !(body->shape == SHAPE_POLYGON && world->bodies.outlines.items[body->outline].is_shard);
}

bool watch_covers(const Watch *watch, Vec2 point)
{
    return bounds_touch(bounds_of_point(point),
                        bounds_round(watch->goal.position, vec_scale(watch->goal.size, 0.5F)));
}

/* The watches by subject, so that a body meets only those that are about it. Watches with one
 * subject are chained together. */
typedef struct Subjects {
    Names names; /* each with the first watch of its chain */
    int32_t *next;
    int32_t by_material[MOST_MATERIALS];
} Subjects;

static int32_t first_watch(const Subjects *subjects, const char *name)
{
    const Name *found = name[0] != '\0' ? names_find(&subjects->names, name) : NULL;
    return found != NULL ? found->bearer : NO_WATCH;
}

static void list_subjects(Subjects *subjects, const Referee *referee, const World *world)
{
    subjects->next = memory_zeroed((size_t)referee->watches.count + 1, sizeof(int32_t));
    for (int32_t i = 0; i < referee->watches.count; i++) {
        const char *subject = world_name(world, referee->watches.items[i].goal.subject);
        const int32_t first = first_watch(subjects, subject);
        if (first == NO_WATCH) {
            names_add(&subjects->names, subject, i);
            subjects->next[i] = NO_WATCH;
        } else {
            subjects->next[i] = subjects->next[first];
            subjects->next[first] = i;
        }
    }
    for (int32_t row = 0; row < world->matter.materials.count; row++) {
        subjects->by_material[row] = first_watch(subjects, world_material(world, row)->name);
    }
}

static void count_at(Watch *watch, Vec2 place)
{
    watch->now.all++;
    watch->now.inside += watch_covers(watch, place);
}

static void tally_body(Watch *watches, const Subjects *subjects, const World *world,
                       const Body *body)
{
    const int32_t chains[] = {first_watch(subjects, world_name(world, body->name)),
                              first_watch(subjects, world_name(world, body->group)),
                              subjects->by_material[body->material]};
    for (int32_t k = 0; k < COUNT_OF(chains); k++) {
        /* A body counts once, even if its group or material has its own name. */
        const bool is_repeat = k > 0 && (chains[k] == chains[0] || chains[k] == chains[k - 1]);
        for (int32_t i = chains[k]; i != NO_WATCH && !is_repeat; i = subjects->next[i]) {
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
        watches[i].now = (Tally){0, 0};
    }
    Subjects subjects = {0};
    list_subjects(&subjects, referee, world);
    FOR_EACH_BODY (id, &world->bodies) {
        tally_body(watches, &subjects, world, world_body(world, id));
    }
    for (int32_t k = 0; k < world->liquid.drops.count; k++) {
        const Drop *drop = &world->liquid.drops.items[k];
        for (int32_t i = subjects.by_material[drop->material]; i != NO_WATCH;
             i = subjects.next[i]) {
            if (drop->mass > 0 &&
                is_about(&watches[i], world, world_material(world, drop->material)->name)) {
                count_at(&watches[i], drop->position);
            }
        }
    }
    names_free(&subjects.names);
    free(subjects.next);
}

static void list_watches(Referee *referee, const World *world)
{
    Roster roster = {.world = world};
    for (int32_t i = 0; i < world->notes.count; i++) {
        const Note *note = &world->notes.items[i];
        if (note->kind == NOTE_GOAL) {
            const TextMatch best = roster_match(&roster, world_name(world, note->subject));
            *ARRAY_ADD(referee->watches) =
                (Watch){.goal = *note,
                        .note = i,
                        .match = best != TEXT_DIFFERS ? best : TEXT_MATCHES,
                        .held = note->progress.held};
        }
    }
    roster_free(&roster);
}

void referee_begin(Referee *referee, const World *world, float leniency)
{
    *referee = (Referee){.time = 0};
    list_watches(referee, world);
    tally(referee, world);
    for (int32_t i = 0; i < referee->watches.count; i++) {
        Watch *watch = &referee->watches.items[i];
        Note *goal = &watch->goal;
        const GoalProgress *progress = &goal->progress;
        watch->first.all =
            progress->began_with != NOT_COUNTED ? progress->began_with : watch->now.all;
        watch->first.inside =
            progress->began_inside != NOT_COUNTED ? progress->began_inside : watch->now.inside;
        const int32_t all = goal->must == MUST_LEAVE ? watch->first.inside : watch->first.all;
        watch->needed = goal->count > 0 ? goal->count : max_int(all, 1);
        goal->time *= goal->must == MUST_AVOID ? 1 : leniency;
        referee->time = max_float(referee->time, progress->elapsed);
        referee->time_allowed = max_float(referee->time_allowed, goal->time);
    }
}

void referee_free(Referee *referee)
{
    ARRAY_FREE(referee->watches);
}

int32_t watch_done(const Watch *watch)
{
    return watch->goal.must == MUST_REACH ? watch->now.inside
                                          : max_int(watch->first.inside - watch->now.inside, 0);
}

static Verdict judge(const Referee *referee, Watch *watch, const World *world, Message *reason)
{
    const Note *goal = &watch->goal;
    const char *what = world_name(world, goal->subject);
    const bool is_so = goal->must == MUST_AVOID
                           ? watch->now.inside > max_int(watch->first.all - watch->needed, 0)
                           : watch_done(watch) >= watch->needed;
    watch->held = is_so ? watch->held + world_dt(world) : 0;
    const bool has_held = is_so && watch->held >= goal->hold;
    if (goal->must == MUST_AVOID) {
        message_set(reason, "The %.20s went where it must not", what);
        const Verdict so_far = referee->time >= goal->time ? VERDICT_WON : VERDICT_OPEN;
        return has_held ? VERDICT_LOST : so_far;
    }
    if (has_held) {
        return VERDICT_WON;
    }
    const bool is_late = goal->time > 0 && referee->time > goal->time && !is_so;
    const bool is_gone = goal->must == MUST_REACH && watch->now.all < watch->needed &&
                         watch->first.all >= watch->needed && world->emitters.count == 0;
    message_set(reason, is_late ? "Time is up" : "The %.20s is gone", what);
    return is_late || is_gone ? VERDICT_LOST : VERDICT_OPEN;
}

/* Avoiding something for ever wins nothing by itself. */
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
        world->notes.items[watch->note].progress =
            (GoalProgress){.elapsed = referee->time,
                           .held = watch->held,
                           .began_with = watch->first.all,
                           .began_inside = watch->first.inside};
    }
    return verdict;
}
