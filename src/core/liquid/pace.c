#include "core/liquid/pace.h"

#include "core/liquid/field.h"

/* The lists of neighbours and the bodies' paths hold for a turn, which limits its length. */
#define LONGEST_TURN 0.15F  /* ticks */
#define LONGEST_TRAVEL 3.0F /* spacings that anything in the liquid moves in a turn */
/* Squeezed drops repack abruptly, and one that meets an unlisted neighbour is shot off. So under a
 * heavy body, a turn allows for this share of the speed of sound. */
#define SQUEEZED_MACH 0.5F
/* With little gravity the tick would be endless, so it is at most the time in which sound travels
 * this many spacings. That is the tick of a pool 200 drops deep. */
#define LONGEST_TICK 100.0F
/* The CFL condition: the spacings that sound may travel in a substep. The shortest wave that the
 * kernel carries becomes unstable at 2, and sooner when it is damped. */
#define COURANT 1.45F
/* The spacings that a drop may move in a substep, so that it misses no other. */
#define LONGEST_STRIDE 1.0F
/* The stiffness rises a little further than it must, and falls only once it is well above that, so
 * that it stays constant in a liquid that is coming to rest. */
#define HEADROOM 1.1F
#define SURPLUS 1.35F
#define SOFTENING 0.85F /* the share of it that is kept when it falls */
/* Under its weight a pool is compressed, by about half of MOST_COMPRESSION on average, and packs a
 * little more tightly than it was filled. Its drops swell by as much, so that it keeps its depth.
 */
#define SWELLING 0.014F
#define SWELLING_TICKS 8.0F /* in which they do so: about as fast as a new pool softens */
enum {
    /* These only keep an absurd world, such as drops of a micrometre, from taking for ever. */
    MOST_TURNS = 1000,
    MOST_SUBSTEPS = 32,
};

typedef struct Spread {
    const Drop *drops;
    Bounds extents[MOST_SHARES];
    float top_squared_speeds[MOST_SHARES];
} Spread;

static void measure_spread(void *context, Share share)
{
    Spread *spread = context;
    Bounds extent = NO_BOUNDS;
    float squared = 0;
    for (const Drop *drop = spread->drops + share.first; drop < spread->drops + share.end; drop++) {
        extent = bounds_union(extent, bounds_of_point(drop->position));
        squared = max_float(squared, vec_dot(drop->velocity, drop->velocity));
    }
    spread->extents[share.number] = extent;
    spread->top_squared_speeds[share.number] = squared;
}

static float speed_of(const Body *body, float arm)
{
    return vec_length(body->velocity) + (body_is_round(body) ? 0 : fabsf(body->spin) * arm);
}

/* Returns the speed of the fastest awake drop or body that may be in the liquid in this step, or -1
 * if there is none. */
static float top_speed_in_liquid(const Drops *drops, const Bodies *bodies, float dt,
                                 Workers *workers)
{
    Spread spread = {.drops = drops->items};
    const int32_t shares =
        workers_share(workers, measure_spread, &spread, drops->count, DROPS_PER_SHARE);
    Bounds wet = NO_BOUNDS;
    float squared = 0;
    for (int32_t i = 0; i < shares; i++) {
        wet = bounds_union(wet, spread.extents[i]);
        squared = max_float(squared, spread.top_squared_speeds[i]);
    }
    float top = drops->asleep_count < drops->count ? sqrtf(squared) : -1;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body_is_movable(body) && !body->asleep && speed_of(body, shape_reach(body)) > top) {
            const Vec2 extent = shape_extent(body);
            const float speed = speed_of(body, extent.x);
            const float margin = speed * dt + drops->spacing;
            if (bounds_touch(wet,
                             bounds_round(body->position, vec_add(extent, vec(margin, margin))))) {
                top = max_float(top, speed);
            }
        }
    }
    return top;
}

/* Once a blow has died down, only the stiffness for the bodies' weight counts. So a crate that bobs
 * in a flood asks for little. */
static float squeezed_speed(const Pace *pace)
{
    if (pace->squeezed_stiffness == 0) {
        return 0;
    }
    const float share =
        pace->blow_time > 0 ? 1 : min_float(pace->squeezed_stiffness / pace->stiffness, 1);
    return SQUEEZED_MACH * pace->sound_speed * sqrtf(share);
}

int32_t pace_plan_step(Pace *pace, const Drops *drops, const Bodies *bodies, const WorldDef *def,
                       Workers *workers)
{
    if (drops->asleep_count == drops->count && bodies->awake_count == 0) {
        return 1;
    }
    pace->field = field_strength(drops, bodies, def);
    /* Where nothing has weight, viscosity and the like are as on Earth. */
    pace->tick = sqrtf(drops->spacing / (pace->field > 0 ? pace->field : EARTH_GRAVITY));
    if (pace->sound_speed > 0) {
        pace->tick = min_float(pace->tick, LONGEST_TICK * drops->spacing / pace->sound_speed);
    }
    const float top_speed = top_speed_in_liquid(drops, bodies, def_dt(def), workers);
    pace->top_speed = top_speed;
    if (top_speed < 0) {
        return 1;
    }
    const float turns_a_second =
        max_float(1 / (LONGEST_TURN * pace->tick),
                  max_float(top_speed, squeezed_speed(pace)) / (LONGEST_TRAVEL * drops->spacing));
    return floor_int(min_float(turns_a_second * def_dt(def), MOST_TURNS - 1)) + 1;
}

/* Each drop keeps its pressure through the change, by an allowed excess that then decays. */
bool pace_adapt_stiffness(Pace *pace, Drops *drops, float needed, bool may_soften)
{
    const float before = pace->stiffness;
    if (needed > before) {
        pace->stiffness = HEADROOM * needed;
    } else if (may_soften && SURPLUS * needed < before) {
        pace->stiffness = SOFTENING * before;
    } else {
        return false;
    }
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        drop->allowed_excess += drop_compression(drop) * (1 - before / pace->stiffness);
    }
    return true;
}

int32_t pace_plan_turn(Pace *pace, float lightest, float spacing, float dt)
{
    pace->swelling = mix_float(pace->swelling, pace->field > 0 ? SWELLING : 0,
                               min_float(dt / (SWELLING_TICKS * pace->tick), 1));
    const float speed_a_substep = COURANT * spacing / dt;
    pace->sound_speed =
        min_float(sqrtf(pace->stiffness / lightest), MOST_SUBSTEPS * speed_a_substep);
    const float needed = max_float(pace->sound_speed / speed_a_substep,
                                   pace->top_speed * dt / (LONGEST_STRIDE * spacing));
    return floor_int(min_float(needed, MOST_SUBSTEPS - 1)) + 1;
}
