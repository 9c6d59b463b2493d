/* How work is shared, and the order in which bands take their turns, on any number of threads. */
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

enum { MOST_ITEMS = 5000 };

static void visit_items(void *visits, Share share)
{
    require(share.first % MOST_LANES == 0 && share.number < MOST_SHARES);
    for (int32_t item = share.first; item < share.end; item++) {
        ((int32_t *)visits)[item]++;
    }
}

TEST_EACH(shares_hold_each_item_once_and_are_the_same_for_any_workers, 4)
{
    Workers *workers = workers_start(1 + i * i);
    for (int32_t count = 0; count < MOST_ITEMS; count += 37) {
        int32_t visits[MOST_ITEMS] = {0};
        const int32_t shares = workers_share(workers, visit_items, visits, count, 100);
        ck_assert_int_eq(workers_share(NULL, visit_items, visits, count, 100), shares);
        for (int32_t item = 0; item < MOST_ITEMS; item++) {
            require(visits[item] == (item < count ? 2 : 0));
        }
    }
    workers_stop(workers);
}
