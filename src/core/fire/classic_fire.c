#include "core/fire/classic_fire.h"

MeanRule classic_fire_rule(int32_t divisor)
{
    return (MeanRule){.below = {4, 4, 4}, .self = 12, .divisor = divisor};
}

float classic_fire_mean(const MeanRule *rule, const int32_t below[3], int32_t self)
{
    const int32_t sum = rule->below[0] * below[0] + rule->below[1] * below[1] +
                        rule->below[2] * below[2] + rule->self * self;
    return (float)sum / (float)rule->divisor;
}

/* The tutorials' bed: one cell in four is dark, and the others get a random orange. */
void classic_fire_feed(ClassicFire *fire, Random *random)
{
    for (int32_t x = 0; x < CLASSIC_FIRE_COLUMNS; x++) {
        const bool dark = random_int(random, 1, 4) == 1;
        fire->red[0][x] = (uint8_t)(dark ? 0 : random_int(random, 100, 254));
        fire->green[0][x] = (uint8_t)(dark ? 0 : random_int(random, 100, 199));
    }
}

/* Beyond the edge, the edge cell stands in for its missing neighbour. */
static void spread(uint8_t cells[CLASSIC_FIRE_ROWS][CLASSIC_FIRE_COLUMNS], int32_t divisor)
{
    const MeanRule rule = classic_fire_rule(divisor);
    for (int32_t y = 1; y < CLASSIC_FIRE_ROWS; y++) {
        for (int32_t x = 0; x < CLASSIC_FIRE_COLUMNS; x++) {
            const int32_t below[3] = {cells[y - 1][max_int(x - 1, 0)], cells[y - 1][x],
                                      cells[y - 1][min_int(x + 1, CLASSIC_FIRE_COLUMNS - 1)]};
            cells[y][x] = (uint8_t)classic_fire_mean(&rule, below, cells[y][x]);
        }
    }
}

void classic_fire_spread(ClassicFire *fire, int32_t red_divisor)
{
    spread(fire->red, red_divisor);
    spread(fire->green, red_divisor + CLASSIC_GREEN_DIVISOR - CLASSIC_RED_DIVISOR);
}
