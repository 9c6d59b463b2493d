#include "core/joints/constraint.h"

/* N/m per kg. The solver treats a stiffer spring as a rod, which stores almost no energy. */
#define STIFFEST 1e7F

const JointType *joint_type(JointKind kind)
{
    static const JointType *const types[JOINT_KINDS] = {
        [JOINT_HINGE] = &hinge_joint, [JOINT_SLIDER] = &slider_joint, [JOINT_WELD] = &weld_joint,
        [JOINT_WHEEL] = &wheel_joint, [JOINT_SPRING] = &spring_joint, [JOINT_ROD] = &rod_joint,
        [JOINT_ROPE] = &rope_joint,   [JOINT_GEAR] = &gear_joint,     [JOINT_BELT] = &gear_joint,
        [JOINT_GRAB] = &grab_joint,
    };
    return types[kind];
}

const Body *joint_body(const Bodies *bodies, BodyId id)
{
    static const Body world = {.fixed = true};
    return id == NO_BODY ? &world : bodies_at(bodies, id);
}

static Vec2 in_frame_of(const Body *body, Vec2 point)
{
    return vec_unrotate(vec_sub(point, body->position), body_rotation(body));
}

void joint_anchor(const Bodies *bodies, Joint *joint, Vec2 on_a, Vec2 on_b, float angle)
{
    const Body *a = joint_body(bodies, joint->a);
    const Body *b = joint_body(bodies, joint->b);
    joint->anchor_a = in_frame_of(a, on_a);
    joint->anchor_b = in_frame_of(b, on_b);
    joint->reference = (float)(body_angle(a) - body_angle(b)) - angle;
}

Joint joint_between(const Bodies *bodies, JointKind kind, BodyId a, Vec2 on_a, BodyId b, Vec2 on_b)
{
    Joint joint = {.kind = (int32_t)kind,
                   .a = a,
                   .b = b,
                   .low = -INFINITY,
                   .high = INFINITY,
                   .length = vec_distance(on_a, on_b),
                   .motor = {.target = NAN, .throttle = 1},
                   .collide = !joint_kind_is_pin(kind),
                   .color = BODY_ANY_COLOR};
    joint_anchor(bodies, &joint, on_a, on_b, 0);
    joint_aim(bodies, &joint, kind == JOINT_WHEEL ? vec(0, 1) : vec(1, 0));
    return joint;
}

void joint_aim(const Bodies *bodies, Joint *joint, Vec2 direction)
{
    joint->axis = vec_unrotate(direction, body_rotation(joint_body(bodies, joint->b)));
}

bool joint_holds(const Bodies *bodies, const Joint *joint)
{
    return !joint->broken && bodies_has(bodies, joint->a) &&
           (joint->b == NO_BODY || bodies_has(bodies, joint->b));
}

JointPose joint_pose_with(const Joint *joint, const Body *a, Vec2 rotation_a, const Body *b,
                          Vec2 rotation_b)
{
    const Vec2 arm_a = vec_rotate(joint->anchor_a, rotation_a);
    const Vec2 arm_b = vec_rotate(joint->anchor_b, rotation_b);
    /* The large numbers cancel first, so that the small ones are not rounded away. */
    const Vec2 coarse = vec_add(vec_sub(vec_sub(a->position, b->position), arm_b), arm_a);
    return (JointPose){.arm_a = arm_a,
                       .arm_b = arm_b,
                       .separation = vec_add(coarse, vec_sub(a->remainder, b->remainder)),
                       .axis = vec_rotate(joint->axis, rotation_b),
                       .angle = (float)(body_angle(a) - body_angle(b) - (double)joint->reference)};
}

JointPose joint_pose(const Bodies *bodies, const Joint *joint)
{
    const Body *a = joint_body(bodies, joint->a);
    const Body *b = joint_body(bodies, joint->b);
    return joint_pose_with(joint, a, body_rotation(a), b, body_rotation(b));
}

Vec2 joint_point(const Bodies *bodies, const Joint *joint, const JointPose *pose, float share)
{
    return vec_along(vec_add(joint_body(bodies, joint->a)->position, pose->arm_a), pose->separation,
                     -share);
}

float joint_utilisation(const Joint *joint)
{
    return fmaxf(joint->breaks > 0 ? joint->load / joint->breaks : NAN,
                 joint->breaks_torque > 0 ? joint->torque / joint->breaks_torque : NAN);
}

double joint_energy(const Bodies *bodies, const Joint *joint)
{
    if (joint->stiffness == 0 || !joint_holds(bodies, joint)) {
        return 0;
    }
    const JointPose pose = joint_pose(bodies, joint);
    const float stretch = joint->kind == JOINT_WHEEL ? vec_dot(pose.separation, pose.axis)
                                                     : vec_length(pose.separation) - joint->length;
    const float mass = joint_body(bodies, joint->a)->mass + joint_body(bodies, joint->b)->mass;
    const float stiffness = min_float(joint->stiffness, STIFFEST * mass);
    return (double)stiffness * (double)stretch * (double)stretch / 2;
}

BodyId joint_body_at(const Joints *joints, const Bodies *bodies, const Joint *joint, int32_t place)
{
    if (place == 0 || place == joint_body_count(joint) - 1) {
        return place == 0 ? joint->a : joint->b;
    }
    const BodyId sheave = joints->stops.items[joint->first_stop + place].sheave;
    return bodies_has(bodies, sheave) && body_is_round(bodies_at(bodies, sheave)) ? sheave
                                                                                  : NO_BODY;
}

void joint_wake(const Joints *joints, Bodies *bodies, const Joint *joint)
{
    for (int32_t place = 0; place < joint_body_count(joint); place++) {
        const BodyId id = joint_body_at(joints, bodies, joint, place);
        if (bodies_has(bodies, id) && !bodies_at(bodies, id)->fixed) {
            bodies_edit(bodies, id);
        }
    }
}

void joints_prune(Joints *joints, Bodies *bodies)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < joints->count; i++) {
        if (!joint_holds(bodies, &joints->items[i])) {
            joint_wake(joints, bodies, &joints->items[i]);
        } else if (kept++ < i) {
            joints->items[kept - 1] = joints->items[i];
        }
    }
    joints->count = kept;
}

int32_t joints_count(const Joints *joints, const Bodies *bodies)
{
    int32_t count = 0;
    FOR_EACH_JOINT (joint, joints) {
        count += joint->kind != JOINT_GRAB && joint_holds(bodies, joint);
    }
    return count;
}
