/* The liquid's copies of the bodies that are near it. The solver has already moved the bodies, so a
 * solid follows its body's known path through the substeps, and gathers what the drops add. */
#ifndef KINETTY_CORE_LIQUID_SOLIDS_H
#define KINETTY_CORE_LIQUID_SOLIDS_H

#include "core/bodies.h"

typedef struct Solid {
    BodyId id;
    Load load;     /* the liquid's steady force, which the solver applies */
    Vec2 position; /* in the current substep; between turns, after the last one */
    float angle;
    Vec2 rotation;
    Vec2 velocity; /* along the path that the solver gave it */
    float spin;
    Vec2 velocity_change, position_change; /* what the drops add to that velocity and path */
    float spin_change, angle_change;
    float inverse_mass, inverse_inertia; /* as the drops feel them */
    Vec2 last_velocity;                  /* the body's, at the end of the previous turn */
    Vec2 applied;     /* m/s^2 that all loads, its own too, give the body in the coming turn */
    float extra_mass; /* in multiples of its mass; see extra_mass_of */
    float size, radius;
    float density;      /* kg/m^2, from its second turn on, if it can be pushed */
    Vec2 rest_position; /* where it has stayed for `rest_time` */
    float rest_angle, rest_time;
    Vec2 stall_position; /* within a spacing of which it has stayed for `stall_time` */
    float stall_time;
    int32_t touching;                   /* the number of drops that touch it */
    float lightest_drop, heaviest_drop; /* kg, among those */
    int32_t island;                     /* of the sleeping pool that holds it still, or 0 */
    bool is_fixed;
    bool is_pushed; /* by a drop, in this turn */
} Solid;

/* Sorted by body number. */
typedef ARRAY(Solid) Solids;

/* What a solid needs to know of the liquid's turn. */
typedef struct SolidTurn {
    float dt;      /* s */
    float spacing; /* m */
    Vec2 gravity;
    float field; /* m/s^2; as in Pace, but never 0 */
} SolidTurn;

/* `earlier` is the body's solid of the previous turn, or NULL. */
Solid solid_of(const Bodies *bodies, BodyId id, const Solid *earlier, const SolidTurn *turn);
void solid_move(Solid *solid, float h);
/* Lets the sleeping pool with this island hold it still. With 0, nothing changes. */
void solid_hold(Solid *solid, int32_t island);
/* Whether its body has left the solid's place of rest. */
bool solid_has_left_rest(const Solid *solid, const Body *body, float spacing);

/* Returns how many solids there are of bodies with a lower number. */
int32_t solids_count_before(const Solids *solids, int32_t number);
/* Returns a body's solid, or NULL. Ask in the list's order, as the cursor `*next` only advances. */
const Solid *solids_find(const Solids *solids, BodyId id, int32_t *next);
/* Applies the drops' effect to the bodies. */
void solids_finish(Solids *solids, Bodies *bodies, const SolidTurn *turn);
/* Appends the liquid's steady forces on bodies, for the solver to apply in the coming turn. */
void solids_list_loads(const Solids *solids, const Bodies *bodies, Loads *loads);
/* Call this once all loads of the turn are listed. */
void solids_note_loads(Solids *solids, const Loads *loads);

#endif
