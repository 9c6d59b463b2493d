#include "app/duty.h"
#include "support/test.h"

/* Runs 60 frames a second for two seconds, and returns in how many of the last 60 there were
 * threads. A step takes `alone` seconds on one, and they share it perfectly. */
static int32_t frames_with_threads(Duty *duty, float alone, int32_t most)
{
    int32_t count = 0;
    for (int32_t frame = 0, threads = 1; frame < 120; frame++) {
        threads = duty_choose_threads(duty, alone / (float)threads, 1.0F / 60, most);
        count += frame >= 60 && threads == most;
    }
    return count;
}

TEST_EACH(threads_come_while_a_step_takes_over_a_third_of_a_frame_and_then_go, 3)
{
    Duty duty = {0};
    const int32_t most = 2 << i;
    ck_assert_int_eq(frames_with_threads(&duty, 0.004F, most), 0);
    ck_assert_int_eq(frames_with_threads(&duty, 0.007F, most), 60);
    ck_assert_int_eq(frames_with_threads(&duty, 0.002F, most), 0);
}
