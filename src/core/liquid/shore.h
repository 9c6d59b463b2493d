/* Where drops meet bodies. docs/matter.md explains the method. */
#ifndef KINETTY_CORE_LIQUID_SHORE_H
#define KINETTY_CORE_LIQUID_SHORE_H

#include "base/interrupt.h"
#include "core/liquid/flow.h"
#include "core/load.h"

/* A body near the liquid. */
typedef struct Solid {
    BodyId id;
    Load load;     /* the liquid's steady push, which the solver applies */
    Vec2 position; /* as the substeps go by; between steps, where the last one left it */
    float angle;
    Vec2 rotation;
    Vec2 velocity; /* along the path that the solver gave it */
    float spin;
    Vec2 kick, shift; /* the velocity and way that the drops add to that */
    float spin_kick, turn;
    float inverse_mass, inverse_inertia; /* as the drops feel them */
    Vec2 last_velocity;
    float bracing; /* the weight that its contacts and joints bear, in its own weights */
    float size, radius;
    float lowest, highest; /* that it has been of late, against gravity */
    bool is_pushed;
    bool is_held;     /* by a liquid that sleeps */
    int32_t touching; /* drops */
    bool is_engulfed; /* they are all round it, and it is loose */
} Solid;

typedef ARRAY(Solid) Solids;

/* A drop, and a convex part of a solid that it may reach in this step. */
typedef struct Wetting {
    int32_t drop, solid, part;
    Vec2 anchor,
        normal;     /* where the drop began this substep, and the way out; in the solid's frame */
    float distance; /* of its centre, then */
} Wetting;

typedef struct Shore {
    Solids solids; /* in the order of their numbers. Only these are kept from step to step */
    Solids earlier;
    ARRAY(Hull) parts;
    ARRAY(Wetting) wettings; /* in the order of the drops */
    ARRAY(Wetting) unsorted;
    ARRAY(int32_t) starts;
} Shore;

/* With a `dt` of 0, it finds what touches while nothing moves. */
void shore_survey(Shore *shore, const Flow *flow, const Bodies *bodies, float dt,
                  const Interrupt *interrupt);
/* After push_and_move: corrects the drops that would go into a solid, and moves the solids. */
void shore_substep(Shore *shore, const Flow *flow, bool backwards);
/* Gives the bodies what the drops did to them. True if one has got notably higher or lower. */
bool shore_finish(Shore *shore, const Flow *flow, Bodies *bodies, float dt);

/* For a liquid that sleeps: holds slow bodies still. False if one must wake it. */
bool shore_hold(const Shore *shore, const Flow *flow, Bodies *bodies, float slow);
void shore_free(Shore *shore);

#endif
