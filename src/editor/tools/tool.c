#include "editor/tools/tool.h"

Item tool_item(const Editor *editor)
{
    Item item = editor->models[editor->tool->kind];
    const Material *material = world_material(editor->world, editor->material);
    const bool suits =
        item.kind == SECTION_LIQUID
            ? material->state == STATE_LIQUID
            : material->state <= (item.kind == SECTION_EMITTER ? STATE_LIQUID : STATE_GRAINS);
    const Field *key = field_find(section_keys[item.kind], "material");
    Message unused;
    if (editor->material != NO_MATERIAL && suits && key != NULL && !item_gives(&item, "material") &&
        !item_gives(&item, "emits") && (!item_is_joint(&item) || item.kind == SECTION_ROPE)) {
        item_set(&item, key, material->name, &unused);
    }
    return item;
}

bool tool_build(Editor *editor, const Item *item, Message *error)
{
    return editor_apply(editor, edit_adding(item, NULL), error);
}

void preview_line(const Editor *editor, const View *view)
{
    figure_line(view->canvas, view_pixel(view, editor->anchor), view_pixel(view, editor->point),
                RGB_ACCENT);
}

void preview_arrow(const Editor *editor, const View *view)
{
    figure_arrow(view->canvas, view_pixel(view, editor->anchor), view_pixel(view, editor->point),
                 RGB_ACCENT);
}

void preview_frame(const Editor *editor, const View *view)
{
    figure_frame(view->canvas, view_pixel(view, editor->anchor), view_pixel(view, editor->point),
                 RGB_ACCENT);
}
