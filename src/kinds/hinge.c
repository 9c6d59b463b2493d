#include "kinds/support/joint_section.h"

#define MOTOR_SPIN (-2.0F) /* rad/s, of those that the tool makes */

typedef struct HingeSection {
    JointSection joint;
    float angle, low, high, target;
    MotorSection motor;
} HingeSection;

#define AT(member) offsetof(HingeSection, member)

/* A run changes no limit or target, but those get rounded on their way through radians. */
static const Key keys[] = {
    PIN_KEYS,
    ANGLE_KEY("angle", AT(angle), "of a against b, as they now stand", CHANGES(true)),
    ANGLE_KEY("min", AT(low), "the least angle; empty for no limit", CHANGES(true),
              .can_be_empty = true),
    ANGLE_KEY("max", AT(high), "the most angle; empty for no limit", CHANGES(true),
              .can_be_empty = true),
    TURNING_MOTOR_KEYS(AT(motor)),
    ANGLE_KEY("target", AT(target), "it turns to this angle, and back when let go", CHANGES(true),
              .can_be_empty = true),
    BREAKS_TORQUE_KEY,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(HingeSection *)record = (HingeSection){joint_section_defaults(), .low = -INFINITY,
                                             .high = INFINITY, .target = NAN, .motor = {NAN, NAN}};
}

static bool build(Builder *builder, Section *section)
{
    const HingeSection *values = section_values(section);
    if (!joint_find_bodies(builder, section)) {
        return false;
    }
    Joint hinge = pin_joint(builder, section);
    hinge.reference -= (float)radians_of(values->angle);
    hinge.low = (float)radians_of(values->low);
    hinge.high = (float)radians_of(values->high);
    hinge.motor = joint_motor(&hinge, section, values->motor, (float)radians_of(values->target));
    return joint_put(builder, &hinge);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Joint *hinge = thing;
    HingeSection *values = section_record(section);
    const JointPose pose = joint_section_describe(describer, hinge, &values->joint);
    values->angle = degrees_of((double)pose.angle);
    values->low = roundest_degrees(hinge->low);
    values->high = roundest_degrees(hinge->high);
    motor_describe(hinge, &values->joint, &values->motor);
    if (hinge->motor.strength > 0 && !isnan(hinge->motor.target)) {
        values->target = roundest_degrees(hinge->motor.target);
    }
    return true;
}

static void place_motor(Section *section, const Sketch *sketch)
{
    pin_place(section, sketch);
    default_to(&((HingeSection *)section_record(section))->motor.speed, MOTOR_SPIN);
}

const Kind hinge_kind = {
    .name = "hinge",
    .summary = "Pins two bodies together at a point",
    .keys = keys,
    .main_keys = "keys spin torque target min max when breaks",
    .set_defaults = set_defaults,
    JOINT_KIND(JOINT_HINGE),
    .build = build,
    .describe = describe,
    .draw = {[LAYER_IN_FRONT] = pin_draw},
    .placements = {{"hinge", "click to pin a body to the one behind it, or to the world",
                    CLICK_A_PIN, pin_place, TOOLS_JOINTS, .sign = "⊙o", .comes_first = true},
                   {"motor", "click a body to give it a hinge that turns it", CLICK_A_PIN,
                    place_motor, TOOLS_DEVICES, .sign = "↻@", .comes_first = true,
                    .added_key = "spin"}},
};
