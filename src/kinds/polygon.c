#include "kinds/support/body_section.h"
#include "kinds/support/outline_text.h"

#define USUAL_POINTS "-1 0, 1 0, 0 1.5"
#define USUAL_COLOR 0x5fafd7U /* of those that tools make */

typedef struct PolygonSection {
    BodySection common;
    const char *points;
    bool is_shard;
} PolygonSection;

static const Key keys[] = {
    TEXT_KEY("points", offsetof(PolygonSection, points), "its corners, as in 0 0, 4 0, 0 3",
             .syntax = SYNTAX_POINTS, .before_edit = body_keep_density),
    BODY_KEYS("the origin of its points"),
    PROFILE_KEYS,
    PULL_KEY,
    PIVOT_KEYS,
    PART_OF_KEY,
    BOOL_KEY("shard", offsetof(PolygonSection, is_shard), "a broken piece, which no goal counts"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    ((PolygonSection *)record)->common = usual_box_section();
}

static bool build(Builder *builder, Section *section)
{
    PolygonSection *values = section_record(section);
    Outlines *outlines = &builder->world->bodies.outlines;
    Body *body = &values->common.body;
    if (!outline_read(outlines, values->points != NULL ? values->points : USUAL_POINTS,
                      values->is_shard, builder->error)) {
        return builder_blame(builder, values->points);
    }
    body_section_orient(builder->world, &values->common);
    const Body polygon = body_polygon(outlines, outlines->count - 1, body->position, body->angle);
    body->shape = polygon.shape;
    body->position = polygon.position;
    body->outline = polygon.outline;
    body->outline_radius = polygon.outline_radius;
    return body_build(builder, section);
}

static bool describe(Describer *describer, const void *body, Section *section)
{
    PolygonSection *values = section_record(section);
    const Outlines *outlines = &describer->world->bodies.outlines;
    const int32_t outline = ((const Body *)body)->outline;
    values->is_shard = outlines->items[outline].is_shard;
    if (describer->purpose == TO_SAVE) {
        values->points = describer_keep(describer, outline_readable_text(outlines, outline));
    } else if (describer->purpose != TO_CHECK) { /* they take long to write out */
        values->points = describer_keep(describer, outline_text(outlines, outline));
    }
    return body_describe(describer, body, section);
}

/* A shard's outline is the run's doing, and a save mends it. */
static bool check(const World *world, const void *body, Message *error)
{
    const Outlines *outlines = &world->bodies.outlines;
    const int32_t outline = ((const Body *)body)->outline;
    return body_check(world, body, error) &&
           (outlines->items[outline].is_shard || outline_check(outlines, outline, error));
}

static void place(Section *section, const Sketch *sketch)
{
    PolygonSection *values = section_record(section);
    body_section_place(&values->common, sketch, sketch->from, USUAL_COLOR);
    values->points = sketch->text;
}

const Kind polygon_kind = {
    .name = "polygon",
    .summary = "A body with any outline that does not cross itself",
    .keys = keys,
    .main_keys = "material color fixed mass bounce friction angle",
    .set_defaults = set_defaults,
    BODY_KIND(SHAPE_POLYGON),
    .build = build,
    .describe = describe,
    .check = check,
    .placements = {{"poly", "click the corners, and then the first one again", CLICK_CORNERS, place,
                    TOOLS_SHAPES, .sign = "▲^"},
                   {"draw", "drag round the outline of a new body", DRAW_AN_OUTLINE, place,
                    TOOLS_SHAPES, .sign = "∿~"}},
};
