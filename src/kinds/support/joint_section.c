#include "kinds/support/joint_section.h"

#define MOTOR_SPEED 5.0F /* rad/s or m/s */

const char *const control_names[] = {
    [CONTROL_NONE] = "none",       [CONTROL_LEFT_RIGHT] = "left-right",
    [CONTROL_UP_DOWN] = "up-down", [CONTROL_SPACE] = "space",
    [CONTROL_LEFT] = "left",       [CONTROL_RIGHT] = "right",
    [CONTROL_UP] = "up",           [CONTROL_DOWN] = "down",
    [CONTROL_COUNT] = NULL};

JointSection joint_section_defaults(void)
{
    return (JointSection){.on_a = {NAN, NAN}, .color = BODY_ANY_COLOR};
}

RailSection rail_section_defaults(void)
{
    return (RailSection){
        .joint = joint_section_defaults(), .low = -INFINITY, .high = INFINITY, .motor = {NAN, NAN}};
}

void line_set_defaults(void *record)
{
    LineSection *line = record;
    *line = (LineSection){
        .joint = joint_section_defaults(), .on_b = {NAN, NAN}, .length = NAN, .temperature = NAN};
    line->joint.collide = true;
}

static bool check_ends(BodyId a, BodyId b, Message *error)
{
    return a != b || message_set(error, "a and b are the same body");
}

bool joint_find_bodies(Builder *builder, Section *section)
{
    JointSection *values = section_record(section);
    const Joint *old = world_joint(builder->world, builder->replaces);
    if (old != NULL || builder->sections != NULL) {
        builder->a = old != NULL ? old->a : NO_BODY;
        builder->b = old != NULL ? old->b : NO_BODY;
    }
    if (values->a == NULL && builder->a == NO_BODY) {
        return message_set(builder->error, "a joint needs a = NAME, the body that it holds");
    }
    return builder_body(builder, values->a, &builder->a) &&
           builder_body(builder, values->b, &builder->b) &&
           check_ends(builder->a, builder->b, builder->error) &&
           builder_refer_to_signal(builder, &values->when) &&
           builder_refer_to_signal(builder, &values->reverse) &&
           builder_refer_to_signal(builder, &values->release);
}

static Vec2 centre_of(const Builder *builder, BodyId id)
{
    return body_centre(joint_body(&builder->world->bodies, id));
}

static Vec2 point_on_a(const Builder *builder, Section *section)
{
    JointSection *values = section_record(section);
    default_vec_to(&values->on_a, centre_of(builder, builder->a));
    return values->on_a;
}

Joint joint_to(const Builder *builder, Section *section, Vec2 on_b)
{
    const JointSection *values = section_values(section);
    Joint joint = joint_between(&builder->world->bodies, (JointKind)section->kind->variant,
                                builder->a, point_on_a(builder, section), builder->b, on_b);
    joint.breaks = values->breaks;
    joint.breaks_torque = values->breaks_torque;
    joint.collide = values->collide;
    joint.hidden = values->hidden;
    joint.color = values->color;
    joint.name = section->name;
    joint.when = values->when.id;
    joint.reverse = values->reverse.id;
    joint.release = values->release.id;
    return joint;
}

Joint pin_joint(const Builder *builder, Section *section)
{
    return joint_to(builder, section, point_on_a(builder, section));
}

Joint rail_joint(const Builder *builder, Section *section, float target)
{
    const RailSection *rail = section_values(section);
    const Vec2 direction = direction_of(rail->heading);
    Joint joint = joint_to(builder, section,
                           vec_along(point_on_a(builder, section), direction, -rail->travel));
    joint_aim(&builder->world->bodies, &joint, direction);
    joint.low = rail->low;
    joint.high = rail->high;
    joint.motor = joint_motor(&joint, section, rail->motor, target);
    return joint;
}

bool line_joint(Builder *builder, Section *section, Joint *joint)
{
    LineSection *line = section_record(section);
    const bool is_to_world = builder->b == NO_BODY;
    if (is_to_world && isnan(line->on_b.x) && isnan(line->on_b.y)) {
        return message_set(builder->error,
                           "the other end is missing: give a body as b, or a place as x2 and y2");
    }
    default_vec_to(&line->on_b,
                   is_to_world ? point_on_a(builder, section) : centre_of(builder, builder->b));
    *joint = joint_to(builder, section, line->on_b);
    default_to(&line->length, joint->length);
    joint->length = line->length;
    joint->thickness = line->thickness;
    if (!builder_material(builder, line->material, USE_FOR_BODY, &joint->material)) {
        return false;
    }
    if (joint->material != NO_MATERIAL) {
        const Material *material = world_material(builder->world, joint->material);
        if (joint->color == BODY_ANY_COLOR) {
            joint->color = material->color;
        }
        joint->heat = isnan(line->temperature)
                          ? material_first_heat(material, builder->world->def.air)
                          : heat_of(line->temperature);
        joint->progress = line->progress;
        joint->hot_spot = 0.5F;
    }
    return true;
}

bool joint_check(const World *world, const void *thing, Message *error)
{
    const Joint *joint = thing;
    if (joint->low > joint->high) {
        return message_set(
            error, "min is %g, which is more than max",
            (double)(joint->kind == JOINT_HINGE ? roundest_degrees(joint->low) : joint->low));
    }
    return check_ends(joint->a, joint->b, error) &&
           material_suits(world, joint->material, USE_FOR_BODY, error);
}

bool joint_put(Builder *builder, Joint *joint)
{
    if (!joint_check(builder->world, joint, builder->error)) {
        return false;
    }
    if (builder->replaces == NO_THING) {
        builder->built = world_add_joint(builder->world, joint)->id;
    } else {
        joint->tag = world_joint(builder->world, builder->replaces)->tag;
        world_replace_joint(builder->world, builder->replaces, joint);
    }
    return true;
}

float joint_moved_mass(const Builder *builder)
{
    const Body *a = joint_body(&builder->world->bodies, builder->a);
    const Body *b = joint_body(&builder->world->bodies, builder->b);
    return max_float(a->fixed ? 0 : a->mass, b->fixed ? 0 : b->mass);
}

Motor joint_motor(const Joint *joint, const Section *section, MotorSection motor, float target)
{
    const int32_t control = ((const JointSection *)section_values(section))->control;
    const bool turns = joint->kind != JOINT_SLIDER;
    const bool is_switched = control != CONTROL_NONE || joint->when != 0 || joint->reverse != 0;
    const bool is_wanted = !isnan(target) || is_switched || !isnan(motor.speed);
    const float keyed_speed =
        turns ? -MOTOR_SPEED : MOTOR_SPEED; /* clockwise, a wheel rolls to the right */
    default_to(&motor.strength, is_wanted ? MOTOR_AMPLE : 0);
    default_to(&motor.speed, is_switched && isnan(target) ? keyed_speed : 0);
    return (Motor){
        .strength = motor.strength, .speed = motor.speed, .target = target, .control = control};
}

float roundest_degrees(float radians)
{
    const float degrees = degrees_of((double)radians);
    const float round = roundf(degrees * 1000) / 1000;
    return (float)radians_of(round) == radians ? round : degrees;
}

JointPose joint_section_describe(Describer *describer, const Joint *joint, JointSection *section)
{
    const Bodies *bodies = &describer->world->bodies;
    const JointPose pose = joint_pose(bodies, joint);
    if (describer->purpose != TO_EDIT) { /* an edit keeps the bodies, unless it names others */
        section->a = describer_body_name(describer, joint->a);
        section->b = describer_body_name(describer, joint->b);
    }
    section->on_a = vec_add(joint_body(bodies, joint->a)->position, pose.arm_a);
    section->breaks = joint->breaks;
    section->breaks_torque = joint->breaks_torque;
    section->color = joint->color;
    section->collide = joint->collide;
    section->hidden = joint->hidden;
    section->when = describer_refer_to_signal(describer, joint->when);
    section->reverse = describer_refer_to_signal(describer, joint->reverse);
    section->release = describer_refer_to_signal(describer, joint->release);
    return pose;
}

void motor_describe(const Joint *joint, JointSection *section, MotorSection *motor)
{
    if (joint->motor.strength > 0) {
        *motor = (MotorSection){joint->motor.strength < MOTOR_AMPLE ? joint->motor.strength : NAN,
                                joint->motor.speed};
        section->control = joint->motor.control;
    } else if (joint->when != 0 || joint->reverse != 0) { /* else those would give it a motor */
        motor->strength = 0;
    }
}

bool rail_describe(Describer *describer, const void *thing, Section *section)
{
    const Joint *joint = thing;
    RailSection *rail = section_record(section);
    const JointPose pose = joint_section_describe(describer, joint, &rail->joint);
    rail->heading = roundest_degrees(vec_angle(pose.axis));
    rail->travel = vec_dot(pose.separation, pose.axis) + 0.0F;
    rail->low = joint->low;
    rail->high = joint->high;
    motor_describe(joint, &rail->joint, &rail->motor);
    return true;
}

bool line_describe(Describer *describer, const void *thing, Section *section)
{
    const Joint *joint = thing;
    LineSection *line = section_record(section);
    const JointPose pose = joint_section_describe(describer, joint, &line->joint);
    line->on_b = vec_add(joint_body(&describer->world->bodies, joint->b)->position, pose.arm_b);
    line->length = joint->length;
    line->thickness = joint->thickness;
    if (joint->material != NO_MATERIAL) {
        line->material = world_material(describer->world, joint->material)->name;
        line->temperature = savable_temperature(joint->heat);
        line->progress = min_float(joint->progress, 1);
    }
    return describer_pivot(describer, joint->a) != joint;
}

void line_draw(const Drawing *drawing, const void *thing)
{
    const Joint *line = thing;
    if (line_is_in_layer(drawing, line)) {
        const JointPicture picture = view_joint(drawing->view, line, METAL_COLOR);
        view_draw_line(drawing->view, picture.from, picture.to, line->thickness, picture.color);
    }
}

void pin_draw(const Drawing *drawing, const void *thing)
{
    const JointPicture picture = view_joint(drawing->view, thing, METAL_COLOR);
    view_draw_pin(drawing->view->canvas, picture.from, picture.color);
}

void pin_place(Section *section, const Sketch *sketch)
{
    ((JointSection *)section_record(section))->on_a = sketch->on_a;
}

void line_place(Section *section, const Sketch *sketch)
{
    pin_place(section, sketch);
    ((LineSection *)section_record(section))->on_b = sketch->on_b;
}
