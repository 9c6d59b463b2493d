/* A level in which the player flies a ship, and autoplay's pilot for it. */
#include "scenes/games/levels/level.h"

#define APPROACH_RATE 1.2F /* 1/s: the speed for each metre that is left, near a waypoint */
#define CREEP 0.3F         /* m/s at which it passes a waypoint */
#define NEAR_ENOUGH 1.2F   /* m from a waypoint */
#define SINKING 0.5F       /* m/s at which it touches down */
#define LAST_DROP 0.3F     /* m above the last waypoint, from where a lone ship no longer steers */
#define DRIFT_SLACK 0.25F  /* m/s of sideways error that it lets pass */
#define SINK_SLACK 0.15F   /* m/s either way, so that the engine fires in bursts */

typedef struct Gains {
    float braking;  /* m/s^2 that the pilot counts on */
    float centring; /* 1/s at which it closes on the line above the last waypoint */
    float swing;    /* 1/s at which it moves over its load */
    float lag;      /* its extra speed for each m/s by which the load is too slow */
} Gains;

/* The second damps a pendulum of 4 m on the Moon within one swing. */
static const Gains alone = {.braking = 0.65F, .centring = 0.7F};
static const Gains laden = {.braking = 0.25F, .centring = 0.25F, .swing = 1.2F, .lag = 1.0F};

Craft craft_find(const World *world)
{
    Craft craft = {.ship = NO_BODY, .load = NO_BODY};
    FOR_EACH_DEVICE (Thruster, thruster, &world->devices, &thruster_type) {
        const Body *hull = device_carrier(&thruster->device, &world->bodies);
        if (thruster->control == CONTROL_UP && hull != NULL &&
            !shape_is_shard(&world->bodies.outlines, hull)) {
            craft = (Craft){thruster, thruster->device.mount.body, thruster->device.mount.body};
            break;
        }
    }
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_ROPE && joint->b != NO_BODY &&
            joint_holds(&world->bodies, joint) &&
            (joint->a == craft.ship || joint->b == craft.ship)) {
            craft.load = joint->a == craft.ship ? joint->b : joint->a;
        }
    }
    return craft;
}

/* No faster than can still be braked: v^2 = 2 a s. */
static float speed_for(float distance, float braking)
{
    return min_float(sqrtf(2 * braking * distance), APPROACH_RATE * distance);
}

/* The ship passes the solution's points in order, and lowers its load onto the last. */
void pilot_play(Stage *stage)
{
    Play *level = stage->state;
    const Craft craft = craft_find(&stage->world);
    if (craft.engine == NULL || level->solution.count == 0) {
        return;
    }
    const Body *ship = world_body(&stage->world, craft.ship);
    const Body *load = world_body(&stage->world, craft.load);
    const Gains gains = load != ship ? laden : alone;
    const Vec2 waypoint = level->solution.pairs[level->waypoints];
    const Vec2 off = vec_sub(waypoint, ship->position);
    Vec2 wanted = vec_scale(vec_unit(off), speed_for(vec_length(off), gains.braking) + CREEP);
    if (level->waypoints < level->solution.count - 1) {
        level->waypoints += vec_length(off) < NEAR_ENOUGH;
    } else {
        const float height = max_float(load->position.y - waypoint.y, 0);
        const bool is_down = load == ship && height < LAST_DROP;
        wanted = vec(is_down ? ship->velocity.x : gains.centring * off.x,
                     -speed_for(height, gains.braking) - SINKING);
    }
    wanted.x += gains.swing * (load->position.x - ship->position.x) +
                gains.lag * (wanted.x - load->velocity.x);
    arcade_steer(stage, wanted.x - ship->velocity.x, DRIFT_SLACK);
    const float slack = steering_is_down(&stage->steering, INPUT_UP) ? SINK_SLACK : -SINK_SLACK;
    stage_hold(stage, INPUT_UP, ship->velocity.y < wanted.y + slack);
}
