/* The tools that draw a polygon: corner by corner, or in one stroke. */
#include "editor/tools/tool.h"

#include <stdio.h>

#define CLOSING 2.2F   /* pixels from the first corner, at which a click ends the outline */
#define SMOOTHING 1.0F /* pixels by which a stroke may be straightened */
#define POLYGON_COLOR 0x5fafd7U

static void finish_outline(Editor *editor)
{
    const Vec2 *corners = editor->corners.items;
    char points[OUTLINE_MOST_POINTS * 32] = "";
    for (int32_t i = 0, used = 0; i < editor->corners.count; i++) {
        used +=
            snprintf(points + used, sizeof points - (size_t)used, "%s%g %g", i > 0 ? ", " : "",
                     (double)(corners[i].x - corners[0].x), (double)(corners[i].y - corners[0].y));
    }
    Item item = tool_item(editor);
    item.thing.body.position = corners[0];
    item.thing.body.color = item_gives(&item, "color") ? item.thing.body.color : POLYGON_COLOR;
    item.thing.points = points;
    tool_build(editor, &item, NULL);
    editor->corners.count = 0;
}

static void add_corner(Editor *editor)
{
    const int32_t count = editor->corners.count;
    const Vec2 *corners = editor->corners.items;
    const bool repeats = count > 0 && vec_distance(editor->point, corners[count - 1]) == 0;
    if (count > 2 && (repeats || count == OUTLINE_MOST_POINTS ||
                      vec_distance(editor->point, corners[0]) < CLOSING * editor_pixel(editor))) {
        finish_outline(editor);
    } else if (!repeats) {
        *ARRAY_ADD(editor->corners) = editor->point;
    }
}

static void extend_stroke(Editor *editor)
{
    *ARRAY_ADD(editor->corners) = editor->point;
}

/* Drops the corner that matters least, until all that are left matter. */
static void straighten(Editor *editor)
{
    Vec2 *corners = editor->corners.items;
    for (int32_t count = editor->corners.count; count > 3; count = editor->corners.count) {
        int32_t weakest = 0;
        float least = INFINITY;
        for (int32_t i = 0; i < count; i++) {
            const float bulge = vec_distance(
                corners[i], nearest_on_line(corners[i], corners[wrap_int(i - 1, count)],
                                            corners[(i + 1) % count]));
            weakest = bulge < least ? i : weakest;
            least = min_float(bulge, least);
        }
        if (least > SMOOTHING * editor_pixel(editor) && count <= OUTLINE_MOST_POINTS) {
            return;
        }
        memmove(corners + weakest, corners + weakest + 1,
                sizeof *corners * (size_t)(--editor->corners.count - weakest));
    }
}

static bool crosses_itself(const Editor *editor)
{
    Outlines trial = {0};
    const OutlineFault fault = outlines_add(&trial, editor->corners.items, editor->corners.count);
    outlines_free(&trial);
    return fault == OUTLINE_CROSSES_ITSELF;
}

/* A hand that closes a loop runs past where it began. */
static void end_stroke(Editor *editor)
{
    straighten(editor);
    while (editor->corners.count > 3 && crosses_itself(editor)) {
        editor->corners.count--;
    }
    finish_outline(editor);
}

static void preview(const Editor *editor, const View *view)
{
    const Vec2 *corners = editor->corners.items;
    for (int32_t i = 0; i < editor->corners.count; i++) {
        figure_line(
            view->canvas, view_pixel(view, corners[i]),
            view_pixel(view, i + 1 < editor->corners.count ? corners[i + 1] : editor->point),
            RGB_ACCENT);
    }
    if (editor->corners.count > 0) {
        figure_glyph(view->canvas, view_pixel(view, corners[0]), U'○', RGB_ACCENT);
    }
}

const Tool polygon_tool = {"poly",
                           "click the corners, and then the first one again",
                           SECTION_POLYGON,
                           .snaps = true,
                           .press = add_corner,
                           .preview = preview};
const Tool freehand_tool = {"draw",
                            "drag round the outline of a new body",
                            SECTION_POLYGON,
                            .press = extend_stroke,
                            .move = extend_stroke,
                            .release = end_stroke,
                            .preview = preview};
