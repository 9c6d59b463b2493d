#include "kinds/support/body_section.h"

#include "core/profile.h"

#define THINNEST_WALL 0.05F /* m, as far as its mass goes */

static const Limit attractor_limit = {MOST_ATTRACTORS, "bodies that pull"};

BodySection body_section_like(Body body)
{
    return (BodySection){.body = body,
                         .speed = NAN,
                         .heading = NAN,
                         .density = NAN,
                         .temperature = NAN,
                         .pivot = {NAN, NAN},
                         .rod = NAN};
}

BodySection usual_ball_section(void)
{
    return body_section_like(body_ball(vec(NAN, NAN), 0.5F));
}

BodySection usual_box_section(void)
{
    return body_section_like(body_box(vec(NAN, NAN), 1, 1));
}

BodySection soft_ball_section(uint32_t color)
{
    BodySection section = usual_ball_section();
    section.body.radius = NAN;
    section.body.bounce = 0;
    section.body.friction = 0.6F;
    section.body.color = color;
    return section;
}

void body_section_count(const BodySection *section, int64_t count, Census *census)
{
    census_add(census, &body_limit, count);
    census_add(census, &attractor_limit, section->body.pull != 0 ? count : 0);
    census_add(census, &joint_limit, !isnan(section->pivot.x));
}

void body_count(const Section *section, Census *census)
{
    body_section_count(section_values(section), 1, census);
}

void body_section_orient(const World *world, BodySection *section)
{
    Body *body = &section->body;
    default_vec_to(&body->position, vec_scale(world_size(world), 0.5F));
    body->angle = (float)radians_of(section->angle);
    body->angle_remainder = (float)(radians_of(section->angle) - (double)body->angle);
}

Body body_made_of(const World *world, const Body *body, int32_t row)
{
    Body made = *body;
    made.radius = max_float(made.radius, body_is_line(body) ? THINNEST_WALL / 2 : 0);
    world_make_of(world, &made, row);
    return made;
}

/* What the section says itself counts for more than its material. */
static void give_material(const World *world, Section *section, int32_t row)
{
    BodySection *values = section_record(section);
    Body *body = &values->body;
    const Body made = body_made_of(world, body, row);
    body->material = made.material;
    if (body->mass == 0 && isnan(values->density)) {
        body->mass = made.mass;
    }
    if (!section_gives(section, &body->friction)) {
        body->friction = made.friction;
    }
    if (!section_gives(section, &body->bounce)) {
        body->bounce = made.bounce;
    }
    if (!section_gives(section, &body->color)) {
        body->color = made.color;
    }
    if (!section_gives(section, &body->heat)) {
        body->heat = made.heat;
    }
    if (!section_gives(section, &body->turns) && body->spin == 0) {
        body->turns = made.turns;
    }
    if (material_is_fuel(world_material(world, row))) {
        body->progress = clamp_float(body->progress, 0, 1);
    }
}

static float density_of(const World *world, const Body *body)
{
    return body->mass / (BODY_DENSITY * shape_measures(&world->bodies.outlines, body).area);
}

float body_mass_at(const World *world, const Body *body, float density)
{
    return clamp_float(density * BODY_DENSITY * shape_measures(&world->bodies.outlines, body).area,
                       BODY_LEAST_MASS, BODY_MOST_MASS);
}

/* Several values can be given in two ways, but not in both. */
static bool settle_alternatives(const World *world, Section *section, Message *error)
{
    BodySection *values = section_record(section);
    Body *body = &values->body;
    if (!isnan(values->temperature)) {
        if (section_gives(section, &body->heat)) {
            return message_set(error, "give either heat or temperature, not both");
        }
        body->heat = heat_of(values->temperature);
    }
    if (!isnan(values->density)) {
        if (body->mass > 0) {
            return message_set(error, "give either mass or density, not both");
        }
        body->mass = body_mass_at(world, body, values->density);
    }
    if (!isnan(values->speed)) {
        if (body->velocity.x != 0 || body->velocity.y != 0) {
            return message_set(error, "give either speed and heading, or vx and vy, not both");
        }
        default_to(&values->heading, 0);
        body->velocity = vec_scale(direction_of(values->heading), values->speed);
    }
    return body->turns || body->spin == 0 ||
           message_set(error,
                       "this body stays upright, so spin must be 0; with turns = yes, it turns");
}

/* Refuses what had to be brought into range on the way from the body that was asked for. */
static bool check_honoured(const World *world, const Body *asked, const Body *body, Message *error)
{
    if (body->progress != asked->progress) {
        return message_set(error, "progress must be from 0 to 1 for what burns, not %g",
                           (double)asked->progress);
    }
    const float gyration = shape_measures(&world->bodies.outlines, body).gyration;
    if (fabsf(body->spin) * gyration > BODY_MAX_SPEED) {
        return message_set(error, "spin is %g, but a body of this size can have at most %g",
                           (double)body->spin, (double)(BODY_MAX_SPEED / gyration));
    }
    const bool is_at_limit = body->mass == BODY_LEAST_MASS || body->mass == BODY_MOST_MASS;
    return asked->mass > 0 || !is_at_limit || body_is_line(body) ||
           message_set(error, "its size and density must give it a mass from %g to %g kg",
                       (double)BODY_LEAST_MASS, (double)BODY_MOST_MASS);
}

bool body_section_complete(Builder *builder, Section *section, Use use)
{
    BodySection *values = section_record(section);
    int32_t row = NO_MATERIAL;
    body_section_orient(builder->world, values);
    if ((values->body.group == 0 && !builder_group(builder, values->group, &values->body.group)) ||
        !builder_material(builder, values->material, use, &row)) {
        return false;
    }
    const Body asked = values->body;
    if (row != NO_MATERIAL) {
        give_material(builder->world, section, row);
    }
    return settle_alternatives(builder->world, section, builder->error) &&
           (!builder_is_strict(builder) ||
            check_honoured(builder->world, &asked, &values->body, builder->error));
}

static BodyId put_body(Builder *builder, const Body *body, Assembly assembly)
{
    BodyId id = builder->replaces;
    if (id == NO_THING) {
        id = world_add(builder->world, body);
    } else {
        world_replace(builder->world, id, body);
    }
    if (id != NO_BODY) {
        assembly_join(&builder->world->assemblies, id, assembly);
    }
    return id;
}

/* A mean that the section gives counts for more than that of its list. */
static bool give_profile(Builder *builder, Section *section)
{
    BodySection *values = section_record(section);
    Body *body = &values->body;
    const Body asked = *body;
    if (!profile_read(builder, values->profile, body)) {
        return false;
    }
    if (!isnan(values->temperature) || section_gives(section, &body->heat)) {
        body->heat = asked.heat;
    }
    if (asked.progress != 0 || section_gives(section, &body->progress)) {
        body->progress = asked.progress;
    }
    return true;
}

bool body_build(Builder *builder, Section *section)
{
    if (!body_section_complete(builder, section, USE_FOR_BODY) || !give_profile(builder, section)) {
        return false;
    }
    BodySection *values = section_record(section);
    Body *body = &values->body;
    const Vec2 pivot = values->pivot;
    Assembly assembly = {0};
    if (values->part_of != NULL && !assembly_parse(values->part_of, &assembly, builder->error)) {
        return builder_blame(builder, values->part_of);
    }
    body->name = section->name;
    if (isnan(pivot.x) && isnan(pivot.y) && isnan(values->rod)) {
        put_body(builder, body, assembly);
        return true;
    }
    if (isnan(pivot.x) || isnan(pivot.y)) {
        return message_set(builder->error, "a rod needs both pivot_x and pivot_y");
    }
    const Vec2 up = vec_sub(pivot, body->position);
    default_to(&values->rod, clamp_float(vec_length(up), (float)SMALLEST, (float)LARGEST));
    if (fabsf(vec_length(up) - values->rod) > ROD_MISFIT * values->rod && !body->fixed) {
        body->position = vec_along(pivot, vec_unit(up), -values->rod);
    }
    const BodyId id = put_body(builder, body, assembly);
    Joint rod =
        joint_between(&builder->world->bodies, JOINT_ROD, id, body->position, NO_BODY, pivot);
    rod.length = values->rod;
    world_add_joint(builder->world, &rod);
    return true;
}

void body_section_describe(Describer *describer, const Body *body, Section *section)
{
    const World *world = describer->world;
    BodySection *values = section_record(section);
    *values = body_section_like(*body);
    values->body.glyph = body->glyph == GLYPH_HIDDEN ? 0 : body->glyph; /* no scene will draw it */
    values->body.spin = body->turns ? body->spin : 0;
    values->body.profile = 0;
    values->profile = profile_text(describer, body);
    values->angle = degrees_of(body_angle(body));
    values->group = describer_text(describer, body->group);
    if (body->material != NO_MATERIAL || body->heat < 0 || body->heat > 1) {
        const Material *material = world_material(world, body->material);
        const float temperature = savable_temperature(body->heat);
        const bool is_usual =
            body->material != NO_MATERIAL && values->profile.temperatures == NULL &&
            temperature == savable_temperature(material_first_heat(material, world->def.air));
        values->material = describer_material_name(describer, body->material);
        values->temperature = is_usual ? NAN : temperature;
        values->body.heat = 0;
        section_mark(section, &values->body.heat, false);
    }
}

void body_section_describe_member(Describer *describer, const Body *body, Section *section)
{
    BodySection *values = section_record(section);
    section_mark_all(section, true);
    body_section_describe(describer, body, section);
    values->profile = (ProfileText){0};
    values->density = density_of(describer->world, body);
    values->body.mass = values->body.spin = 0;
    values->body.velocity = vec(0, 0);
    values->body.name = values->body.tag = 0;
    values->body.asleep = false;
}

bool body_describe(Describer *describer, const void *thing, Section *section)
{
    const Body *body = thing;
    BodySection *values = section_record(section);
    const Joint *pivot = describer_pivot(describer, describer->id);
    body_section_describe(describer, body, section);
    describer->name = describer_body_name(describer, describer->id);
    values->part_of = assembly_text(describer, describer->id);
    if (pivot != NULL) {
        values->pivot = pivot->anchor_b;
        values->rod = pivot->length;
    }
    if (describer->purpose == TO_SHOW) {
        values->speed = vec_length(body->velocity);
        values->heading = degrees_of((double)vec_angle(body->velocity));
        values->density = density_of(describer->world, body);
        values->temperature = temperature_of(body->heat);
        values->body.heat = body->heat;
    }
    return true;
}

void body_adjust_defaults(const Describer *describer, const Section *section, void *defaults)
{
    const Body *body = &((const BodySection *)section_values(section))->body;
    Body *usual = &((BodySection *)defaults)->body;
    Body made = *body;
    made.turns = true;
    world_make_of(describer->world, &made, made.material);
    /* A polygon's area may come out a little different from its saved points, so it always gives
     * its mass. */
    usual->mass = body->mass == made.mass && body->shape != SHAPE_POLYGON ? made.mass : 0;
    if (made.material != NO_MATERIAL) {
        usual->friction = made.friction;
        usual->bounce = made.bounce;
        usual->color = made.color;
        usual->turns = made.turns;
    }
}

bool body_check(const World *world, const void *thing, Message *error)
{
    const Body *body = thing;
    return check_name(world_name(world, body->group), error) &&
           material_suits(world, body->material, USE_FOR_BODY, error);
}

bool body_keep_density(Builder *builder, Section *section, const char *value)
{
    BodySection *values = section_record(section);
    if (values->body.mass > 0) {
        values->density = density_of(builder->world, &values->body);
        values->body.mass = 0;
    }
    return true;
}

bool body_keep_velocity(Builder *builder, Section *section, const char *value)
{
    BodySection *values = section_record(section);
    values->speed = vec_length(values->body.velocity);
    values->heading = degrees_of((double)vec_angle(values->body.velocity));
    values->body.velocity = vec(0, 0);
    return true;
}

bool body_forget_material(Builder *builder, Section *section, const char *value)
{
    BodySection *values = section_record(section);
    section_mark_all(section, false);
    values->body.mass = values->body.progress = 0;
    values->body.material = NO_MATERIAL;
    values->material = NULL;
    values->profile = (ProfileText){0};
    values->temperature = NAN;
    return true;
}

bool body_leave_group(Builder *builder, Section *section, const char *value)
{
    ((BodySection *)section_record(section))->body.group = 0;
    return true;
}

bool body_stop_spinning(Builder *builder, Section *section, const char *value)
{
    ((BodySection *)section_record(section))->body.spin = 0;
    return true;
}

void body_section_place(BodySection *section, const Sketch *sketch, Vec2 position,
                        uint32_t usual_color)
{
    section->body.position = position;
    sketch_give_material(sketch, true, false, &section->material);
    if (section->body.color == BODY_ANY_COLOR) {
        section->body.color = usual_color;
    }
}

Body body_copy_from(World *world, const World *from, Body body)
{
    Slices slices;
    body_read_slices(&from->bodies, &body, &slices);
    body.profile = 0;
    body_write_slices(&world->bodies, &body, &slices);
    body.name = body.tag = 0;
    body.group = group_named(world, world_name(from, body.group));
    body.material = (uint8_t)material_like(world, from, body.material);
    if (body.shape == SHAPE_POLYGON) {
        const Outline *outline = &from->bodies.outlines.items[body.outline];
        const Vec2 *points = from->bodies.outlines.points.items + outline->first_point;
        if (outlines_add(&world->bodies.outlines, points, outline->point_count) == OUTLINE_SOUND) {
            body.outline = world->bodies.outlines.count - 1;
        } else { /* it has shrunk to next to nothing */
            body.shape = SHAPE_BALL;
            body.radius = outline->radius;
            body.roll = vec(0, 0);
        }
    }
    return body;
}

int32_t body_paste(World *world, const World *from, const void *thing)
{
    const Body body = body_copy_from(world, from, *(const Body *)thing);
    const BodyId id = world_add(world, &body);
    return id != NO_BODY ? id : NO_THING;
}
