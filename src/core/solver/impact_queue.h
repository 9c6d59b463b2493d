/* A priority queue of predicted impacts, earliest first. */
#ifndef KINETTY_CORE_SOLVER_IMPACT_QUEUE_H
#define KINETTY_CORE_SOLVER_IMPACT_QUEUE_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct Prediction {
    float time;      /* s into the span */
    int32_t segment; /* the substep of the span in which it happens */
    int32_t pair;    /* the number of the BouncePair */
    int32_t version; /* that the pair had when this was predicted */
} Prediction;

/* A binary min-heap, ordered by time. */
typedef ARRAY(Prediction) ImpactQueue;

void impact_queue_push(ImpactQueue *queue, Prediction prediction);
/* Returns false when the queue is empty. */
bool impact_queue_pop(ImpactQueue *queue, Prediction *earliest);

#endif
