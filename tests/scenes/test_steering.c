#include "base/input.h"
#include "scenes/stage/steering.h"
#include "support/stages.h"

/* Holds a key as a keyboard with this first delay would. Returns the weakest steering meanwhile. */
static float hold_with_repeats(Steering *steering, int32_t delay_ms, int32_t total_ms)
{
    float weakest = 1;
    for (int32_t ms = 0; ms < total_ms; ms++) {
        if (ms == 0 || (ms >= delay_ms && (ms - delay_ms) % 33 == 0)) {
            steering_press(steering, INPUT_RIGHT, false);
        }
        weakest = fminf(weakest, steering_sideways(steering));
        steering_pass_time(steering, 0.001F);
    }
    return weakest;
}

TEST(a_held_key_does_not_stop_during_the_first_delay_and_stops_soon_after_release)
{
    Steering steering = steering_defaults();
    ck_assert(hold_with_repeats(&steering, 500, 1500) > 0);
    ck_assert(steering_sideways(&steering) == 1);
    steering_pass_time(&steering, 0.11F);
    ck_assert(steering_sideways(&steering) == 0);
}

TEST(a_longer_first_delay_is_learnt)
{
    Steering steering = steering_defaults();
    ck_assert(hold_with_repeats(&steering, 660, 1000) == 0);
    steering_pass_time(&steering, 2);
    ck_assert(hold_with_repeats(&steering, 660, 1000) > 0);
}

TEST(a_jump_carries_the_run_on_and_the_opposite_key_ends_it)
{
    Steering steering = steering_defaults();
    hold_with_repeats(&steering, 500, 700);
    steering_press(&steering, INPUT_UP, false);
    steering_pass_time(&steering, 0.5F);
    ck_assert(steering_sideways(&steering) == 1);
    steering_press(&steering, INPUT_LEFT, false);
    ck_assert(steering_sideways(&steering) == -1);
}

TEST(with_key_up_events_a_key_is_down_exactly_as_long_as_it_is_held)
{
    Steering steering = steering_defaults();
    steering_press(&steering, INPUT_LEFT, true);
    steering_pass_time(&steering, 5);
    ck_assert(steering_sideways(&steering) == -1);
    steering_release(&steering, INPUT_LEFT);
    ck_assert(steering_sideways(&steering) == 0);
}

TEST(a_held_key_is_let_go_with_the_focus_and_a_held_switch_does_not_flicker)
{
    Stage *stage = test_stage("bonfire", SEEDED(1), USUAL_DISPLAY);
    stage_input(stage, &(Input){.key = INPUT_LEFT, .will_release = true});
    ck_assert(steering_is_down(&stage->steering, INPUT_LEFT));
    stage_input(stage, &(Input){.kind = INPUT_FOCUS_LOST});
    ck_assert(!steering_is_down(&stage->steering, INPUT_LEFT));
    stage_input(stage, &(Input){.key = 'p', .will_release = true});
    stage_input(stage, &(Input){.kind = INPUT_REPEAT, .key = 'p', .will_release = true});
    ck_assert(stage->paused);
}
