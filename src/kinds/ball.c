#include "kinds/support/body_section.h"

#define PEG_RADIUS 0.022F /* world heights, for a click */
#define BALL_RADIUS 0.05F

static const Key keys[] = {
    BODY_KEYS("its centre"), RADIUS_KEY(true, "half its width"), PULL_KEY, PIVOT_KEYS, END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(BodySection *)record = usual_ball_section();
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

const Kind ball_kind = {
    .name = "ball",
    .summary = "A round body",
    .keys = keys,
    .set_defaults = set_defaults,
    BODY_KIND(SHAPE_BALL),
    .build = body_build,
    .describe = body_describe,
    .check = body_check,
    .placements = {{"ball", "click, or drag from the centre", DRAG_A_RADIUS, place_ball,
                    .group = TOOLS_SHAPES},
                   {"peg", "a fixed ball: click, or drag from the centre", DRAG_A_RADIUS, place_peg,
                    .digit = 6}},
};
