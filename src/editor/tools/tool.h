/* A tool: what a press, a drag and a release do. toolbox.c lists them. */
#ifndef KINETTY_EDITOR_TOOLS_TOOL_H
#define KINETTY_EDITOR_TOOLS_TOOL_H

#include "draw/figures.h"
#include "editor/changes.h"
#include "editor/edits.h"
#include "editor/viewpoint.h"

struct Tool {
    const char *name, *hint;
    ToolGroup group;
    int32_t digit;              /* the key that chooses it; 0 for none */
    const Kind *kind;           /* that it makes; or NULL */
    const Placement *placement; /* of that kind */
    bool snaps, snaps_angle;    /* whether snapping applies to its points, and to its direction */
    bool has_brush;
    bool is_on_every_page;
    EditorAction *press, *move, *hold, *release; /* `hold` runs every step; any may be NULL */
    void (*preview)(const Editor *editor, const View *view); /* while pressed, or with corners */
};

/* In pour.c. Pours one step's balls, but at most `most`, in rows of this width. Returns how many it
 * has poured. */
int32_t pour_balls(Editor *editor, Vec2 spout, float width, int32_t most);

static inline bool tool_is_on_page(const Tool *tool, ToolPage page)
{
    const bool is_for_machines = tool->group == TOOLS_MECHANISMS || tool->group == TOOLS_SIGNALS ||
                                 tool->group == TOOLS_LOOKING;
    return tool->is_on_every_page || is_for_machines == (page == PAGE_MACHINES);
}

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

/* Returns the values with which tools make things of this kind, until the user changes them. */
Section default_options(const Kind *kind);

static inline Section *options_of_tool(const Editor *editor)
{
    return &editor->options[kind_index(editor->tool->kind)];
}

void preview_line(const Editor *editor, const View *view);
void preview_frame(const Editor *editor, const View *view);

#endif
