/* The fire as tutorials teach it: a small grid of red and green, in whole numbers. */
#ifndef KINETTY_CORE_FIRE_CLASSIC_FIRE_H
#define KINETTY_CORE_FIRE_CLASSIC_FIRE_H

#include "core/random.h"

enum { CLASSIC_FIRE_COLUMNS = 99, CLASSIC_FIRE_ROWS = 20, CLASSIC_FIRE_RATE = 10 };
enum { CLASSIC_RED_DIVISOR = 25, CLASSIC_GREEN_DIVISOR = 28 };

/* Row 0 is the bottom. */
typedef struct ClassicFire {
    uint8_t red[CLASSIC_FIRE_ROWS][CLASSIC_FIRE_COLUMNS];
    uint8_t green[CLASSIC_FIRE_ROWS][CLASSIC_FIRE_COLUMNS];
} ClassicFire;

/* The weights of a neighbour mean. A divisor above their sum makes the fire fade. */
typedef struct MeanRule {
    int32_t below[3], self, divisor;
} MeanRule;

MeanRule classic_fire_rule(int32_t divisor);
float classic_fire_mean(const MeanRule *rule, const int32_t below[3], int32_t self);

void classic_fire_feed(ClassicFire *fire, Random *random);
/* Computes every row but the bottom one. The taught divisor for red is CLASSIC_RED_DIVISOR. */
void classic_fire_spread(ClassicFire *fire, int32_t red_divisor);

#endif
