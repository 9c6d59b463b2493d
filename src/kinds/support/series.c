#include "kinds/support/series.h"

enum { SAMPLE_RATE = 60 }; /* 1/s, at most */

static int32_t steps_a_sample(const World *world)
{
    return (world->def.rate + SAMPLE_RATE - 1) / SAMPLE_RATE;
}

double series_interval(const World *world)
{
    return (double)steps_a_sample(world) / world->def.rate;
}

const Series *history_series(const History *history, Quantity quantity)
{
    for (const Series *series = history->items; series < history->items + history->count;
         series++) {
        if (measurand_is_same(series->quantity.of, quantity.of)) {
            return series;
        }
    }
    return NULL;
}

/* After a step back, the samples that lie ahead are dropped. */
void observe_quantity(Observation *observation, Quantity quantity)
{
    History *history = observation->history;
    const World *world = observation->roster.world;
    const int64_t sample = (world->steps + steps_a_sample(world) - 1) / steps_a_sample(world);
    const Series *known = history_series(history, quantity);
    const int32_t index = known != NULL ? (int32_t)(known - history->items) : history->count;
    if (index == MOST_SERIES || observation->is_measured[index]) {
        return;
    }
    observation->is_measured[index] = true;
    Series *series = known != NULL ? &history->items[index] : ARRAY_ADD(*history);
    if (known == NULL || sample > series->end || sample < series->first) {
        series->quantity = quantity;
        series->first = sample;
    }
    const bool goes_on =
        known != NULL && sample == series->end - 1 && world->steps > series->last_step;
    series->last_step = world->steps;
    series->end = sample + 1;
    if (series->end - series->first > SERIES_LENGTH) {
        series->first = series->end - SERIES_LENGTH;
    }
    const int64_t slot = sample % SERIES_LENGTH;
    const float value = measurand_value(world, quantity.of);
    series->values[slot] = value;
    series->lows[slot] = goes_on ? fminf(series->lows[slot], value) : value;
    series->highs[slot] = goes_on ? fmaxf(series->highs[slot], value) : value;
}

void observe_next(Observation *observation, const char **list)
{
    Quantity quantity;
    Message name;
    Message error;
    if (quantity_parse(&observation->roster, list, &quantity, &name, &error)) {
        observe_quantity(observation, quantity);
    }
}

/* The time between the last two occasions on which it rose through the middle of its range. */
static float period_of(const Series *series, float middle, double interval)
{
    double crossings[2] = {NAN, NAN};
    for (int64_t i = series->first + 1; i < series->end; i++) {
        const float before = series->values[(i - 1) % SERIES_LENGTH];
        const float after = series->values[i % SERIES_LENGTH];
        if (before < middle && after >= middle) {
            crossings[0] = crossings[1];
            crossings[1] = (double)i - (double)((after - middle) / (after - before));
        }
    }
    return (float)((crossings[1] - crossings[0]) * interval);
}

static float summarise(const History *history, const World *world, Quantity quantity)
{
    const Series *series = history_series(history, quantity);
    if (series == NULL && history->count == MOST_SERIES && quantity.summary != SUMMARY_NOW) {
        return NAN;
    }
    float low = measurand_value(world, quantity.of);
    float high = low;
    for (int64_t i = series != NULL ? series->first : 0;
         quantity.summary != SUMMARY_NOW && series != NULL && i < series->end; i++) {
        low = fminf(low, series->lows[i % SERIES_LENGTH]);
        high = fmaxf(high, series->highs[i % SERIES_LENGTH]);
    }
    if (quantity.summary == SUMMARY_PERIOD) {
        return series != NULL ? period_of(series, (low + high) / 2, series_interval(world)) : NAN;
    }
    return quantity.summary == SUMMARY_MIN ? low : high;
}

float readings_value(Readings *readings, Quantity quantity)
{
    const bool is_of_world = quantity.of.body == NO_BODY && quantity.of.aspect != OF_SIGNAL;
    for (int32_t i = 0; i < readings->of_world.count && is_of_world; i++) {
        const KnownValue *known = &readings->of_world.items[i];
        if (known->quantity.of.aspect == quantity.of.aspect &&
            known->quantity.summary == quantity.summary) {
            return known->value;
        }
    }
    const float value = summarise(readings->history, readings->roster.world, quantity);
    if (is_of_world) {
        *ARRAY_ADD(readings->of_world) = (KnownValue){quantity, value};
    }
    return value;
}

void readings_free(Readings *readings)
{
    roster_free(&readings->roster);
    roster_free(&readings->start);
    ARRAY_FREE(readings->of_world);
}
