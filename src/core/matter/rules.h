/* The rules, for matter.c and for each other. */
#ifndef KINETTY_CORE_MATTER_RULES_H
#define KINETTY_CORE_MATTER_RULES_H

#include "core/matter/matter.h"

/* In heat.c: passes heat between flame, air, bodies, ropes and drops. */
void exchange_heat(const MatterStep *step);

/* In changes.c: melting, freezing, boiling and condensing. */
void change_body_state(const MatterStep *step, BodyId id);
void change_drop_state(const MatterStep *step, Drop *drop, bool has_footing);
/* Adds to the gas, and to what can be seen of it. */
void release_gas(const MatterStep *step, int32_t gas, Vec2 position, float mass, float thickness);
/* Takes mass from a body, which shrinks; or, with the last of it, the body. */
void wear_away(const MatterStep *step, BodyId id, float mass);

/* In burning.c. */
void burn_body(const MatterStep *step, BodyId id);
void burn_drop(const MatterStep *step, Drop *drop, bool is_exposed);
/* Whether it has melted or half burnt, or holds a body that has half burnt. */
bool joint_gives_way(const MatterStep *step, const Joint *joint);
void burn_joints(const MatterStep *step);
void corrode(const MatterStep *step);

/* In breaking.c. */
void shatter_if_hit_hard(const MatterStep *step, const Collision *hit);
/* The pieces fly from `blow` at about this speed. False if it is too small, or the world full. */
bool break_up(const MatterStep *step, BodyId id, Vec2 blow, float speed, int32_t wanted);
void explode(const MatterStep *step, Vec2 position, float mass, const Material *material);

/* In heat.c: whether a drop is open to the air. */
bool drop_is_exposed(const Flow *flow, int32_t index);

#endif
