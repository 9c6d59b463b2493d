/* What the sections of joints share. The record of such a kind begins with a JointSection. What a
 * section leaves out is sized to suit the bodies. */
#ifndef KINETTY_KINDS_SUPPORT_JOINT_SECTION_H
#define KINETTY_KINDS_SUPPORT_JOINT_SECTION_H

#include "draw/view_lines.h"
#include "kinds/support/body_section.h"

typedef struct JointSection {
    const char *a, *b;
    Vec2 on_a; /* the pin, or the end of a line that is on a */
    float breaks, breaks_torque;
    int32_t control; /* a Control */
    uint32_t color;
    bool collide, hidden;
    Reference when, reverse, release;
} JointSection;

typedef struct MotorSection {
    float strength, speed;
} MotorSection;

/* For a joint that lets a travel along a line in b. */
typedef struct RailSection {
    JointSection joint;
    float heading, travel, low, high;
    MotorSection motor;
} RailSection;

/* For a joint with two ends. */
typedef struct LineSection {
    JointSection joint;
    Vec2 on_b;
    float length, thickness, temperature, progress;
    const char *material;
} LineSection;

extern const char *const control_names[];

#define JOINT_AT(member) offsetof(JointSection, member)
#define RAIL_AT(member) offsetof(RailSection, member)
#define LINE_AT(member) offsetof(LineSection, member)

#define JOINT_KEYS                                                                                 \
    TEXT_KEY("a", JOINT_AT(a), "the body that it holds", .picks = PICKS_BODY),                     \
        TEXT_KEY("b", JOINT_AT(b), "the other body; with none, the world", .picks = PICKS_BODY),   \
        NUMBER_KEY("breaks", JOINT_AT(breaks), 0, STRONGEST, "N",                                  \
                   "the load at which it lets go; 0 is never"),                                    \
        BOOL_KEY("collide", JOINT_AT(collide), "whether the two bodies still collide"),            \
        CHOICE_KEY("keys", JOINT_AT(control), control_names,                                       \
                   "what runs its motor, if it has one"),                                          \
        COLOR_KEY(JOINT_AT(color), "a name such as red, or #rrggbb"),                              \
        BOOL_KEY("hidden", JOINT_AT(hidden), "it is not drawn"),                                   \
        SIGNAL_KEY("release", JOINT_AT(release), "it lets go when this signal comes on")

#define MOTOR_SIGNAL_KEYS                                                                          \
    SIGNAL_KEY("when", JOINT_AT(when), "its motor runs only while this signal is on"),             \
        SIGNAL_KEY("reverse", JOINT_AT(reverse),                                                   \
                   "while this signal is on, a running motor goes back")
#define PIN_KEYS                                                                                   \
    JOINT_KEYS,                                                                                    \
        PLACE_KEY("x", JOINT_AT(on_a.x), "where it holds a, from the left", CHANGES(true)),        \
        PLACE_KEY("y", JOINT_AT(on_a.y), "where it holds a, from the floor", CHANGES(true))
#define BREAKS_TORQUE_KEY                                                                          \
    NUMBER_KEY("breaks_torque", JOINT_AT(breaks_torque), 0, STRONGEST, "N m",                      \
               "the torque that breaks it; 0 is never")
#define RAIL_KEYS                                                                                  \
    PIN_KEYS,                                                                                      \
        ANGLE_KEY("heading", RAIL_AT(heading), "the direction of its line; 90 is up",              \
                  CHANGES(true)),                                                                  \
        PLACE_KEY("travel", RAIL_AT(travel), "how far along the line it now stands",               \
                  CHANGES(true)),                                                                  \
        PLACE_KEY("min", RAIL_AT(low), "the least travel; empty for no limit", CHANGES(true),      \
                  .can_be_empty = true),                                                           \
        PLACE_KEY("max", RAIL_AT(high), "the most travel; empty for no limit", CHANGES(true),      \
                  .can_be_empty = true)
#define TURNING_MOTOR_KEYS(at)                                                                     \
    NUMBER_KEY("torque", (at) + offsetof(MotorSection, strength), 0, STRONGEST, "N m",             \
               "the most that its motor can exert"),                                               \
        SIGNED_KEY("spin", (at) + offsetof(MotorSection, speed), FASTEST, "rad/s",                 \
                   "how fast its motor turns, anticlockwise"),                                     \
        MOTOR_SIGNAL_KEYS
#define SPRING_KEYS(stiffness_at, damping_at)                                                      \
    NUMBER_KEY("stiffness", stiffness_at, 0, STRONGEST, "N/m",                                     \
               "the force for each metre that a spring gives"),                                    \
        NUMBER_KEY("damping", damping_at, 0, STRONGEST, "N s/m",                                   \
                   "how quickly its swinging dies down")
#define LINE_KEYS                                                                                  \
    JOINT_KEYS, PLACE_KEY("x1", JOINT_AT(on_a.x), "its end on a, from the left", CHANGES(true)),   \
        PLACE_KEY("y1", JOINT_AT(on_a.y), "its end on a, from the floor", CHANGES(true)),          \
        PLACE_KEY("x2", LINE_AT(on_b.x), "its other end, from the left", CHANGES(true)),           \
        PLACE_KEY("y2", LINE_AT(on_b.y), "its other end, from the floor", CHANGES(true)),          \
        NUMBER_KEY("length", LINE_AT(length), 0, 4 * FARTHEST, "m",                                \
                   "its length at rest; for a rope, the most"),                                    \
        NUMBER_KEY("thickness", LINE_AT(thickness), 0, LARGEST, "m",                               \
                   "draws it as a bar this thick"),                                                \
        TEXT_KEY("material", LINE_AT(material), "lets flame burn or melt it through",              \
                 .materials = SOLIDS),                                                             \
        TEMPERATURE_KEY("temperature", LINE_AT(temperature), "how hot its material is",            \
                        CHANGES(true)),                                                            \
        NUMBER_KEY("progress", LINE_AT(progress), 0, 1, "", "the share that has burnt or melted",  \
                   CHANGES(true))

JointSection joint_section_defaults(void);
RailSection rail_section_defaults(void);
void line_set_defaults(void *record);

/* A kind's `build` finds the bodies, which become the builder's, and the signals. Then it makes a
 * joint with one of the next four, gives that its own values, and puts it into the world. */
bool joint_find_bodies(Builder *builder, Section *section);
Joint pin_joint(const Builder *builder, Section *section);
Joint rail_joint(const Builder *builder, Section *section, float target);
Joint joint_to(const Builder *builder, Section *section, Vec2 on_b);
bool line_joint(Builder *builder, Section *section, Joint *joint);
bool joint_put(Builder *builder, Joint *joint);

/* kg of the heavier of its bodies that can move. */
float joint_moved_mass(const Builder *builder);
/* It has no strength if the section asks for none. `target` is in radians or metres, or NaN. */
Motor joint_motor(const Joint *joint, const Section *section, MotorSection motor, float target);

JointPose joint_section_describe(Describer *describer, const Joint *joint, JointSection *section);
void motor_describe(const Joint *joint, JointSection *section, MotorSection *motor);
/* The fewest digits that give this angle again, so that a file's 30 is saved as 30. */
float roundest_degrees(float radians);

/* Members of Kind. */
bool rail_describe(Describer *describer, const void *thing, Section *section);
bool line_describe(Describer *describer, const void *thing, Section *section);
bool joint_check(const World *world, const void *thing, Message *error);
void line_draw(const Drawing *drawing, const void *thing);
void pin_draw(const Drawing *drawing, const void *thing);
void pin_place(Section *section, const Sketch *sketch);
void line_place(Section *section, const Sketch *sketch);

/* A line lies behind the bodies, but a bar in front of them. */
static inline bool line_is_in_layer(const Drawing *drawing, const Joint *line)
{
    return view_is_bar(drawing->view, line->thickness) == (drawing->layer == LAYER_IN_FRONT);
}

#define LINE_DRAWING(function) .draw = {[LAYER_BEHIND] = (function), [LAYER_IN_FRONT] = (function)}
#define JOINT_KIND(kind)                                                                           \
    .store = &joint_store, .variant = (kind), .limit = &joint_limit, .check = joint_check
#define JOINT_PLACEMENT(sign_, ...)                                                                \
    {                                                                                              \
        __VA_ARGS__, .group = TOOLS_JOINTS, .sign = (sign_)                                        \
    }
#define LINE_PLACEMENT(sign, name, place)                                                          \
    JOINT_PLACEMENT(sign, name, "drag from a body to another, or to a place", DRAG_BETWEEN_BODIES, \
                    place)

#endif
