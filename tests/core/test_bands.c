/* The order in which bands take their turns, on any number of threads. */
#include "core/solver/stages.h"
#include "support/test.h"

#include <sched.h>
#include <stdatomic.h>

/* Moments count the beginnings and ends of all turns. */
typedef struct Turn {
    atomic_int count;
    int32_t begun, ended;
} Turn;

static Turn turns[MAX_BANDS + 1];
static atomic_int moment;

static void take_turn(Solver *solver, Band *band)
{
    Turn *turn = &turns[band - solver->bands];
    turn->count++;
    turn->begun = moment++;
    sched_yield(); /* invites a thread that is out of order to overtake */
    turn->ended = moment++;
}

static void run_turns(Solver *solver, int32_t band_count)
{
    for (int32_t i = 0; i <= MAX_BANDS; i++) {
        turns[i].count = 0;
    }
    solver->band_count = band_count;
    bands_run_in_phases(solver, take_turn);
}

static void assert_turns_in_order(int32_t band_count)
{
    for (int32_t i = 0; i < band_count; i++) {
        ck_assert_int_eq(turns[i].count, 1);
        ck_assert_int_lt(turns[i].ended, turns[band_count].begun);
    }
    ck_assert_int_eq(turns[band_count].count, 1);
    for (int32_t i = 1; i < band_count; i++) {
        const int32_t even = i % 2 == 0 ? i : i - 1;
        const int32_t odd = i % 2 == 0 ? i - 1 : i;
        ck_assert_int_lt(turns[even].ended, turns[odd].begun);
    }
}

TEST_EACH(an_odd_band_waits_for_its_neighbours_and_the_strays_for_all, 5)
{
    Solver *solver = solver_create();
    solver->workers = workers_start(1 + i);
    for (int32_t band_count = 1; band_count <= MAX_BANDS; band_count++) {
        run_turns(solver, band_count);
        assert_turns_in_order(band_count);
    }
    solver_destroy(solver);
}

TEST(the_band_that_is_fetched_ahead_is_the_next_to_run)
{
    Solver *solver = solver_create();
    for (int32_t band_count = 2; band_count <= MAX_BANDS; band_count += 2) {
        run_turns(solver, band_count);
        for (int32_t number = 0; number < band_count - 1; number++) {
            const Band *next = bands_likely_next(solver, &solver->bands[number]);
            ck_assert_int_eq(turns[next - solver->bands].begun, turns[number].ended + 1);
        }
    }
    solver_destroy(solver);
}
