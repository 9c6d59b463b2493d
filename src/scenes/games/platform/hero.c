#include "scenes/games/platform/hero.h"

#include "core/forces.h"
#include "core/queries.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"
#include "scenes/games/platform/courses.h"

#define JUMP_HEIGHT 3.6F /* m */
#define STEP_HEIGHT 0.3F /* m that it steps up without a jump */
#define RUN_SPEED 10.0F  /* m/s */
#define SWIM_SPEED 6.0F  /* m/s */
#define SWING_PUSH 14.0F /* m/s^2 */
#define ARM_LENGTH 0.95F /* m from the hands to a knot's surface */
#define HANDS vec(0, 0.8F)
#define GRACE_TIME 0.1F /* s that a jump may be pressed early, or late off an edge */

void hero_begin(Hero *hero, BodyId body)
{
    *hero = (Hero){.body = body,
                   .knot = NO_BODY,
                   .last_knot = NO_BODY,
                   .facing = 1,
                   .contacts = hero->contacts};
}

void hero_wish_to_jump(Hero *hero)
{
    hero->jump_wish = GRACE_TIME;
}

static bool can_jump(const Hero *hero)
{
    return hero->airborne < GRACE_TIME;
}

/* The contact's normal, from the hero towards what it touches. */
static Vec2 normal_from_hero(const Hero *hero, const Collision *contact)
{
    return contact->a == hero->body ? contact->normal : vec_negate(contact->normal);
}

static bool is_standing(Hero *hero, const World *world)
{
    world_list_contacts(world, &hero->contacts);
    for (int32_t i = 0; i < hero->contacts.count; i++) {
        const Collision *contact = &hero->contacts.items[i];
        const float down = -normal_from_hero(hero, contact).y;
        if (arcade_other(contact, hero->body) != NO_BODY && down > 0.5F) {
            return true;
        }
    }
    return false;
}

/* The planks of a sagging bridge, and the ground at its end, have edges that would stop a box. */
static void step_up(const Hero *hero, World *world, float steering)
{
    const float feet = shape_bounds(world_body(world, hero->body)).low.y;
    for (int32_t i = 0; i < hero->contacts.count; i++) {
        const Collision *contact = &hero->contacts.items[i];
        const BodyId other = arcade_other(contact, hero->body);
        const float ahead = normal_from_hero(hero, contact).x;
        if (bodies_has(&world->bodies, other) && ahead * steering > 0.5F) {
            const float rise = shape_bounds(world_body(world, other)).high.y - feet;
            if (rise > 0 && rise < STEP_HEIGHT) {
                world_edit(world, hero->body)->position.y += rise;
                return;
            }
        }
    }
}

static bool is_new_knot(BodyId id, const Body *body, const void *hero)
{
    return body->tag == TILE_KNOT && id != ((const Hero *)hero)->last_knot;
}

static void catch_knot(Hero *hero, World *world)
{
    const Vec2 hands = vec_add(world_body(world, hero->body)->position, HANDS);
    hero->knot =
        bodies_nearest(&world->bodies, (Disc){hands, ARM_LENGTH}, (BodyFilter){is_new_knot, hero});
    if (hero->knot != NO_BODY) {
        const Joint grip = joint_between(&world->bodies, JOINT_ROPE, hero->body, hands, hero->knot,
                                         world_body(world, hero->knot)->position);
        world_add_joint(world, &grip);
    }
}

/* An inelastic collision. Without it the light knot would whirl round the hands, ever faster as
 * they draw it in. */
static void steady_knot(const Hero *hero, World *world)
{
    const Body *body = world_body(world, hero->body);
    const Body *knot = world_body(world, hero->knot);
    const Vec2 impulse = vec_scale(vec_sub(knot->velocity, body->velocity),
                                   body->mass * knot->mass / (body->mass + knot->mass));
    bodies_apply_central_impulse(&world->bodies, hero->body, impulse);
    bodies_apply_central_impulse(&world->bodies, hero->knot, vec_negate(impulse));
}

/* While it holds on, it climbs up to the knot. */
static void work_grip(Hero *hero, World *world, bool lets_go)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->a == hero->body) {
            joint->length = move_towards(joint->length, 0.1F, 4 * world_dt(world));
            joint->broken |= lets_go;
        }
    }
    if (lets_go && hero->knot != NO_BODY) {
        hero->last_knot = hero->knot;
        hero->knot = NO_BODY;
    }
}

void hero_step(Hero *hero, World *world, float steering, bool dives)
{
    const float dt = world_dt(world);
    const bool stands = is_standing(hero, world);
    const bool swims = world_body(world, hero->body)->is_swimming;
    if (stands || swims) {
        hero->last_knot = NO_BODY;
    }
    if (stands) {
        step_up(hero, world, steering);
    } else if (hero->knot == NO_BODY) {
        catch_knot(hero, world);
    }
    Body *body = world_edit(world, hero->body);
    const bool is_held =
        stands || hero->knot != NO_BODY || (swims && body->velocity.y < SWIM_SPEED);
    hero->airborne = is_held ? 0 : hero->airborne + dt;
    if (steering != 0) {
        hero->facing = copysignf(1, steering);
    }
    if (hero->knot != NO_BODY) {
        steady_knot(hero, world);
        bodies_apply_central_impulse(&world->bodies, hero->body,
                                     vec(steering * SWING_PUSH * body->mass * dt, 0));
    } else if (!swims) {
        body->velocity.x = move_towards(body->velocity.x, steering * RUN_SPEED, HERO_GRIP * dt);
    }
    body->stroke = vec(steering * SWIM_SPEED, dives ? -SWIM_SPEED : 0);
    const bool jumps = hero->jump_wish > 0 && can_jump(hero);
    if (jumps) {
        body->velocity.y = sqrtf(2 * HERO_GRAVITY * JUMP_HEIGHT);
        hero->airborne = GRACE_TIME;
    }
    hero->jump_wish = jumps ? 0 : hero->jump_wish - dt;
    work_grip(hero, world, jumps || dives);
}

/* Its limbs swing with the distance that it has run. */
void hero_draw(const Hero *hero, const View *view)
{
    const Body *body = world_body(view->world, hero->body);
    const ViewPose pose = view_pose(view, body);
    const float limb = max_float(0.13F * pose.scale, 0.42F);
    const bool flies = !can_jump(hero);
    const bool runs = fabsf(body->velocity.x) > 1;
    const float stride =
        runs && !flies ? 0.55F * sinf(2.2F * body->position.x) : (flies ? 0.55F : 0.3F);
    const Vec2 hip = pose_pixel(pose, vec(0, -0.2F));
    const Vec2 shoulder = pose_pixel(pose, vec(0, 0.3F));
    for (int32_t side = 0; side < 2; side++) {
        const float out = choice_sign(side) * stride;
        const Vec2 free_hand = flies || body->is_swimming ? vec(choice_sign(side) * 0.7F, 0.65F)
                                                          : vec(-1.6F * out, -0.05F);
        solid_bar(view->canvas, hip, pose_pixel(pose, vec(out, flies ? -0.65F : -0.8F)), limb,
                  0x0087ff);
        solid_bar(
            view->canvas, shoulder,
            pose_pixel(pose, hero->knot != NO_BODY ? vec(choice_sign(side) * 0.2F, 1) : free_hand),
            0.8F * limb, body->color);
    }
    solid_bar(view->canvas, hip, shoulder, 0.22F * pose.scale, body->color);
    solid_disc(view->canvas, pose_pixel(pose, vec(0.08F * hero->facing, 0.8F)), 0.34F * pose.scale,
               0xffaf87);
}
