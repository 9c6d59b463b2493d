/* Small worlds for tests. */
#ifndef KINETTY_TESTS_SUPPORT_WORLDS_H
#define KINETTY_TESTS_SUPPORT_WORLDS_H

#include "core/structures/crowd.h"
#include "kinds/things.h"
#include "support/test.h"

/* Each returns the test's one world, afresh: 40 x 20 m in a box, or empty space. */
World *test_room(float gravity);
World *test_space(void);

/* Or from a scene file of format 2 with gravity 10, in which spaces stand for line ends: it goes on
 * from [world], as in "walls=none [polygon roof] points='0 0, 4 0, 2 1'". */
World *test_scene(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, with no gravity. */
#define test_weightless(...) without_gravity(test_scene(__VA_ARGS__))
World *without_gravity(World *world);
const Body *body_named(const World *world, const char *name);

/* Each takes the name of a kind, as in a scene file. The thing must be there; `number` counts from
 * 0. */
int32_t count_of_kind(const World *world, const char *kind);
ThingId nth_thing(const World *world, const char *kind, int32_t number);
void *first_device(const World *world, const char *kind);
/* As the property sheet has it; good until the next call. */
const char *value_of_key(const World *world, ThingId thing, const char *key);

/* kg in the world, of the material with this name. */
double mass_of(const World *world, const char *material);
/* The mean place of this material's drops, or with NO_MATERIAL of all; and how many are in an area.
 */
Vec2 centre_of_drops(const World *world, int32_t material);
int32_t drops_within(const World *world, Bounds area);
Vec2 total_momentum(const World *world);

/* Radius 0.5, mass 1, bounce 1, no friction. */
Body elastic_ball(Vec2 position, Vec2 velocity);
BodyId add(World *world, Body body);
void run_steps(World *world, int32_t steps);
void run_seconds(World *world, double seconds);
double total_energy(const World *world);
/* Fails on a NaN, or on a centre outside the world. */
void assert_all_inside(const World *world);
/* Fails unless their bodies agree exactly, and their last steps had equally many hits. */
void assert_same_state(const World *a, const World *b);

#endif
