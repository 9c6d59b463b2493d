/* Follows the quantities that a world's plots and labels name, and draws these and the instruments.
 */
#ifndef KINETTY_EDITOR_METERS_H
#define KINETTY_EDITOR_METERS_H

#include "draw/lettering.h"
#include "draw/view.h"
#include "format/quantities.h"

enum { SERIES_LENGTH = 3600, MOST_SERIES = 64 }; /* a minute at 60 a second */

typedef struct Series {
    Quantity quantity;  /* with no summary */
    int64_t first, end; /* the samples that it has; they wrap round in `values` */
    float values[SERIES_LENGTH];
} Series;

/* Ready when zeroed. */
typedef struct Meters {
    ARRAY(Series) series;
    ARRAY(Vec2) velocities, forces; /* by body number, while there are arrows */
    bool shows_arrows;
    Capsule ruler;
    double stopwatch_start; /* s */
} Meters;

/* After each step, and after any change to the world or its time. */
void meters_observe(Meters *meters, const World *world);
void meters_free(Meters *meters);

/* With its summary, over the last minute. NaN if that is not known yet. */
float meters_value(const Meters *meters, const World *world, Quantity quantity);
/* NULL if it is not followed. */
const Series *meters_series(const Meters *meters, Quantity quantity);
/* s from one sample to the next. */
double meters_interval(const World *world);

/* Labels, goals, the ruler and the arrows. */
void meters_draw(const Meters *meters, const View *view);
/* In plots.c. */
int32_t plots_count(const World *world);
/* The index among the notes of the one that is drawn in this row, or -1. */
int32_t plots_at(const World *world, Area area, int32_t row);
void plots_draw(const Meters *meters, const World *world, Canvas *canvas, Area area);

#endif
