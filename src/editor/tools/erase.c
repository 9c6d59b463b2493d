#include "core/structures/brush.h"
#include "editor/tools/tool.h"

static bool erase_under(World *world, Selection *targets, const void *brush, Message *error)
{
    brush_erase(world, *(const Brush *)brush);
    return true;
}

static bool has_drops_under(const World *world, Brush brush)
{
    const Drops *drops = &world->liquid.drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        if (vec_distance(drop->position, brush.centre) < brush.radius) {
            return true;
        }
    }
    return false;
}

static void list_bodies_under(const World *world, Brush brush, Selection *bodies)
{
    FOR_EACH_BODY (id, &world->bodies) {
        if (shape_distance(&world->bodies.outlines, world_body(world, id), brush.centre) <
            brush.radius) {
            *ARRAY_ADD(*bodies) = (Ref){FAMILY_BODY, id};
        }
    }
}

/* A joint or a source goes first, and alone: it usually lies on a body that is to stay. */
static void erase(Editor *editor)
{
    const World *world = editor->world;
    const Brush brush = {editor->point, max_float(editor->brush, editor_pixel(editor))};
    Selection victims = {0};
    Ref fitting;
    const bool has_fitting = pick_fitting(
        world, brush.centre, max_float(brush.radius, 1.5F * editor_pixel(editor)), &fitting);
    if (has_fitting) {
        selection_set(&victims, fitting);
        editor->selection.count = 0;
    } else {
        list_bodies_under(world, brush, &victims);
    }
    if (victims.count > 0) {
        editor_apply(editor, edit_deleting(&victims), NULL);
    }
    /* The drops of a run are not those of the build. */
    if (!has_fitting && has_drops_under(world, brush)) {
        editor_apply(
            editor,
            (Edit){.apply = erase_under, .how = &brush, .reach = editor_reach_of_play(editor)},
            NULL);
    }
    ARRAY_FREE(victims);
}

const Tool erase_tool = {"erase", "rub things out; so does the right button, with any tool",
                         .has_brush = true, .press = erase, .move = erase};
