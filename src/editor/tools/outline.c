#include "editor/tools/outline.h"

#define CLOSING 2.2F   /* pixels from the first corner, at which a click ends the outline */
#define SMOOTHING 1.0F /* pixels by which a stroke may be straightened */

bool outline_add_corner(Editor *editor)
{
    const int32_t count = editor->corners.count;
    const Vec2 *corners = editor->corners.items;
    const bool repeats = count > 0 && vec_distance(editor->point, corners[count - 1]) == 0;
    const bool closes =
        count > 2 && (repeats || count == OUTLINE_MOST_POINTS ||
                      vec_distance(editor->point, corners[0]) < CLOSING * editor_pixel(editor));
    if (!closes && !repeats) {
        outline_extend(editor);
    }
    return closes;
}

void outline_extend(Editor *editor)
{
    *ARRAY_ADD(editor->corners) = editor->point;
}

/* Removes the corner that is nearest to the line between its neighbours, again and again, until
 * every corner is far enough from that line to be seen. */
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
            if (bulge < least) {
                weakest = i;
                least = bulge;
            }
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

/* A stroke usually overshoots its start, so its last corners are dropped until it no longer crosses
 * itself. */
void outline_simplify(Editor *editor)
{
    straighten(editor);
    while (editor->corners.count > 3 && crosses_itself(editor)) {
        editor->corners.count--;
    }
}

void preview_outline(const Editor *editor, const View *view)
{
    const Vec2 *corners = editor->corners.items;
    for (int32_t i = 0; i < editor->corners.count; i++) {
        view_figure(view, figure_line, corners[i],
                    i + 1 < editor->corners.count ? corners[i + 1] : editor_aim(editor),
                    RGB_ACCENT);
    }
    if (editor->corners.count > 0) {
        figure_glyph(view->canvas, view_pixel(view, corners[0]), U'○', RGB_ACCENT);
    }
}
