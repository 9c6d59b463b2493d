#include "scenes/games/billiards/eight_ball.h"

#include "core/rolling.h"
#include "scenes/games/arcade.h"

#define THINNEST_CUT 0.3F /* the cosine of the angle */
#define SAFE_SPEED 30.0F  /* m/s, with no pot in sight */
enum { SAFETY_ANGLES = 720, LONGEST_REHEARSAL = 900 /* steps */ };

uint32_t eight_ball_targets(uint32_t on_table, uint32_t group)
{
    const uint32_t own = on_table & (group != 0 ? group : SOLIDS | STRIPES);
    return own != 0 ? own : THE_EIGHT;
}

void eight_ball_watch(World *world, Shot *shot, const Collision *hit)
{
    if (hit->b < 0 || arcade_tag(world, hit->b) == TAG_POCKET) {
        shot->pocketed |= 1U << hit->a;
        table_pocket(world, hit->a);
    } else if (arcade_tag(world, hit->b) == TAG_CUSHION) {
        shot->cushion_after_hit |= shot->first_hit != NO_BODY;
    } else if (shot->first_hit == NO_BODY) {
        shot->first_hit = arcade_other(hit, CUE_BALL);
    }
}

Ruling eight_ball_rehearse(const World *world, Shot shot, Stroke stroke)
{
    World copy = {0};
    world_copy(&copy, world);
    table_strike(&copy, vec_polar(stroke.speed, stroke.angle), vec(0, 0));
    while (!table_is_at_rest(&copy) && copy.steps - world->steps < LONGEST_REHEARSAL) {
        world_step(&copy);
        for (int32_t i = 0; i < copy.collisions.count; i++) {
            eight_ball_watch(&copy, &shot, &copy.collisions.items[i]);
        }
    }
    world_free(&copy);
    return eight_ball_judge(&shot);
}

static const char *foul_in(const Shot *shot)
{
    if (shot->pocketed & 1U << CUE_BALL) {
        return "the cue ball went down";
    }
    if (shot->first_hit == NO_BODY) {
        return "no ball was hit";
    }
    if ((eight_ball_targets(shot->on_table, shot->group) & 1U << shot->first_hit) == 0) {
        return "the wrong ball was hit first";
    }
    return shot->pocketed == 0 && !shot->cushion_after_hit ? "no ball reached a cushion" : NULL;
}

Ruling eight_ball_judge(const Shot *shot)
{
    Ruling ruling = {.foul = foul_in(shot), .group = shot->group};
    const uint32_t targets = eight_ball_targets(shot->on_table, shot->group);
    if (shot->pocketed & THE_EIGHT) {
        ruling.respots_eight = shot->is_break;
        ruling.wins = targets == THE_EIGHT && ruling.foul == NULL;
        ruling.loses = !ruling.wins && !shot->is_break;
    }
    ruling.plays_on = ruling.foul == NULL && (shot->pocketed & targets) != 0;
    if (ruling.plays_on && shot->group == 0 && !shot->is_break) {
        const bool solids = __builtin_popcount(shot->pocketed & SOLIDS) >=
                            __builtin_popcount(shot->pocketed & STRIPES);
        ruling.group = solids ? SOLIDS : STRIPES;
    }
    return ruling;
}

/* The speed that leaves `final_speed` after a distance, a little on the safe side. A ball slides
 * at first, and has lost 2/7 of its speed by the time that it rolls. */
static float speed_to_cover(float distance, float final_speed)
{
    const float sliding =
        sqrtf(square(final_speed) + 2 * (CLOTH_SLIDE + CLOTH_FRICTION) * distance);
    const float rolling = sqrtf(square(final_speed) + 2 * CLOTH_FRICTION * distance);
    return min_float(sliding, (1 + SPHERE_INERTIA) * rolling) + CLOTH_DRAG * distance;
}

/* Aims at the "ghost": where the cue ball touches the target on the side away from the pocket.
 * Returns how easy the pot is, 0 for impossible. */
static float consider_pot(const World *world, BodyId ball, int32_t pocket, Stroke *stroke)
{
    const Vec2 cue = world_body(world, CUE_BALL)->position;
    const Vec2 target = world_body(world, ball)->position;
    const Vec2 to_pocket = vec_sub(table_pocket_mouth(pocket), target);
    const Vec2 onwards = vec_unit(to_pocket);
    const Vec2 to_ghost = vec_sub(vec_along(target, onwards, -2 * BALL_RADIUS), cue);
    const float cut = vec_dot(vec_unit(to_ghost), onwards);
    const bool too_flat = pocket % 3 == 1 && fabsf(onwards.y) < 0.75F;
    if (cut < THINNEST_CUT || too_flat ||
        table_roll(world, CUE_BALL, vec_unit(to_ghost)).body != ball ||
        table_roll(world, ball, onwards).body != NO_BODY) {
        return 0;
    }
    *stroke = (Stroke){
        vec_angle(to_ghost),
        speed_to_cover(vec_length(to_ghost), speed_to_cover(vec_length(to_pocket), 6) / cut)};
    return square(cut) / ((vec_length(to_ghost) + 8) * (vec_length(to_pocket) + 4));
}

static Stroke plan_safety(const World *world, uint32_t targets)
{
    const Vec2 cue = world_body(world, CUE_BALL)->position;
    Stroke best = {(float)(world->steps % 360) * DEGREE, SAFE_SPEED};
    float fullest = 0;
    for (int32_t i = 0; i < SAFETY_ANGLES; i++) {
        const float angle = 2 * PI * (float)i / SAFETY_ANGLES;
        const Vec2 direction = vec_polar(1, angle);
        const RayHit roll = table_roll(world, CUE_BALL, direction);
        if (roll.body != NO_BODY && (targets & 1U << roll.body)) {
            const Vec2 contact = vec_sub(world_body(world, roll.body)->position,
                                         vec_along(cue, direction, roll.distance));
            if (vec_dot(contact, direction) > fullest) {
                best.angle = angle;
                fullest = vec_dot(contact, direction);
            }
        }
    }
    return best;
}

Stroke eight_ball_plan(const World *world, uint32_t targets)
{
    Stroke best = plan_safety(world, targets);
    float easiest = 0;
    for (BodyId ball = 0; ball < POOL_BALLS; ball++) {
        for (int32_t pocket = 0; pocket < POCKETS && (targets & 1U << ball); pocket++) {
            Stroke stroke = best;
            const float ease = consider_pot(world, ball, pocket, &stroke);
            if (ease > easiest) {
                best = stroke;
                easiest = ease;
            }
        }
    }
    return best;
}
