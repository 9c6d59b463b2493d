#include "core/liquid/liquid.h"

#include "core/liquid/loosening.h"

#define MOST_SQUEEZE 0.025F /* at the bottom of the deepest pool that there could be */
/* 1/s: the share of their difference that two neighbours even out. */
#define WATER_VISCOSITY 0.33F
/* In spacings a step. Knowing how far a drop can get, we know which solids it may meet. */
#define MOST_GAIN 0.7F
#define TOP_SPEED 8.0F
/* In units of sqrt(gravity * spacing), the speed of a ripple. */
#define CALM_MEAN_SPEED 0.035F
#define CALM_TOP_SPEED 0.3F
#define CALM_TIME 1.5F /* s */
/* Jostling would keep the drops astir for ever, so it fades when no body is getting anywhere. */
#define SETTLING_BEGINS 2.0F /* s */
#define SETTLING_ENDS 6.0F
#define NEARLY_CALM 6.0F
#define ROOM 0.55F /* spacings that a new drop needs round it */
enum {
    FEWEST_SUBSTEPS = 3,
    AFFORDABLE_SUBSTEPS = 6, /* whatever the count */
    MOST_SUBSTEPS = 24,
    SUBSTEP_BUDGET = 24000, /* drops times substeps */
    MOST_PASSES = 12,       /* of viscosity */
    DROPS_PER_JOB = 1024,
    FEWEST_FOR_THREADS = 4096,
};

_Static_assert(sizeof(DropBlock) >= MOST_LANES * sizeof(Drop),
               "the blocks serve to sort the drops");

void liquid_free(Liquid *liquid)
{
    workers_stop(liquid->workers);
    ARRAY_FREE(liquid->drops);
    shore_free(&liquid->shore);
    cells_free(&liquid->cells);
    ARRAY_FREE(liquid->blocks);
    ARRAY_FREE(liquid->spots);
    ARRAY_FREE(liquid->shareds);
    ARRAY_FREE(liquid->coordinates);
    *liquid = (Liquid){0};
}

void liquid_list_loads(const Liquid *liquid, const Bodies *bodies, Loads *loads)
{
    const Solids *solids = &liquid->shore.solids;
    for (const Solid *solid = solids->items; solid < solids->items + solids->count; solid++) {
        if (bodies_has(bodies, solid->id) && vec_length(solid->load.acceleration) > 0) {
            *ARRAY_ADD(*loads) = solid->load;
        }
    }
}

typedef void Pass(const Flow *flow, int32_t first, int32_t end);

typedef struct Task {
    const Flow *flow;
    Pass *pass;
} Task;

static void do_job(void *context, int32_t job)
{
    const Task *task = context;
    task->pass(task->flow, job * DROPS_PER_JOB,
               min_int((job + 1) * DROPS_PER_JOB, task->flow->padded));
}

static void run(Liquid *liquid, Pass *pass)
{
    workers_run(liquid->flow.count >= FEWEST_FOR_THREADS ? liquid->workers : NULL, do_job,
                &(Task){&liquid->flow, pass},
                (liquid->flow.padded + DROPS_PER_JOB - 1) / DROPS_PER_JOB);
}

static void share(Liquid *liquid, VectorWidth width)
{
    run(liquid, FOR_WIDTH(width, share_out));
    Shared *const result = liquid->flow.spare;
    liquid->flow.spare = liquid->flow.motions;
    liquid->flow.motions = result;
}

static Bounds limits_of(const WorldDef *def, float spacing)
{
    const Bounds limits = def_limits(def);
    const Vec2 inset = {min_float(DROP_RADIUS * spacing, 0.4F * def->width),
                        min_float(DROP_RADIUS * spacing, 0.4F * def->height)};
    return (Bounds){vec_add(limits.low, inset), vec_sub(limits.high, inset)};
}

/* What is a whole world's size outside it will not be seen again. */
static void drop_the_lost(Drops *drops, const WorldDef *def, Bounds limits)
{
    const float far = max_float(def->width, def->height);
    const Bounds kept = {{-far, -far}, {def->width + far, def->height + far}};
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        drop->position = vec_clamp(drop->position, limits.low, limits.high);
        if (!bounds_touch(kept, bounds_of_point(drop->position))) {
            drops_remove(drops, drop);
        }
    }
    if (drops->changed) {
        drops_tidy(drops);
    }
}

static void make_room(Liquid *liquid, const WorldDef *def)
{
    const int32_t count = liquid->drops.count;
    const int32_t padded = (count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = padded + MOST_LANES;
    ARRAY_RESIZE(liquid->blocks, stride / MOST_LANES);
    ARRAY_RESIZE(liquid->spots, 2 * stride);
    ARRAY_RESIZE(liquid->shareds, 2 * stride);
    ARRAY_RESIZE(liquid->coordinates, 2 * stride);
    liquid->flow = (Flow){.count = count,
                          .padded = padded,
                          .blocks = liquid->blocks.items,
                          .spots = liquid->spots.items,
                          .pressed = liquid->spots.items + stride,
                          .motions = liquid->shareds.items,
                          .spare = liquid->shareds.items + stride,
                          .x = liquid->coordinates.items,
                          .y = liquid->coordinates.items + stride,
                          .cells = &liquid->cells,
                          .spacing = liquid->drops.spacing,
                          .lightest = INFINITY,
                          .gravity = def_gravity(def),
                          .wind = {def->wind, 0},
                          .drag = min_float(def->drag, (float)def->rate),
                          .limits = limits_of(def, liquid->drops.spacing)};
}

static float weight_of(const Material *material, const Drop *drop)
{
    return clamp_float(1 - material->expands * DEGREES_OF_HEAT * drop->heat, 0.2F, 2);
}

/* Returns the highest viscosity. A drop moves as a whole one, even if it is a body's last bit. */
static float load(Flow *flow, const Drop *drops, const LiquidStep *step)
{
    const float spacings_a_step = flow->spacing * (float)step->def->rate;
    const Drop far = {.position = {-1e9F, -1e9F}};
    float thickest = 0;
    for (int32_t i = 0; i < flow->padded + MOST_LANES; i++) {
        const Drop *drop = i < flow->count ? &drops[i] : &far;
        const Material *material = &step->materials->items[drop->material];
        const float mass = material->density * BODY_DENSITY * square(flow->spacing);
        flow->x[i] = drop->position.x;
        flow->y[i] = drop->position.y;
        flow->spots[i] = flow->pressed[i] = (Spot){drop->position, 0, mass};
        flow->motions[i] = flow->spare[i] =
            (Shared){drop->velocity, mass, i < flow->count ? material->viscosity : 0};
        DropBlock *block = &flow->blocks[i / MOST_LANES];
        block->crowding[i % MOST_LANES] = drop->crowding;
        block->slack[i % MOST_LANES] = drop->slack;
        block->weight[i % MOST_LANES] = weight_of(material, drop);
        flow->expands |= material->expands != 0;
        flow->is_mixed |= i < flow->count && drop->material != drops[0].material;
        block->top_speed[i % MOST_LANES] = min_float(
            vec_length(drop->velocity) + MOST_GAIN * spacings_a_step, TOP_SPEED * spacings_a_step);
        flow->lightest = i < flow->count ? min_float(flow->lightest, mass) : flow->lightest;
        thickest = max_float(thickest, material->viscosity);
    }
    return thickest;
}

static float sort_and_load(Liquid *liquid, const LiquidStep *step)
{
    Drops *drops = &liquid->drops;
    drop_the_lost(drops, step->def, limits_of(step->def, drops->spacing));
    make_room(liquid, step->def);
    cells_sort(&liquid->cells, drops, REACH * drops->spacing, (void *)liquid->blocks.items);
    if (liquid->workers == NULL && step->effort.threads > 1 && drops->count >= FEWEST_FOR_THREADS) {
        liquid->workers = workers_start(step->effort.threads);
    }
    const float thickest = load(&liquid->flow, drops->items, step);
    run(liquid, FOR_WIDTH(step->effort.width, find_neighbours));
    drops->changed = false;
    return thickest;
}

/* A liquid gives by gravity * depth / sound speed^2, and sound goes less than a spacing a substep.
 */
static int32_t substeps_for(const Flow *flow, const WorldDef *def)
{
    const float depth = min_float(def->height, flow->spacing * sqrtf((float)flow->count));
    const float sound_speed = sqrtf(vec_length(flow->gravity) * depth / MOST_SQUEEZE);
    const int32_t wanted = floor_int(sound_speed * def_dt(def) / (SOUND_SPEED * flow->spacing)) + 1;
    const int32_t affordable = max_int(SUBSTEP_BUDGET / (flow->count + 1), AFFORDABLE_SUBSTEPS);
    return clamp_int(wanted, FEWEST_SUBSTEPS, min_int(affordable, MOST_SUBSTEPS));
}

static void attract(const Flow *flow, const Bodies *bodies, float dt, const Interrupt *interrupt)
{
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive && body->pull != 0 && !interrupt_is_asked(interrupt)) {
            const float size = shape_measures(&bodies->outlines, body).size;
            for (int32_t i = 0; i < flow->count; i++) {
                const Vec2 towards = vec_sub(body->position, flow->spots[i].position);
                const float distance =
                    max_float(vec_length(towards), max_float(size, flow->spacing));
                flow->motions[i].value = vec_along(flow->motions[i].value, towards,
                                                   body->pull * dt / (square(distance) * distance));
            }
        }
    }
}

/* Returns whether heat keeps the liquid moving. */
static bool run_substeps(Liquid *liquid, const LiquidStep *step, float thickest)
{
    Flow *flow = &liquid->flow;
    const VectorWidth width = step->effort.width;
    const int32_t substeps = substeps_for(flow, step->def);
    const float share_a_step = WATER_VISCOSITY * def_dt(step->def);
    const int32_t passes =
        min_int(floor_int(thickest * share_a_step / MOST_SHARE) + 1, MOST_PASSES);
    for (int32_t i = 0; i < flow->count; i++) {
        flow->motions[i].share =
            min_float(flow->motions[i].share * share_a_step / (float)passes, MOST_SHARE);
    }
    const float fluidity = 1 - smooth_step(SETTLING_BEGINS, SETTLING_ENDS, liquid->settling_time);
    bool convects = false;
    flow->h = def_dt(step->def) / (float)substeps;
    for (int32_t substep = 0, passes_done = 0;
         substep < substeps && !interrupt_is_asked(step->effort.interrupt); substep++) {
        flow->is_first = substep == 0;
        for (; passes_done * substeps < passes * (substep + 1); passes_done++) {
            share(liquid, width);
        }
        run(liquid, FOR_WIDTH(width, find_pressures));
        run(liquid, FOR_WIDTH(width, push_and_move));
        shore_substep(&liquid->shore, flow, substep % 2 == 1);
        if (substep == 0) {
            convects = loosen(liquid, step, fluidity);
        }
    }
    return convects;
}

static float ripple_speed(const Liquid *liquid, const WorldDef *def)
{
    return sqrtf(vec_length(def_gravity(def)) * liquid->drops.spacing);
}

/* Returns how many times faster than calm the drops are. It goes by the way that they have come:
 * one that is pressed against a solid can have a velocity and stay put. */
static float store(Liquid *liquid, const WorldDef *def)
{
    const Flow *flow = &liquid->flow;
    float sum = 0;
    float most = 0;
    for (int32_t i = 0; i < flow->count; i++) {
        Drop *drop = &liquid->drops.items[i];
        const Vec2 way = vec_sub(flow->spots[i].position, drop->position);
        sum += vec_dot(way, way);
        most = max_float(most, vec_dot(way, way));
        drop->position = flow->spots[i].position;
        drop->velocity = flow->motions[i].value;
        drop->crowding = flow->blocks[i / MOST_LANES].crowding[i % MOST_LANES];
        drop->slack = flow->blocks[i / MOST_LANES].slack[i % MOST_LANES];
    }
    const float unit = ripple_speed(liquid, def) * def_dt(def);
    const float mean =
        sqrtf(sum / (float)max_int(flow->count, 1)) / max_float(CALM_MEAN_SPEED * unit, 1e-20F);
    return most > square(CALM_TOP_SPEED * unit) ? max_float(mean, 2) : mean;
}

static bool sleeps_on(Liquid *liquid, const LiquidStep *step)
{
    if (!liquid->asleep || liquid->drops.changed || step->is_disturbed) {
        return false;
    }
    if (!liquid->is_sorted) {
        sort_and_load(liquid, step);
        shore_survey(&liquid->shore, &liquid->flow, step->bodies, 0, step->effort.interrupt);
        liquid->is_sorted = true;
    }
    return shore_hold(&liquid->shore, &liquid->flow, step->bodies,
                      CALM_TOP_SPEED * ripple_speed(liquid, step->def));
}

void liquid_step(Liquid *liquid, const LiquidStep *step)
{
    if (liquid->drops.count == 0) {
        liquid->shore.solids.count = liquid->shore.wettings.count = 0;
        liquid->flow.count = liquid->cells.rows = 0;
        return;
    }
    if (sleeps_on(liquid, step)) {
        return;
    }
    const float dt = def_dt(step->def);
    const bool was_stirred = liquid->asleep || liquid->drops.changed || step->is_disturbed;
    const float thickest = sort_and_load(liquid, step);
    attract(&liquid->flow, step->bodies, dt, step->effort.interrupt);
    shore_survey(&liquid->shore, &liquid->flow, step->bodies, dt, step->effort.interrupt);
    const bool convects = run_substeps(liquid, step, thickest);
    const bool rises_or_sinks = shore_finish(&liquid->shore, &liquid->flow, step->bodies, dt);
    const float unrest = store(liquid, step->def);
    const bool seeps = unrest < NEARLY_CALM && seep(liquid, step);
    liquid->settling_time = !rises_or_sinks && !was_stirred ? liquid->settling_time + dt : 0;
    liquid->calm_time = unrest <= 1 && liquid->settling_time > SETTLING_BEGINS && !seeps &&
                                !convects && !was_stirred
                            ? liquid->calm_time + dt
                            : 0;
    liquid->asleep = step->def->sleep && liquid->calm_time >= CALM_TIME;
    liquid->is_sorted = false;
    for (int32_t i = 0; i < liquid->drops.count && liquid->asleep; i++) {
        liquid->drops.items[i].velocity = vec(0, 0);
    }
}

void liquid_conduct(Liquid *liquid, const LiquidStep *step, float time)
{
    Flow *flow = &liquid->flow;
    Drop *drops = liquid->drops.items;
    for (int32_t i = 0; i < flow->count; i++) {
        const Material *material = &step->materials->items[drops[i].material];
        const float capacity = drops[i].mass * material->capacity;
        /* Half of a drop's neighbours are so far that they hardly count. */
        const float share = material->conducts * flow->spacing * time / (2 * capacity);
        flow->motions[i] = (Shared){{drops[i].heat, 0}, capacity, min_float(share, MOST_SHARE)};
    }
    if (flow->count > 0) {
        share(liquid, step->effort.width);
    }
    for (int32_t i = 0; i < flow->count; i++) {
        drops[i].heat = flow->motions[i].value.x;
    }
    liquid->drops.changed |= flow->expands;
}

bool liquid_has_room_at(const Liquid *liquid, Vec2 point)
{
    const float spacing = liquid->drops.spacing;
    CellSearch search =
        cells_search(&liquid->cells, bounds_round(point, vec(2 * spacing, 2 * spacing)));
    for (int32_t drop = cells_next(&search); drop >= 0; drop = cells_next(&search)) {
        if (vec_distance(liquid->drops.items[drop].position, point) < ROOM * spacing) {
            return false;
        }
    }
    return true;
}
