#include "core/solver/impact_queue.h"

void impact_queue_push(ImpactQueue *queue, Prediction prediction)
{
    int32_t hole = queue->count;
    ARRAY_RESIZE(*queue, hole + 1);
    Prediction *heap = queue->items;
    while (hole > 0 && heap[(hole - 1) / 2].time > prediction.time) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = prediction;
}

bool impact_queue_pop(ImpactQueue *queue, Prediction *earliest)
{
    if (queue->count == 0) {
        return false;
    }
    Prediction *heap = queue->items;
    *earliest = heap[0];
    const int32_t count = --queue->count;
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
    return true;
}
