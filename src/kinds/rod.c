#include "kinds/support/joint_section.h"

static const Key keys[] = {LINE_KEYS, END_OF_KEYS};

static bool build(Builder *builder, Section *section)
{
    Joint rod;
    return joint_find_bodies(builder, section) && line_joint(builder, section, &rod) &&
           joint_put(builder, &rod);
}

const Kind rod_kind = {
    .name = "rod",
    .summary = "Keeps two points at a distance",
    .keys = keys,
    .main_keys = "length thickness material release breaks",
    .set_defaults = line_set_defaults,
    JOINT_KIND(JOINT_ROD),
    .build = build,
    .describe = line_describe,
    LINE_DRAWING(line_draw),
    .placements = {LINE_PLACEMENT("─-", "rod", line_place)},
};
