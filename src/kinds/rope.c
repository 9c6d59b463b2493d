#include "core/structures/chain.h"
#include "draw/view_ropes.h"
#include "kinds/support/joint_section.h"
#include "kinds/support/sheaves.h"

#include <string.h>

#define SHORTEST_LINK 1e-4F /* m */
#define LONGEST_LINK 1e5F
#define USUAL_LINK 2.5F /* pixels, of those that the tool makes */
enum { FEWEST_USUAL_LINKS = 2, MOST_USUAL_LINKS = 40 };

typedef struct RopeSection {
    LineSection line;
    int32_t links;
    float mass;
    SheaveSection sheaves;
} RopeSection;

/* Over other sheaves, it is as long as its new way. */
static bool unthread(Builder *builder, Section *section, const char *value)
{
    RopeSection *values = section_record(section);
    values->sheaves.keeps_sheaves = false;
    values->line.length = NAN;
    return true;
}

static bool forget_length(Builder *builder, Section *section, const char *value)
{
    ((RopeSection *)section_record(section))->line.length = NAN;
    return true;
}

static const Key keys[] = {
    LINE_KEYS,
    TEXT_KEY("over", offsetof(RopeSection, sheaves.over),
             "the balls that it passes over, from a to b", .syntax = SYNTAX_NAMES,
             .picks = PICKS_BODY, .before_edit = unthread),
    KEY("sides", offsetof(RopeSection, sheaves.sides), FIELD_TEXT, 0, 0, side_names, "",
        "clockwise or anticlockwise, round each of those", .syntax = SYNTAX_CHOICES,
        .can_be_empty = true, .before_edit = forget_length),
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
    const bool has_length = !isnan(values->line.length);
    if (!joint_find_bodies(builder, section) || !line_joint(builder, section, &rope) ||
        !sheaves_thread(builder, &values->sheaves, &rope)) {
        return false;
    }
    if (joint_is_threaded(&rope) && values->links > 0) {
        return message_set(builder->error,
                           "a chain lies on a ball by itself; give links or over, not both");
    }
    if (joint_is_threaded(&rope) && !has_length) {
        Route route;
        tackle_route(&builder->world->joints, &builder->world->bodies, &rope, &route);
        rope.length = max_float(route.length, 0);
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
    assembly_begin(builder, section, (Assembly){.form = FORM_CHAIN});
    chain_add(builder->world, &rope, values->links, values->mass);
    assembly_end(builder);
    return true;
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const World *world = describer->world;
    RopeSection *values = section_record(section);
    line_describe(describer, thing, section);
    values->sheaves = sheaves_describe(describer, thing);
    if (joint_is_threaded(thing)) {
        values->line.length = tackle_length_anew(&world->joints, &world->bodies, thing);
    }
    return true;
}

/* Returns false for a chain that has parted, or has lost an end. */
static bool find_end_pins(const World *world, const Members *links, const Joint *ends[2])
{
    const Assembly chain = assembly_of(&world->assemblies, links->items[0]);
    int32_t end_count = 0;
    int32_t pin_count = 0;
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_HINGE && joint->hidden && joint_holds(&world->bodies, joint) &&
            assembly_is_same(assembly_of(&world->assemblies, joint->a), chain)) {
            pin_count++;
            if (is_end_pin(world, joint)) {
                ends[min_int(end_count++, 1)] = joint;
            }
        }
    }
    return end_count == 2 && pin_count == links->count + 1;
}

static Vec2 outer_end(const World *world, const Joint *pin)
{
    const JointPose pose = joint_pose(&world->bodies, pin);
    return joint_point(&world->bodies, pin, &pose, 1);
}

static bool describe_assembly(Describer *describer, const Members *members, Blueprint *blueprint)
{
    const World *world = describer->world;
    RopeSection *values = section_record(&blueprint->section);
    const Joint *ends[2];
    if (!find_end_pins(world, members, ends) || ends[0]->b == NO_BODY) {
        return false;
    }
    const Body *link = world_body(world, ends[0]->a);
    blueprint->a = ends[0]->b;
    blueprint->b = ends[1]->b;
    values->line.joint.on_a = outer_end(world, ends[0]);
    values->line.on_b = outer_end(world, ends[1]);
    values->line.joint.breaks = ends[0]->breaks;
    values->line.joint.color = link->color;
    values->line.joint.release = describer_refer_to_signal(describer, ends[0]->release);
    values->line.length = 2 * vec_length(ends[0]->anchor_a) * (float)members->count;
    values->line.thickness = 2 * link->half.y;
    values->line.material = describer_material_name(describer, link->material);
    values->links = members->count;
    values->mass = link->mass * (float)members->count;
    return link->shape == SHAPE_BOX;
}

/* A save lists the sheaves by name. */
static bool check(const World *world, const void *thing, Message *error)
{
    const Joint *rope = thing;
    RopeStop sheaves[MOST_STOPS];
    const int32_t count = joint_is_threaded(rope)
                              ? tackle_list_sheaves(&world->joints, &world->bodies, rope, sheaves)
                              : 0;
    for (int32_t i = 0; i < count; i++) {
        if (strchr(world_name(world, world_body(world, sheaves[i].sheave)->name), ',') != NULL) {
            return message_set(error, "a rope goes over it, so its name can have no comma");
        }
    }
    return joint_check(world, rope, error);
}

static void draw(const Drawing *drawing, const void *rope)
{
    if (line_is_in_layer(drawing, rope)) {
        view_draw_rope(drawing->view, rope);
    }
}

static void place(Section *section, const Sketch *sketch)
{
    line_place(section, sketch);
    sketch_give_material(sketch, true, false, &((LineSection *)section_record(section))->material);
}

static void place_chain(Section *section, const Sketch *sketch)
{
    RopeSection *values = section_record(section);
    const float span = vec_distance(sketch->on_a, sketch->on_b);
    place(section, sketch);
    if (values->links == 0) {
        values->links = clamp_int(round_int(span / (USUAL_LINK * sketch->pixel)),
                                  FEWEST_USUAL_LINKS, MOST_USUAL_LINKS);
    }
    if (values->line.thickness == 0) {
        values->line.thickness = min_float(sketch->pixel, span / (float)values->links / 2);
    }
}

const Kind rope_kind = {
    .name = "rope",
    .summary = "Keeps two points within a distance, and may go over pulleys",
    .keys = keys,
    .main_keys = "length links material release breaks",
    .set_defaults = line_set_defaults,
    .store = &joint_store,
    .variant = JOINT_ROPE,
    .limit = &joint_limit,
    .check = check,
    .build = build,
    .count = count,
    .form = FORM_CHAIN,
    .describe_assembly = describe_assembly,
    .layout_keys = "links length thickness mass breaks release",
    .describe = describe,
    LINE_DRAWING(draw),
    .placements = {LINE_PLACEMENT("∫s", "rope", place), LINE_PLACEMENT("∞8", "chain", place_chain)},
};
