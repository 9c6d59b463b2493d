#include "core/liquid/passes.h"

#include "core/liquid/coupling.h"
#include "core/liquid/field.h"

/* A solid drags on a drop as its mirror image would, which moves the opposite way. This is twice
 * the image's weight in `diffuse`, for each unit that it adds to the density. */
#define NO_SLIP 8.7F
/* Makes the weights in `diffuse` conduct as four neighbours that each share a side would. */
#define CONDUCTION 1.85F
#define EXCESS_TICKS 0.7F /* in which a drop's allowed excess falls by a factor of e */
/* As it does, the drops spread and do work. Under a body that has squeezed them that must be slow,
 * or they would throw it higher with each bounce. */
#define SQUEEZED_EXCESS_TICKS 20.0F
enum {
    MOST_PASSES = 32, /* of viscosity, in a turn */
    DROPS_PER_JOB = 1024,
    FEWEST_FOR_THREADS = 4096,
};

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

void passes_find_neighbours(Liquid *liquid, const LiquidStep *step)
{
    if (liquid->workers == NULL && step->execution.threads > 1 &&
        liquid->sph.count >= FEWEST_FOR_THREADS) {
        liquid->workers = workers_start(step->execution.threads);
    }
    run(liquid, FOR_WIDTH(step->execution.width, find_neighbours));
}

/* Turns each drop's viscous rate into its share for one pass, and returns the number of passes. */
static int32_t plan_viscosity(const Sph *sph, float ticks)
{
    float highest = 0;
    for (int32_t i = 0; i < sph->count; i++) {
        highest = max_float(highest, sph->motions[i].share);
    }
    const int32_t passes = floor_int(min_float(highest * ticks / MOST_SHARE, MOST_PASSES - 1)) + 1;
    for (int32_t i = 0; i < sph->count; i++) {
        sph->motions[i].share =
            min_float(sph->motions[i].share * (ticks / (float)passes), MOST_SHARE);
    }
    return passes;
}

void passes_run_substeps(Liquid *liquid, const LiquidStep *step)
{
    Sph *sph = &liquid->sph;
    Pace *pace = &liquid->pace;
    const VectorWidth width = step->execution.width;
    const int32_t substeps = pace_plan_turn(pace, sph->lightest, sph->spacing, step->dt);
    const int32_t passes = plan_viscosity(sph, step->dt / pace->tick);
    sph->h = step->dt / (float)substeps;
    sph->sound_speed = pace->sound_speed;
    sph->field = pace->field;
    sph->swelling = pace->swelling;
    const float excess_ticks = pace->squeezed_stiffness > 0 ? SQUEEZED_EXCESS_TICKS : EXCESS_TICKS;
    sph->excess_kept = 1 / (1 + sph->h / (excess_ticks * pace->tick));
    sph->deficit_kept = 1 / (1 + sph->h / (EXCESS_TICKS * pace->tick));
    sph->grip = NO_SLIP * (float)passes / (float)substeps;
    field_add_attractors(sph, step->bodies, step->execution.interrupt);
    for (int32_t substep = 0, passes_done = 0;
         substep < substeps && !interrupt_is_asked(step->execution.interrupt); substep++) {
        sph->is_first = substep == 0;
        for (; passes_done * substeps < passes * (substep + 1); passes_done++) {
            run_diffusion(liquid, width);
        }
        coupling_add_densities(&liquid->boundary, sph);
        run(liquid, FOR_WIDTH(width, find_pressures));
        run(liquid, FOR_WIDTH(width, push_and_move));
        coupling_push(&liquid->boundary, sph, substep % 2 == 1);
    }
}

void liquid_conduct(Liquid *liquid, const LiquidStep *step, float time)
{
    Sph *sph = &liquid->sph;
    Drop *drops = liquid->drops.items;
    for (int32_t i = 0; i < sph->count; i++) {
        const Material *material = &step->materials->items[drops[i].material];
        const float capacity = drops[i].mass * material->capacity;
        const float share = CONDUCTION * material->conducts * sph->spacing * time / capacity;
        sph->motions[i] = (Diffused){{drops[i].heat, 0}, capacity, min_float(share, MOST_SHARE)};
    }
    if (sph->count > 0) {
        run_diffusion(liquid, step->execution.width);
    }
    for (int32_t i = 0; i < sph->count; i++) {
        drops[i].heat = sph->motions[i].value.x;
        if (step->materials->items[drops[i].material].expands != 0) { /* its weight has changed */
            drops_wake(&liquid->drops, drops[i].island);
            drops[i].calm_time = 0;
        }
    }
}
