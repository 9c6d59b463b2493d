#include "core/solver/agenda.h"

void agenda_add(Agenda *agenda, Prediction prediction)
{
    int32_t hole = agenda->count;
    ARRAY_RESIZE(*agenda, hole + 1);
    Prediction *heap = agenda->items;
    while (hole > 0 && heap[(hole - 1) / 2].time > prediction.time) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = prediction;
}

bool agenda_take(Agenda *agenda, Prediction *earliest)
{
    if (agenda->count == 0) {
        return false;
    }
    Prediction *heap = agenda->items;
    *earliest = heap[0];
    const int32_t count = --agenda->count;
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
