#include "core/queries.h"
#include "core/structures/brush.h"
#include "editor/tools/tool.h"

#define PICK_RANGE 1.5F /* pixels, at least, for a joint or a device */

static bool erase_under(World *world, Selection *targets, const void *brush, Message *error)
{
    brush_erase(world, *(const Brush *)brush);
    return true;
}

static Brush brush_at(const Editor *editor, Vec2 point)
{
    return (Brush){point, max_float(editor->brush, editor_pixel(editor))};
}

/* A joint or a device is erased first and alone: it usually lies on a body that should stay. This
 * returns whether it has found such a one. */
static bool find_targets(const Editor *editor, Brush brush, Selection *targets)
{
    ThingId picked;
    if (pick_joint_or_device(editor->world, brush.centre,
                             max_float(brush.radius, PICK_RANGE * editor_pixel(editor)), &picked)) {
        selection_set(targets, picked);
        return true;
    }
    FOR_EACH_BODY_IN (id, &editor->world->bodies, brush) {
        *ARRAY_ADD(*targets) = body_thing(id);
    }
    return false;
}

static void light_up(const Editor *editor, const View *view)
{
    Selection targets = {0};
    find_targets(editor, brush_at(editor, editor_aim(editor)), &targets);
    highlight_things(view, &targets, RGB_BAD);
    ARRAY_FREE(targets);
}

static void erase(Editor *editor)
{
    const World *world = editor->world;
    const Brush brush = brush_at(editor, editor->point);
    Selection targets = {0};
    const bool has_picked = find_targets(editor, brush, &targets);
    if (targets.count > 0 && editor_apply(editor, edit_deleting(&targets), NULL) &&
        editor->tool != editor->chosen_tool) {
        editor_notify(editor, "the right button erases; undo brings it back");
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
                         .sign = "⌫x",
                         .group = TOOLS_HAND,
                         .light_up = light_up,
                         .hint = "rub things out; so does the right button, with any tool",
                         .digit = 9,
                         .has_brush = true,
                         .press = erase,
                         .move = erase};
