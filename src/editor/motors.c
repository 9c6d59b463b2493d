#include "editor/motors.h"

#include "core/devices/thruster.h"

#define ARM_SPEED 0.5F     /* rad/s: slow enough to steer a jib */
#define STEADY_SPEED 0.15F /* world heights a second: likewise, for a slider */
#define FLIP_SPEED 14.0F   /* rad/s */
#define FLIP_ANGLE (50 * DEGREE)

typedef struct Way {
    const char *sign, *words;
} Way;

/* The keys that run a motor forwards and backwards. */
static const Way keys[CONTROL_COUNT][2] = {
    [CONTROL_LEFT_RIGHT] = {{"→", "Right"}, {"←", "Left"}},
    [CONTROL_UP_DOWN] = {{"↑", "Up"}, {"↓", "Down"}},
    [CONTROL_SPACE] = {{"Space", "Space"}},
    [CONTROL_LEFT] = {{"←", "Left"}},
    [CONTROL_RIGHT] = {{"→", "Right"}},
    [CONTROL_UP] = {{"↑", "Up"}},
    [CONTROL_DOWN] = {{"↓", "Down"}},
};

int32_t motor_control(const World *world, ThingId thing)
{
    if (thing.store == &joint_store) {
        const Motor *motor = &world_joint(world, thing.id)->motor;
        return motor->strength > 0 && (motor->speed != 0 || !isnan(motor->target)) ? motor->control
                                                                                   : -1;
    }
    const Device *device =
        thing.store == &device_store ? devices_find(&world->devices, thing.id) : NULL;
    return device != NULL && device->type == &thruster_type ? ((const Thruster *)device)->control
                                                            : -1;
}

static bool way_is_positive(const Joint *joint)
{
    return (motor_springs_back(joint) ? joint->motor.target : joint->motor.speed) >= 0;
}

static Way way_of(const World *world, const Joint *joint, bool is_backwards)
{
    const bool is_positive = way_is_positive(joint) != is_backwards;
    if (joint->kind != JOINT_SLIDER) {
        return is_positive ? (Way){"↺", "anticlockwise"} : (Way){"↻", "clockwise"};
    }
    const Vec2 way = vec_scale(joint_pose(&world->bodies, joint).axis, is_positive ? 1 : -1);
    if (fabsf(way.x) >= fabsf(way.y)) {
        return way.x > 0 ? (Way){"►", "right"} : (Way){"◄", "left"};
    }
    return way.y > 0 ? (Way){"▲", "up"} : (Way){"▼", "down"};
}

Message motor_sign(const World *world, const Joint *joint)
{
    const Way *own = keys[joint->motor.control];
    Message sign = {""};
    if (own[1].sign != NULL) {
        message_set(&sign, "%s%s ", own[1].sign, way_of(world, joint, true).sign);
    }
    message_add(&sign, "%s%s", own[0].sign != NULL ? own[0].sign : "",
                way_of(world, joint, false).sign);
    return sign;
}

Message motor_words(const World *world, const Joint *joint)
{
    const Way *own = keys[joint->motor.control];
    const char *unkeyed = joint->when != 0 ? "its wire" : "it runs";
    Message words;
    message_set(&words, "%s: %s", own[0].words != NULL ? own[0].words : unkeyed,
                way_of(world, joint, false).words);
    if (own[1].words != NULL) {
        message_add(&words, ", %s: %s", own[1].words, way_of(world, joint, true).words);
    }
    return words;
}

static Joint *edit_joint(World *world, JointId id)
{
    Joint *joint = world_joint(world, id);
    joint_wake(&world->joints, &world->bodies, joint);
    return joint;
}

/* A piston is turned round, since its stroke lies to one side. */
void motor_reverse(World *world, JointId id)
{
    Joint *joint = edit_joint(world, id);
    if (joint->kind == JOINT_SLIDER && motor_springs_back(joint)) {
        joint->axis = vec_negate(joint->axis);
    } else {
        *(motor_springs_back(joint) ? &joint->motor.target : &joint->motor.speed) *= -1;
    }
}

void motor_toggle_springing(World *world, JointId id)
{
    Joint *joint = edit_joint(world, id);
    Motor *motor = &joint->motor;
    const float direction = way_is_positive(joint) ? 1 : -1;
    const bool turns = joint->kind != JOINT_SLIDER;
    if (motor_springs_back(joint)) {
        motor->target = NAN;
        motor->speed = direction * (turns ? ARM_SPEED : STEADY_SPEED * world->def.height);
        return;
    }
    const float limit = direction > 0 ? joint->high : joint->low;
    const float stroke = turns ? FLIP_ANGLE : USUAL_AREA * world->def.height;
    motor->target = isfinite(limit) && limit != 0 ? limit : direction * stroke;
    motor->speed = turns ? FLIP_SPEED : world->def.height / 2;
}

/* Returns the way in which the centre of body a sets off. */
static Vec2 first_motion(const World *world, const Joint *joint)
{
    const JointPose pose = joint_pose(&world->bodies, joint);
    const Vec2 way = joint->kind == JOINT_SLIDER ? pose.axis : vec_left(vec_negate(pose.arm_a));
    return vec_scale(way, way_is_positive(joint) ? 1 : -1);
}

void motor_give_control(World *world, JointId id, Control control)
{
    Joint *joint = edit_joint(world, id);
    const bool has_two_ways = keys[control][1].sign != NULL;
    const bool is_slider = joint->kind == JOINT_SLIDER;
    const bool is_arm = joint->kind == JOINT_HINGE && !body_is_round(world_body(world, joint->a));
    joint->motor.control = (int32_t)control;
    joint->motor.throttle = world_control(world, control);
    if (has_two_ways && is_slider && motor_springs_back(joint)) {
        motor_toggle_springing(world, id);
    }
    if (control == CONTROL_UP_DOWN && is_arm && !motor_springs_back(joint)) {
        joint->motor.speed = clamp_float(joint->motor.speed, -ARM_SPEED, ARM_SPEED);
    }
    const Vec2 motion = first_motion(world, joint);
    const bool goes_amiss =
        control == CONTROL_LEFT_RIGHT ? is_slider && motion.x < 0 : motion.y < 0;
    if (goes_amiss && control != CONTROL_NONE && (is_arm || (is_slider && has_two_ways))) {
        motor_reverse(world, id);
    }
}
