#include "core/structures/stack.h"

static int32_t bricks_in(const Stack *stack, int32_t row)
{
    return stack->shape == STACK_PYRAMID ? max_int(stack->columns - row, 0) : stack->columns;
}

int64_t stack_count(const Stack *stack)
{
    int64_t count = 0;
    for (int32_t row = 0; row < stack->rows; row++) {
        count += bricks_in(stack, row);
    }
    return count;
}

void stack_add(World *world, const Stack *stack)
{
    const Vec2 half = stack->brick.half;
    for (int32_t row = 0; row < stack->rows; row++) {
        const int32_t count = bricks_in(stack, row);
        for (int32_t column = 0; column < count; column++) {
            const Vec2 place = {(float)(2 * column + 1 - count) * half.x,
                                (float)(2 * row + 1) * half.y};
            Body brick = stack->brick;
            brick.position = vec_add(brick.position, vec_rotate(place, body_rotation(&brick)));
            world_add(world, &brick);
        }
    }
}
