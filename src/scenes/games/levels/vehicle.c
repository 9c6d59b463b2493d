/* A level in which the player drives a vehicle. */
#include "core/queries.h"
#include "scenes/games/levels/level.h"

#define TROUBLE_TIME 2.0F  /* s that a vehicle may lie on its back, or be without its load */
#define LOAD_RANGE 7.0F    /* m from the vehicle, within which a load is still with it */
#define LOADING_TIME 1.0F  /* s: only a load that is on the vehicle by then can be lost */
#define LOWEST (-2.0F)     /* m: below this it has fallen out of the world */
#define OVERTURNED (-0.3F) /* the cosine of its angle */
#define USUAL_SPEED 7.0F   /* m/s, of autoplay */

static int32_t count_load(const Play *level, const World *world)
{
    const Disc range = {world_body(world, level->hero)->position, LOAD_RANGE};
    int32_t count = 0;
    FOR_EACH_BODY_IN (id, &world->bodies, range) {
        const Body *body = world_body(world, id);
        count += vec_distance(body->position, range.centre) < range.radius &&
                 watch_concerns(level->referee.watches.items, world, body);
    }
    return count;
}

void vehicle_watch(Stage *stage)
{
    Play *level = stage->state;
    const World *world = &stage->world;
    if (!world_has(world, level->hero) || world_body(world, level->hero)->position.y < LOWEST) {
        game_end(stage, false, "The car is gone");
        return;
    }
    const Watch *watch = level->referee.watches.items;
    const bool is_laden = count_load(level, world) >= watch->needed;
    level->was_laden |=
        is_laden && level->referee.time < LOADING_TIME && watch->goal.must == MUST_REACH;
    const bool is_overturned = body_rotation(world_body(world, level->hero)).x < OVERTURNED;
    const bool is_in_trouble = is_overturned || (level->was_laden && !is_laden);
    level->trouble_time = is_in_trouble ? level->trouble_time + world_dt(world) : 0;
    if (level->trouble_time > TROUBLE_TIME) {
        game_end(stage, false, is_overturned ? "You turned over" : "You lost the load");
    }
}

/* The solution's places are passed in order, each in the direction of the speed before it. So a
 * road may double back. */
static void pass_waypoints(Play *level, float x)
{
    const Vec2 *pairs = level->solution.pairs;
    for (; level->waypoints < level->solution.count; level->waypoints++) {
        const bool is_reversing = level->waypoints > 0 && pairs[level->waypoints - 1].y < 0;
        if (is_reversing ? x > pairs[level->waypoints].x : x < pairs[level->waypoints].x) {
            return;
        }
    }
}

void vehicle_play(Stage *stage)
{
    Play *level = stage->state;
    if (!world_has(&stage->world, level->hero)) {
        return;
    }
    const Body *hero = world_body(&stage->world, level->hero);
    const float to_goal =
        level->is_endless ? 1
                          : level->referee.watches.items->goal.device.position.x - hero->position.x;
    pass_waypoints(level, hero->position.x);
    const float speed = level->waypoints > 0 ? level->solution.pairs[level->waypoints - 1].y
                                             : copysignf(USUAL_SPEED, to_goal);
    arcade_steer(stage, speed - hero->velocity.x, 0.2F);
}

const KeyBinding vehicle_keys[] = {
    {KEYS_LEFT_RIGHT, "drive", NULL},
    {"e", "edit", stage_edit},
    {0},
};
