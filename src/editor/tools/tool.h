/* A tool: what a press, a drag and a release do. Each is one file, and toolbox.c lists them. */
#ifndef KINETTY_EDITOR_TOOLS_TOOL_H
#define KINETTY_EDITOR_TOOLS_TOOL_H

#include "draw/figures.h"
#include "editor/changes.h"
#include "editor/edits.h"
#include "editor/viewpoint.h"

struct Tool {
    const char *name, *hint;
    SectionKind kind; /* that it makes; SECTION_WORLD for none */
    bool snaps;
    bool has_brush;
    EditorAction *press, *move, *hold, *release; /* `hold` runs every step; any may be NULL */
    void (*preview)(const Editor *editor, const View *view); /* while pressed, or with corners */
};

/* In pour.c: a step's worth of balls in a row across `width`, at most `most`. Returns how many. */
int32_t pour_balls(Editor *editor, Vec2 spout, float width, int32_t most);

/* Shared by the tools. */

static inline Vec2 drag_of(const Editor *editor)
{
    return vec_sub(editor->point, editor->anchor);
}

static inline bool is_click(const Editor *editor)
{
    return vec_length(drag_of(editor)) == 0;
}

static inline float share_of_height(const Editor *editor, float share)
{
    return share * editor->world->def.height;
}

/* The model of the tool in hand, in the palette's material if that suits. */
Item tool_item(const Editor *editor);
/* Adds it; `error` is as for editor_apply. */
bool tool_build(Editor *editor, const Item *item, Message *error);

void preview_line(const Editor *editor, const View *view);
void preview_arrow(const Editor *editor, const View *view);
void preview_frame(const Editor *editor, const View *view);

#endif
