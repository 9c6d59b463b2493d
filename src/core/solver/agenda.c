#include "core/solver/agenda.h"

enum {
    DIGITS = 4,     /* even, so that the sort ends in the array where it began */
    DIGIT_BITS = 6, /* together, as many as a float has */
    DIGIT_VALUES = 1 << DIGIT_BITS,
    FEWEST_SORTED = 16,
};

static inline uint32_t digit_of(float time, float scale, int32_t digit)
{
    return (uint32_t)(int32_t)(time * scale) >> digit * DIGIT_BITS & (DIGIT_VALUES - 1);
}

/* A radix sort: a counting sort by each digit of the time, the least first. */
static void sort_planned(Agenda *agenda, float end)
{
    const int32_t count = agenda->planned.count;
    const float scale = (float)((1 << DIGITS * DIGIT_BITS) - DIGIT_VALUES) / end;
    ARRAY_RESERVE(agenda->spare, count);
    Prediction *const arrays[] = {agenda->planned.items, agenda->spare.items};
    for (int32_t digit = 0; digit < DIGITS; digit++) {
        const Prediction *from = arrays[digit % 2];
        Prediction *to = arrays[1 - digit % 2];
        int32_t starts[DIGIT_VALUES + 1] = {0};
        for (int32_t i = 0; i < count; i++) {
            starts[digit_of(from[i].time, scale, digit) + 1]++;
        }
        for (int32_t value = 1; value < DIGIT_VALUES; value++) {
            starts[value] += starts[value - 1];
        }
        for (int32_t i = 0; i < count; i++) {
            to[starts[digit_of(from[i].time, scale, digit)]++] = from[i];
        }
    }
}

void agenda_begin(Agenda *agenda, float end)
{
    agenda->heap.count = agenda->done = 0;
    if (agenda->planned.count >= FEWEST_SORTED) {
        sort_planned(agenda, end);
        return;
    }
    while (agenda->done < agenda->planned.count) {
        agenda_add(agenda, agenda->planned.items[agenda->done++]);
    }
}

/* A binary heap: each prediction is earlier than the two below it. */
void agenda_add(Agenda *agenda, Prediction prediction)
{
    int32_t hole = agenda->heap.count;
    ARRAY_RESIZE(agenda->heap, hole + 1);
    Prediction *heap = agenda->heap.items;
    while (hole > 0 && heap[(hole - 1) / 2].time > prediction.time) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = prediction;
}

static Prediction take_top(Agenda *agenda)
{
    Prediction *heap = agenda->heap.items;
    const Prediction earliest = heap[0];
    const int32_t count = --agenda->heap.count;
    const Prediction last = heap[count];
    int32_t hole = 0;
    for (int32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return earliest;
}

bool agenda_take(Agenda *agenda, Prediction *earliest)
{
    const bool has_planned = agenda->done < agenda->planned.count;
    if (agenda->heap.count > 0 &&
        (!has_planned || agenda->heap.items[0].time < agenda->planned.items[agenda->done].time)) {
        *earliest = take_top(agenda);
        return true;
    }
    if (has_planned) {
        *earliest = agenda->planned.items[agenda->done++];
    }
    return has_planned;
}

void agenda_free(Agenda *agenda)
{
    ARRAY_FREE(agenda->planned);
    ARRAY_FREE(agenda->spare);
    ARRAY_FREE(agenda->heap);
}
