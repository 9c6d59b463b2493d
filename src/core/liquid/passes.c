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
enum { MOST_PASSES = 32 }; /* of viscosity, in a turn */

/* What the jobs below work on. */
typedef struct Passes {
    Liquid *liquid;
    Execution execution;
    const Materials *materials;
    float ticks;   /* that one pass of viscosity covers */
    float seconds; /* the same, for heat */
} Passes;

static void run(Passes *passes, ShareJob *job)
{
    workers_share(passes->execution.workers, job, passes, passes->liquid->sph.padded,
                  DROPS_PER_SHARE);
}

static void list_neighbours(void *context, Share drops)
{
    const Passes *passes = context;
    FOR_WIDTH(passes->execution.width, find_neighbours)
    (&passes->liquid->sph, drops.first, drops.end);
}

static void note_exposure(void *context, Share drops)
{
    const Passes *passes = context;
    FOR_WIDTH(passes->execution.width, find_exposed)(&passes->liquid->sph, drops.first, drops.end);
}

static void even_out(void *context, Share drops)
{
    const Passes *passes = context;
    FOR_WIDTH(passes->execution.width, diffuse)(&passes->liquid->sph, drops.first, drops.end);
}

static void compress(void *context, Share drops)
{
    const Passes *passes = context;
    coupling_add_densities(&passes->liquid->boundary, &passes->liquid->sph, drops);
    FOR_WIDTH(passes->execution.width, find_pressures)
    (&passes->liquid->sph, drops.first, drops.end);
}

static void move(void *context, Share drops)
{
    const Passes *passes = context;
    FOR_WIDTH(passes->execution.width, push_and_move)(&passes->liquid->sph, drops.first, drops.end);
}

static void keep_out_of_solids(void *context, Share drops)
{
    const Passes *passes = context;
    coupling_project(&passes->liquid->boundary, &passes->liquid->sph, drops);
}

/* Turns each drop's viscous rate into its share for one pass. */
static void plan_viscosity(void *context, Share drops)
{
    const Passes *passes = context;
    Diffused *motions = passes->liquid->sph.motions;
    const float ticks = passes->ticks;
    for (int32_t i = drops.first; i < drops.end; i++) {
        motions[i].share = min_float(motions[i].share * ticks, MOST_SHARE);
    }
}

static void run_diffusion(Passes *passes)
{
    Sph *sph = &passes->liquid->sph;
    run(passes, even_out);
    Diffused *const result = sph->spare;
    sph->spare = sph->motions;
    sph->motions = result;
}

void passes_find_neighbours(Liquid *liquid, const LiquidStep *step)
{
    run(&(Passes){.liquid = liquid, .execution = step->execution}, list_neighbours);
}

void liquid_find_exposed(Liquid *liquid, Execution execution)
{
    if (liquid->sph.count > 0) {
        run(&(Passes){.liquid = liquid, .execution = execution}, note_exposure);
    }
}

void passes_run_substeps(Liquid *liquid, const LiquidStep *step)
{
    Sph *sph = &liquid->sph;
    Pace *pace = &liquid->pace;
    const int32_t substeps = pace_plan_turn(pace, sph->tally.lightest, sph->spacing, step->dt);
    const float ticks = step->dt / pace->tick;
    const int32_t diffusions =
        floor_int(
            min_float(sph->tally.highest_viscous_rate * ticks / MOST_SHARE, MOST_PASSES - 1)) +
        1;
    Passes passes = {
        .liquid = liquid, .execution = step->execution, .ticks = ticks / (float)diffusions};
    run(&passes, plan_viscosity);
    sph->h = step->dt / (float)substeps;
    sph->sound_speed = pace->sound_speed;
    sph->field = pace->field;
    sph->swelling = pace->swelling;
    const float excess_ticks = pace->squeezed_stiffness > 0 ? SQUEEZED_EXCESS_TICKS : EXCESS_TICKS;
    sph->excess_kept = 1 / (1 + sph->h / (excess_ticks * pace->tick));
    sph->deficit_kept = 1 / (1 + sph->h / (EXCESS_TICKS * pace->tick));
    sph->grip = NO_SLIP * (float)diffusions / (float)substeps;
    field_add_attractors(sph, step->bodies, step->execution.interrupt);
    for (int32_t substep = 0, diffused = 0;
         substep < substeps && !interrupt_is_asked(step->execution.interrupt); substep++) {
        sph->is_first = substep == 0;
        for (; diffused * substeps < diffusions * (substep + 1); diffused++) {
            run_diffusion(&passes);
        }
        run(&passes, compress);
        run(&passes, move);
        coupling_push(&liquid->boundary, sph, substep % 2 == 1);
        if (liquid->boundary.contacts.count > 0) {
            run(&passes, keep_out_of_solids);
        }
    }
}

static void load_heat(void *context, Share drops)
{
    const Passes *passes = context;
    const Sph *sph = &passes->liquid->sph;
    for (int32_t i = drops.first; i < min_int(drops.end, sph->count); i++) {
        const Drop *drop = &sph->drops[i];
        const Material *material = &passes->materials->items[drop->material];
        const float capacity = drop->mass * material->capacity;
        const float evened =
            CONDUCTION * material->conducts * sph->spacing * passes->seconds / capacity;
        sph->motions[i] = (Diffused){{drop->heat, 0}, capacity, min_float(evened, MOST_SHARE)};
    }
}

void liquid_conduct(Liquid *liquid, const LiquidStep *step, float time)
{
    Sph *sph = &liquid->sph;
    Drop *drops = liquid->drops.items;
    if (sph->count > 0) {
        Passes passes = {.liquid = liquid,
                         .execution = step->execution,
                         .materials = step->materials,
                         .seconds = time};
        sph->drops = drops; /* they have moved if any were added */
        run(&passes, load_heat);
        run_diffusion(&passes);
    }
    for (int32_t i = 0; i < sph->count; i++) {
        drops[i].heat = sph->motions[i].value.x;
        if (step->materials->items[drops[i].material].expands != 0) { /* its weight has changed */
            drops_wake(&liquid->drops, drops[i].island);
            drops[i].calm_time = 0;
        }
    }
}
