#include "soak/soak.h"

#include "core/aero/flow.h"
#include "core/devices/emitter.h"
#include "core/devices/thruster.h"
#include "core/solver/attraction.h"
#include "files/scene_file.h"
#include "support/stages.h"

#include <glob.h>

#define SOAK_TIME 1200.0 /* s */
#define EMPTY_TIME 60.0  /* s with nothing that could move, after which nothing is expected */
/* A scene's own code throws things at most across its world in this time, as a cue does. */
#define CROSSING_TIME 0.25 /* s */
/* Met head on by a far heavier body of the same speed, an elastic one leaves at three times that.
 */
#define REBOUND 3.0
/* A drop that a closing wedge squirts out may be this many times as fast again. */
#define SQUIRT 2.0
#define ENERGY_SLACK 0.02  /* of the energy that falling through the whole world would set free */
#define MOST_STRETCH 0.05F /* of a body's length, by which a loaded joint may give */
/* A world with more bodies and drops than this gets only a share of the time, or it alone would
 * take longer than all the others. */
enum { HUGE_WORLD = 10000 };
#define HUGE_WORLDS_SHARE 0.04
enum { STEPS_A_LOOK = 10 };

typedef struct Soak {
    const char *name;
    double duration;    /* s */
    double supply;      /* m/s: the most that the world's sources together give to anything */
    double first_speed; /* m/s: the fastest at the start */
    double most_energy; /* J; infinite if something feeds the world */
    double last_moved;  /* s: when it last held something that can move */
} Soak;

typedef struct Motions {
    double top_speed, mass;
    float depth; /* m below the floor's level, where there is none to stop a fall */
} Motions;

static Motions motions_of(const World *world)
{
    Motions sum = {0};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (!body->fixed) {
            sum.top_speed = fmax(sum.top_speed, (double)vec_length(body->velocity));
            sum.mass += (double)body->mass;
            sum.depth = max_float(sum.depth, -body->position.y);
        }
    }
    const Drops *drops = &world->liquid.drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        sum.top_speed = fmax(sum.top_speed, (double)vec_length(drop->velocity) / SQUIRT);
        sum.mass += (double)drop->mass;
        sum.depth = max_float(sum.depth, -drop->position.y);
    }
    return sum;
}

/* v^2 = 2 a d, for gravity, wind and the flame's lift across the world, and for each attractor. */
static double falling_speed(const World *world, Motions motions)
{
    const WorldDef *def = &world->def;
    const float lift = world->fire.burning ? world->fire.def.lift : 0;
    double potential =
        (double)((fabsf(def->gravity) + lift + def->turbulence) * (def->height + motions.depth) +
                 (fabsf(def->tilt) + fabsf(def->wind) + def->turbulence) * def->width);
    for (int32_t index = 0; index < world->bodies.count; index++) {
        if (world->bodies.items[index].alive && world->bodies.items[index].pull != 0) {
            const Attractor attractor = attractor_of(&world->bodies, index);
            potential += fabs((double)attractor_potential(&attractor, attractor.centre));
        }
    }
    return sqrt(2 * potential);
}

static float radius_of(const World *world, BodyId id)
{
    return shape_measures(&world->bodies.outlines, world_body(world, id)).radius;
}

/* The speed of the breeze, or of the fastest emitter, motor, driven body, lively surface, thruster,
 * molecule or explosive. */
static double driving_speed(const World *world)
{
    float most = fabsf(flow_breeze(&world->def));
    FOR_EACH_DEVICE (const Emitter, emitter, &world->devices, &emitter_type) {
        most = max_float(most, vec_length(emitter->ball.velocity) + emitter->spread);
    }
    FOR_EACH_DEVICE (const Thruster, thruster, &world->devices, &thruster_type) {
        const Body *body = device_carrier(&thruster->device, &world->bodies);
        const float reach = vec_length(world_size(world));
        most = max_float(most, body != NULL && !body->fixed
                                   ? sqrtf(2 * reach * thruster->force / body->mass)
                                   : 0);
    }
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.strength > 0 && joint_holds(&world->bodies, joint)) {
            const float arm = joint->kind == JOINT_SLIDER
                                  ? 1
                                  : radius_of(world, joint->a) + vec_length(joint->anchor_a);
            Motor motor =
                joint->motor; /* at full throttle, and as far from any target as it gets */
            motor.throttle = 1;
            motor.is_off = motor.is_reversed = false;
            most =
                max_float(most, fabsf(motor_speed(&motor, -motor.target, world_dt(world))) * arm);
        }
    }
    for (int32_t i = 0; i < world->gas.molecules.count; i++) {
        most = max_float(most, vec_length(world->gas.molecules.items[i].velocity));
    }
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        most = max_float(most, world_material(world, body->material)->blast);
        most = max_float(most, max_float(body->kick, fabsf(body->conveyor)));
        if (body->driven) {
            most = max_float(most,
                             vec_length(body->velocity) + fabsf(body->spin) * radius_of(world, id));
        }
    }
    return (double)most;
}

/* A joint that snaps sets free what its stretch x has stored: m v^2 / 2 = F x / 2. */
static double recoil_speed(const World *world)
{
    float most = 0;
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->breaks > 0 && joint_holds(&world->bodies, joint) &&
            !world_body(world, joint->a)->fixed) {
            const float stretch = MOST_STRETCH * 2 * radius_of(world, joint->a);
            most =
                max_float(most, sqrtf(joint->breaks * stretch / world_body(world, joint->a)->mass));
        }
    }
    return (double)most;
}

static double energy_of(const World *world)
{
    const Energy energy = world_energy(world);
    return energy.kinetic + energy.potential;
}

/* Heat does work too: it lifts, expands and melts. */
static bool is_fed(const World *world)
{
    return driving_speed(world) > 0 || devices_count(&world->devices, &emitter_type) > 0 ||
           world->def.wind != 0 || world->def.turbulence != 0 || world->matter.is_active ||
           world->fire.burning;
}

static double soak_time(const World *world)
{
    const char *asked = getenv("SOAK_SECONDS");
    const bool is_huge = world->bodies.alive_count + world->liquid.drops.count > HUGE_WORLD;
    return (asked != NULL ? strtod(asked, NULL) : SOAK_TIME) * (is_huge ? HUGE_WORLDS_SHARE : 1);
}

/* Returns whether there is reason to go on. */
static bool look(Soak *soak, const World *world, double time, double throwing_speed)
{
    const Motions motions = motions_of(world);
    soak->supply =
        fmax(soak->supply, soak->first_speed + falling_speed(world, motions) +
                               driving_speed(world) + recoil_speed(world) + throwing_speed);
    if (is_fed(world)) {
        soak->most_energy = (double)INFINITY;
    }
    /* Where nothing feeds the world, its energy is the bound: in a gas, any speed may occur. */
    const double top_speed = isinf(soak->most_energy) ? REBOUND * soak->supply : (double)INFINITY;
    if (!(motions.top_speed <= top_speed &&
          world_energy(world).kinetic <=
              (1 + ENERGY_SLACK) * motions.mass * soak->supply * soak->supply / 2 &&
          energy_of(world) <= soak->most_energy)) {
        ck_abort_msg(
            "%s after %.1f s: top speed %g m/s from a supply of %g; energy %g J of at most "
            "%g, of which %g is kinetic",
            soak->name, time, motions.top_speed, soak->supply, energy_of(world), soak->most_energy,
            world_energy(world).kinetic);
    }
    if (motions.mass > 0) {
        soak->last_moved = time;
    }
    return time < soak->duration && time < soak->last_moved + EMPTY_TIME;
}

static void soak_scene(const Scene *scene)
{
    StageOptions options = SEEDED(1);
    options.autoplay = true;
    options.is_interactive = false;
    Stage *stage = test_stage(scene->name, options, USUAL_DISPLAY);
    const World *world = &stage->world;
    Soak soak = {.name = stage->scene->name,
                 .duration = soak_time(world),
                 .first_speed = motions_of(world).top_speed,
                 .most_energy = (double)INFINITY};
    double time = 0; /* The world's own starts again with each round of a game. */
    do {
        play_for(stage, STEPS_A_LOOK * world_dt(world));
        time += STEPS_A_LOOK * (double)world_dt(world);
    } while (look(&soak, world, time, (double)vec_length(world_size(world)) / CROSSING_TIME) &&
             !stage_is_idle(stage));
}

static void soak_world(World *world, const char *name)
{
    const Motions motions = motions_of(world);
    const double top = motions.top_speed + falling_speed(world, motions);
    Soak soak = {.name = name,
                 .duration = soak_time(world),
                 .first_speed = motions.top_speed,
                 .most_energy = energy_of(world) + ENERGY_SLACK * motions.mass * top * top / 2};
    do {
        for (int32_t step = 0; step < STEPS_A_LOOK; step++) {
            world_step(world);
        }
    } while (look(&soak, world, world_time(world), 0) && !world_is_still(world));
}

static void soak_example(const char *path)
{
    World world;
    Message error = {""};
    ck_assert_msg(scene_file_load(path, &(Overrides){0}, 1, &world, &error), "%s", error.text);
    soak_world(&world, path);
    world_free(&world);
}

static const glob_t *examples(void)
{
    static glob_t paths;
    if (paths.gl_pathc == 0) {
        glob(SOURCE_DIR "/data/examples/*.ini", 0, NULL, &paths);
    }
    return &paths;
}

int32_t soak_count(void)
{
    return catalog_count + (int32_t)examples()->gl_pathc;
}

void soak_run(int32_t number)
{
    ck_assert_uint_gt(examples()->gl_pathc, 0);
    if (number < catalog_count) {
        soak_scene(catalog[number]);
    } else {
        soak_example(examples()->gl_pathv[number - catalog_count]);
    }
}
