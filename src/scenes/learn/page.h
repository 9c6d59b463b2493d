/* A page of the course: one rule, a live world, a formula and a value to turn. */
#ifndef KINETTY_SCENES_LEARN_PAGE_H
#define KINETTY_SCENES_LEARN_PAGE_H

#include "core/fire/classic_fire.h"
#include "scenes/stage/stage.h"

typedef struct Lesson {
    int32_t page;
    float value;
    int32_t age;   /* steps since the page was set up */
    World classic; /* a second world under a classic rule, drawn over the first */
    ClassicFire fire;
    int32_t below[3], self; /* the fire cell being shown, before its last change */
    JointId joint, rope;    /* those being measured */
} Lesson;

typedef struct Dial {
    const char *name;
    float first, low, high, step;
} Dial;

/* The world starts empty, without gravity. Turning the dial sets the page up again. */
typedef struct Page {
    const char *title;
    const char *text; /* three lines of 78 at most */
    Dial dial;
    float replay_time; /* s; 0 for never */
    void (*start)(Stage *stage, Lesson *lesson);
    void (*step)(Stage *stage, Lesson *lesson);
    void (*draw)(const Lesson *lesson, const View *view);
    void (*formula)(const Lesson *lesson, const World *world, Message *text);
} Page;

extern const Page velocity_page, acceleration_page, bounds_page, shot_page;
extern const Page overlap_page, circle_page, swap_page;
extern const Page lifetime_page, candle_page, mean_page, classic_fire_page;
extern const Page momentum_page, friction_page, turning_page, joints_page, floating_page,
    burning_page;
extern const Page gears_page, signals_page;

/* A perfectly bouncy, slippery ball. */
Body page_ball(Vec2 position, Vec2 velocity, float radius, Rgb color);
/* Leaves a fading dot where the body is. */
void page_trail(World *world, BodyId id);
/* Writes at a point, given by its shares of the world's width and height. */
void page_label(const View *view, float across, float up, Rgb color, const char *text);

#endif
