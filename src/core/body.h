/* A body: a ball, a ring, a box or a polygon, or a fixed wall or arc. */
#ifndef KINETTY_CORE_BODY_H
#define KINETTY_CORE_BODY_H

#include "core/geometry/outline.h"

/* A generational id: the low bits are the body's number, and the high bits count how often that
 * number has been used before. So the id of a removed body never comes to mean another. */
typedef int32_t BodyId;
enum { BODY_NUMBER_BITS = 21 };

/* The edges of the world are called its bounds. In a collision they have these ids. */
enum { BOUND_FLOOR = -1, BOUND_LEFT = -2, BOUND_RIGHT = -3, BOUND_CEILING = -4, NO_BODY = -5 };
enum { BOUND_COUNT = 4 };
#define BOUND_INDEX(bound) (-1 - (bound)) /* from 0, for a table of the bounds */

typedef enum Shape {
    SHAPE_BALL,
    SHAPE_BOX,
    SHAPE_POLYGON,
    SHAPE_WALL,
    SHAPE_RING,
    SHAPE_ARC
} Shape;

/* The first six groups are 16 bytes each. Vector code reads them whole (solver/body_lanes.h). */
typedef struct Body {
    Vec2 position; /* m: the centre of mass, a wall's first end, or the centre of an arc's circle */
    Vec2 velocity; /* m/s */

    float angle, spin;     /* rad and rad/s, anticlockwise; the angle is not wrapped */
    float angle_remainder; /* as `remainder`, for the angle */
    float stillness;       /* grows while it is still; from 1 on, it may sleep */

    Vec2 previous;  /* the position one step ago */
    Vec2 remainder; /* motion too small for `position` to hold: compensated summation */

    float radius;   /* m: a ball's or a ring's, or half the thickness of a wall or an arc */
    float mass;     /* kg; 0 asks for a mass by area when it is added */
    float bounce;   /* restitution: 0 stops dead, 1 loses nothing */
    float friction; /* Coulomb's coefficient */

    Vec2 acceleration; /* m/s^2, added to gravity */
    uint8_t shape;     /* a Shape */
    bool fixed;
    bool alive, asleep; /* only the world sets these */
    bool turns;         /* false for a fixed rotation */
    bool driven;        /* kinematic: it keeps its velocity and spin, whatever it meets */
    uint8_t material;   /* a row of the world's table, or 0 */
    bool is_lively;     /* it has a conveyor or a kick; only the world sets this */

    union {
        Vec2 half;  /* a box's half width and half height */
        Vec2 end;   /* a wall's second end */
        float hole; /* m: a ring's inner radius */
        struct {
            float bend;  /* m: the radius of an arc's circle */
            float sweep; /* rad: how far it runs anticlockwise from its `angle` */
        };
        Vec2 roll; /* m/s: the velocity at which a ball's turning would roll it; see rolling.h */
        struct {
            int32_t outline;      /* a polygon's index in the world's Outlines */
            float outline_radius; /* m: of its bounding circle */
        };
    };
    int32_t group; /* a world_name, or 0; bodies of one group pass through each other */
    float pull;    /* m^3/s^2, G times M: other bodies accelerate towards it by pull / r^2 */

    BodyId island;  /* while it sleeps: the same for all bodies that fell asleep together */
    float heat;     /* its temperature: 0 is 20 degrees Celsius, and 1 is 1500 */
    float progress; /* the share of it that has burnt, or of its latent heat that it has gained */
    float life;     /* s left; 0 means for ever */
    float trail;    /* s for which its path stays marked */

    float conveyor;   /* m/s at which its surface runs round it, clockwise */
    float kick;       /* m/s at which it throws off whatever hits it */
    float exhaust;    /* s for which its own thruster's flame is still about; flame then leaves it
                         alone */
    float swim;       /* m/s^2 that its strokes can give it in a liquid; see liquid/swimming.h */
    Vec2 stroke;      /* m/s at which it tries to swim */
    bool is_swimming; /* it can swim, and the last step left it in a liquid */
    /* Its number among the profiles of the world's Bodies, or 0 if it is the same all along; see
     * profile.h. It fits in the padding here. */
    unsigned profile : 24;

    /* The core only stores these, for the layers above it. */
    uint32_t color; /* 0xRRGGBB, or BODY_ANY_COLOR */
    uint32_t glyph; /* a code point, or 0 to choose by size */
    int32_t tag;    /* games use positive ones, and the editor negative ones */
    int32_t name;   /* see world_name */
} Body;

#define BODY_ANY_COLOR 0xff000000U
/* A body with this glyph is not drawn, unless its scene draws it. */
#define GLYPH_HIDDEN 0xffffffffU
#define BODY_DENSITY 1.0F /* kg/m^2 */
/* Every body stays within these limits, so that a scene file can always hold it. */
#define BODY_MAX_SPEED 1.0e6F  /* m/s, along x or y, and of spin times gyration */
#define BODY_LEAST_MASS 1e-13F /* kg */
#define BODY_MOST_MASS 1e13F
#define BODY_LEAST_RADIUS 1e-6F /* m, of a ball */

/* These return bodies with default values, to adjust and then pass to world_add. */
Body body_ball(Vec2 centre, float radius);
Body body_box(Vec2 centre, float width, float height);
Body body_upright_box(Vec2 centre, float width, float height);
Body body_wall(Vec2 from, Vec2 to);
Body body_ring(Vec2 centre, float radius, float hole);
Body body_arc(Vec2 centre, float radius, float from, float sweep);
/* `origin` is where the outline's points were measured from. */
Body body_polygon(const Outlines *outlines, int32_t outline, Vec2 origin, float angle);
/* Adds an outline with these points, which must form a valid one, and makes a polygon of it. */
Body body_of_points(Outlines *outlines, const Vec2 *points, int32_t count, Vec2 origin);

static inline int32_t body_number(BodyId id)
{
    return id & ((1 << BODY_NUMBER_BITS) - 1);
}

static inline Vec2 body_centre(const Body *body)
{
    return body->shape == SHAPE_WALL ? vec_mix(body->position, body->end, 0.5F) : body->position;
}

static inline double body_angle(const Body *body)
{
    return (double)body->angle + (double)body->angle_remainder;
}

/* Returns (cos, sin) of its angle. Quarter turns are taken off first, for precision, and because
 * the sine of a small angle is much quicker. */
static inline Vec2 body_rotation(const Body *body)
{
    static const Vec2 quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int32_t quarters = round_int(body->angle * (2 / PI));
    const float rest = (float)(body_angle(body) - M_PI / 2 * (double)quarters);
    return rest == 0 ? quarter_turns[quarters & 3]
                     : vec_rotate(vec_polar(1, rest), quarter_turns[quarters & 3]);
}

/* A wall or an arc is a line with a thickness, and never moves. */
static inline bool body_is_line(const Body *body)
{
    return body->shape == SHAPE_WALL || body->shape == SHAPE_ARC;
}

static inline bool body_is_round(const Body *body)
{
    return body->shape == SHAPE_BALL || body->shape == SHAPE_RING;
}

static inline bool body_is_curved(const Body *body)
{
    return body->shape == SHAPE_RING || body->shape == SHAPE_ARC;
}

static inline bool body_is_movable(const Body *body)
{
    return body->alive && !body->fixed;
}

/* A fixed body stands still, whatever velocity it has stored. */
static inline Vec2 body_actual_velocity(const Body *body)
{
    return body->fixed ? vec(0, 0) : body->velocity;
}

#endif
