/* The editor's instruments: recorded values for plots and labels, the ruler, the stopwatch, and the
 * arrows that show velocity and force. */
#ifndef KINETTY_EDITOR_METERS_H
#define KINETTY_EDITOR_METERS_H

#include "draw/lettering.h"
#include "draw/view.h"
#include "kinds/support/series.h"

/* A zeroed one is ready for use. */
typedef struct Meters {
    History history;
    ARRAY(Vec2) velocities, forces; /* by body number, while there are arrows */
    bool shows_arrows;
    Capsule ruler;
    double stopwatch_start; /* s */
} Meters;

/* Call this after each step, and after any change to the world or its time. */
void meters_observe(Meters *meters, const World *world);
void meters_free(Meters *meters);
/* Draws the arrows, the labels and goals, and the ruler. */
void meters_draw(const Meters *meters, const World *build, const View *view);

#endif
