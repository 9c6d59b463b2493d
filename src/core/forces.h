/* Forces and impulses. They wake the body, and do nothing to one that is fixed, driven or gone, or
 * to a bound. Points are in world coordinates. */
#ifndef KINETTY_CORE_FORCES_H
#define KINETTY_CORE_FORCES_H

#include "core/bodies.h"
#include "core/world_def.h"

/* Returns 0 for whatever forces do not move. */
float bodies_inverse_mass(const Bodies *bodies, BodyId id);

/* An impulse, in N s, changes the velocity and the spin at once. */
void bodies_apply_impulse(Bodies *bodies, BodyId id, Vec2 impulse, Vec2 point);
void bodies_apply_central_impulse(Bodies *bodies, BodyId id, Vec2 impulse);

/* A force, in N, acts throughout the next step. Forces on one body add up. */
void bodies_apply_force(Bodies *bodies, BodyId id, Vec2 force, Vec2 point);

/* For world_step: moves the pending forces to the solver's loads. */
void bodies_flush_forces(Bodies *bodies, const WorldDef *def, Loads *loads);

#endif
