#include "core/random.h"
#include "core/solver/impact_queue.h"
#include "support/test.h"

TEST_EACH(the_queue_gives_each_prediction_once_and_in_order, 12)
{
    const float end = 1.0F / 60;
    const int32_t planned = i * i * i;
    Random random = {(uint64_t)i};
    ImpactQueue queue = {0};
    int32_t count = 0;
    for (; count < planned; count++) {
        const float time = clamp_float(random_float(&random, -0.1F, 1.1F), 0, 1) * end;
        impact_queue_push(&queue, (Prediction){.time = time, .pair = count});
    }

    bool *seen = memory_zeroed(2 * (size_t)planned, sizeof *seen);
    int32_t taken = 0;
    float now = 0;
    for (Prediction next = {0}; impact_queue_pop(&queue, &next); taken++) {
        require(next.time >= now && !seen[next.pair]);
        seen[next.pair] = true;
        now = next.time;
        if (count < 2 * planned && taken % 3 == 0) {
            impact_queue_push(
                &queue, (Prediction){.time = random_float(&random, now, end), .pair = count++});
        }
    }
    ck_assert_int_eq(taken, count);
    free(seen);
    ARRAY_FREE(queue);
}
