/* A body: a ball, an upright box or a fixed wall. */
#ifndef KINETTY_CORE_BODY_H
#define KINETTY_CORE_BODY_H

#include "core/vec.h"

#include <stdbool.h>

/* A body's number. It holds for as long as the body lives. */
typedef int32_t BodyId;

/* In a collision, the edges of the world have these ids. */
enum { BOUND_FLOOR = -1, BOUND_LEFT = -2, BOUND_RIGHT = -3, BOUND_CEILING = -4, NO_BODY = -5 };
enum { BOUND_COUNT = 4 };

typedef enum Shape { SHAPE_BALL, SHAPE_BOX, SHAPE_WALL, SHAPE_BOUND } Shape;

/* The first five groups are 16 bytes each, and vector code reads them whole (body_lanes.h). */
typedef struct Body {
    Vec2 position; /* m: the centre, or a wall's first end */
    Vec2 velocity; /* m/s */

    Vec2 previous;    /* the position one step ago */
    float spin;       /* rad/s, anticlockwise; balls only */
    float still_time; /* s since it last moved */

    Vec2 acceleration; /* m/s^2, its own, on top of gravity */
    union {
        Vec2 half;    /* a box's half width and half height */
        Vec2 end;     /* a wall's second end */
        Vec2 outward; /* a bound's normal */
    };

    float radius;   /* m: a ball's, or half a wall's thickness */
    float mass;     /* kg; 0 asks world_add for a mass by area */
    float bounce;   /* 0 stops dead, 1 loses nothing */
    float friction; /* 0 is ice */

    uint8_t shape; /* a Shape */
    bool fixed;
    bool alive, asleep; /* kept by the world */
    BodyId island;      /* while asleep: shared by all that fell asleep together */
    float heat;         /* 0 is cold, 1 white hot */
    float life;         /* s left; 0 means for ever */

    /* For the layers above; the core only carries them. */
    uint32_t color; /* 0xRRGGBB, or BODY_ANY_COLOR */
    uint32_t glyph; /* a code point, or 0 to choose by size */
    int32_t tag;
    int32_t name; /* see world_name */
} Body;

#define BODY_ANY_COLOR 0xff000000U
#define BODY_DENSITY 1.0F     /* kg/m^2 */
#define BODY_MAX_SPEED 1.0e4F /* m/s */

/* Bodies with default values, to adjust and then pass to world_add. */
Body body_ball(Vec2 centre, float radius);
Body body_box(Vec2 centre, float width, float height);
Body body_wall(Vec2 from, Vec2 to);

float body_area(const Body *body);
float body_kinetic_energy(const Body *body);

static inline Vec2 body_centre(const Body *body)
{
    return body->shape == SHAPE_WALL ? vec_mix(body->position, body->end, 0.5F) : body->position;
}

/* From the centre to a box's top right corner or a wall's second end; zero for a ball. */
static inline Vec2 body_arm(const Body *body)
{
    return body->shape == SHAPE_WALL ? vec_scale(vec_sub(body->end, body->position), 0.5F)
                                     : body->half;
}

/* The half sizes of the upright box round it. */
static inline Vec2 body_extent(const Body *body)
{
    const Vec2 arm = body_arm(body);
    return vec(fabsf(arm.x) + body->radius, fabsf(arm.y) + body->radius);
}

/* The radius of the circle round it. */
static inline float body_outer_radius(const Body *body)
{
    return body->shape == SHAPE_BALL ? body->radius : vec_length(body_arm(body)) + body->radius;
}

/* The radius of the circle inside it: the length that its tolerances are measured in. */
static inline float body_inner_radius(const Body *body)
{
    return body->shape == SHAPE_BOX ? min_float(body->half.x, body->half.y) : body->radius;
}

static inline bool body_is_movable(const Body *body)
{
    return body->alive && !body->fixed;
}

#endif
