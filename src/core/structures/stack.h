/* Bricks laid on each other. */
#ifndef KINETTY_CORE_STRUCTURES_STACK_H
#define KINETTY_CORE_STRUCTURES_STACK_H

#include "core/world.h"

typedef enum StackShape { STACK_WALL, STACK_PYRAMID } StackShape;

typedef struct Stack {
    Body brick; /* each is like this box, whose position is the middle of the stack's foot */
    int32_t rows, columns;
    int32_t shape; /* a StackShape; each row of a pyramid is one brick shorter than the last */
} Stack;

int64_t stack_count(const Stack *stack);
void stack_add(World *world, const Stack *stack);

#endif
