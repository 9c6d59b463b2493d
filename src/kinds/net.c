#include "core/structures/net.h"
#include "kinds/support/body_section.h"

#define KNOT_RADIUS 0.3F /* of the distance between knots */
enum { FEWEST_USUAL_KNOTS = 4, MOST_USUAL_KNOTS = 40 };

typedef struct NetSection {
    BodySection knot;
    Vec2 size;
    int32_t rows, columns; /* 0 if not given */
    int32_t hangs;
    float breaks, thickness;
} NetSection;
ASSERT_RECORD_FITS(NetSection);

#define AT(member) offsetof(NetSection, member)

static const Key keys[] = {
    COUNT_KEY("rows", AT(rows), 2, MOST_IN_A_ROW, "how many knots high"),
    COUNT_KEY("columns", AT(columns), 2, MOST_IN_A_ROW, "how many knots wide"),
    CHOICE_KEY("hangs", AT(hangs), hanging_names, "which knots are fixed"),
    NUMBER_KEY("breaks", AT(breaks), 0, STRONGEST, "N", "the load that tears a thread; 0 is never"),
    NUMBER_KEY("thickness", AT(thickness), 0, LARGEST, "m", "of its threads, as they are drawn"),
    LENGTH_KEY("width", AT(size.x), "of the whole net"),
    LENGTH_KEY("height", AT(size.y), "of the whole net"),
    BODY_KEYS("its centre"),
    RADIUS_KEY(true, "of each knot"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(NetSection *)record = (NetSection){soft_ball_section(ROPE_COLOR), .size = {10, 6}};
}

/* Unless they are given, there is a knot for each metre. */
static int32_t knots_along(int32_t given, float length)
{
    return given > 0 ? given
                     : clamp_int(round_int(length) + 1, FEWEST_USUAL_KNOTS, MOST_USUAL_KNOTS);
}

static void count(const Section *section, Census *census)
{
    const NetSection *net = section_values(section);
    const int64_t knots =
        (int64_t)knots_along(net->rows, net->size.y) * knots_along(net->columns, net->size.x);
    body_section_count(&net->knot, knots, census);
    census_add(census, &joint_limit, 2 * knots);
}

/* A save knows a group only by its name, so no other may have this one. */
static int32_t new_group(World *world, const Section *section)
{
    Message name;
    message_set(&name, "net of line %d", section->line);
    if (section->line == 0) {
        int32_t number = world->bodies.count;
        do {
            message_set(&name, "net %d", ++number);
        } while (group_find(world, name.text) != 0);
    }
    return world_store_name(world, name.text);
}

static bool build(Builder *builder, Section *section)
{
    NetSection *values = section_record(section);
    Net net = {.width = values->size.x,
               .height = values->size.y,
               .columns = knots_along(values->columns, values->size.x),
               .rows = knots_along(values->rows, values->size.y),
               .hangs = values->hangs,
               .breaks = values->breaks,
               .thickness = values->thickness};
    const float mesh =
        min_float(net.width / (float)(net.columns - 1), net.height / (float)(net.rows - 1));
    default_to(&values->knot.body.radius, max_float(KNOT_RADIUS * mesh, BODY_LEAST_RADIUS));
    if (!body_section_complete(builder, section, USE_FOR_BODY)) {
        return false;
    }
    net.knot = values->knot.body;
    if (net.knot.group == 0) { /* cloth folds in front of itself */
        net.knot.group = new_group(builder->world, section);
    }
    assembly_begin(builder, section,
                   (Assembly){.form = FORM_NET,
                              .rows = (int16_t)net.rows,
                              .columns = (int16_t)net.columns,
                              .style = (uint8_t)net.hangs});
    net_add(builder->world, &net);
    assembly_end(builder);
    return true;
}

static const Joint *find_thread(const World *world, Assembly net)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (assembly_is_same(assembly_of(&world->assemblies, joint->a), net) &&
            assembly_is_same(assembly_of(&world->assemblies, joint->b), net)) {
            return joint;
        }
    }
    return NULL;
}

static bool describe_assembly(Describer *describer, const Members *members, Blueprint *blueprint)
{
    const World *world = describer->world;
    NetSection *values = section_record(&blueprint->section);
    const Assembly assembly = assembly_of(&world->assemblies, members->items[0]);
    const Body *knot = world_body(world, members->items[0]);
    const Joint *thread = find_thread(world, assembly);
    const Bounds span = assembly_span(world, members, body_rotation(knot));
    body_section_describe_member(describer, knot, &blueprint->section);
    values->knot.body.position =
        vec_rotate(vec_mix(span.low, span.high, 0.5F), body_rotation(knot));
    values->knot.body.radius = NAN;
    values->knot.body.fixed = false;
    values->size = vec_sub(span.high, span.low);
    values->rows = assembly.rows;
    values->columns = assembly.columns;
    values->hangs = assembly.style;
    values->breaks = thread != NULL ? thread->breaks : 0;
    values->thickness = thread != NULL ? thread->thickness : 0;
    return knot->shape == SHAPE_BALL && min_int(assembly.rows, assembly.columns) > 1 &&
           min_float(values->size.x, values->size.y) > 0;
}

static void place(Section *section, const Sketch *sketch)
{
    NetSection *net = section_record(section);
    body_section_place(&net->knot, sketch, sketch_centre(sketch), ROPE_COLOR);
    net->size = sketch_size(sketch, USUAL_AREA);
}

const Kind net_kind = {
    .name = "net",
    .summary = "Knots, tied to their neighbours by threads",
    .keys = keys,
    .main_keys = "rows columns hangs breaks material color",
    .set_defaults = set_defaults,
    .store = &body_store,
    .build = build,
    .count = count,
    .form = FORM_NET,
    .describe_assembly = describe_assembly,
    .layout_keys = "rows columns hangs width height breaks",
    .placements = {{"net", "drag out a net that hangs by its top", DRAG_AN_AREA, place,
                    TOOLS_SHAPES, .sign = "##"}},
};
