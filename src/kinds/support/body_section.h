/* What the sections of bodies share: most of their keys, and how those are built and described.
 * The record of such a kind begins with a BodySection. */
#ifndef KINETTY_KINDS_SUPPORT_BODY_SECTION_H
#define KINETTY_KINDS_SUPPORT_BODY_SECTION_H

#include "kinds/support/keys.h"
#include "kinds/support/profile_text.h"
#include "kinds/support/stores.h"

typedef struct BodySection {
    Body body;
    float angle, speed, heading, density, temperature;
    const char *group, *material, *part_of;
    ProfileText profile;
    Vec2 pivot;
    float rod;
} BodySection;

#define BODY_AT(member) offsetof(BodySection, member)

/* `runs` is false for a model, such as an emitter's ball, which a running world leaves as it is. */
#define DRIFTS(runs, way) .drift = (runs) ? (way) : DRIFT_NONE
#define CHANGES(runs) DRIFTS(runs, DRIFT_EITHER_WAY)

#define BODY_PLACE_KEYS(runs, what)                                                                \
    PLACE_KEY("x", BODY_AT(body.position.x), what ", from the left", CHANGES(runs)),               \
        PLACE_KEY("y", BODY_AT(body.position.y), what ", from the floor", CHANGES(runs))
#define BODY_VELOCITY_KEYS(runs, fastest)                                                          \
    SIGNED_KEY("vx", BODY_AT(body.velocity.x), fastest, "m/s", "velocity to the right",            \
               CHANGES(runs), .alternative = BODY_AT(speed)),                                      \
        SIGNED_KEY("vy", BODY_AT(body.velocity.y), fastest, "m/s", "velocity upwards",             \
                   CHANGES(runs), .alternative = BODY_AT(speed)),                                  \
        NUMBER_KEY("speed", BODY_AT(speed), 0, (fastest) / 2, "m/s", "velocity along the heading", \
                   .before_edit = body_keep_velocity),                                             \
        ANGLE_KEY("heading", BODY_AT(heading), "direction of the speed; 90 is up",                 \
                  .before_edit = body_keep_velocity)
#define BODY_SURFACE_KEYS(runs, before_material)                                                   \
    NUMBER_KEY("bounce", BODY_AT(body.bounce), 0, 1, "", "0 stops dead, 1 loses nothing"),         \
        NUMBER_KEY("friction", BODY_AT(body.friction), 0, 100, "", "0 is ice, 1 is rubber"),       \
        SIGNED_KEY("conveyor", BODY_AT(body.conveyor), FASTEST, "m/s",                             \
                   "how fast its surface runs, clockwise"),                                        \
        NUMBER_KEY("kick", BODY_AT(body.kick), 0, FASTEST, "m/s",                                  \
                   "how fast it throws off what hits it"),                                         \
        COLOR_KEY(BODY_AT(body.color), "a name such as red, or #rrggbb"),                          \
        TEXT_KEY("group", BODY_AT(group), "bodies of one group pass through each other",           \
                 .syntax = SYNTAX_GROUP, .before_edit = body_leave_group),                         \
        TEXT_KEY("material", BODY_AT(material), "what it is made of, such as wood",                \
                 .materials = SOLIDS, .before_edit = (before_material)),                           \
        TEMPERATURE_KEY("temperature", BODY_AT(temperature), "how hot it is", CHANGES(runs)),      \
        SIGNED_KEY("progress", BODY_AT(body.progress), LARGEST, "",                                \
                   "the share that has burnt, or has the heat to melt", CHANGES(runs))
/* All but the place, the velocity and the shape. */
#define BODY_TRAIT_KEYS(runs, before_material)                                                     \
    SIGNED_KEY("ax", BODY_AT(body.acceleration.x), 1e4, "m/s²",                                    \
               "its own acceleration to the right"),                                               \
        SIGNED_KEY("ay", BODY_AT(body.acceleration.y), 1e4, "m/s²",                                \
                   "its own acceleration upwards"),                                                \
        ANGLE_KEY("angle", BODY_AT(angle), "how it is turned, anticlockwise", CHANGES(true)),      \
        SIGNED_KEY("spin", BODY_AT(body.spin), FARTHEST, "rad/s",                                  \
                   "how fast it turns, anticlockwise", CHANGES(runs)),                             \
        NUMBER_KEY("mass", BODY_AT(body.mass), 1e-13, 1e13, "kg", "how heavy it is",               \
                   DRIFTS(runs, DRIFT_DOWN), .alternative = BODY_AT(density)),                     \
        NUMBER_KEY("density", BODY_AT(density), SMALLEST, LARGEST, "kg/m²",                        \
                   "its mass by area; water has 1"),                                               \
        BODY_SURFACE_KEYS(runs, before_material),                                                  \
        BOOL_KEY("fixed", BODY_AT(body.fixed), "nothing moves it"),                                \
        BOOL_KEY("turns", BODY_AT(body.turns), "with no, it keeps its angle",                      \
                 .before_edit = body_stop_spinning),                                               \
        BOOL_KEY("driven", BODY_AT(body.driven),                                                   \
                 "it keeps its velocity and spin, whatever it meets"),                             \
        NUMBER_KEY("heat", BODY_AT(body.heat), 0, 1, "",                                           \
                   "its temperature: 0 is a room's, 1 white hot", CHANGES(runs),                   \
                   .alternative = BODY_AT(temperature)),                                           \
        NUMBER_KEY("life", BODY_AT(body.life), 0, LARGEST, "s",                                    \
                   "until it vanishes; 0 is for ever"),                                            \
        NUMBER_KEY("trail", BODY_AT(body.trail), 0, 3600, "s", "how long its path stays marked"),  \
        NUMBER_KEY("swim", BODY_AT(body.swim), 0, 1e4, "m/s²", "how strongly it can swim"),        \
        SIGNED_KEY("stroke_x", BODY_AT(body.stroke.x), 1000, "m/s",                                \
                   "how fast it swims to the right"),                                              \
        SIGNED_KEY("stroke_y", BODY_AT(body.stroke.y), 1000, "m/s",                                \
                   "how fast it swims upwards; with 0, it floats"),                                \
        PLAIN_KEY("glyph", BODY_AT(body.glyph), FIELD_GLYPH, "one character to draw it with",      \
                  .can_be_empty = true)
#define BODY_KEYS(what)                                                                            \
    BODY_PLACE_KEYS(true, what), BODY_VELOCITY_KEYS(true, (double)BODY_MAX_SPEED),                 \
        BODY_TRAIT_KEYS(true, body_forget_material)

#define BODY_SIZE_KEY(name, at, runs, help)                                                        \
    LENGTH_KEY(name, at, help, DRIFTS(runs, DRIFT_DOWN), .before_edit = body_keep_density)
#define RADIUS_KEY(runs, help) BODY_SIZE_KEY("radius", BODY_AT(body.radius), runs, help)
#define PULL_KEY                                                                                   \
    SIGNED_KEY("pull", BODY_AT(body.pull), FARTHEST, "m³/s²",                                      \
               "how it attracts all else: G times a mass")
#define PROFILE_KEYS                                                                               \
    TEXT_KEY("temperatures", BODY_AT(profile.temperatures),                                        \
             "in °C from end to end, as in 600 90 20", .syntax = SYNTAX_NUMBERS,                   \
             .alternative = BODY_AT(temperature)),                                                 \
        TEXT_KEY("progresses", BODY_AT(profile.progresses),                                        \
                 "its progress from end to end, as in 0.5 0 0", .syntax = SYNTAX_NUMBERS,          \
                 .alternative = BODY_AT(body.progress))
#define PART_OF_KEY                                                                                \
    TEXT_KEY("part_of", BODY_AT(part_of), "the chain, net, stack or jelly that it is in")
#define PIVOT_KEYS                                                                                 \
    PLACE_KEY("pivot_x", BODY_AT(pivot.x), "the point that it hangs from, from the left"),         \
        PLACE_KEY("pivot_y", BODY_AT(pivot.y), "the point that it hangs from, from the floor"),    \
        LENGTH_KEY("rod", BODY_AT(rod), "the length of the rod that it hangs on")

/* For `before_edit`: a new size keeps the density, a new material brings its own values, and so on.
 */
EditPreparation body_keep_density, body_keep_velocity, body_forget_material, body_leave_group,
    body_stop_spinning;

/* One that says nothing but what this body does. */
BodySection body_section_like(Body body);
/* With the defaults of [ball], or of [box]; it has no place yet. */
BodySection usual_ball_section(void);
BodySection usual_box_section(void);
/* For the balls of something soft, whose radius follows from its size. */
BodySection soft_ball_section(uint32_t color);
/* Counts so many bodies like that of the section. */
void body_section_count(const BodySection *section, int64_t count, Census *census);

/* Gives the body its place and its angle. */
void body_section_orient(const World *world, BodySection *section);
/* Does that, and gives it its group, material, mass and velocity too. It must have its shape. */
bool body_section_complete(Builder *builder, Section *section, Use use);
/* Returns a copy with the values that the material in this row gives it. */
Body body_made_of(const World *world, const Body *body, int32_t row);
/* kg, at this density. */
float body_mass_at(const World *world, const Body *body, float density);
void body_section_describe(Describer *describer, const Body *body, Section *section);
/* The same for a member that stands for all of its assembly: at rest, and by its density. */
void body_section_describe_member(Describer *describer, const Body *body, Section *section);
/* A copy for another world, with no name. */
Body body_copy_from(World *world, const World *from, Body body);
void body_section_place(BodySection *section, const Sketch *sketch, Vec2 position,
                        uint32_t usual_color);

/* The members of Kind, for a section that makes one body. `body_build` needs it to have its shape.
 */
bool body_build(Builder *builder, Section *section);
void body_count(const Section *section, Census *census);
bool body_describe(Describer *describer, const void *thing, Section *section);
void body_adjust_defaults(const Describer *describer, const Section *section, void *defaults);
bool body_check(const World *world, const void *thing, Message *error);
int32_t body_paste(World *world, const World *from, const void *thing);

#define BODY_KIND(shape)                                                                           \
    .store = &body_store, .variant = (shape), .count = body_count,                                 \
    .adjust_defaults = body_adjust_defaults, .paste = body_paste

#define BRICK_COLOR 0xaf875fU /* of the boxes that tools make */

#endif
