/* What freezes, condenses or is emitted never begins inside something else. */
#include "core/matter/table.h"
#include "core/queries.h"
#include "support/worlds.h"

/* A closed room, 2 m by 2 inside, round (20, 10). */
#define CELL                                                                                       \
    "[box] x=18.5 y=10 width=1 height=4 fixed=yes [box] x=21.5 y=10 width=1 height=4 fixed=yes "   \
    "[box] x=20 y=8.5 width=2 height=1 fixed=yes [box] x=20 y=11.5 width=2 height=1 fixed=yes "

static const char *const fillings[] = {"radius=0.15 life=0 rate=60",
                                       "emits=sand radius=0.15 life=0 rate=600",
                                       "emits=lava temperature=1201 rate=60"};

/* Nothing can be faster than its jet and a fall through the room make it, 1 + sqrt(2 g h); and no
 * more discs fit than a honeycomb's pi / sqrt(12) of the area. The crust of fixed
 * grains may overlap, but holds no grain's centre, so there that goes for discs of half the size.
 */
TEST_EACH(an_emitter_stops_when_it_has_filled_a_closed_room, COUNT_OF(fillings))
{
    World *world = test_scene("drop=0.25 air=-200 " CELL "[emitter] x=20 y=10.5 %s", fillings[i]);
    for (int32_t second = 0; second < 40; second++) {
        run_seconds(world, 1);
        float area = 0;
        FOR_EACH_BODY (id, &world->bodies) {
            const Body *body = world_body(world, id);
            if (body->shape == SHAPE_BALL) {
                require(vec_length(body->velocity) < 1 + sqrtf(2 * 10 * 2));
                require(fabsf(body->position.x - 20) < 1 && fabsf(body->position.y - 10) < 1);
                area += body->fixed ? ball_area(body) / 4 : ball_area(body);
            }
        }
        require(area < 4 * PI / sqrtf(12));
    }
    ck_assert_int_gt(world->bodies.alive_count, 4 + 10);
}

static int32_t emitted(const World *world)
{
    int32_t count = world->liquid.drops.count;
    FOR_EACH_BODY (id, &world->bodies) {
        count += !world_body(world, id)->fixed;
    }
    return count;
}

static const char *const kinds[] = {"emits=water", "life=0"};
static const char *const plugs[] = {"[box] width=8 height=8", "[ball] radius=0.2"};

TEST_EACH(an_emitter_that_is_buried_in_stone_gives_nothing, 2 * COUNT_OF(plugs))
{
    World *world = test_scene("%s x=20 y=10 fixed=yes material=stone [emitter] x=20 y=10 vy=%d %s",
                              plugs[i / 2], i < 2 ? 0 : 20, kinds[i % 2]);
    run_seconds(world, 2);
    ck_assert_int_eq(emitted(world), 0);
}

static const char *const cannons[] = {"[ball] x=20 y=10 radius=0.5 fixed=yes [emitter] vx=10",
                                      "[box] x=20 y=10 width=6 height=1 fixed=yes [emitter] vx=10",
                                      "[ball] x=20 y=10 radius=0.5 fixed=yes [emitter]"};

TEST_EACH(an_emitter_in_a_barrel_fires_from_its_end, 2 * COUNT_OF(cannons))
{
    static const Vec2 ends[] = {{20.5F, 10}, {23, 10}, {20, 9.5F}};
    World *world =
        test_scene("walls=none %s x=20 y=10 rate=2 spread=0 %s", cannons[i / 2], kinds[i % 2]);
    for (int32_t step = 0; step < 60 && emitted(world) == 0; step++) {
        run_steps(world, 1);
    }
    const Disc end = {ends[i / 2], 0.7F}; /* a radius, and two steps of flight */
    int32_t found = drops_count_in(&world->liquid.drops, end);
    FOR_EACH_BODY_IN (id, &world->bodies, end) {
        found += !world_body(world, id)->fixed;
    }
    ck_assert_int_eq(found, 1);
    run_seconds(world, 2.25);
    ck_assert_int_eq(emitted(world), 1 + 4);
}

static const int32_t drips[] = {1, 5, 20};

TEST_EACH(a_tap_with_its_back_to_a_wall_keeps_its_rate, COUNT_OF(drips))
{
    World *world = test_scene("[box] x=19 y=10 width=2 height=2 fixed=yes "
                              "[emitter] x=20.1 y=10 vx=8 emits=water spread=0 rate=%d",
                              drips[i]);
    for (int32_t step = 0; step < 90 && emitted(world) == 0; step++) {
        run_steps(world, 1);
    }
    ck_assert_int_eq(emitted(world), 1);
    const float ahead = world->liquid.drops.items[0].position.x - 20.1F;
    ck_assert(ahead >= 0 && ahead < 8.01F / 60);
    run_seconds(world, 2);
    assert_near(emitted(world), 1 + 2 * drips[i], 1);
}

static const char *const jets[] = {"emits=water", "emits=water vx=60 rate=7", "life=0 vx=60 rate=2",
                                   "life=0 radius=0.1 rate=100"};

TEST_EACH(nothing_is_emitted_through_the_side_of_a_pipe, COUNT_OF(jets))
{
    World *world = test_scene("[wall] x1=19.5 y1=0 x2=19.5 y2=26 [wall] x1=20.5 y1=0 x2=20.5 y2=26 "
                              "[emitter] x=20 y=15 spread=0 %s",
                              jets[i]);
    run_seconds(world, 3);
    ck_assert_int_ge(emitted(world), 5);
    FOR_EACH_DROP (drop, &world->liquid.drops) {
        assert_near(drop->position.x, 20, 0.5);
    }
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        ck_assert(body->fixed || fabsf(body->position.x - 20) < 0.5F);
    }
}

static const int32_t rates[] = {5, 40, 300};

/* With no push from a neighbour, each falls straight down. */
TEST_EACH(a_dense_jet_keeps_its_rate_and_is_not_forced_apart, COUNT_OF(rates))
{
    World *world =
        test_scene("walls=none [emitter] radius=0.2 spread=0 bounce=0 rate=%d", rates[i]);
    run_seconds(world, 2);
    assert_near(world->bodies.alive_count, 2 * rates[i], 1 + 0.02 * rates[i]);
    world = test_scene("walls=none [emitter] radius=0.2 spread=0 vy=-5 rate=%d", rates[i]);
    world->def.gravity = 0;
    run_seconds(world, 2);
    assert_near(world->bodies.alive_count, 2 * rates[i], 1 + 0.02 * rates[i]);
    assert_within_1_percent(total_energy(world),
                            world->bodies.alive_count * M_PI * 0.2 * 0.2 * 5 * 5 / 2);
}

TEST(drops_at_one_spot_do_not_all_freeze_there)
{
    World *world = test_scene("drop=0.25");
    Drop drop = world_drop(world, MATERIAL_LAVA, vec(20, 10));
    drop.heat = 0;
    for (int32_t k = 0; k < 5; k++) {
        drops_add(&world->liquid.drops, &world->def, &drop);
    }
    run_steps(world, 1);
    FOR_EACH_BODY (id, &world->bodies) {
        const Disc centre = {world_body(world, id)->position, 1e-3F};
        FOR_EACH_BODY_IN (other, &world->bodies, centre) {
            ck_assert_int_eq(other, id);
        }
    }
    run_seconds(world, 5);
    assert_within_1_percent(mass_of(world, "stone"), 5 * 2.5 * 0.25 * 0.25);
}

TEST(no_dew_forms_on_a_cold_thing_that_is_walled_in)
{
    World *world = test_scene(
        "[box] y=7 width=16 material=iron fixed=yes temperature=5 "
        "[box] y=7 width=17 height=1.6 fixed=yes [liquid] width=6 height=1 temperature=700");
    run_seconds(world, 0.2);
    for (int32_t step = 0; step < 360; step++) {
        run_steps(world, 1);
        require(world->liquid.drops.count == 0);
    }
}
