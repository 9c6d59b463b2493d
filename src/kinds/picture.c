#include "kinds/picture.h"

#include "draw/figures.h"
#include "draw/view_breeze.h"
#include "draw/view_false_colors.h"
#include "kinds/links.h"
#include "kinds/support/joint_section.h"
#include "kinds/support/signal_section.h"

static void draw_joints(const Drawing *drawing)
{
    const World *world = drawing->view->world;
    /* There may be very many, so their kinds are looked up once. */
    void (*drawers[JOINT_KINDS])(const Drawing *, const void *) = {NULL};
    bool is_any_drawn = false;
    for (int32_t type = 0; type < JOINT_KINDS; type++) {
        const Kind *kind = kind_in(&joint_store, &(Joint){.kind = type});
        if (kind != NULL) {
            drawers[type] = kind->draw[drawing->layer];
        } else if (drawing->layer == LAYER_BEHIND) { /* The user's grab is of no kind. */
            drawers[type] = line_draw;
        }
        is_any_drawn |= drawers[type] != NULL;
    }
    if (!is_any_drawn) {
        return;
    }
    for (int32_t i = 0;
         i < world->joints.count && !interrupt_ends_loop(world->execution.interrupt, i); i++) {
        const Joint *joint = &world->joints.items[i];
        if (drawers[joint->kind] != NULL && !joint->hidden && joint_holds(&world->bodies, joint)) {
            drawers[joint->kind](drawing, joint);
        }
    }
}

/* A line to a body that a signal watches or rides on is never lit. */
static void draw_wires_to(const Drawing *drawing, ThingId thing)
{
    const View *view = drawing->view;
    const World *world = view->world;
    const Links links = thing_links(world, thing);
    for (int32_t i = 0; i < links.signal_count; i++) {
        const Signal *source = signals_find(&world->devices, *links.signals[i]);
        if (source != NULL && signal_is_in_layer(drawing, source)) {
            view_figure(view, figure_line, source->device.position, thing_place(world, thing),
                        source->now.value != 0 ? WIRE_ON_COLOR : WIRE_OFF_COLOR);
        }
    }
    const Signal *signal = thing_signal(world, thing);
    for (int32_t i = 0;
         i < links.body_count && signal != NULL && signal_is_in_layer(drawing, signal); i++) {
        if (bodies_has(&world->bodies, *links.bodies[i])) {
            view_figure(view, figure_line, signal->device.position,
                        body_centre(world_body(world, *links.bodies[i])), RGB_FAINT);
        }
    }
}

static void draw_wires(const Drawing *drawing)
{
    const World *world = drawing->view->world;
    for (int32_t i = 0; i < world->joints.count; i++) {
        if (joint_holds(&world->bodies, &world->joints.items[i])) {
            draw_wires_to(drawing, (ThingId){&joint_store, world->joints.items[i].id});
        }
    }
    for (int32_t i = 0; i < world->devices.count; i++) {
        const ThingId device = {&device_store, world->devices.items[i].device.id};
        if (thing_exists(world, device)) {
            draw_wires_to(drawing, device);
        }
    }
}

static void draw_layer(const View *view, Layer layer, Readings *readings)
{
    const Devices *devices = &view->world->devices;
    const Drawing drawing = {view, layer, readings};
    if ((layer == LAYER_MARKS || layer == LAYER_GUIDES) && signals_exist(devices)) {
        draw_wires(&drawing);
    }
    for (int32_t i = 0; i < devices->count; i++) {
        const Kind *kind = kind_in(&device_store, &devices->items[i]);
        if (kind->draw[layer] != NULL &&
            !device_is_lost(&devices->items[i].device, &view->world->bodies)) {
            kind->draw[layer](&drawing, &devices->items[i]);
        }
    }
    draw_joints(&drawing);
}

void picture_draw_layer(const View *view, Layer layer)
{
    draw_layer(view, layer, NULL);
}

void picture_draw_notes(const View *view, const World *build, const History *history)
{
    Readings readings = {.history = history, .roster.world = view->world, .start.world = build};
    draw_layer(view, LAYER_NOTES, &readings);
    readings_free(&readings);
}

void picture_draw_still(const View *view)
{
    picture_draw_layer(view, LAYER_BEHIND);
    view_draw_liquid_and_bodies(view);
    for (Layer layer = LAYER_IN_FRONT; layer < LAYER_NOTES; layer++) {
        picture_draw_layer(view, layer);
    }
    picture_draw_notes(view, view->world, &(History){0});
}

void picture_draw_world(const View *view)
{
    view_draw_breeze(view);
    view_draw_air(view);
    picture_draw_layer(view, LAYER_BEHIND);
    view_draw_liquid_and_bodies(view);
    picture_draw_layer(view, LAYER_IN_FRONT);
    if (view->false_colors != NULL) {
        view_draw_false_pins(view);
    }
}
