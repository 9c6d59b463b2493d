/* A body: a ball, a box, a polygon or a fixed wall. */
#ifndef KINETTY_CORE_BODY_H
#define KINETTY_CORE_BODY_H

#include "core/geometry/outline.h"

/* A body's number, and above that its generation: how often the number has been used before. So
 * the id of a body that has gone does not come to mean another. */
typedef int32_t BodyId;
enum { BODY_NUMBER_BITS = 21 };

/* In a collision, the edges of the world have these ids. */
enum { BOUND_FLOOR = -1, BOUND_LEFT = -2, BOUND_RIGHT = -3, BOUND_CEILING = -4, NO_BODY = -5 };
enum { BOUND_COUNT = 4 };

typedef enum Shape { SHAPE_BALL, SHAPE_BOX, SHAPE_POLYGON, SHAPE_WALL } Shape;

/* The first six groups are 16 bytes each, and vector code reads them whole (solver/body_lanes.h).
 */
typedef struct Body {
    Vec2 position; /* m: the centre of mass, or a wall's first end */
    Vec2 velocity; /* m/s */

    float angle, spin; /* rad and rad/s, anticlockwise; the angle is not wrapped */
    float angle_remainder;
    float still_time; /* s since it last moved */

    Vec2 previous;  /* the position one step ago */
    Vec2 remainder; /* motion that is as yet too small for `position` to hold */

    float radius;   /* m: a ball's, or half a wall's thickness */
    float mass;     /* kg; 0 asks for a mass by area when it is added */
    float bounce;   /* 0 stops dead, 1 loses nothing */
    float friction; /* 0 is ice */

    Vec2 acceleration; /* m/s^2, its own, on top of gravity */
    uint8_t shape;     /* a Shape */
    bool fixed;
    bool alive, asleep; /* kept by the world */
    bool turns;
    bool driven;      /* it keeps its velocity and spin, whatever it meets */
    uint8_t material; /* a row of the world's table, or 0 */

    union {
        Vec2 half; /* a box's half width and half height */
        Vec2 end;  /* a wall's second end */
        struct {
            int32_t outline; /* a polygon's, among the world's */
            float outline_radius;
        };
    };
    int32_t group; /* a name; bodies of one group pass through each other. 0 for none */
    float pull;    /* GM: all else accelerates towards it by pull / r^2 */

    BodyId island;  /* while asleep: shared by all that fell asleep together */
    float heat;     /* 0 is a room's temperature, 1 white hot */
    float progress; /* the share of it that has burnt, or has the heat to melt */
    float life;     /* s left; 0 means for ever */
    float trail;    /* s for which its path stays marked */

    /* For the layers above; the core only carries them. */
    uint32_t color; /* 0xRRGGBB, or BODY_ANY_COLOR */
    uint32_t glyph; /* a code point, or 0 to choose by size */
    int32_t tag;
    int32_t name; /* see world_name */
} Body;

#define BODY_ANY_COLOR 0xff000000U
/* As a glyph: a scene draws this body itself, or not at all. */
#define GLYPH_HIDDEN 0xffffffffU
#define BODY_DENSITY 1.0F     /* kg/m^2 */
#define BODY_MAX_SPEED 1.0e4F /* m/s */
/* However a body is made or worn away, it stays within these, which a scene file can hold. */
#define BODY_LEAST_MASS 1e-13F /* kg */
#define BODY_MOST_MASS 1e13F
#define BODY_LEAST_RADIUS 1e-6F /* m, of a ball */

/* Bodies with default values, to adjust and then pass to world_add. */
Body body_ball(Vec2 centre, float radius);
Body body_box(Vec2 centre, float width, float height);
Body body_upright_box(Vec2 centre, float width, float height);
Body body_wall(Vec2 from, Vec2 to);
/* `origin` is where the outline's points were measured from. */
Body body_polygon(const Outlines *outlines, int32_t outline, Vec2 origin, float angle);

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

static inline Vec2 body_rotation(const Body *body)
{
    const float wrapped =
        (float)(body_angle(body) - 2 * M_PI * (double)floor_int(body->angle / (2 * PI) + 0.5F));
    return wrapped == 0 ? vec(1, 0) : vec_polar(1, wrapped);
}

static inline bool body_is_movable(const Body *body)
{
    return body->alive && !body->fixed;
}

#endif
