/* The solver's copy of each body, as arrays of small records that vector code can gather. They are
 * indexed as the bodies are. After the bodies come the world's four bounds, and then the grounds,
 * which are dummy fixed bodies. Tolerances are in a body's size: half its thickness. */
#ifndef KINETTY_CORE_SOLVER_STATES_H
#define KINETTY_CORE_SOLVER_STATES_H

#include "core/broad/grid.h"
#include "core/shapes.h"
#include "core/world_def.h"

/* Spin is stored as the angular velocity times the radius of gyration. That makes it a speed with
 * the same mass as the other two, so one inverse mass serves for all three. */
typedef struct Motion {
    Vec2 velocity;
    float spin;
    float inverse_mass; /* 0 if nothing can push it */
} Motion;

/* How far the body has moved since the step began. */
typedef struct Delta {
    Vec2 offset;
    float turn;        /* scaled as Motion.spin is */
    float last_impact; /* s into the step */
} Delta;

/* The body's acceleration in free flight, laid out as a Motion. */
typedef struct Acceleration {
    Vec2 linear;
    float zeros[2];
} Acceleration;

/* Plain bodies take the vector paths of the narrow phase. They are awake, can be pushed, and have
 * no collision filter, conveyor or kick. A plain ball also turns, and a plain polygon or box is
 * convex and has no bounce. A role includes the bits of any that is more general. */
typedef enum Role {
    ROLE_NONE = 0,
    ROLE_FIXED = 1,
    ROLE_ASLEEP = 2,
    ROLE_AWAKE = 4,
    ROLE_PLAIN_POLYGON = ROLE_AWAKE | 8,
    ROLE_PLAIN_BALL = ROLE_AWAKE | 16,
    ROLE_PLAIN_BOX = ROLE_PLAIN_POLYGON | 32,
} Role;

/* These take a role, or a vector of roles. */
#define IS_AWAKE(role) (((role)&ROLE_AWAKE) > 0)
#define IS_PLAIN_POLYGON(role) (((role)&ROLE_PLAIN_POLYGON) == ROLE_PLAIN_POLYGON)
#define IS_MOVABLE(role) (((role) & (ROLE_AWAKE | ROLE_ASLEEP)) > 0)

/* The body as the step began. */
typedef struct Start {
    Vec2 centre;
    float radius; /* 0 unless it is a ball */
    int32_t role; /* a Role */
} Start;

typedef struct Surface {
    float bounce, friction;
    float acceleration; /* m/s^2: how fast it gains speed in free flight, at most */
    BodyId id;
} Surface;

enum { NO_HULL = -1 };

/* Read this through states_geometry, because none is stored for a plain ball. */
typedef struct Geometry {
    float size, radius;     /* as in Measures */
    float inverse_gyration; /* 1 / its radius of gyration; 0 if it cannot turn */
    int32_t first_hull;     /* NO_HULL for a ball, and for a box whose hull is not stored */
    Vec2 rotation, half;    /* the second is a box's; vector code reads both at once */
    int32_t hull_count;
    uint8_t shape;        /* a Shape */
    float conveyor, kick; /* as in Body */
} Geometry;

typedef struct Range {
    int32_t first, end;
} Range;

/* Vector code writes back both bodies of a constraint, even a fixed one. So each band has its own
 * ground, and they are spaced out to avoid false sharing between threads. */
enum { MOST_GROUNDS = 65, GROUND_SPACING = 8 };

typedef struct States {
    int32_t count; /* of the bodies, padded to whole vectors */
    Motion *motions;
    Motion *free_motions; /* the motions without this substep's contact and joint impulses */
    Delta *deltas;
    Acceleration *accelerations;
    float *powers; /* W/kg: how fast it gained kinetic energy in the last slice */
    Start *starts;
    Surface *surfaces;
    Geometry *geometries;
    SweptBounds bounds;
    ARRAY(Hull) hulls; /* rotated as at the start of the step */
    Bounds limits;

    /* Private. */
    int32_t capacity;
    void *block;
} States;

/* Makes room for this many bodies, and sets up the bounds and the grounds. */
void states_begin(States *states, int32_t body_count, const WorldDef *def);
/* The first makes room for a body's hulls. Threads can then make those of different bodies at once.
 */
void states_reserve_hulls(States *states, int32_t index);
void states_make_hulls(const States *states, int32_t index, const Outlines *outlines,
                       const Body *body);
void states_free(States *states);

/* The vector from a's centre to b's, at the start of the step. A bound's centre is taken to be its
 * point nearest to a. */
Vec2 states_offset(const States *states, int32_t a, int32_t b);
/* The parts of a body that another can meet. A ring or an arc has two more than its `hull_count`:
 * the exact curve, for a disc to meet, and a solid disc, which is what a ring is from the outside.
 */
Range states_parts_facing(const States *states, int32_t index, int32_t other);

/* A hull that is not stored is made in `spare`. */
const Hull *states_hull(const States *states, int32_t index, int32_t part, Hull *spare);

/* The index that stands for every fixed body in one band's constraints. */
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

static inline float ball_inverse_gyration(float radius)
{
    return 1 / (BALL_GYRATION * radius);
}

static inline Geometry states_geometry(const States *states, int32_t index)
{
    const float radius = states->starts[index].radius;
    return states->starts[index].role == ROLE_PLAIN_BALL
               ? (Geometry){.size = radius,
                            .radius = radius,
                            .inverse_gyration = ball_inverse_gyration(radius),
                            .first_hull = NO_HULL,
                            .hull_count = 1}
               : states->geometries[index];
}

static inline bool states_is_round(const States *states, int32_t index)
{
    return states->starts[index].radius > 0 || states->geometries[index].shape == SHAPE_RING;
}

/* The furthest that one radian of rotation moves the body's outline. It is 0 for a round one. */
static inline float states_arm(const States *states, int32_t index)
{
    return states_is_round(states, index) ? 0 : states->geometries[index].radius;
}

/* What the surfaces of a pair do by themselves, in m/s. */
typedef struct Liveliness {
    float conveyor; /* b's slip against a, to the left of the normal from a to b */
    float kick;
} Liveliness;

/* Two surfaces that both run clockwise pass each other at the sum of their speeds. */
static inline Liveliness states_liveliness(const States *states, int32_t a, int32_t b)
{
    const Geometry one = states_geometry(states, a);
    const Geometry other = states_geometry(states, b);
    return (Liveliness){one.conveyor + other.conveyor, max_float(one.kick, other.kick)};
}

#endif
