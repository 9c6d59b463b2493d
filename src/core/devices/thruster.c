#include "core/devices/thruster.h"

#include "core/devices/signal.h"
#include "core/forces.h"
#include "core/world.h"

/* A flame's length, in radii of the body: at a thrust of its weight on Earth, and at most. */
#define USUAL_FLAME 1.5F
#define LONGEST_FLAME 3.0F
#define FLAME_WIDTH 0.12F /* half of it, as a share of its length */
#define FLAME_HEAT 1.2F
#define FLAME_TIME 0.22F     /* s in which the exhaust travels the flame's length */
#define EXHAUST_TIME 1.5F    /* s in which its flame has surely died away */
#define PARTICLE_RATE 400.0F /* 1/s */
enum { FLAME_PIECES = 6, MOST_STRIDES = 100 };

/* One that is left on a shard is wrecked. */
float thruster_throttle(const World *world, const Thruster *thruster)
{
    const Body *body = device_carrier(&thruster->device, &world->bodies);
    const bool is_wrecked = body != NULL && shape_is_shard(&world->bodies.outlines, body);
    const bool can_run =
        !is_wrecked && thruster->fuel > 0 && device_is_on(&world->devices, &thruster->device);
    return can_run ? world_control(world, (Control)thruster->control) : 0;
}

Vec2 thruster_direction(const World *world, const Thruster *thruster)
{
    return vec_polar(1, thruster->heading + device_turn(&thruster->device, &world->bodies));
}

float thruster_flame_length(const World *world, const Thruster *thruster)
{
    const Body *body = device_carrier(&thruster->device, &world->bodies);
    const float weights = body->mass > 0 ? thruster->force / (body->mass * EARTH_GRAVITY) : 1;
    return min_float(USUAL_FLAME * sqrtf(weights), LONGEST_FLAME) *
           shape_measures(&world->bodies.outlines, body).radius;
}

/* The flame begins where the line of the exhaust has left the body. */
static Vec2 find_nozzle(const World *world, const Body *body, Vec2 point, Vec2 exhaust,
                        float margin)
{
    for (int32_t stride = 0; stride < MOST_STRIDES; stride++) {
        const float depth = margin - shape_distance(&world->bodies.outlines, body, point);
        if (depth <= 0) {
            break;
        }
        point = vec_along(point, exhaust, max_float(depth, margin / 4));
    }
    return point;
}

static void blow_flame(World *world, const Thruster *thruster, const Body *body, float throttle)
{
    const float length = fabsf(throttle) * thruster_flame_length(world, thruster);
    const float width = FLAME_WIDTH * length;
    const Vec2 exhaust = vec_scale(thruster_direction(world, thruster), throttle > 0 ? -1 : 1);
    const Vec2 nozzle = find_nozzle(world, body, thruster->device.position, exhaust, width);
    for (int32_t piece = 0; piece < FLAME_PIECES; piece++) {
        const float share = (float)piece / FLAME_PIECES;
        fire_heat_disc(&world->fire, vec_along(nozzle, exhaust, share * length),
                       width * (1 - share / 2), FLAME_HEAT * (1 - share / 3));
    }
    const Particle flame = {
        .position = nozzle,
        .velocity = vec_along(body_actual_velocity(body), exhaust, 1.5F * length / FLAME_TIME),
        .lifetime = FLAME_TIME,
        .color = PARTICLE_GLOWS,
        .kind = PARTICLE_FLAME};
    world_spray(world, &(Spray){.like = flame,
                                .scatter = 2 * width / FLAME_TIME,
                                .radius = width,
                                .count = PARTICLE_RATE * fabsf(throttle) * world_dt(world)});
}

/* A force keeps its direction for a whole step, so it gets the one from halfway through. */
static bool push(World *world, Device *device)
{
    Thruster *thruster = (Thruster *)device;
    const float throttle = thruster_throttle(world, thruster);
    Body *body = bodies_at(&world->bodies, device->mount.body);
    if (throttle == 0 || thruster->force == 0) {
        return true;
    }
    const float dt = world_dt(world);
    const float burn = min_float(fabsf(throttle) * dt, thruster->fuel);
    const Vec2 ahead = vec_polar(1, body->spin * dt / 2);
    const Vec2 force = vec_scale(thruster_direction(world, thruster),
                                 copysignf(thruster->force * burn / dt, throttle));
    bending_add_impulse(world_bending(world), &world->bodies, device->mount.body,
                        vec_scale(force, dt), device->position);
    bodies_apply_force(
        &world->bodies, device->mount.body, vec_rotate(force, ahead),
        vec_add(body->position, vec_rotate(vec_sub(device->position, body->position), ahead)));
    blow_flame(world, thruster, body, throttle);
    body->exhaust = EXHAUST_TIME;
    thruster->fuel -= burn;
    return true;
}

static bool is_restless(const World *world, const Device *device)
{
    return thruster_throttle(world, (const Thruster *)device) != 0;
}

ASSERT_DEVICE_FITS(Thruster);

const DeviceType thruster_type = {
    .size = sizeof(Thruster), .before_motion = push, .is_restless = is_restless};
