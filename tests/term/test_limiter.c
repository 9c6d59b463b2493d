#include "support/test.h"
#include "term/limiter.h"

typedef struct FakeTime {
    Nanoseconds now;
    Nanoseconds oversleep;
    bool interrupted; /* every sleep ends halfway, as on a signal */
} FakeTime;

static Nanoseconds fake_now(void *context)
{
    return ((FakeTime *)context)->now;
}

static void fake_sleep(void *context, Nanoseconds time)
{
    FakeTime *fake = context;
    fake->now += (fake->interrupted ? (time + 1) / 2 : time) + fake->oversleep;
}

TEST_EACH(an_hour_of_frames_takes_an_hour, 3)
{
    FakeTime fake = {.oversleep = i == 1 ? MILLISECOND : 0, .interrupted = i == 2};
    const Clock clock = {fake_now, fake_sleep, &fake};
    Limiter limiter = limiter_start(&clock, 60);
    for (int32_t frame = 0; frame < 60 * 3600; frame++) {
        fake.now += frame % 7 * MILLISECOND;
        require(limiter_wait(&limiter, SECOND));
    }
    ck_assert_int_eq(fake.now, 3600 * SECOND + fake.oversleep);
}

TEST(after_a_stop_it_does_not_race_to_catch_up)
{
    FakeTime fake = {0};
    const Clock clock = {fake_now, fake_sleep, &fake};
    Limiter limiter = limiter_start(&clock, 50);
    fake.now = 10 * SECOND;
    for (int32_t frame = 0; frame < 4; frame++) {
        ck_assert(limiter_wait(&limiter, SECOND));
        ck_assert_int_eq(fake.now, 10 * SECOND + 20 * MILLISECOND * frame);
    }
}

TEST(a_slow_rate_is_slept_in_short_naps)
{
    FakeTime fake = {0};
    const Clock clock = {fake_now, fake_sleep, &fake};
    Limiter limiter = limiter_start(&clock, 1);
    int32_t naps = 1;
    while (!limiter_wait(&limiter, 20 * MILLISECOND)) {
        naps++;
    }
    ck_assert_int_eq(naps, 50);
    ck_assert_int_eq(fake.now, SECOND);
}

TEST(rate_0_never_sleeps)
{
    FakeTime fake = {0};
    const Clock clock = {fake_now, fake_sleep, &fake};
    Limiter limiter = limiter_start(&clock, 0);
    ck_assert(limiter_wait(&limiter, SECOND));
    ck_assert_int_eq(fake.now, 0);
}
