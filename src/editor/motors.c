#include "editor/motors.h"

#include "core/devices/thruster.h"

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

static Way way_of(const World *world, const Joint *joint, bool is_backwards)
{
    const float aim = isnan(joint->motor.target) ? joint->motor.speed : joint->motor.target;
    const bool is_positive = (aim >= 0) != is_backwards;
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

void motor_reverse(World *world, ThingId thing)
{
    if (thing.store == &joint_store) {
        Joint *joint = world_joint(world, thing.id);
        *(isnan(joint->motor.target) ? &joint->motor.speed : &joint->motor.target) *= -1;
        joint_wake(&world->joints, &world->bodies, joint);
    }
}
