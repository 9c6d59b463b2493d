#include "core/gas/gas.h"
#include "core/matter/table.h"
#include "support/worlds.h"

static double degrees_in(const World *world, const char *name)
{
    return (double)temperature_of(body_named(world, name)->heat);
}

static double total_mass(const World *world)
{
    double sum = 0;
    for (int32_t row = 1; row < world->matter.materials.count; row++) {
        sum += mass_of(world, world_material(world, row)->name);
    }
    return sum;
}

/* Until there is less than `left` kg of the material; and checks that no mass is lost on the way.
 */
static double seconds_to_use_up(World *world, const char *material, double left, double most)
{
    const double before = total_mass(world);
    while (mass_of(world, material) > left && world_time(world) < most) {
        run_steps(world, 4);
    }
    assert_near(total_mass(world), before, 1e-4 * before);
    return world_time(world);
}

static double seconds_until_alight(World *world, BodyId id, double most)
{
    while (!material_is_alight(world_material(world, world_body(world, id)->material),
                               world_body(world, id)->heat) &&
           world_time(world) < most) {
        world_step(world);
    }
    return world_time(world);
}

TEST(densities_are_those_of_the_real_things)
{
    static const struct {
        const char *name;
        float density;
    } real[] = {{"water", 1},    {"ice", 0.92F},   {"snow", 0.3F},      {"oil", 0.8F},
                {"honey", 1.4F}, {"acid", 1.2F},   {"wood", 0.6F},      {"paper", 0.8F},
                {"hemp", 0.9F},  {"cork", 0.25F},  {"coal", 1.4F},      {"wax", 0.9F},
                {"stone", 2.5F}, {"lava", 2.5F},   {"sand", 1.6F},      {"glass", 2.5F},
                {"iron", 7.8F},  {"rubber", 1.1F}, {"gunpowder", 1.7F}, {"dynamite", 1.6F}};
    for (int32_t k = 0; k < COUNT_OF(real); k++) {
        const World *world =
            test_scene("drop=0.25 [%s] width=2 height=1 material=%s",
                       strstr("water oil honey acid lava", real[k].name) != NULL ? "liquid" : "box",
                       real[k].name);
        assert_within_1_percent(mass_of(world, real[k].name), 2 * real[k].density);
    }
}

TEST_EACH(two_like_bodies_meet_at_their_mean_temperature, 2)
{
    World *world = test_scene("[box a] y=1 width=2 height=2 material=iron temperature=320 fixed=%s "
                              "[box b] y=3 width=2 height=2 material=iron temperature=20 fixed=%s",
                              i == 0 ? "no" : "yes", i == 0 ? "no" : "yes");
    run_seconds(world, 1.5);
    assert_within_1_percent(degrees_in(world, "a"), 170);
    assert_within_1_percent(degrees_in(world, "b"), 170);
}

static const char *const plain_bodies[] = {"[ball it] radius=0.1 temperature=120",
                                           "[box it] width=8 height=3 mass=900 temperature=120",
                                           "[ball it] temperature=-80"};

/* Newton's law of cooling, at the documented rate of 0.75 a second. */
TEST_EACH(a_body_with_no_material_takes_on_the_temperature_of_the_air, COUNT_OF(plain_bodies))
{
    World *world = test_scene("%s", plain_bodies[i]);
    const double difference = degrees_in(world, "it") - 20;
    run_seconds(world, 2);
    assert_within_1_percent(degrees_in(world, "it") - 20, difference * exp(-0.75 * 2));
    run_seconds(world, 10);
    ck_assert(body_named(world, "it")->heat == 0 && world_is_still(world));
    world->def.air = -30;
    run_seconds(world, 8);
    assert_near(degrees_in(world, "it"), -30, 1e-3);
}

TEST(a_glowing_body_trails_flame_but_cannot_keep_itself_hot)
{
    World *world = test_scene("[crowd] y=1.5 width=6 height=3 count=12 radius=0.5 heat=1");
    run_seconds(world, 0.3);
    ck_assert(fire_heat_at(&world->fire, world_body(world, 0)->position) > 0.4F);
    run_seconds(world, 20);
    ck_assert(!world->fire.burning && world_body(world, 0)->heat == 0);
}

/* At 0.38 it would give off flame, and light its load. */
TEST(a_large_body_with_no_material_is_not_lit_up_by_a_small_flame)
{
    World *world = test_scene("[fire] width=2 [box car] y=1.5 width=12 height=1 driven=yes");
    for (int32_t step = 0; step < 300; step++) {
        run_steps(world, 1);
        require(body_named(world, "car")->heat < 0.38F);
    }
    ck_assert(body_named(world, "car")->heat > 0.02F);
}

TEST(hot_air_does_not_make_a_body_with_no_material_a_source_of_flame)
{
    World *world = test_scene("air=900 [ball it] temperature=900 [fire] life=1");
    run_seconds(world, 20);
    assert_near(degrees_in(world, "it"), 900, 1);
    ck_assert(!world->fire.burning);
}

TEST(a_fixed_body_with_no_material_keeps_its_temperature)
{
    World *world =
        test_scene("[fire] width=6 [box cold] y=1 fixed=yes [box hot] x=5 fixed=yes heat=0.8");
    run_seconds(world, 8);
    ck_assert(body_named(world, "cold")->heat == 0 && body_named(world, "hot")->heat == 0.8F);
}

TEST(hot_iron_and_water_share_their_heat_by_capacity)
{
    World *world = test_scene("width=4 drop=0.25 air=30 [box iron] y=0.5 material=iron "
                              "temperature=90 [liquid] height=2 temperature=20");
    const double water = mass_of(world, "water");
    run_seconds(world, 20);
    assert_near(degrees_in(world, "iron"), (7.8 * 0.11 * 90 + water * 20) / (7.8 * 0.11 + water),
                1);
}

TEST(an_ice_cube_melts_in_seconds_over_a_flame)
{
    World *world = test_scene("[fire] width=6 [box] y=2 material=ice fixed=yes");
    const double seconds = seconds_to_use_up(world, "ice", 0, 30);
    ck_assert(seconds > 0.3 && seconds < 10);
}

TEST(water_over_a_flame_stays_at_100_until_it_has_boiled_away)
{
    World *world = test_scene(
        "[fire] width=9 [liquid] y=3.2 width=3.6 height=1.5 [polygon pot] x=20 y=2 material=iron "
        "fixed=yes points='-2.2 5, -2.2 0, 2.2 0, 2.2 5, 1.9 5, 1.9 0.3, -1.9 0.3, -1.9 5'");
    const double water = mass_of(world, "water");
    seconds_to_use_up(world, "water", water / 2, 60);
    ck_assert_int_gt(world->liquid.drops.count, 0);
    for (int32_t k = 0; k < world->liquid.drops.count; k++) {
        assert_near(temperature_of(world->liquid.drops.items[k].heat), 100, 1);
    }
    ck_assert(degrees_in(world, "pot") < 150);
    ck_assert(seconds_to_use_up(world, "water", 0, 90) < 90);
    assert_within_1_percent(mass_of(world, "steam"), water);
}

TEST(melting_takes_the_latent_heat)
{
    /* 4 kg of water at 40 degrees have the heat to melt 2 kg of ice, and no more. */
    World *world =
        test_scene("width=3 drop=0.25 air=0 [box] y=1 width=2 height=2 material=ice temperature=0 "
                   "[liquid] y=1.33 height=2.67 temperature=40");
    const double ice = mass_of(world, "ice");
    const double water = mass_of(world, "water");
    run_seconds(world, 30);
    assert_near(ice - mass_of(world, "ice"), water * 40 / 80, 0.15);
}

TEST(steam_condenses_on_a_cold_thing)
{
    World *world = test_scene("[box] y=7 width=16 material=iron fixed=yes temperature=5 [liquid] "
                              "width=6 height=1 temperature=700");
    const double water = mass_of(world, "water");
    run_seconds(world, 0.2);
    ck_assert(mass_of(world, "water") == 0);
    run_seconds(world, 6);
    ck_assert(mass_of(world, "water") > 0.05 * water);
    assert_near(mass_of(world, "water") + mass_of(world, "steam"), water, 1e-4);
}

static const char *const cycles[][4] = {
    {"ice", "water", "20", "-60"},         {"snow", "water", "20", NULL},
    {"wax", "molten-wax", "80", "-40"},    {"stone", "lava", "1400", "20"},
    {"iron", "molten-iron", "1700", "20"}, {"glass", "molten-glass", "1400", "20"},
    {"sand", "molten-glass", "1400", NULL}};

TEST_EACH(what_melts_and_sets_again_is_the_same_material, COUNT_OF(cycles))
{
    World *world = test_scene("drop=0.3 [box] y=0.5 material=%s temperature=%s progress=1",
                              cycles[i][0], cycles[i][2]);
    const double mass = total_mass(world);
    run_steps(world, 2);
    assert_near(mass_of(world, cycles[i][1]), mass, 1e-5);
    if (cycles[i][3] != NULL) {
        world->def.air = strtof(cycles[i][3], NULL);
        seconds_to_use_up(world, cycles[i][1], 0, 200);
        assert_near(mass_of(world, cycles[i][0]), mass, 1e-5);
    }
}

static const char *const changes[] = {"[box] material=ice temperature=400 vx=3 vy=1 width=2",
                                      "[liquid] y=10 width=2 height=1 temperature=-200 vx=3 vy=1"};

TEST_EACH(a_change_of_state_keeps_momentum, COUNT_OF(changes))
{
    World *world = test_scene("walls=none %s", changes[i]);
    world->def.gravity = 0;
    const Vec2 before = total_momentum(world);
    run_steps(world, 2);
    ck_assert(mass_of(world, i == 0 ? "ice" : "water") == 0);
    assert_within_1_percent(total_momentum(world).x, before.x);
    assert_within_1_percent(total_momentum(world).y, before.y);
}

TEST(a_log_catches_burns_for_about_a_minute_and_falls_to_ash)
{
    World *world = test_scene("[fire] width=8 life=8 [box] y=0.5 width=6 material=wood");
    ck_assert(seconds_until_alight(world, 0, 8) < 8);
    run_seconds(world, 20);
    ck_assert(fire_heat_at(&world->fire, vec(20, 1.2F)) > 0.4F &&
              world_body(world, 0)->half.y < 0.45F);
    assert_near(seconds_to_use_up(world, "wood", 0, 120), 60, 20);
    ck_assert(mass_of(world, "ash") > 0 && mass_of(world, "smoke") > mass_of(world, "ash"));
    run_seconds(world, 30);
    ck_assert(!world->fire.burning);
}

TEST(each_fuel_burns_at_its_own_pace)
{
    static const char *const fuels[] = {"paper", "hemp", "cork", "wood", "coal"};
    double last = 0;
    for (int32_t k = 0; k < COUNT_OF(fuels); k++) {
        World *world = test_scene(
            "width=4 [box] y=0.1 width=0.2 height=0.2 material=%s temperature=360", fuels[k]);
        const double seconds = seconds_to_use_up(world, fuels[k], 0, 100);
        ck_assert(seconds > 1.3 * last && seconds < 100);
        last = seconds;
    }
}

TEST(fire_spreads_faster_upwards_and_downwind)
{
    static const char *const neighbours[] = {"[box] y=7.5", "[box] y=2.5",
                                             "wind=8 [box] x=22.3 y=6", "wind=8 [box] x=17.7 y=6"};
    double seconds[COUNT_OF(neighbours)];
    for (int32_t k = 0; k < COUNT_OF(neighbours); k++) {
        World *world = test_scene("%s material=wood fixed=yes [box] y=5 width=2 height=2 "
                                  "material=wood fixed=yes temperature=700",
                                  neighbours[k]);
        seconds[k] = seconds_until_alight(world, 0, 30);
    }
    ck_assert(seconds[0] < seconds[1] / 2 && seconds[2] < seconds[3] / 2);
}

TEST(water_puts_a_fire_out)
{
    World *world = test_scene("width=8 [box log] y=0.5 width=4 material=wood temperature=700");
    run_seconds(world, 3);
    world_pour(world, MATERIAL_WATER, vec(4, 6), vec(6, 2));
    run_seconds(world, 4);
    const double wood = mass_of(world, "wood");
    run_seconds(world, 5);
    ck_assert(degrees_in(world, "log") < 110 && mass_of(world, "wood") == wood &&
              mass_of(world, "steam") > 0);
}

TEST(oil_burns_on_top_of_water)
{
    World *world = test_scene("width=8 [liquid] height=2 [liquid] y=2.4 height=0.7 material=oil "
                              "[fire] y=2.7 width=3 life=3");
    const double water = mass_of(world, "water");
    ck_assert(seconds_to_use_up(world, "oil", mass_of(world, "oil") / 2, 60) < 60);
    ck_assert(mass_of(world, "water") > 0.8 * water);
}

TEST_EACH(a_rope_burns_through, 2)
{
    World *world = test_scene("[ball weight] x=20 y=4 [rope] a=weight x2=20 y2=12 material=hemp "
                              "links=%d [fire] y=7 width=3",
                              8 * i);
    run_seconds(world, 0.5);
    assert_near(body_named(world, "weight")->position.y, 4, 0.1);
    run_seconds(world, 10);
    assert_near(body_named(world, "weight")->position.y, 0.5, 0.4);
}

static const char *const spent_holders[] = {
    "[rope] a=load y2=15 material=hemp temperature=800",
    "[rope] a=load y2=15 material=hemp progress=0.6",
    "[rod] a=load y2=15 material=wax temperature=200",
    "[box beam] y=15 material=wood progress=0.55 fixed=yes [rod] a=load b=beam",
};

TEST_EACH(a_hot_or_half_burnt_joint_gives_way_with_nothing_else_warm, COUNT_OF(spent_holders))
{
    World *world = test_scene("[box load] %s", spent_holders[i]);
    run_seconds(world, 10);
    assert_near(body_named(world, "load")->position.y, 0.5, 0.01);
}

TEST(a_hot_rope_stirs_a_still_world_and_a_cold_one_does_not)
{
    World *world = test_scene("[box load] [rope] a=load y2=15 material=hemp");
    run_seconds(world, 3);
    ck_assert(world_is_still(world));
    world = test_scene("[box post] fixed=yes");
    run_seconds(world, 1);
    ck_assert(world_is_still(world));
    Joint rope = joint_between(&world->bodies, JOINT_ROPE, 0, vec(20, 10), NO_BODY, vec(20, 15));
    rope.material = materials_find(&world->matter.materials, "hemp");
    rope.heat = heat_of(800);
    world_add_joint(world, &rope);
    ck_assert(!world_is_still(world));
}

TEST(lava_lights_what_it_touches_and_sets_in_water)
{
    World *world = test_scene(
        "width=6 [box] y=0.5 material=wood [liquid] y=2 width=3 height=1.5 material=lava");
    ck_assert(seconds_until_alight(world, 0, 3) < 3);
    world = test_scene("width=8 [liquid] height=4 [liquid] y=6 width=2 height=1 material=lava");
    const double lava = mass_of(world, "lava");
    ck_assert(seconds_to_use_up(world, "lava", 0, 10) < 10);
    assert_within_1_percent(mass_of(world, "stone"), lava);
    ck_assert(mass_of(world, "steam") > 0 && world->haze.cells.count > 0);
}

TEST(acid_eats_all_but_glass_and_is_used_up)
{
    World *world = test_scene("width=7 [box] x=2 y=1 width=2 height=2 material=iron [box] x=5 "
                              "y=0.5 material=glass [liquid] height=1 material=acid");
    const double acid = mass_of(world, "acid");
    ck_assert(seconds_to_use_up(world, "acid", 0.6 * acid, 60) < 60);
    assert_near(4 * 7.8 - mass_of(world, "iron"), acid - mass_of(world, "acid"), 1e-3);
    assert_near(mass_of(world, "glass"), 2.5, 1e-6);
}

TEST(sand_heaps)
{
    World *world =
        test_scene("[emitter] emits=sand y=6 radius=0.2 rate=25 life=0 spread=0.3 width=0.8");
    run_seconds(world, 12);
    int32_t high = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        high += world_body(world, id)->position.y > 1.5F &&
                vec_length(world_body(world, id)->velocity) < 0.5F;
    }
    ck_assert_int_gt(high, 20);
}

TEST_EACH(brittle_things_shatter_and_keep_mass_and_momentum, 4)
{
    static const char *const shapes[] = {"[box] width=1 height=4", "[ball] radius=1.5",
                                         "[polygon] points='0 -2, 2 -2, 1 0, 2 2, 0 2'",
                                         "[box] height=4 spin=2"};
    World *world = test_scene("walls=none %s material=%s [ball] x=14 y=10.4 vx=25 material=iron",
                              shapes[i], i % 2 == 0 ? "glass" : "ice");
    world->def.gravity = 0;
    const double mass = total_mass(world);
    const Vec2 momentum = total_momentum(world);
    run_seconds(world, 0.6);
    ck_assert_int_ge(world->bodies.alive_count, 6);
    assert_near(total_mass(world), mass, 1e-4);
    assert_within_1_percent(total_momentum(world).x, momentum.x);
    assert_near(total_momentum(world).y, 0, 0.01F * momentum.x);
}

TEST(shards_share_the_pull_by_mass)
{
    World *world = test_scene("[box] y=1.5 width=2 height=2 vy=-20 material=glass pull=6");
    run_steps(world, 5);
    ck_assert_int_ge(world->bodies.alive_count, 4);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *shard = world_body(world, id);
        assert_within_1_percent(shard->pull, 6 * shard->mass / (2 * 2 * 2.5F));
    }
}

TEST(shattering_makes_no_more_attractors_than_a_file_may_have)
{
    World *world = test_scene("[box] y=1.5 width=2 height=2 vy=-20 material=glass pull=6 "
                              "[crowd] y=15 height=8 count=998 radius=0.1 pull=1e-6 fixed=yes");
    run_steps(world, 5);
    ck_assert(world_body(world, 0)->velocity.y > -10);
    ck_assert_int_le(world->bodies.alive_count, 1000);
}

TEST(glass_that_is_set_down_gently_stays_whole)
{
    World *world = test_scene("[box] y=1.5 width=2 height=2 material=glass");
    run_seconds(world, 2);
    ck_assert_int_eq(world->bodies.alive_count, 1);
}

TEST(endless_shards_stay_within_bounds)
{
    World *world = test_scene("[emitter] material=glass radius=1 vy=-20 rate=4 life=1.5");
    run_seconds(world, 10);
    const int32_t outlines = world->bodies.outlines.count;
    run_seconds(world, 30);
    ck_assert(outlines > 20 && world->bodies.outlines.count < 2 * outlines);
}

TEST(rubber_bounces_and_a_balloon_rises_and_bursts_in_flame)
{
    World *world = test_scene("[ball rubber] x=5 y=5.5 material=rubber [ball balloon] x=20 y=2 "
                              "radius=1 material=balloon");
    run_seconds(world, 1.85);
    assert_near(body_named(world, "rubber")->position.y - 0.5F, 5 * 0.85 * 0.85, 0.1);
    ck_assert(body_named(world, "balloon")->position.y > 8);
    world = test_scene("[ball] y=2 radius=1 material=balloon [fire] y=6");
    ck_assert(seconds_to_use_up(world, "balloon", 0, 3) < 3);
}

TEST(a_trail_of_gunpowder_burns_along_itself)
{
    World *world = test_scene("[crowd] x=20 y=0.3 width=20 height=0.6 count=36 radius=0.25 "
                              "material=gunpowder [fire] x=10 width=1 life=1");
    const double mass = mass_of(world, "gunpowder");
    ck_assert(seconds_to_use_up(world, "gunpowder", mass / 2, 20) > 1.5);
    ck_assert(seconds_to_use_up(world, "gunpowder", 0, 20) < 20);
}

TEST(a_blast_throws_bodies_and_drops_and_sets_off_more)
{
    World *world = test_scene(
        "[box] x=20 y=0.5 material=dynamite temperature=300 [box] x=16 y=0.5 material=dynamite "
        "[ball near] x=22 y=0.5 [ball far] x=39 y=0.5 [drop] x=20 y=3");
    seconds_to_use_up(world, "dynamite", 2, 2);
    ck_assert(body_named(world, "near")->velocity.x > 10 &&
              world->liquid.drops.items[0].velocity.y > 5);
    assert_near(body_named(world, "far")->velocity.x, 0, 1e-3);
    ck_assert(seconds_to_use_up(world, "dynamite", 0, 2) < 2);
}

TEST(an_explosion_with_no_charge_throws_all_masses_alike_by_distance)
{
    World *world =
        test_scene("walls=none [ball light] x=23 y=10 radius=1 mass=1 "
                   "[ball heavy] x=20 y=15 radius=1 mass=16 [ball far] x=10 y=10 radius=1 "
                   "[ball sheltered] x=20 y=5 [wall] x1=18 y1=7 x2=22 y2=7");
    matter_explode(world_matter(world), &(Explosion){.centre = {20, 10}, .speed = 40, .reach = 8});
    assert_near(body_named(world, "light")->velocity.x, 40 * (1 - 2.0 / 8), 1e-4);
    assert_near(body_named(world, "heavy")->velocity.y, 40 * (1 - 4.0 / 8), 1e-4);
    ck_assert(vec_length(body_named(world, "far")->velocity) == 0);
    ck_assert(vec_length(body_named(world, "sheltered")->velocity) == 0);
}

/* Each ball gets the fumes of the angle that it covers, so the push falls with the distance. */
TEST(a_charge_throws_by_the_angle_that_a_body_covers_and_by_its_mass)
{
    World *world = test_weightless(
        "walls=none [ball near] x=24 y=10 radius=1 mass=50 "
        "[ball far] x=12 y=10 radius=1 mass=50 [ball heavy] x=20 y=14 radius=1 mass=200");
    matter_explode(world_matter(world),
                   &(Explosion){.centre = {20, 10}, .speed = 40, .reach = 1000, .charge = 4});
    run_seconds(world, 0.3);
    const double near = (double)body_named(world, "near")->velocity.x;
    ck_assert(near > 1);
    assert_near((double)body_named(world, "far")->velocity.x / near, -asin(1.0 / 8) / asin(1.0 / 4),
                0.05);
    assert_near((double)body_named(world, "heavy")->velocity.y / near, 50.0 / 200, 0.03);
}

TEST_EACH(an_explosion_amid_a_ring_of_like_bodies_adds_no_momentum, 2)
{
    World *world = test_space();
    for (int32_t k = 0; k < 7; k++) {
        add(world, body_ball(vec_polar(4, 2 * PI * (float)k / 7), 1));
    }
    matter_explode(world_matter(world),
                   &(Explosion){.speed = 40, .reach = 1e6F, .charge = (float)i});
    run_steps(world, 3 * i); /* The fumes must get there. */
    assert_near(vec_length(vec_add(total_momentum(world), gas_momentum(&world->gas))), 0, 1e-3);
    ck_assert(world_energy(world).kinetic > 100);
}

TEST_EACH(only_a_charge_shatters_glass_and_the_shards_keep_its_mass, 2)
{
    World *world = test_scene("[box] x=23 y=10 width=2 height=4 material=glass");
    matter_explode(world_matter(world),
                   &(Explosion){.centre = {20, 10}, .speed = 40, .reach = 8, .charge = (float)i});
    run_steps(world, 3);
    ck_assert(world_has(world, 0) == (i == 0) && total_momentum(world).x > 0);
    assert_near(mass_of(world, "glass"), 2 * 4 * 2.5, 1e-4);
}

TEST(the_rules_follow_the_table_and_not_the_names)
{
    World *world =
        test_scene("[material butter] like=wax melts=30 melts_to=ghee [material ghee] viscosity=2 "
                   "[material water] boils=15 [box] x=5 material=butter temperature=500 [liquid] "
                   "x=30 width=1 height=1 temperature=900");
    run_steps(world, 2);
    assert_near(mass_of(world, "ghee"), 0.9, 1e-5);
    assert_near(mass_of(world, "steam"), 1, 0.01);
}

/* A jumble of everything, hot and cold. */
TEST_EACH(no_mixture_loses_mass_or_gives_nan, 6)
{
    World *world = test_scene("width=14 height=14 drop=0.4");
    Random random = {(uint64_t)i};
    for (int32_t k = 0; k < 24; k++) {
        const int32_t material = random_int(&random, 1, BUILT_IN_MATERIALS - 1);
        const Vec2 at = random_in_box(&random, vec(2, 1), vec(12, 12));
        Body body = k % 2 == 0 ? body_ball(at, random_float(&random, 0.2F, 1))
                               : body_box(at, random_float(&random, 0.3F, 3), 1);
        world_make_of(world, &body, material);
        body.heat = random_chance(&random, 0.3F) ? random_float(&random, -0.1F, 1.2F) : body.heat;
        body.fixed = k % 7 == 0;
        if (built_in_materials[material].state == STATE_LIQUID) {
            world_pour(world, material, at, vec(3, 3));
        } else if (built_in_materials[material].state != STATE_GAS) {
            world_add(world, &body);
        }
    }
    seconds_to_use_up(world, "smoke", -1, 8);
    ck_assert(isfinite(total_energy(world)));
    ck_assert_int_eq(drops_within(world, (Bounds){{0, 0}, {14, 14}}), world->liquid.drops.count);
}
