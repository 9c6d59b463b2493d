/* A tool: what a press, a drag and a release do. toolbox.c lists them. */
#ifndef KINETTY_EDITOR_TOOLS_TOOL_H
#define KINETTY_EDITOR_TOOLS_TOOL_H

#include "draw/figures.h"
#include "editor/changes.h"
#include "editor/edits.h"
#include "editor/highlights.h"
#include "editor/viewpoint.h"

struct Tool {
    const char *name, *hint;
    const char *sign;           /* as in Placement */
    ToolGroup group;            /* TOOL_GROUPS for one that the toolbar does not show */
    int32_t digit;              /* the key that chooses it; 0 for none */
    const Kind *kind;           /* that it makes; or NULL */
    const Placement *placement; /* of that kind */
    bool snaps, snaps_angle;    /* whether snapping applies to its points, and to its direction */
    bool has_brush;
    bool needs_no_drag;                          /* so one Enter presses and lets go */
    bool comes_first;                            /* in its group */
    bool also_measures;                          /* it is in that group too */
    bool takes_material;                         /* the one that is chosen in the palette */
    EditorAction *press, *move, *hold, *release; /* `hold` runs every step; any may be NULL */
    void (*preview)(const Editor *editor, const View *view); /* while pressed, or with corners */
    /* Before a click, and during it: these show what it would take, and say what it would do. The
     * second returns false if the hint says enough. Either may be NULL. */
    void (*light_up)(const Editor *editor, const View *view);
    bool (*foretell)(const Editor *editor, Message *words);
};

/* In pour.c. Pours one step's balls, but at most `most`, in rows of this width. Returns how many it
 * has poured. */
int32_t pour_balls(Editor *editor, Vec2 spout, float width, int32_t most);

static inline bool tool_places_part(const Tool *tool)
{
    return tool->group == TOOL_GROUPS;
}

static inline bool tool_is_in_group(const Tool *tool, ToolGroup group)
{
    return tool->group == group || (tool->also_measures && group == TOOLS_MEASURE);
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
