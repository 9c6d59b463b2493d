#include "core/devices/controls.h"

#include "core/devices/thruster.h"

bool world_has_control(const World *world, Control control)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.control == (int32_t)control) {
            return true;
        }
    }
    FOR_EACH_DEVICE (const Thruster, thruster, &world->devices, &thruster_type) {
        if (thruster->control == (int32_t)control) {
            return true;
        }
    }
    return false;
}
