#include "kinds/support/body_section.h"

#define PEG_RADIUS 0.022F /* world heights, for a click */
#define BALL_RADIUS 0.05F

/* In radii. To other shapes a ring is a circle of capsules, which must not all overlap. */
#define SMALLEST_HOLE 1e-3F

#define RING_RADIUS 0.15F
#define RING_THICKNESS 1.5F /* pixels */
#define BUMPER_COLOR 0xff5f87U

typedef struct BallSection {
    BodySection common;
    float hole;
} BallSection;

static const Key keys[] = {
    BODY_KEYS("its centre"),
    RADIUS_KEY(true, "half its width"),
    NUMBER_KEY("hole", offsetof(BallSection, hole), 0, LARGEST, "m",
               "the inner radius, which makes it a ring", .before_edit = body_keep_density),
    SIGNED_KEY("roll_x", BODY_AT(body.roll.x), (double)BODY_MAX_SPEED, "m/s",
               "with slide, how fast it rolls to the right", CHANGES(true)),
    SIGNED_KEY("roll_y", BODY_AT(body.roll.y), (double)BODY_MAX_SPEED, "m/s",
               "with slide, how fast it rolls upwards", CHANGES(true)),
    PULL_KEY,
    PIVOT_KEYS,
    PART_OF_KEY,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(BodySection *)record = usual_ball_section();
}

static bool build(Builder *builder, Section *section)
{
    BallSection *values = section_record(section);
    Body *body = &values->common.body;
    if (values->hole > (1 - THINNEST_RING) * body->radius) {
        return message_set(builder->error, "hole is %g, but must be less than the radius, %g",
                           (double)values->hole, (double)body->radius);
    }
    if (builder_is_strict(builder) && values->hole > 0 &&
        values->hole < SMALLEST_HOLE * body->radius) {
        return message_set(builder->error,
                           "hole is %g, but must be 0, or at least a thousandth of the radius",
                           (double)values->hole);
    }
    body->shape = values->hole > 0 ? SHAPE_RING : SHAPE_BALL;
    if (body->shape == SHAPE_RING) { /* Its hole lies where a ball has its roll. */
        body->hole = values->hole;
    }
    return body_build(builder, section);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Body *body = thing;
    BallSection *values = section_record(section);
    const bool is_described = body_describe(describer, body, section);
    values->hole = 0;
    if (body->shape == SHAPE_RING) {
        values->hole = body->hole;
        values->common.body.roll = vec(0, 0);
    }
    return is_described;
}

static void place(Section *section, const Sketch *sketch, float usual_radius)
{
    BodySection *ball = section_record(section);
    body_section_place(ball, sketch, sketch->from, BODY_ANY_COLOR);
    if (!sketch_is_click(sketch)) {
        ball->body.radius = vec_length(sketch_drag(sketch));
    } else if (!section_gives(section, &ball->body.radius)) {
        ball->body.radius = usual_radius * sketch->world->def.height;
    }
}

static void place_ball(Section *section, const Sketch *sketch)
{
    place(section, sketch, BALL_RADIUS);
}

static void place_peg(Section *section, const Sketch *sketch)
{
    place(section, sketch, PEG_RADIUS);
    ((BodySection *)section_record(section))->body.fixed = true;
}

static void place_ring(Section *section, const Sketch *sketch)
{
    BallSection *values = section_record(section);
    place(section, sketch, RING_RADIUS);
    const float radius = values->common.body.radius;
    if (values->hole == 0 || values->hole >= radius) {
        values->hole = max_float(radius - RING_THICKNESS * sketch->pixel, radius / 2);
    }
}

/* It throws a ball half as high as the world. */
static void place_bumper(Section *section, const Sketch *sketch)
{
    Body *body = &((BodySection *)section_record(section))->body;
    place(section, sketch, BALL_RADIUS);
    body->fixed = true;
    if (body->kick == 0) {
        body->kick = roundf(sqrtf(EARTH_GRAVITY * sketch->world->def.height));
    }
    if (body->color == BODY_ANY_COLOR) {
        body->color = BUMPER_COLOR;
    }
}

const Kind ball_kind = {
    .name = "ball",
    .summary = "A round body, or a ring",
    .keys = keys,
    .main_keys = "material color fixed mass bounce friction radius hole kick",
    .set_defaults = set_defaults,
    BODY_KIND(SHAPE_BALL),
    .build = build,
    .describe = describe,
    .check = body_check,
    .placements = {{"ball", "click, or drag from the centre", DRAG_A_RADIUS, place_ball,
                    TOOLS_SHAPES, .sign = "●o", .comes_first = true},
                   {"peg", "a fixed ball: click, or drag from the centre", DRAG_A_RADIUS, place_peg,
                    TOOLS_SHAPES, .sign = "◉@", .digit = 6},
                   {"ring", "click, or drag from the centre", DRAG_A_RADIUS, place_ring,
                    TOOLS_SHAPES, .sign = "○O"},
                   {"bumper", "a peg that throws off what hits it", DRAG_A_RADIUS, place_bumper,
                    TOOLS_SHAPES, .sign = "✱*"}},
};
