#include "editor/tools/toolbox.h"

#include "editor/tools/placing.h"

extern const Tool grab_tool, pour_tool, blast_tool, erase_tool, select_tool, heat_tool, cool_tool,
    cut_tool, pulley_tool, winch_tool, wire_tool, plot_tool, ruler_tool, pan_tool, part_tool;

static const Tool *const own_tools[] = {&grab_tool,   &pour_tool,  &blast_tool, &erase_tool,
                                        &select_tool, &heat_tool,  &cool_tool,  &cut_tool,
                                        &pulley_tool, &winch_tool, &plot_tool,  &ruler_tool,
                                        &wire_tool,   &pan_tool,   &part_tool};

/* The tools are copies, so the select tool is known by what it does. */
static int32_t rank_of(const Tool *tool)
{
    if (tool->digit != 0) {
        return tool->digit - 1;
    }
    return TOOL_SELECT + (tool->press != select_tool.press);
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
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        for (int32_t i = 0; i < MOST_PLACEMENTS && (*kind)->placements[i].name != NULL; i++) {
            insert(editor, placing_tool(*kind, &(*kind)->placements[i]));
        }
    }
    for (int32_t i = 0; i < COUNT_OF(own_tools); i++) {
        insert(editor, *own_tools[i]);
    }
}

/* It goes through them twice: for those that come first, and for the others. */
int32_t toolbox_next(const Editor *editor, ToolGroup group, int32_t after)
{
    const Tool *tools = editor->tools.items;
    const int32_t count = editor->tools.count;
    for (int32_t i = after + 1 + (after >= 0 && !tools[after].comes_first ? count : 0);
         i < 2 * count; i++) {
        if (tool_is_in_group(&tools[i % count], group) &&
            tools[i % count].comes_first == (i < count)) {
            return i % count;
        }
    }
    return -1;
}
