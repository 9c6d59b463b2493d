#include "kinds/support/body_section.h"

#define USUAL_THICKNESS 1.2F /* pixels, of those that the tool makes */

typedef struct WallSection {
    BodySection common;
    float thickness;
    float mass; /* 0 for what its size and material give it */
} WallSection;

static const Key keys[] = {
    PLACE_KEY("x1", BODY_AT(body.position.x), "one end, from the left"),
    PLACE_KEY("y1", BODY_AT(body.position.y), "one end, from the floor"),
    PLACE_KEY("x2", BODY_AT(body.end.x), "the other end, from the left"),
    PLACE_KEY("y2", BODY_AT(body.end.y), "the other end, from the floor"),
    NUMBER_KEY("thickness", offsetof(WallSection, thickness), 0, LARGEST, "m", "0 is a line"),
    NUMBER_KEY("mass", offsetof(WallSection, mass), 0, 1e13, "kg",
               "how much is left of it; 0 goes by its size", .drift = DRIFT_EITHER_WAY),
    BODY_SURFACE_KEYS(true, body_forget_material),
    PROFILE_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    ((WallSection *)record)->common = body_section_like(body_wall(vec(NAN, NAN), vec(NAN, NAN)));
}

static bool build(Builder *builder, Section *section)
{
    WallSection *wall = section_record(section);
    Body *body = &wall->common.body;
    const Vec2 size = world_size(builder->world);
    body->radius = wall->thickness / 2;
    if (wall->mass > 0) {
        body->mass = wall->mass;
    }
    default_to(&body->position.x, 0.25F * size.x);
    default_vec_to(&body->end, vec(0.75F * size.x, size.y / 2));
    return body_build(builder, section);
}

/* Once it has burnt or melted in places, its size no longer tells its mass. */
static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Body *body = thing;
    WallSection *wall = section_record(section);
    wall->thickness = 2 * body->radius;
    if (describer->purpose == TO_SAVE && body->material != NO_MATERIAL &&
        body->mass != body_made_of(describer->world, body, body->material).mass) {
        wall->mass = body->mass;
    }
    return body_describe(describer, body, section);
}

static void place(Section *section, const Sketch *sketch)
{
    WallSection *wall = section_record(section);
    body_section_place(&wall->common, sketch, sketch->from, BODY_ANY_COLOR);
    wall->common.body.end = sketch->to;
    if (!section_gives(section, &wall->thickness)) {
        wall->thickness = USUAL_THICKNESS * sketch->pixel;
    }
}

const Kind wall_kind = {
    .name = "wall",
    .summary = "A fixed line",
    .keys = keys,
    .main_keys = "material color thickness bounce friction conveyor kick",
    .set_defaults = set_defaults,
    BODY_KIND(SHAPE_WALL),
    .build = build,
    .describe = describe,
    .check = body_check,
    .placements = {{"wall", "drag from end to end", DRAG_A_LINE, place, TOOLS_SHAPES, .sign = "╱/",
                    .digit = 4}},
};
