#include "core/queries.h"
#include "core/structures/brush.h"
#include "editor/tools/tool.h"

#define PICK_RANGE 1.5F /* pixels, at least, for a joint or a device */

static bool erase_under(World *world, Selection *targets, const void *brush, Message *error)
{
    brush_erase(world, *(const Brush *)brush);
    return true;
}

/* A joint or a device is erased first and alone: it usually lies on a body that should stay. */
static void erase(Editor *editor)
{
    const World *world = editor->world;
    const Brush brush = {editor->point, max_float(editor->brush, editor_pixel(editor))};
    Selection targets = {0};
    ThingId picked;
    const bool has_picked = pick_joint_or_device(
        world, brush.centre, max_float(brush.radius, PICK_RANGE * editor_pixel(editor)), &picked);
    if (has_picked) {
        selection_set(&targets, picked);
        editor->selection.count = 0;
    } else {
        FOR_EACH_BODY_IN (id, &world->bodies, brush) {
            *ARRAY_ADD(targets) = body_thing(id);
        }
    }
    if (targets.count > 0) {
        editor_apply(editor, edit_deleting(&targets), NULL);
    }
    /* Drops have no twins in the build, so during a run this changes only the run. */
    if (!has_picked && drops_count_in(&world->liquid.drops, brush) > 0) {
        editor_apply(
            editor,
            (Edit){.apply = erase_under, .context = &brush, .scope = editor_scope_of_play(editor)},
            NULL);
    }
    ARRAY_FREE(targets);
}

const Tool erase_tool = {.name = "erase",
                         .is_on_every_page = true,
                         .hint = "rub things out; so does the right button, with any tool",
                         .digit = 9,
                         .has_brush = true,
                         .press = erase,
                         .move = erase};
