#include "core/structures/chain.h"

#include <float.h>

#define THICKEST 0.3F     /* m, unless it is given */
#define NO_STRENGTH 1e-6F /* N: any pull breaks it */

/* Slack is laid out as an arc, whose bend is found by bisection. Equal links that each turn by
 * `bend` from the one before cover the distance
 *
 *     link * sin(links * bend / 2) / sin(bend / 2) */
static float bend_to_span(float span, float link, int32_t links)
{
    float low = 0;
    float high = links > 1 && span < link * (float)links ? 2 * PI / (float)links : 0;
    for (int32_t i = 0; i < FLT_MANT_DIG; i++) {
        const float bend = (low + high) / 2;
        if (link * sinf((float)links * bend / 2) > span * sinf(bend / 2)) {
            low = bend;
        } else {
            high = bend;
        }
    }
    return low;
}

static Joint *hinge(World *world, const Joint *rope, BodyId link, Vec2 on_link, BodyId other,
                    Vec2 on_other)
{
    Joint joint = joint_between(&world->bodies, JOINT_HINGE, link, on_link, other, on_other);
    joint.breaks = rope->breaks;
    joint.hidden = true;
    return world_add_joint(world, &joint);
}

/* A chain may be tied to the middle of a body. A slack, hidden rope keeps the links that
 * start inside that from colliding with it. */
static void disable_collision(World *world, const Joint *rope, BodyId link, BodyId end)
{
    const Body *body = world_body(world, link);
    if (end != NO_BODY && shape_distance(&world->bodies.outlines, world_body(world, end),
                                         body->position) < vec_length(body->half)) {
        Joint thread =
            joint_between(&world->bodies, JOINT_ROPE, link, body->position, end, body->position);
        thread.length = 2 * rope->length;
        thread.breaks = NO_STRENGTH;
        thread.collide = false;
        thread.hidden = true;
        world_add_joint(world, &thread);
    }
}

void chain_add(World *world, const Joint *rope, int32_t links, float mass)
{
    const JointPose pose = joint_pose(&world->bodies, rope);
    const Vec2 from = vec_add(world_body(world, rope->a)->position, pose.arm_a);
    const Vec2 span = vec_negate(pose.separation);
    const float length = rope->length / (float)links;
    const float bend = copysignf(bend_to_span(vec_length(span), length, links), span.x);
    const float pitch = max_float(length, vec_length(span) / (float)links);

    const float thickness = rope->thickness > 0 ? rope->thickness : min_float(length / 2, THICKEST);
    /* A link reaches a little way past its pins. */
    Body link = body_box(from, length + min_float(thickness, length) / 2, thickness);
    if (rope->material != NO_MATERIAL) {
        world_make_of(world, &link, rope->material);
        link.heat = rope->heat;
        link.progress = rope->progress;
    }
    if (mass > 0) {
        link.mass = mass / (float)links;
    }
    link.color = rope->color != BODY_ANY_COLOR ? rope->color : ROPE_COLOR;
    BodyId last = rope->a;
    Vec2 last_end = from;
    Vec2 start = from;
    for (int32_t i = 0; i < links; i++) {
        link.angle = vec_angle(span) + bend * ((float)i - (float)(links - 1) / 2);
        const Vec2 along = vec_polar(1, link.angle);
        link.position = vec_along(start, along, pitch / 2);
        const BodyId id = world_add(world, &link);
        Joint *pin =
            hinge(world, rope, id, vec_along(link.position, along, -length / 2), last, last_end);
        pin->release = i == 0 ? rope->release : 0;
        disable_collision(world, rope, id, i > 0 || rope->release != 0 ? rope->a : NO_BODY);
        disable_collision(world, rope, id, i + 1 < links ? rope->b : NO_BODY);
        last = id;
        last_end = vec_along(link.position, along, length / 2);
        start = vec_along(start, along, pitch);
    }
    hinge(world, rope, last, last_end, rope->b, vec_add(from, span));
}
