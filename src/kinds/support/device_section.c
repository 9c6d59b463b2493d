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

bool device_describe(Describer *describer, const void *thing, Section *section)
{
    memcpy(section->record, thing, section->kind->device_type->size);
    return true;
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
