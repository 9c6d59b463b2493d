#include "core/liquid/liquid.h"

#include "core/liquid/unjamming.h"
#include "core/solver/attraction.h"

#define MOST_COMPRESSION 0.025F /* of the density, at the bottom of a pool */
#define WATER_VISCOSITY 0.33F   /* 1/s at which two neighbours' velocities even out */
/* Limits on a drop's gain of speed in one step, and on its speed, in spacings a step. They bound
 * how far it can get, and so which solids it may meet. */
#define MOST_GAIN 0.7F
#define TOP_SPEED 8.0F
/* The liquid is calm below this RMS speed and this top speed. Their unit is sqrt(gravity *
 * spacing), about the speed of the smallest ripple. */
#define CALM_MEAN_SPEED 0.035F
#define CALM_TOP_SPEED 0.3F
#define NEARLY_CALM 6.0F /* times the calm RMS speed */
#define CALM_TIME 1.5F   /* s of calm before the liquid sleeps */
/* Agitation (unjamming.h) would keep the liquid awake for ever. So it fades out between these
 * times, in s since a body last rose or sank. */
#define SETTLING_BEGINS 2.0F
#define SETTLING_ENDS 6.0F
#define ROOM 0.55F        /* spacings that a new drop needs round it */
#define WIDEST_INSET 0.4F /* of the world's size, so that opposite limits never cross */
#define LEAST_WEIGHT 0.2F /* the range of the factor that heat puts on a drop's weight */
#define MOST_WEIGHT 2.0F
enum {
    FEWEST_SUBSTEPS = 3,
    AFFORDABLE_SUBSTEPS = 6, /* allowed for any number of drops */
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
    boundary_free(&liquid->boundary);
    cells_free(&liquid->cells);
    ARRAY_FREE(liquid->blocks);
    ARRAY_FREE(liquid->states);
    ARRAY_FREE(liquid->diffused);
    ARRAY_FREE(liquid->coordinates);
    *liquid = (Liquid){0};
}

void liquid_list_loads(const Liquid *liquid, const Bodies *bodies, Loads *loads)
{
    const Solids *solids = &liquid->boundary.solids;
    for (const Solid *solid = solids->items; solid < solids->items + solids->count; solid++) {
        if (bodies_has(bodies, solid->id) && vec_length(solid->load.acceleration) > 0) {
            *ARRAY_ADD(*loads) = solid->load;
        }
    }
}

typedef void Pass(const Sph *sph, int32_t first, int32_t end);

typedef struct Task {
    const Sph *sph;
    Pass *pass;
} Task;

static void do_job(void *context, int32_t job)
{
    const Task *task = context;
    task->pass(task->sph, job * DROPS_PER_JOB,
               min_int((job + 1) * DROPS_PER_JOB, task->sph->padded));
}

static void run(Liquid *liquid, Pass *pass)
{
    workers_run(liquid->sph.count >= FEWEST_FOR_THREADS ? liquid->workers : NULL, do_job,
                &(Task){&liquid->sph, pass},
                (liquid->sph.padded + DROPS_PER_JOB - 1) / DROPS_PER_JOB);
}

static void run_diffusion(Liquid *liquid, VectorWidth width)
{
    run(liquid, FOR_WIDTH(width, diffuse));
    Diffused *const result = liquid->sph.spare;
    liquid->sph.spare = liquid->sph.motions;
    liquid->sph.motions = result;
}

static Bounds limits_of(const WorldDef *def, float spacing)
{
    const Bounds limits = def_limits(def);
    const Vec2 inset = {min_float(DROP_RADIUS * spacing, WIDEST_INSET * def->width),
                        min_float(DROP_RADIUS * spacing, WIDEST_INSET * def->height)};
    return (Bounds){vec_add(limits.low, inset), vec_sub(limits.high, inset)};
}

/* Removes the drops that are more than the world's size outside it, as they will not come back. */
static void remove_lost_drops(Drops *drops, const WorldDef *def, Bounds limits)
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

static void resize_arrays(Liquid *liquid, const WorldDef *def)
{
    const int32_t count = liquid->drops.count;
    const int32_t padded = (count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = padded + MOST_LANES;
    ARRAY_RESIZE(liquid->blocks, stride / MOST_LANES);
    ARRAY_RESIZE(liquid->states, 2 * stride);
    ARRAY_RESIZE(liquid->diffused, 2 * stride);
    ARRAY_RESIZE(liquid->coordinates, 2 * stride);
    liquid->sph = (Sph){.count = count,
                        .padded = padded,
                        .blocks = liquid->blocks.items,
                        .states = liquid->states.items,
                        .start_states = liquid->states.items + stride,
                        .motions = liquid->diffused.items,
                        .spare = liquid->diffused.items + stride,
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

/* The Boussinesq approximation: heat changes a drop's weight, but not its mass or volume. */
static float weight_of(const Material *material, const Drop *drop)
{
    return clamp_float(1 - material->expands * DEGREES_OF_HEAT * drop->heat, LEAST_WEIGHT,
                       MOST_WEIGHT);
}

/* Fills the SPH arrays, and returns the highest viscosity. Every drop moves with a full drop's
 * mass, even the smaller last piece of a melted body. */
static float load(Sph *sph, const Drop *drops, const LiquidStep *step)
{
    const float spacings_a_step = sph->spacing * (float)step->def->rate;
    const Drop dummy = {.position = {-1e9F, -1e9F}};
    float viscosity = 0;
    for (int32_t i = 0; i < sph->padded + MOST_LANES; i++) {
        const Drop *drop = i < sph->count ? &drops[i] : &dummy;
        const Material *material = &step->materials->items[drop->material];
        const float mass = material->density * BODY_DENSITY * square(sph->spacing);
        sph->x[i] = drop->position.x;
        sph->y[i] = drop->position.y;
        sph->states[i] = sph->start_states[i] = (DropState){drop->position, 0, mass};
        sph->motions[i] = sph->spare[i] =
            (Diffused){drop->velocity, mass, i < sph->count ? material->viscosity : 0};
        DropBlock *block = &sph->blocks[i / MOST_LANES];
        block->density[i % MOST_LANES] = drop->density;
        block->allowed_excess[i % MOST_LANES] = drop->allowed_excess;
        block->weight[i % MOST_LANES] = weight_of(material, drop);
        sph->expands |= material->expands != 0;
        sph->is_mixed |= i < sph->count && drop->material != drops[0].material;
        block->top_speed[i % MOST_LANES] = min_float(
            vec_length(drop->velocity) + MOST_GAIN * spacings_a_step, TOP_SPEED * spacings_a_step);
        if (i < sph->count) {
            sph->lightest = min_float(sph->lightest, mass);
        }
        viscosity = max_float(viscosity, material->viscosity);
    }
    return viscosity;
}

static float sort_and_load(Liquid *liquid, const LiquidStep *step)
{
    Drops *drops = &liquid->drops;
    remove_lost_drops(drops, step->def, limits_of(step->def, drops->spacing));
    resize_arrays(liquid, step->def);
    cells_sort(&liquid->cells, drops, KERNEL_RADIUS * drops->spacing, (void *)liquid->blocks.items);
    if (liquid->workers == NULL && step->execution.threads > 1 &&
        drops->count >= FEWEST_FOR_THREADS) {
        liquid->workers = workers_start(step->execution.threads);
    }
    const float viscosity = load(&liquid->sph, drops->items, step);
    run(liquid, FOR_WIDTH(step->execution.width, find_neighbours));
    drops->changed = false;
    return viscosity;
}

/* A liquid is compressed by gravity * depth / sound speed^2, which gives the sound speed that is
 * needed. The CFL condition, that sound travels less than a spacing in a substep, then gives the
 * substep. The depth is estimated as that of a square pool. */
static int32_t substeps_for(const Sph *sph, const WorldDef *def)
{
    const float depth = min_float(def->height, sph->spacing * sqrtf((float)sph->count));
    const float sound_speed = sqrtf(vec_length(sph->gravity) * depth / MOST_COMPRESSION);
    const int32_t wanted = floor_int(sound_speed * def_dt(def) / (SOUND_SPEED * sph->spacing)) + 1;
    const int32_t affordable = max_int(SUBSTEP_BUDGET / (sph->count + 1), AFFORDABLE_SUBSTEPS);
    return clamp_int(wanted, FEWEST_SUBSTEPS, min_int(affordable, MOST_SUBSTEPS));
}

/* Drops cannot resolve an attractor smaller than their spacing, so it is given that size. */
static void attract(const Sph *sph, const Bodies *bodies, float dt, const Interrupt *interrupt)
{
    for (int32_t index = 0; index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        if (body->alive && body->pull != 0 && !interrupt_is_asked(interrupt)) {
            Attractor attractor = attractor_of(bodies, index);
            attractor.size = max_float(attractor.size, sph->spacing);
            for (int32_t i = 0; i < sph->count; i++) {
                const Vec2 acceleration =
                    attractor_acceleration(&attractor, sph->states[i].position);
                sph->motions[i].value = vec_along(sph->motions[i].value, acceleration, dt);
            }
        }
    }
}

/* Returns whether heat keeps the liquid moving. */
static bool run_substeps(Liquid *liquid, const LiquidStep *step, float viscosity)
{
    Sph *sph = &liquid->sph;
    const VectorWidth width = step->execution.width;
    const int32_t substeps = substeps_for(sph, step->def);
    const float share_a_step = WATER_VISCOSITY * def_dt(step->def);
    const int32_t passes =
        min_int(floor_int(viscosity * share_a_step / MOST_SHARE) + 1, MOST_PASSES);
    for (int32_t i = 0; i < sph->count; i++) {
        sph->motions[i].share =
            min_float(sph->motions[i].share * share_a_step / (float)passes, MOST_SHARE);
    }
    const float agitation = 1 - smooth_step(SETTLING_BEGINS, SETTLING_ENDS, liquid->settling_time);
    bool convects = false;
    sph->h = def_dt(step->def) / (float)substeps;
    for (int32_t substep = 0, passes_done = 0;
         substep < substeps && !interrupt_is_asked(step->execution.interrupt); substep++) {
        sph->is_first = substep == 0;
        for (; passes_done * substeps < passes * (substep + 1); passes_done++) {
            run_diffusion(liquid, width);
        }
        run(liquid, FOR_WIDTH(width, find_pressures));
        run(liquid, FOR_WIDTH(width, push_and_move));
        boundary_substep(&liquid->boundary, sph, substep % 2 == 1);
        if (substep == 0) {
            convects = agitate(liquid, step, agitation);
        }
    }
    return convects;
}

static float ripple_speed(const Liquid *liquid, const WorldDef *def)
{
    return sqrtf(vec_length(def_gravity(def)) * liquid->drops.spacing);
}

/* Stores the drops, and returns their RMS speed as a multiple of the calm one; at least 2 if any
 * drop is too fast. It measures displacement, since a drop that is pressed against a solid can have
 * a velocity and yet stay put. */
static float store(Liquid *liquid, const WorldDef *def)
{
    const Sph *sph = &liquid->sph;
    float sum = 0;
    float most = 0;
    for (int32_t i = 0; i < sph->count; i++) {
        Drop *drop = &liquid->drops.items[i];
        const Vec2 moved = vec_sub(sph->states[i].position, drop->position);
        sum += vec_dot(moved, moved);
        most = max_float(most, vec_dot(moved, moved));
        drop->position = sph->states[i].position;
        drop->velocity = sph->motions[i].value;
        drop->density = sph->blocks[i / MOST_LANES].density[i % MOST_LANES];
        drop->allowed_excess = sph->blocks[i / MOST_LANES].allowed_excess[i % MOST_LANES];
    }
    const float unit = ripple_speed(liquid, def) * def_dt(def);
    const float mean =
        sqrtf(sum / (float)max_int(sph->count, 1)) / max_float(CALM_MEAN_SPEED * unit, 1e-20F);
    return most > square(CALM_TOP_SPEED * unit) ? max_float(mean, 2) : mean;
}

static bool stays_asleep(Liquid *liquid, const LiquidStep *step)
{
    if (!liquid->asleep || liquid->drops.changed || step->is_disturbed) {
        return false;
    }
    if (!liquid->is_sorted) {
        sort_and_load(liquid, step);
        boundary_find_contacts(&liquid->boundary, &liquid->sph, step->bodies, 0,
                               step->execution.interrupt);
        liquid->is_sorted = true;
    }
    return boundary_hold(&liquid->boundary, &liquid->sph, step->bodies,
                         CALM_TOP_SPEED * ripple_speed(liquid, step->def));
}

void liquid_step(Liquid *liquid, const LiquidStep *step)
{
    if (liquid->drops.count == 0) {
        liquid->boundary.solids.count = liquid->boundary.contacts.count = 0;
        liquid->sph.count = liquid->cells.rows = 0;
        return;
    }
    if (stays_asleep(liquid, step)) {
        return;
    }
    const float dt = def_dt(step->def);
    const bool was_disturbed = liquid->asleep || liquid->drops.changed || step->is_disturbed;
    const float viscosity = sort_and_load(liquid, step);
    attract(&liquid->sph, step->bodies, dt, step->execution.interrupt);
    boundary_find_contacts(&liquid->boundary, &liquid->sph, step->bodies, dt,
                           step->execution.interrupt);
    const bool convects = run_substeps(liquid, step, viscosity);
    const bool rises_or_sinks = boundary_finish(&liquid->boundary, &liquid->sph, step->bodies, dt);
    const float unrest = store(liquid, step->def);
    const bool is_layering = unrest < NEARLY_CALM && swap_layers(liquid, step);
    liquid->settling_time = !rises_or_sinks && !was_disturbed ? liquid->settling_time + dt : 0;
    liquid->calm_time = unrest <= 1 && liquid->settling_time > SETTLING_BEGINS && !is_layering &&
                                !convects && !was_disturbed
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
    Sph *sph = &liquid->sph;
    Drop *drops = liquid->drops.items;
    for (int32_t i = 0; i < sph->count; i++) {
        const Material *material = &step->materials->items[drops[i].material];
        const float capacity = drops[i].mass * material->capacity;
        /* The 2 allows for half of the listed neighbours being too far away to touch. */
        const float share = material->conducts * sph->spacing * time / (2 * capacity);
        sph->motions[i] = (Diffused){{drops[i].heat, 0}, capacity, min_float(share, MOST_SHARE)};
    }
    if (sph->count > 0) {
        run_diffusion(liquid, step->execution.width);
    }
    for (int32_t i = 0; i < sph->count; i++) {
        drops[i].heat = sph->motions[i].value.x;
    }
    liquid->drops.changed |= sph->expands;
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
