#include "core/structures/chain.h"
#include "kinds/support/joint_section.h"

#define SHORTEST_LINK 1e-4F /* m */
#define LONGEST_LINK 1e5F
enum { PIECES = 12 }; /* in which a slack one is drawn */

typedef struct RopeSection {
    LineSection line;
    int32_t links;
    float mass;
} RopeSection;

static const Key keys[] = {
    LINE_KEYS,
    COUNT_KEY("links", offsetof(RopeSection, links), 0, MOST_IN_A_ROW,
              "makes it a chain of so many boxes, which collide"),
    NUMBER_KEY("mass", offsetof(RopeSection, mass), 1e-9, 1e13, "kg",
               "of all the links of a chain"),
    END_OF_KEYS,
};

/* Each link has a hinge, and may have a thread to either end. */
static void count(const Section *section, Census *census)
{
    const int64_t links = ((const RopeSection *)section_values(section))->links;
    census_add(census, &body_limit, links);
    census_add(census, &joint_limit, 3 * links);
}

static bool build(Builder *builder, Section *section)
{
    const RopeSection *values = section_values(section);
    Joint rope;
    if (!joint_find_bodies(builder, section) || !line_joint(builder, section, &rope)) {
        return false;
    }
    if (values->links == 0 && values->mass > 0 && builder_is_strict(builder)) {
        return message_set(builder->error, "only a chain has a mass; give links too");
    }
    if (values->links == 0) {
        return joint_put(builder, &rope);
    }
    const float link = rope.length / (float)values->links;
    if (link < SHORTEST_LINK || link > LONGEST_LINK) {
        return message_set(builder->error,
                           "each link would be %g m long, but must be from %g to %g", (double)link,
                           (double)SHORTEST_LINK, (double)LONGEST_LINK);
    }
    if (builder->replaces != NO_THING) {
        joint_store.remove(builder->world, builder->replaces);
    }
    chain_add(builder->world, &rope, values->links, values->mass);
    return true;
}

/* Slack hangs as a parabola, which is longer than its span s by 8 sag^2 / 3 s. With no span, it
 * hangs down by half its length. */
static void draw(const Drawing *drawing, const void *thing)
{
    const Joint *rope = thing;
    const View *view = drawing->view;
    if (!line_is_in_layer(drawing, rope)) {
        return;
    }
    const JointPicture picture = view_joint(view, rope, ROPE_COLOR);
    const float span = vec_distance(picture.from, picture.to);
    const float slack = max_float(rope->length * view->camera->scale - span, 0);
    const float sag = sqrtf(slack * (3.0F / 8 * span + slack / 4));
    const int32_t pieces = sag < 0.5F ? 1 : PIECES;
    const Vec2 up = vec_unit(vec_negate(world_gravity(view->world)));
    Vec2 last = picture.from;
    for (int32_t i = 1; i <= pieces; i++) {
        const float share = (float)i / (float)pieces;
        const Vec2 at = vec_along(vec_mix(picture.from, picture.to, share), vec(-up.x, up.y),
                                  4 * sag * share * (1 - share));
        view_draw_line(view, last, at, rope->thickness, picture.color);
        last = at;
    }
}

static void place(Section *section, const Sketch *sketch)
{
    line_place(section, sketch);
    sketch_give_material(sketch, true, false, &((LineSection *)section_record(section))->material);
}

const Kind rope_kind = {
    .name = "rope",
    .summary = "Keeps two points within a distance",
    .keys = keys,
    .set_defaults = line_set_defaults,
    JOINT_KIND(JOINT_ROPE),
    .build = build,
    .count = count,
    .describe = line_describe,
    LINE_DRAWING(draw),
    LINE_PLACEMENT("rope", place),
};
