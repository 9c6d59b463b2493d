#include "kinds/support/device_section.h"

#include "draw/figures.h"

bool device_put(Builder *builder, const Section *section, Device *device)
{
    Device *old = devices_find(&builder->world->devices, builder->replaces);
    device->type = section->kind->device_type;
    device->name = section->name;
    device->tag = old != NULL ? old->tag : 0;
    if (old != NULL) {
        device->id = old->id;
        memcpy(old, device, device->type->size);
    } else {
        builder->built = world_add_device(builder->world, device);
    }
    return true;
}

bool device_default_to_carrier(Builder *builder, Hookup *hookup, Vec2 *position)
{
    const bool is_found = builder_refer_to_body(builder, &hookup->on);
    if (is_found && bodies_has(&builder->world->bodies, hookup->on.id)) {
        default_vec_to(position, body_centre(world_body(builder->world, hookup->on.id)));
    }
    return is_found;
}

bool device_hook_up(Builder *builder, Hookup *hookup, Device *device)
{
    if (!builder_refer_to_body(builder, &hookup->on) ||
        !builder_refer_to_signal(builder, &hookup->when)) {
        return false;
    }
    const bool is_placed_on_body = builder->sections == NULL && builder->a != NO_BODY;
    device_mount(device, &builder->world->bodies, is_placed_on_body ? builder->a : hookup->on.id);
    device->when = hookup->when.id;
    return true;
}

Hookup device_describe_hookup(Describer *describer, const Device *device)
{
    return (Hookup){
        describer_refer_to_body(describer, device->mount.rides ? device->mount.body : NO_BODY),
        describer_refer_to_signal(describer, device->when)};
}

int32_t device_paste(World *world, const World *from, const void *thing)
{
    const DeviceId id = world_add_device(world, thing);
    Device *copy = devices_find(&world->devices, id);
    copy->name = copy->tag = 0;
    return id;
}

Vec2 device_pixel(const View *view, const Device *device)
{
    const Body *carrier = device_carrier(device, &view->world->bodies);
    return carrier != NULL ? pose_pixel(view_pose(view, carrier), device->mount.anchor)
                           : view_pixel(view, device->position);
}

void device_place_area(Section *section, const Sketch *sketch)
{
    Device *device = section_record(section);
    device->position = sketch_centre(sketch);
    device->size = sketch_size(sketch, USUAL_AREA);
}

void device_draw_area(const View *view, const Device *device, Rgb color)
{
    const Bounds area = device_area(device);
    view_figure(view, figure_frame, area.low, area.high, color);
}
