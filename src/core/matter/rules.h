/* The rules of matter, private to this folder. Each file calls only those listed before it. */
#ifndef KINETTY_CORE_MATTER_RULES_H
#define KINETTY_CORE_MATTER_RULES_H

#include "core/matter/matter.h"
#include "core/profile.h"
#include "core/splitting.h"

/* A body with less than this many drops' mass left is used up in one go, to leave no crumb. */
#define LAST_PORTION 1.5F

#define FAINT_FLAME 0.05F /* a cell of the fire grid with less heat counts as air */

/* In conduction.c. */

float slice_capacity(const MatterStep *step, const Body *body, const Slices *slices, int32_t index);
void slice_unless_explosive(const MatterStep *step, Body *body, Slices *slices);
void conduct_by_touch(const MatterStep *step);

/* In heat.c. */

/* Tells whether this heat is so near to the air's that the difference is ignored. */
bool is_at_air_temperature(const MatterStep *step, float heat);
/* Passes heat between flame, air, bodies, ropes and drops. */
void exchange_heat(const MatterStep *step);

/* In parting.c. */

/* Tells whether a body is a beam that differs along its length, in a world with room for pieces. */
bool can_part(const MatterStep *step, const Body *body, Beam *beam);
/* Parts a beam beside slices whose progress has reached `spent`. At an end, they must be together
 * at least `shortest_end` of its thicknesses long. Returns false if it stays whole. */
bool part_where_spent(const MatterStep *step, BodyId id, float spent, float shortest_end,
                      Pieces *pieces);

/* In changes.c. */

/* These two melt, freeze, boil and condense. A drop `is_grounded` if it lies on something fixed. */
void change_body_state(const MatterStep *step, BodyId id);
void change_drop_state(const MatterStep *step, Drop *drop, bool is_grounded);
/* Takes mass from a body and shrinks it. With the last of its mass, the body is removed. */
void wear_away(const MatterStep *step, BodyId id, float mass);

/* In breaking.c. */

void shatter_if_hit_hard(const MatterStep *step, const Collision *hit);
/* The pieces fly from `origin` at up to `speed`. Returns false if the body is too small to break,
 * or the world is full. */
bool break_up(const MatterStep *step, BodyId id, Vec2 origin, float speed, int32_t pieces);

/* `severity` is a blow's energy, as a multiple of what the body withstands. */
int32_t shards_for(float severity);

/* In bursting.c. */

void burst_weak_vessels(const MatterStep *step);

/* In burning.c. */

/* Picks at random among the slices that are alight; with none, it returns the first. */
int32_t pick_burning_slice(const MatterStep *step, const Material *material, const Slices *slices);
void burn_body(const MatterStep *step, BodyId id);
void burn_drop(const MatterStep *step, Drop *drop, bool is_exposed);
/* Tells whether it has melted or half burnt, or holds a body where that has half burnt. */
bool joint_gives_way(const MatterStep *step, const Joint *joint);
void burn_joints(const MatterStep *step);
void corrode(const MatterStep *step);

static inline const Material *material_in(const MatterStep *step, int32_t row)
{
    return &step->matter->materials.items[row];
}

/* A slice that has burnt out waits for the rest of its body. */
static inline bool slice_is_alight(const Material *material, const Slices *slices, int32_t index)
{
    return material_is_alight(material, slices->heat[index]) && slices->progress[index] < 1;
}

#endif
