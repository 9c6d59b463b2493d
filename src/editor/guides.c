/* What is drawn only to help with building. */
#include "core/queries.h"
#include "editor/motors.h"
#include "editor/panels.h"
#include "editor/tools/toolbox.h"
#include "editor/tray.h"
#include "kinds/support/joint_section.h"
#include "kinds/support/signal_section.h"

enum { MOST_SEARCHED = 500 }; /* bodies, since each cell takes a look at all */
enum { MOST_SIGNS = 40, WELCOME_COLUMNS = 60 };

/* A pin that lies off one of its bodies would seem to hold nothing. */
static void draw_ties(const View *view, const Joint *pin)
{
    const World *world = view->world;
    const Vec2 place = thing_place(world, (ThingId){&joint_store, pin->id});
    const BodyId ends[] = {pin->a, pin->b};
    for (int32_t i = 0; i < COUNT_OF(ends) && ends[i] != NO_BODY; i++) {
        const Body *body = world_body(world, ends[i]);
        const bool is_axle = vec_distance(place, body_centre(body)) * view->camera->scale < 1;
        if (!is_axle &&
            shape_distance(&world->bodies.outlines, body, place) * view->camera->scale > 1) {
            view_figure(view, figure_line, place, body_centre(body), METAL_COLOR);
        }
    }
}

static bool is_free(const View *view, int32_t column, int32_t row, int32_t columns)
{
    bool is_clear = area_has(view->camera->area, column + columns / 2, row);
    for (int32_t i = 0; i < columns && is_clear; i++) {
        const Disc cell = {camera_cell_point(view->camera, column + i, row),
                           1 / view->camera->scale};
        is_clear = bodies_nearest(&view->world->bodies, cell, ANY_BODY) == NO_BODY;
    }
    return is_clear;
}

/* It goes in the nearest row where it hides no body, or else just under the pin. */
static void draw_sign(const View *view, const Joint *motor)
{
    static const int32_t rows[] = {1, -1, 2, -2, 3, -3, 4, -4};
    const Message sign = motor_sign(view->world, motor);
    const Vec2 at = view_pixel(view, thing_place(view->world, (ThingId){&joint_store, motor->id}));
    const int32_t columns = text_width(sign.text);
    const int32_t column = floor_int(at.x) - columns / 2;
    const bool can_search = view->world->bodies.alive_count <= MOST_SEARCHED;
    int32_t tried = 0;
    while (can_search && tried < COUNT_OF(rows) &&
           !is_free(view, column, floor_int(at.y / 2) + rows[tried], columns)) {
        tried++;
    }
    pen_write(&(Pen){view->canvas, column, floor_int(at.y / 2) + rows[tried % COUNT_OF(rows)]},
              RGB_GOLD, sign.text);
}

static void mark_tray(const View *view)
{
    Tray tray = tray_of(view->world);
    for (int32_t i = 0; i < tray.count; i++) {
        draw_chip(view, selection_centre(view->world, &tray.items[i].things), "tray", true);
    }
    tray_free(&tray);
}

/* During a run the signs would only hide the machine. */
void guides_draw(const Editor *editor, const View *view)
{
    const World *world = view->world;
    int32_t signs =
        document_is_running(&editor->document) && !editor_is_paused(editor) ? MOST_SIGNS : 0;
    FOR_EACH_JOINT (joint, &world->joints) {
        if ((joint->hidden && !is_end_pin(world, joint)) || joint_type(joint->kind)->has_length ||
            !thing_exists(world, (ThingId){&joint_store, joint->id})) {
            continue;
        }
        if (joint->kind != JOINT_SLIDER) {
            draw_ties(view, joint);
        }
        if (motor_control(world, (ThingId){&joint_store, joint->id}) >= 0 && signs++ < MOST_SIGNS) {
            draw_sign(view, joint);
        }
    }
    if (!document_is_running(&editor->document)) {
        mark_tray(view);
    }
}

void guides_draw_welcome(const Editor *editor, Canvas *canvas)
{
    const World *world = editor->world;
    const Area area = editor->layout.world;
    if (!world_is_empty(world) || editor->pressed || editor->corners.count > 0 ||
        tool_places_part(editor->tool) || area.columns < WELCOME_COLUMNS) {
        return;
    }
    const bool draws_box = editor->tool == &editor->tools.items[TOOL_BOX];
    const int32_t row = area.row + area.rows / 2;
    lettering_centred(canvas, row - 1, RGB_TEXT,
                      draws_box ? "Drag the mouse here to make a box. Then click ►run."
                                : "Click shapes, and drag the mouse here to make one.");
    lettering_centred(canvas, row, RGB_TEXT,
                      "Or click parts, for a ready-made car, cannon or boiler.");
    lettering_centred(canvas, row + 2, RGB_FAINT,
                      "With keys: arrows move, Enter draws, t is the toolbar.");
}
