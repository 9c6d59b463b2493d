/* What a step needs to know of each body, in small records that vector code can move as one. They
 * have the body's own index. After the bodies come the four bounds, and then the grounds. */
#ifndef KINETTY_CORE_SOLVER_STATES_H
#define KINETTY_CORE_SOLVER_STATES_H

#include "core/broad/grid.h"
#include "core/shapes.h"
#include "core/world_def.h"

/* Spin is kept multiplied by the body's radius of gyration. It is then a speed like the other two,
 * with the same mass, and its energy is m spin^2 / 2. */
typedef struct Motion {
    Vec2 velocity;
    float spin;
    float inverse_mass; /* 0 if nothing can push it */
} Motion;

/* How far it has come since the step began. */
typedef struct Shift {
    Vec2 offset;
    float turn;        /* scaled as Motion.spin is */
    float last_impact; /* s into the step */
} Shift;

/* What it gains each second in free flight, laid out as a Motion. */
typedef struct Flight {
    Vec2 acceleration;
    float zeros[2];
} Flight;

/* Plain bodies take the fast paths. They are awake, can be pushed and collide with all; a plain
 * ball also turns, and a plain polygon or box is convex and has no bounce. */
typedef enum Role {
    ROLE_NONE,
    ROLE_FIXED,
    ROLE_ASLEEP,
    ROLE_AWAKE,
    ROLE_PLAIN_POLYGON,
    ROLE_PLAIN_BALL
} Role;

typedef struct Start {
    Vec2 centre;
    float radius; /* a ball's; else 0 */
    int32_t role; /* a Role */
} Start;

typedef struct Surface {
    float bounce, friction;
    float fall; /* m/s that it gains in a step of free flight */
    BodyId id;
} Surface;

/* Use states_form: a plain ball has none stored. */
typedef struct Form {
    float size, radius; /* as in Measures */
    float per_gyration; /* 1/m; 0 if it cannot turn */
    int32_t first_hull, hull_count;
} Form;

typedef struct Range {
    int32_t first, end;
} Range;

/* Each thread needs a ground of its own, and far enough apart not to share a cache line. */
enum { MOST_GROUNDS = 65, GROUND_SPACING = 8 };

typedef struct States {
    int32_t count; /* of the bodies, padded to whole vectors */
    Motion *motions;
    Motion *unloaded; /* the motions without this substep's contact and joint impulses */
    Shift *shifts;
    Flight *flights;
    Start *starts;
    Surface *surfaces;
    Form *forms;
    SweptBounds bounds;
    ARRAY(Hull) hulls; /* of all that is no ball, as it is turned at the start of the step */
    Bounds limits;

    /* Private. */
    int32_t capacity;
    void *block;
} States;

/* Makes room for this many bodies, and sets up the bounds and the grounds. */
void states_begin(States *states, int32_t body_count, const WorldDef *def);
void states_add_hulls(States *states, int32_t index, const Outlines *outlines, const Body *body);
void states_free(States *states);

/* From a's centre to b's, at the start of the step. Of a bound, the nearest point is its centre. */
Vec2 states_offset(const States *states, int32_t a, int32_t b);
/* A ball's hull is made in `spare`. */
const Hull *states_hull(const States *states, int32_t index, int32_t part, Hull *spare);

/* The index that stands for every fixed body in one thread's constraints. */
static inline int32_t states_ground(const States *states, int32_t number)
{
    return states->count + GROUND_SPACING * (number + 1);
}

static inline int32_t states_total(const States *states)
{
    return states_ground(states, MOST_GROUNDS);
}

static inline bool states_is_bound(const States *states, int32_t index)
{
    return index >= states->count;
}

static inline Form states_form(const States *states, int32_t index)
{
    const float radius = states->starts[index].radius;
    return states->starts[index].role == ROLE_PLAIN_BALL
               ? (Form){radius, radius, 1 / (BALL_GYRATION * radius), 0, 1}
               : states->forms[index];
}

/* How far turning it by one radian can move its surface: a ball's only slides along itself. */
static inline float states_arm(const States *states, int32_t index)
{
    return states->starts[index].radius > 0 ? 0 : states->forms[index].radius;
}

#endif
