/* Gears, belts and racks. Their anchors are the axles. */
#include "core/joints/constraint.h"
#include "core/joints/coupling.h"
#include "core/shapes.h"

/* In radii of a. Axles that are nearer are one, and the line between them has no direction. */
#define COAXIAL 0.05F

bool gear_is_coaxial(const Bodies *bodies, const Joint *gear)
{
    const float radius = shape_measures(&bodies->outlines, bodies_at(bodies, gear->a)).radius;
    return !gear->is_rack && vec_length(joint_pose(bodies, gear).separation) < COAXIAL * radius;
}

/* The measure is the length of a's rim that has passed, so the force is that on a tooth. */
Coupling gear_coupling(const Bodies *bodies, const Joint *gear)
{
    const JointPose pose = joint_pose(bodies, gear);
    const float radius = shape_measures(&bodies->outlines, bodies_at(bodies, gear->a)).radius;
    Coupling coupling = {
        .form = COUPLING_MESH,
        .bodies = {gear->a, gear->b},
        .arms = {pose.arm_a, pose.arm_b},
        .levers = {radius, gear->ratio * (gear->kind == JOINT_GEAR ? radius : -radius)},
        .spans[0].line = gear_is_coaxial(bodies, gear) ? vec(0, 0) : vec_negate(pose.separation),
        .error = gear->slip,
        .force = gear->forces[0]};
    if (gear->is_rack) { /* Turning anticlockwise, a drives a rack on its right along the axis. */
        const float lever = copysignf(radius / gear->ratio, vec_cross(pose.separation, pose.axis));
        coupling.form = COUPLING_RACK;
        coupling.axis = pose.axis;
        coupling.levers[0] = lever;
        coupling.levers[1] = -lever;
    }
    return coupling;
}

void gears_let_go_of_loose_wheels(Joints *joints, const Bodies *bodies)
{
    FOR_EACH_JOINT (gear, joints) {
        for (int32_t end = 0; end < 2 && joint_is_gearing(gear); end++) {
            const Joint *axle = ARRAY_FIND_BY_ID(*joints, gear->axles[end]);
            gear->broken |= gear->axles[end] != 0 && (axle == NULL || !joint_holds(bodies, axle));
        }
    }
}

const JointType gear_joint = {.has_length = true};
