#include "editor/tools/toolbox.h"

#include "editor/tools/placing.h"

extern const Tool grab_tool, pour_tool, blast_tool, erase_tool, select_tool, heat_tool, cool_tool,
    cut_tool, pulley_tool, wire_tool, ruler_tool, pan_tool;

static const Tool *const own_tools[] = {&grab_tool,   &pour_tool, &blast_tool, &erase_tool,
                                        &select_tool, &heat_tool, &cool_tool,  &cut_tool,
                                        &pulley_tool, &wire_tool, &ruler_tool, &pan_tool};

/* The tools with digits come first, and then the others by their groups. */
static int32_t rank_of(const Tool *tool)
{
    enum { DIGITS = 10 };
    return tool->digit != 0 ? tool->digit : DIGITS + (int32_t)tool->group;
}

/* Keeps the tools sorted by rank. Those of equal rank stay in the order in which they came. */
static void insert(Editor *editor, Tool tool)
{
    Tool *place = ARRAY_ADD(editor->tools);
    for (; place > editor->tools.items && rank_of(place - 1) > rank_of(&tool); place--) {
        *place = place[-1];
    }
    *place = tool;
}

void toolbox_fill(Editor *editor)
{
    for (int32_t i = 0; i < COUNT_OF(own_tools); i++) {
        insert(editor, *own_tools[i]);
    }
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        for (int32_t i = 0; i < MOST_PLACEMENTS && (*kind)->placements[i].name != NULL; i++) {
            insert(editor, placing_tool(*kind, &(*kind)->placements[i]));
        }
    }
}
