/* From a joint's section to a joint, and back. What a section leaves out is sized to suit the
 * bodies. */
#include "core/structures/chain.h"
#include "format/scene_items.h"
#include "format/scene_materials.h"

#define SPRING_FREQUENCY 8.0F /* rad/s */
#define WHEEL_FREQUENCY 10.0F /* rad/s, were the whole chassis to rest on one wheel */
#define WHEEL_DAMPING 0.08F   /* s: damping over stiffness */
#define MOTOR_STRENGTH 100.0F /* N for each kg that it moves */
#define MOTOR_SPEED 5.0F      /* rad/s or m/s */

static float movable_mass(const Body *body)
{
    return body->fixed ? 0 : body->mass;
}

static bool has_two_ends(JointKind kind)
{
    return kind >= JOINT_SPRING;
}

static bool place_ends(JointKind kind, Link *link, const Body *a, const Body *b, Message *error)
{
    const bool to_world = link->b == NULL;
    const Vec2 usual = kind == JOINT_WELD && !b->fixed ? vec_mix(body_centre(a), b->position, 0.5F)
                                                       : body_centre(a);
    default_to(&link->on_a.x, usual.x);
    default_to(&link->on_a.y, usual.y);
    if (!has_two_ends(kind)) {
        link->on_b = vec_along(link->on_a, direction_of(link->heading), -link->travel);
        return true;
    }
    if (to_world && isnan(link->on_b.x) && isnan(link->on_b.y)) {
        return message_set(error,
                           "the other end is missing: give a body as b, or a place as x2 and y2");
    }
    default_to(&link->on_b.x, to_world ? link->on_a.x : body_centre(b).x);
    default_to(&link->on_b.y, to_world ? link->on_a.y : body_centre(b).y);
    return true;
}

static Motor motor_of(JointKind kind, Link link, float mass, float reach)
{
    const bool has_target = !isnan(link.target);
    const bool keyed = link.control != CONTROL_NONE;
    if (kind == JOINT_WELD || has_two_ends(kind)) {
        return (Motor){.target = NAN};
    }
    default_to(&link.strength, has_target || keyed || !isnan(link.speed)
                                   ? MOTOR_STRENGTH * mass * (kind == JOINT_SLIDER ? 1 : reach)
                                   : 0);
    link.strength = min_float(link.strength, (float)STRONGEST);
    /* Clockwise, a wheel rolls to the right. */
    default_to(&link.speed,
               keyed && !has_target ? (kind == JOINT_SLIDER ? MOTOR_SPEED : -MOTOR_SPEED) : 0);
    return (Motor){link.strength, link.speed, (float)radians_of(link.target), link.control, 0};
}

static void give_spring(Joint *joint, Link link, float mass)
{
    if (joint->kind == JOINT_SPRING || joint->kind == JOINT_WHEEL) {
        default_to(&link.stiffness,
                   mass * square(joint->kind == JOINT_WHEEL ? WHEEL_FREQUENCY : SPRING_FREQUENCY));
        default_to(&link.damping, WHEEL_DAMPING * link.stiffness);
        joint->stiffness = link.stiffness;
        joint->damping = link.damping;
    }
}

bool link_check(const Link *link, BodyId a, BodyId b, Message *error)
{
    if (a == b) {
        return message_set(error, "a and b are the same body");
    }
    if (link->low > link->high) {
        return message_set(error, "min is %g, which is more than max", (double)link->low);
    }
    return true;
}

bool item_add_joint(World *world, const Item *item, BodyId a, BodyId b, Message *error)
{
    const JointKind kind = (JointKind)(item->kind - SECTION_HINGE);
    const Body *body_a = joint_body(&world->bodies, a);
    const Body *body_b = joint_body(&world->bodies, b);
    Link link = item->link;
    if (!link_check(&link, a, b, error) || !place_ends(kind, &link, body_a, body_b, error)) {
        return false;
    }
    Joint joint = joint_between(&world->bodies, kind, a, link.on_a, b, link.on_b);
    joint_aim(&world->bodies, &joint, direction_of(link.heading));
    joint.reference -= (float)radians_of(link.angle);
    joint.low = kind == JOINT_HINGE ? (float)radians_of(link.low) : link.low;
    joint.high = kind == JOINT_HINGE ? (float)radians_of(link.high) : link.high;
    joint.length = isnan(link.length) ? joint.length : link.length;
    const float mass = max_float(movable_mass(body_a), movable_mass(body_b));
    joint.motor = motor_of(kind, link, mass,
                           shape_measures(&world->bodies.outlines, body_a).radius +
                               vec_length(joint.anchor_a));
    give_spring(&joint, link, mass);
    joint.breaks = link.breaks;
    joint.collide = link.collide;
    joint.hidden = link.hidden;
    joint.thickness = link.thickness;
    joint.color = link.color;
    joint.name = item->name;
    if (!material_named(world, link.material, USE_FOR_BODY, &joint.material, error)) {
        return item_blame(item, link.material);
    }
    if (joint.material != NO_MATERIAL) {
        const Material *material = world_material(world, joint.material);
        joint.color = link.color != BODY_ANY_COLOR ? link.color : material->color;
        joint.heat = isnan(link.temperature) ? material_first_heat(material, world->def.air)
                                             : heat_of(link.temperature);
        joint.progress = link.progress;
        joint.hot_spot = 0.5F;
    }
    if (link.links == 0) {
        world_add_joint(world, &joint);
        return true;
    }
    const float link_length = joint.length / (float)link.links;
    if (link_length < 1e-4F || link_length > 1e5F) {
        return message_set(error, "each link would be %g m long, but must be from 0.0001 to 100000",
                           (double)link_length);
    }
    chain_add(world, &joint, link.links, link.mass);
    return true;
}

/* The fewest digits that give this angle again, so that a file's 30 is saved as 30. */
static float roundest_degrees(float radians)
{
    const float degrees = degrees_of((double)radians);
    const float round = roundf(degrees * 1000) / 1000;
    return (float)radians_of(round) == radians ? round : degrees;
}

Item item_of_joint(const World *world, const Joint *joint)
{
    const Bodies *bodies = &world->bodies;
    Item item = item_defaults((SectionKind)(SECTION_HINGE + joint->kind));
    Link *link = &item.link;
    const JointPose pose = joint_pose(bodies, joint);
    const bool is_hinge = joint->kind == JOINT_HINGE;
    link->on_a = vec_add(joint_body(bodies, joint->a)->position, pose.arm_a);
    link->on_b = vec_add(joint_body(bodies, joint->b)->position, pose.arm_b);
    link->heading = roundest_degrees(vec_angle(pose.axis));
    link->angle = degrees_of((double)pose.angle);
    link->travel = vec_dot(pose.separation, pose.axis) + 0.0F;
    link->low = is_hinge ? roundest_degrees(joint->low) : joint->low;
    link->high = is_hinge ? roundest_degrees(joint->high) : joint->high;
    link->length = joint->length;
    link->stiffness = joint->stiffness;
    link->damping = joint->damping;
    if (joint->motor.strength > 0) {
        link->strength = joint->motor.strength;
        link->speed = joint->motor.speed;
        link->target = isnan(joint->motor.target) ? NAN : roundest_degrees(joint->motor.target);
        link->control = joint->motor.control;
    }
    if (joint->material != NO_MATERIAL) {
        link->material = world_material(world, joint->material)->name;
        link->temperature = savable_temperature(joint->heat);
        link->progress = min_float(joint->progress, 1);
    }
    link->breaks = joint->breaks;
    link->thickness = joint->thickness;
    link->color = joint->color;
    link->collide = joint->collide;
    link->hidden = joint->hidden;
    return item;
}
