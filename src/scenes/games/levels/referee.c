#include "scenes/games/levels/referee.h"

#include "core/matter/table.h"
#include "format/quantities.h"

bool watch_concerns(const Watch *watch, const World *world, const Body *body)
{
    return goal_concerns(world, &watch->goal, body) &&
           !(body->shape == SHAPE_POLYGON && world->bodies.outlines.items[body->outline].is_shard);
}

bool watch_covers(const Watch *watch, Vec2 point)
{
    return bounds_touch(bounds_of_point(point),
                        bounds_round(watch->goal.position, vec_scale(watch->goal.size, 0.5F)));
}

static Tally tally_for(const Watch *watch, const World *world)
{
    Tally tally = {0, 0};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (watch_concerns(watch, world, body)) {
            tally.all++;
            tally.inside += watch_covers(watch, body_centre(body));
        }
    }
    const int32_t material =
        materials_find(&world->matter.materials, world_name(world, watch->goal.subject));
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Drop *drop = &world->liquid.drops.items[i];
        if (drop->material == material && drop->mass > 0) {
            tally.all++;
            tally.inside += watch_covers(watch, drop->position);
        }
    }
    return tally;
}

void referee_begin(Referee *referee, const World *world, float leniency)
{
    *referee = (Referee){.time = 0};
    for (const Note *note = world->notes.items; note < world->notes.items + world->notes.count;
         note++) {
        if (note->kind == NOTE_GOAL) {
            Watch watch = {.goal = *note};
            watch.goal.time *= note->must == MUST_AVOID ? 1 : leniency;
            watch.first = watch.now = tally_for(&watch, world);
            const int32_t all = note->must == MUST_LEAVE ? watch.first.inside : watch.first.all;
            watch.needed = note->count > 0 ? note->count : max_int(all, 1);
            referee->time_allowed = max_float(referee->time_allowed, watch.goal.time);
            *ARRAY_ADD(referee->watches) = watch;
        }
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
    watch->now = tally_for(watch, world);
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
Verdict referee_judge(Referee *referee, const World *world, Message *reason)
{
    referee->time += world_dt(world);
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
