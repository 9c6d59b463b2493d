#include "format/scene_texts.h"
#include "support/stages.h"
#include "support/worlds.h"

static float heat_in_row(const Fire *fire, int32_t row)
{
    float sum = 0;
    for (int32_t x = 0; x < fire->columns; x++) {
        sum += fire_row(fire, row)[x];
    }
    return sum / (float)fire->columns;
}

TEST(the_bonfire_never_settles_and_never_boils_over)
{
    Stage *stage =
        test_stage("bonfire", SEEDED(1), (Display){60, 18, DEPTH_256, false, false, false});
    const World *world = &stage->world;
    for (int32_t stretch = 0; stretch < 6; stretch++) {
        float speed = 0;
        float coolest = 1;
        float hottest = 0;
        for (int32_t look = 0; look < 20; look++) {
            play_for(stage, 0.5F);
            for (BodyId id = 0; id < world->bodies.alive_count; id++) {
                speed += vec_length(world_body(world, id)->velocity) / 20 /
                         (float)world->bodies.alive_count;
                coolest = min_float(coolest, world_body(world, id)->heat);
                hottest = max_float(hottest, world_body(world, id)->heat);
            }
            require(heat_in_row(&world->fire, world->fire.rows - 1) < 0.1F &&
                    heat_in_row(&world->fire, 2) > 0.5F);
        }
        /* 20 m/s would carry a ball from the floor to the ceiling. */
        ck_assert(speed > 3 && speed < 20 && coolest < 0.25F && hottest > 0.8F);
    }
    assert_all_inside(world);
}

TEST(in_the_bonfire_a_drag_throws_a_ball_or_pulls_flame_out)
{
    StageOptions options = SEEDED(1);
    options.count = 0;
    Stage *stage = test_stage("bonfire", options, USUAL_DISPLAY);
    play_for(stage, 1);
    drag_mouse(stage, 40, 22, 40, 2);
    play_for(stage, 0.1F);
    ck_assert(fire_heat_at(&stage->world.fire, camera_cell_point(&stage->camera, 40, 1)) > 0.3F);
    drag_mouse(stage, 5, 1, 25, 1);
    ck_assert_int_eq(stage->world.bodies.alive_count, 1);
    ck_assert(world_body(&stage->world, 0)->velocity.x > 10);
}

TEST(ten_thousand_balls_fit_without_touching)
{
    StageOptions options = SEEDED(1);
    options.count = 10000;
    Stage *stage = test_stage("balls", options, (Display){200, 50, DEPTH_256, false, false, false});
    ck_assert_int_eq(stage->world.bodies.alive_count, 10000);
    stage_step(stage);
    ck_assert_int_eq(world_contact_count(&stage->world), 0);
}

/* How far the typical ball would go in a step if it fell the world's height, in its own radii. */
static float stride_with(const char *scene, int32_t count)
{
    StageOptions options = SEEDED(1);
    options.count = count;
    const World *world = &test_stage(scene, options, USUAL_DISPLAY)->world;
    float radii = 0;
    for (BodyId id = 0; id < count; id++) {
        radii += world_body(world, id)->radius;
    }
    return sqrtf(2 * world->def.gravity * world->def.height) * world_dt(world) * (float)count /
           radii;
}

/* The pairs of a ball, and so its time and memory, grow with the square of its stride. */
TEST_EACH(ten_times_the_balls_take_no_longer_strides, 2)
{
    const char *scene = i == 0 ? "balls" : "bonfire";
    ck_assert_float_le(stride_with(scene, 200000), 1.02F * stride_with(scene, 20000));
}

TEST_EACH(the_cradle_sends_out_as_many_as_came_in_swing_after_swing, 3)
{
    Stage *stage = test_stage("cradle", SEEDED(1), USUAL_DISPLAY);
    stage_tap(stage, '1' + i);
    const World *world = &stage->world;
    const float swing = world->joints.items[0].anchor_b.x - world_body(world, 0)->position.x;
    ck_assert_float_gt(swing, 1);
    play_for(stage, 20);
    float furthest[5] = {0};
    for (int32_t step = 0; step < 200; step++) {
        stage_step(stage);
        for (BodyId id = 0; id < 5; id++) {
            furthest[id] = max_float(furthest[id], world_body(world, id)->position.x -
                                                       world->joints.items[id].anchor_b.x);
        }
    }
    for (BodyId id = 0; id < 5; id++) {
        assert_near(furthest[id], id >= 4 - i ? swing : 0, 0.03 * swing);
    }
}

TEST_EACH(real_bounces_heap_up_in_a_bell, 2)
{
    Stage *stage = test_stage("galton", SEEDED((uint32_t)i + 1), USUAL_DISPLAY);
    const World *world = &stage->world;
    const float spacing = world_body(world, 1)->position.x - world_body(world, 0)->position.x;
    play_for(stage, 120);
    double count = 0;
    double sum = 0;
    double squares = 0;
    double fourths = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const int32_t bin =
            round_int((world_body(world, id)->position.x - world->def.width / 2) / spacing);
        count += !world_body(world, id)->fixed;
        sum += world_body(world, id)->fixed ? 0 : bin;
        squares += world_body(world, id)->fixed ? 0 : bin * bin;
        fourths += world_body(world, id)->fixed ? 0 : pow(bin, 4);
    }
    /* Eight coins would give a variance of 8 / 4, and eight steps all one way 16. A bell has a
     * kurtosis of 3; an even spread has 1.8, and two heaps less. */
    ck_assert(count > 150);
    assert_near(sum / count, 0, 3 * sqrt(squares) / count);
    ck_assert(squares / count > 1.5 && squares / count < 4);
    assert_near(fourths * count / (squares * squares), 3, 0.9);
}

TEST(the_bell_curve_makes_no_bin_look_empty)
{
    Stage *stage = test_stage("galton", SEEDED(1), USUAL_DISPLAY);
    const int32_t floor_row = stage->camera.area.row + stage->camera.area.rows - 1;
    int32_t seen = 0;
    for (int32_t second = 0; second < 20; second++) {
        play_for(stage, 1);
        const Cell *cells = canvas_row(picture_of(stage), floor_row);
        FOR_EACH_BODY (id, &stage->world.bodies) {
            const Body *ball = world_body(&stage->world, id);
            const Vec2 at = camera_pixel(&stage->camera, ball->position);
            if (!ball->fixed && ball->stillness > 0 && floor_int(at.y / 2) == floor_row) {
                ck_assert_uint_eq(cells[floor_int(at.x)].glyph, U'•');
                seen++;
            }
        }
    }
    ck_assert_int_gt(seen, 20);
}

TEST(the_gas_finds_maxwells_speeds)
{
    StageOptions options = SEEDED(1);
    options.count = 3000;
    Stage *stage = test_stage("gas", options, USUAL_DISPLAY);
    const float typical = vec_length(world_body(&stage->world, 0)->velocity);
    play_for(stage, 6);
    int32_t slower = 0;
    for (BodyId id = 0; id < 3000; id++) {
        slower += vec_length(world_body(&stage->world, id)->velocity) < typical;
    }
    assert_near(slower / 3000.0, 1 - exp(-1), 0.03);
}

static int32_t particles_of_kind(const World *world, ParticleKind kind)
{
    int32_t count = 0;
    for (int32_t i = 0; i < world->particles.count; i++) {
        count += world->particles.items[i].kind == (int32_t)kind;
    }
    return count;
}

TEST(a_click_launches_a_rocket_which_bursts_and_leaves_smoke)
{
    Stage *stage = test_stage("fireworks", SEEDED(1), USUAL_DISPLAY);
    const int32_t before = stage->world.bodies.alive_count;
    stage_input(stage, &(Input){.kind = INPUT_MOUSE_DOWN, .column = 9, .row = 5});
    ck_assert_int_eq(stage->world.bodies.alive_count, before + 1);
    play_for(stage, 4.5F);
    ck_assert(particles_of_kind(&stage->world, PARTICLE_STAR) > 50 &&
              particles_of_kind(&stage->world, PARTICLE_SMOKE) > 10);
}

TEST(the_candle_is_blown_out_smokes_and_is_lit_again)
{
    Stage *stage = test_stage("candle", SEEDED(1), USUAL_DISPLAY);
    const Vec2 flame = stage_point(stage, 0.5F, 0.45F);
    for (int32_t round = 0; round < 3; round++) {
        play_for(stage, 2);
        ck_assert((fire_heat_at(&stage->world.fire, flame) > 0.8F) == (round != 1));
        ck_assert((particles_of_kind(&stage->world, PARTICLE_SMOKE) > 0) == (round > 0));
        type_keys(stage, " ");
    }
}

TEST(every_page_of_the_course_fits_80x24_and_has_a_value_to_turn)
{
    Stage *stage = test_stage("learn", SEEDED(1), USUAL_DISPLAY);
    for (int32_t page = 1; page <= 19; page++) {
        play_for(stage, 1);
        Message title;
        message_set(&title, "%.*s", (int)strcspn(text_of(stage), "\n"), text_of(stage));
        ck_assert_int_eq(strtol(title.text, NULL, 10), page);
        const Canvas *canvas = picture_of(stage);
        int32_t end = 4 * 80 - 1; /* of the three lines of explanation */
        while (canvas->cells.items[end].glyph == ' ') {
            end--;
        }
        ck_assert_uint_eq(canvas->cells.items[end].glyph, '.');
        ck_assert_uint_eq(canvas_row(canvas, 4)[79].glyph, ' ');
        for (int32_t column = 0; column < 80; column++) {
            require(canvas_row(canvas, 4)[column].glyph == ' ' ||
                    canvas_row(canvas, 4)[column].fg != INK_DEFAULT);
        }
        type_keys(stage, KEYS_UP);
        ck_assert_ptr_null(strstr(text_of(stage), title.text));
        type_keys(stage, "l");
    }
}

static Stage *test_page(int32_t page, int32_t turns)
{
    Stage *stage = test_stage("learn", SEEDED(1), USUAL_DISPLAY);
    for (int32_t k = 1; k < page; k++) {
        type_keys(stage, KEYS_RIGHT);
    }
    for (int32_t k = 0; k < abs(turns); k++) {
        type_keys(stage, turns > 0 ? KEYS_UP : KEYS_DOWN);
    }
    return stage;
}

/* A motor of 2 rad/s and 25 N m lifts 4 kg by a drum of 1.5 m, or else stalls. */
TEST_EACH(the_page_on_gears_measures_what_the_ratio_gives, 7)
{
    const float ratio = 1 + 0.5F * (float)i;
    const float needed = 4 * EARTH_GRAVITY * 1.5F;
    Stage *stage = test_page(16, i - 4);
    play_for(stage, 4);
    const char *spin = strstr(strstr(text_of(stage), "spin "), ", measured ");
    const char *torque = strstr(spin + 1, ", measured ");
    ck_assert_float_eq_tol(strtof(spin + strlen(", measured "), NULL),
                           25 * ratio > needed ? 2 / ratio : 0, 0.011F);
    ck_assert_float_eq_tol(strtof(torque + strlen(", measured "), NULL),
                           min_float(25 * ratio, needed), 0.3F);
}

TEST_EACH(the_page_on_signals_lets_one_ball_more_than_its_limit_through_the_door, 6)
{
    Stage *stage = test_page(17, i - 2);
    play_for(stage, (float)i + 0.5F);
    assert_contains(text_of(stage), "= 0   tap = not door = 1");
    play_for(stage, 8.4F - (float)i);
    assert_contains(text_of(stage), "= 1   tap = not door = 0");
    int32_t fallen = 0;
    FOR_EACH_BODY (id, &stage->world.bodies) {
        const Body *body = world_body(&stage->world, id);
        fallen += body->shape == SHAPE_BALL && body->position.y < 6;
    }
    ck_assert_int_eq(fallen, i + 1);
}

TEST(the_flag_bears_its_wind_and_tears_under_the_mouse)
{
    Stage *stage = test_stage("cloth", SEEDED(1), USUAL_DISPLAY);
    const int32_t threads = stage->world.joints.count;
    play_for(stage, 10);
    ck_assert_int_eq(stage->world.joints.count, threads);
    drag_mouse(stage, 25, 1, 25, 21);
    play_for(stage, 0.1F);
    ck_assert_int_le(stage->world.joints.count, threads - 15);
}

TEST(the_double_pendulums_start_together_and_part)
{
    Stage *stage = test_stage("chaos", SEEDED(1), USUAL_DISPLAY);
    float widest = 0;
    for (int32_t second = 1; second <= 30; second++) {
        play_for(stage, 1);
        widest = max_float(widest, vec_distance(world_body(&stage->world, 1)->position,
                                                world_body(&stage->world, 3)->position));
        ck_assert(second > 1 || widest < 0.05F);
    }
    ck_assert(widest > 4);
}

TEST(the_planets_keep_their_distances)
{
    Stage *stage = test_stage("orbits", SEEDED(1), USUAL_DISPLAY);
    const Vec2 sun = world_body(&stage->world, 0)->position;
    const float distance = vec_distance(world_body(&stage->world, 2)->position, sun);
    ck_assert(body_is_movable(world_body(&stage->world, 2)));
    play_for(stage, 30);
    assert_within_1_percent(vec_distance(world_body(&stage->world, 2)->position, sun), distance);
}

TEST(no_more_stars_pass_than_a_save_can_hold)
{
    Stage *stage = test_stage("orbits", SEEDED(1), USUAL_DISPLAY);
    for (int32_t press = 0; press < MOST_ATTRACTORS + 10; press++) {
        stage_input(stage, &(Input){.kind = INPUT_PRESS, .key = '\n', .will_release = true});
    }
    ck_assert_int_eq(bodies_count_attractors(&stage->world.bodies), MOST_ATTRACTORS);
    char *text = saved_text(&stage->world);
    ck_assert_int_eq(bodies_count_attractors(&world_from(text)->bodies), MOST_ATTRACTORS);
    free(text);
}
