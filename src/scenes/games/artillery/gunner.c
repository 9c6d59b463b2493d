#include "scenes/games/artillery/gunner.h"

#define BARREL_LENGTH 1.7F /* m */
#define FULL_RANGE 1.7F    /* widths of the world, at full power and 45 degrees */
#define TIME_STEP 0.015F   /* s, in predicting a flight */
enum { MOST_TIME_STEPS = 600 };

Vec2 aim_muzzle(Aim aim, Vec2 turret)
{
    return vec_add(turret, vec_polar(BARREL_LENGTH, (float)aim.angle * DEGREE));
}

Vec2 aim_velocity(Aim aim, const World *world)
{
    const float fastest = sqrtf(FULL_RANGE * world->def.width * fabsf(world->def.gravity));
    return vec_polar(fastest * (float)aim.power / FULL_POWER, (float)aim.angle * DEGREE);
}

/* Follows x = x0 + v t + a t^2 / 2 until it meets the ground. */
static float landing_place(const Land *land, const World *world, Vec2 turret, Aim aim)
{
    const Vec2 from = aim_muzzle(aim, turret);
    const Vec2 velocity = aim_velocity(aim, world);
    const Vec2 pull = vec_add(world_gravity(world), vec(world->def.wind, 0));
    Vec2 at = from;
    for (int32_t i = 1; i < MOST_TIME_STEPS && at.y > land_height(land, world, at.x); i++) {
        const float time = TIME_STEP * (float)i;
        at = vec_along(vec_along(from, velocity, time), pull, square(time) / 2);
    }
    return at.x;
}

/* It tries only steep shots, which clear the huts. */
Aim gunner_plan(const Gunner *gunner, const Land *land, World *world, Vec2 turret, Vec2 enemy)
{
    const float target =
        enemy.x + gunner->misjudgement + gunner->tremor * random_float(&world->random, -1, 1);
    Aim best = {90, FULL_POWER};
    float nearest = INFINITY;
    for (int32_t elevation = 58; elevation <= 76; elevation += 6) {
        for (int32_t power = 30; power <= FULL_POWER; power++) {
            const Aim aim = {enemy.x > turret.x ? elevation : 180 - elevation, power};
            const float miss = fabsf(landing_place(land, world, turret, aim) - target);
            if (miss < nearest) {
                best = aim;
                nearest = miss;
            }
        }
    }
    return best;
}

/* A large miss counts only in part, since the shell was probably stopped on its way. */
void gunner_learn(Gunner *gunner, float miss)
{
    const float credible = fabsf(gunner->misjudgement) + 2;
    gunner->misjudgement -= gunner->learning * clamp_float(miss, -credible, credible);
}
