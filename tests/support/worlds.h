/* Small worlds for tests. */
#ifndef KINETTY_TESTS_SUPPORT_WORLDS_H
#define KINETTY_TESTS_SUPPORT_WORLDS_H

#include "core/structures/crowd.h"
#include "core/world.h"
#include "support/test.h"

/* Each returns the test's one world, afresh: 40 x 20 m in a box, or empty space. */
World *test_room(float gravity);
World *test_space(void);

/* Radius 0.5, mass 1, bounce 1, no friction. */
Body elastic_ball(Vec2 position, Vec2 velocity);
BodyId add(World *world, Body body);
void run_steps(World *world, int32_t steps);
double total_energy(const World *world);
/* Fails on a NaN, or on a centre outside the world. */
void assert_all_inside(const World *world);
/* Fails unless their bodies agree exactly, and their last steps had equally many hits. */
void assert_same_state(const World *a, const World *b);

#endif
