/* Boundary handling: two-way coupling of drops and bodies, by speculative contacts between them.
 * docs/matter.md explains the method. */
#ifndef KINETTY_CORE_LIQUID_BOUNDARY_H
#define KINETTY_CORE_LIQUID_BOUNDARY_H

#include "base/interrupt.h"
#include "core/liquid/sph.h"
#include "core/load.h"

/* The liquid's copy of a body that is near it. */
typedef struct Solid {
    BodyId id;
    Load load;     /* the liquid's steady force, which the solver applies */
    Vec2 position; /* in the current substep; between steps, after the last one */
    float angle;
    Vec2 rotation;
    Vec2 velocity; /* along the path that the solver gave it */
    float spin;
    Vec2 velocity_change, position_change; /* what the drops add to that velocity and path */
    float spin_change, angle_change;
    float inverse_mass, inverse_inertia; /* as the drops feel them */
    Vec2 last_velocity;                  /* the body's, at the end of the previous step */
    float extra_mass;                    /* in multiples of its mass; see extra_mass_of */
    float size, radius;
    float lowest, highest; /* its recent range of heights */
    bool is_pushed;        /* by a drop, in this step */
    bool is_held;          /* held still by a sleeping liquid */
    int32_t touching;      /* the number of drops that touch it */
    bool is_submerged;     /* it is movable, and drops surround it */
} Solid;

typedef ARRAY(Solid) Solids;

/* A drop, and a convex part of a solid that it may reach in this step. */
typedef struct DropContact {
    int32_t drop, solid, part;
    Vec2 anchor;    /* the drop at the substep's start, in the solid's frame */
    Vec2 normal;    /* out of the solid, in its frame */
    float distance; /* from the part's surface to the anchor */
} DropContact;

typedef struct Boundary {
    Solids solids; /* sorted by body number; only these persist between steps */
    Solids earlier;
    ARRAY(Hull) parts;
    ARRAY(DropContact) contacts; /* sorted by drop */
    ARRAY(DropContact) unsorted;
    ARRAY(int32_t) starts;
} Boundary;

/* Finds the solids and their contacts. With a `dt` of 0, it finds what touches at rest. */
void boundary_find_contacts(Boundary *boundary, const Sph *sph, const Bodies *bodies, float dt,
                            const Interrupt *interrupt);
/* After push_and_move: corrects the drops that would go into a solid, and moves the solids. */
void boundary_substep(Boundary *boundary, const Sph *sph, bool backwards);
/* Applies the drops' effect to the bodies. Returns whether a submerged body has risen or sunk. */
bool boundary_finish(Boundary *boundary, const Sph *sph, Bodies *bodies, float dt);

/* For a sleeping liquid: holds slow bodies still. Returns false if a body must wake it. */
bool boundary_hold(const Boundary *boundary, const Sph *sph, Bodies *bodies, float slow);
void boundary_free(Boundary *boundary);

#endif
