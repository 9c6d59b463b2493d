#include "kinds/picture.h"

#include "kinds/support/joint_section.h"
#include "kinds/table.h"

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

static void draw_layer(const View *view, Layer layer, Readings *readings)
{
    const Devices *devices = &view->world->devices;
    const Drawing drawing = {view, layer, readings};
    for (int32_t i = 0; i < devices->count; i++) {
        const Kind *kind = kind_in(&device_store, &devices->items[i]);
        if (kind->draw[layer] != NULL) {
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

void picture_draw_world(const View *view)
{
    view_draw_air(view);
    picture_draw_layer(view, LAYER_BEHIND);
    view_draw_liquid_and_bodies(view);
    picture_draw_layer(view, LAYER_IN_FRONT);
}
