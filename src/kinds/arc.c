#include "kinds/support/joint_section.h"

#include <math.h>

#define USUAL_THICKNESS 1.2F /* pixels, of those that the tool makes */
#define LEAST_BULGE 1.5F     /* pixels: a straighter stroke gives a quarter of a circle */
#define LEAST_SWEEP 1e-3F    /* degrees */

typedef struct ArcSection {
    BodySection common; /* its angle is where the arc begins */
    float radius, to, thickness;
} ArcSection;

#define AT(member) offsetof(ArcSection, member)

static const Key keys[] = {
    BODY_PLACE_KEYS(false, "the centre of its circle"),
    LENGTH_KEY("radius", AT(radius), "of that circle"),
    ANGLE_KEY("from", BODY_AT(angle), "where it begins; 0 is the right, and 90 the top"),
    ANGLE_KEY("to", AT(to), "where it ends, going anticlockwise"),
    NUMBER_KEY("thickness", AT(thickness), 0, LARGEST, "m", "0 is a line"),
    BODY_SURFACE_KEYS(true, body_forget_material),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    ArcSection *arc = record;
    *arc =
        (ArcSection){body_section_like(body_arc(vec(NAN, NAN), 0, 0, 0)), .radius = 5, .to = 360};
    arc->common.angle = 180;
}

static bool check(const World *world, const void *thing, Message *error)
{
    const Body *arc = thing;
    return arc->radius < arc->bend
               ? body_check(world, arc, error)
               : message_set(error, "thickness must be less than twice the radius");
}

static bool build(Builder *builder, Section *section)
{
    ArcSection *values = section_record(section);
    Body *body = &values->common.body;
    const float span = values->to - values->common.angle;
    const float sweep = span < 0 ? 360 - fmodf(-span, 360) : span;
    if (sweep < LEAST_SWEEP || sweep > 360 + LEAST_SWEEP) {
        return message_set(builder->error,
                           "from %g to %g is no arc; a whole circle is from 0 to 360",
                           (double)values->common.angle, (double)values->to);
    }
    body->radius = values->thickness / 2;
    body->bend = values->radius;
    body->sweep = min_float((float)radians_of(sweep), 2 * PI);
    return check(builder->world, body, builder->error) && body_build(builder, section);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Body *body = thing;
    ArcSection *values = section_record(section);
    body_describe(describer, body, section);
    values->common.angle = fmodf(values->common.angle, 360);
    values->to = values->common.angle + roundest_degrees(body->sweep);
    values->radius = body->bend;
    values->thickness = 2 * body->radius;
    return true;
}

/* The centre of the circle through three points lies on the bisectors of two chords. */
static Vec2 circumcentre(Vec2 a, Vec2 b, Vec2 c)
{
    const Vec2 first = vec_sub(b, a);
    const Vec2 second = vec_sub(c, a);
    const Vec2 sum = vec_sub(vec_scale(second, vec_dot(first, first)),
                             vec_scale(first, vec_dot(second, second)));
    return vec_along(a, vec_left(sum), -1 / (2 * vec_cross(first, second)));
}

static float direction_from(Vec2 centre, Vec2 point)
{
    return roundf(degrees_of((double)vec_angle(vec_sub(point, centre))));
}

/* It fits a circle to the stroke. A straight drag sags to its right-hand side. */
static void place(Section *section, const Sketch *sketch)
{
    ArcSection *arc = section_record(section);
    const int32_t last = sketch->stroke_count - 1;
    const bool is_closed =
        vec_length(sketch_drag(sketch)) < vec_distance(sketch->from, sketch->stroke[last / 2]);
    const int32_t inset =
        is_closed ? last / 6 : 0; /* The ends of a loop are too near each other. */
    const Vec2 start = sketch->stroke[inset];
    const Vec2 middle = sketch->stroke[last / 2];
    const Vec2 end = sketch->stroke[last - inset];
    const float bulge = vec_cross(vec_sub(middle, start), vec_unit(vec_sub(end, start)));
    const bool is_bent = fabsf(bulge) > LEAST_BULGE * sketch->pixel;
    const Vec2 centre = is_bent
                            ? circumcentre(start, middle, end)
                            : vec_along(sketch_centre(sketch), vec_left(sketch_drag(sketch)), 0.5F);
    const bool is_clockwise = is_bent && bulge < 0;
    body_section_place(&arc->common, sketch, centre, BODY_ANY_COLOR);
    arc->radius = max_float(vec_distance(centre, start), 2 * sketch->pixel);
    arc->common.angle = direction_from(centre, is_clockwise ? sketch->to : sketch->from);
    arc->to = direction_from(centre, is_clockwise ? sketch->from : sketch->to);
    const float sweep = fmodf(arc->to - arc->common.angle + 360, 360);
    arc->to = arc->common.angle + (sweep == 0 || (is_closed && sweep < 90) ? 360 : sweep);
    if (!section_gives(section, &arc->thickness)) {
        arc->thickness = USUAL_THICKNESS * sketch->pixel;
    }
}

const Kind arc_kind = {
    .name = "arc",
    .summary = "A smooth fixed curve",
    .keys = keys,
    .main_keys = "material color radius from to thickness bounce friction",
    .set_defaults = set_defaults,
    BODY_KIND(SHAPE_ARC),
    .build = build,
    .describe = describe,
    .check = check,
    .placements = {{"arc", "drag along the curve, from end to end", DRAW_A_STROKE, place,
                    TOOLS_SHAPES, .sign = "◡u"}},
};
