#include "editor/tools/toolbox.h"

extern const Tool grab_tool, pour_tool, blast_tool, wall_tool, box_tool, peg_tool, emitter_tool,
    fire_tool, erase_tool, select_tool, ball_tool, polygon_tool, freehand_tool, heat_tool,
    cool_tool, cut_tool, hinge_tool, slider_tool, weld_tool, wheel_tool, spring_tool, rod_tool,
    rope_tool, stack_tool, net_tool, jelly_tool, crowd_tool, pool_tool, drain_tool, goal_tool,
    label_tool, ruler_tool, pan_tool;

const Tool *const tools[] = {&grab_tool,   &pour_tool,    &blast_tool,    &wall_tool,  &box_tool,
                             &peg_tool,    &emitter_tool, &fire_tool,     &erase_tool, &select_tool,
                             &ball_tool,   &polygon_tool, &freehand_tool, &heat_tool,  &cool_tool,
                             &cut_tool,    &hinge_tool,   &slider_tool,   &weld_tool,  &wheel_tool,
                             &spring_tool, &rod_tool,     &rope_tool,     &stack_tool, &net_tool,
                             &jelly_tool,  &crowd_tool,   &pool_tool,     &drain_tool, &goal_tool,
                             &label_tool,  &ruler_tool,   &pan_tool};
const int32_t tool_count = COUNT_OF(tools);
