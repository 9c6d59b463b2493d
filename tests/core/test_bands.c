/* The order in which bands take their turns, on any number of threads. */
#include "core/solver/bands.h"
#include "support/test.h"

#include <sched.h>
#include <stdatomic.h>

/* `begun` and `ended` are read from a counter that every beginning and end of a turn advances. */
typedef struct Turn {
    atomic_int count;
    int32_t begun, ended;
} Turn;

static Turn turns[MOST_BANDS + 1];
static atomic_int moment;

static void take_turn(void *context, int32_t band)
{
    Turn *turn = &turns[band];
    turn->count++;
    turn->begun = moment++;
    sched_yield(); /* invites a thread that is out of order to overtake */
    turn->ended = moment++;
}

static void run_turns(Bands *bands, int32_t band_count)
{
    for (int32_t i = 0; i <= MOST_BANDS; i++) {
        turns[i].count = 0;
    }
    bands->count = band_count;
    bands_run_in_phases(bands, take_turn, NULL);
}

static void assert_turns_in_order(int32_t band_count)
{
    for (int32_t i = 0; i < band_count; i++) {
        ck_assert_int_eq(turns[i].count, 1);
        ck_assert(band_count == 1 || turns[i].ended < turns[band_count].begun);
    }
    ck_assert_int_eq(turns[band_count].count,
                     band_count > 1); /* a single band has no cross-band pairs */
    for (int32_t i = 1; i < band_count; i++) {
        const int32_t even = i % 2 == 0 ? i : i - 1;
        const int32_t odd = i % 2 == 0 ? i - 1 : i;
        ck_assert_int_lt(turns[even].ended, turns[odd].begun);
    }
}

TEST_EACH(an_odd_band_waits_for_its_neighbours_and_the_last_band_for_all, 5)
{
    Bands bands = {.workers = i > 0 ? workers_start(1 + i) : NULL};
    for (int32_t band_count = 1; band_count <= MOST_BANDS; band_count++) {
        run_turns(&bands, band_count);
        assert_turns_in_order(band_count);
    }
    workers_stop(bands.workers);
}
