/* What a newcomer tries first works, with no visit to the property sheet. */
#include "support/building.h"
#include "support/worlds.h"

static const Body *body(const Stage *stage, BodyId id)
{
    return world_body(&stage->world, id);
}

static void hold_for(Stage *stage, int32_t key, float seconds)
{
    stage_hold(stage, key, true);
    play_for(stage, seconds);
    stage_hold(stage, key, false);
}

TEST(a_car_takes_a_box_and_two_clicks)
{
    Stage *stage = workshop();
    use(stage, "box", 10, 18, 26, 19);
    take_tool(stage, "wheel");
    hover(stage, 12, 19);
    assert_contains(text_of(stage), "will put a new wheel on box");
    drag_mouse(stage, 12, 19, 12, 19);
    drag_mouse(stage, 24, 19, 24, 19);
    ck_assert(count_of_kind(&stage->world, "ball") == 2 &&
              count_of_kind(&stage->world, "wheel") == 2);
    click_on(stage, "run");
    hold_for(stage, INPUT_RIGHT, 3);
    ck_assert_float_gt(body(stage, 0)->position.x, 15);
    type_keys(stage, "ru");
    ck_assert(count_of_kind(&stage->world, "ball") == 1 &&
              count_of_kind(&stage->world, "wheel") == 1);
}

/* The drum has a radius of 0.06 world heights, and turns at 2 rad/s. The load is on either side. */
TEST_EACH(a_trolley_with_a_winch_lifts_a_crate_and_sets_it_down_elsewhere, 2)
{
    Stage *stage = workshop();
    use(stage, "box", 14, 5, 26, 6);
    use(stage, "box", 15 + 6 * i, 19, 19 + 6 * i, 21);
    use(stage, "winch", 17 + 6 * i, 20, 20, 5);
    use(stage, "piston", 25, 5, 70, 5);
    click_on(stage, "←→ ↓↑");
    click_on(stage, "run");
    play_for(stage, 1);
    const float height = body(stage, 1)->position.y;
    hold_for(stage, INPUT_UP, 2);
    assert_near(body(stage, 1)->position.y - height, 2 * 2 * 0.06 * 19, 0.6);
    hold_for(stage, INPUT_RIGHT, 4);
    hold_for(stage, INPUT_DOWN, 3);
    play_for(stage, 3);
    assert_near(body(stage, 0)->position.x, 10.25 + 4 * 0.15 * 19, 0.2);
    ck_assert(body(stage, 1)->position.x > 15 && body(stage, 1)->position.y < 1.6F);
}

TEST_EACH(a_flipper_rises_on_its_key_and_stays_up_until_the_key_would_repeat, 2)
{
    Stage *stage = workshop();
    use(stage, "box", 30, 15, 42, 15);
    use(stage, "motor", i == 0 ? 31 : 41, 15, i == 0 ? 31 : 41, 15);
    click_on(stage, i == 0 ? "← → reverse" : "→ reverse");
    click_on(stage, "springs back");
    click_on(stage, "run");
    type_keys(stage, i == 0 ? KEYS_LEFT : KEYS_RIGHT);
    play_for(stage, 0.45F);
    assert_near(body(stage, 0)->angle, (i == 0 ? 50 : -50) * DEGREE, 0.02);
    play_for(stage, 1);
    assert_near(body(stage, 0)->angle, 0, 0.02);
}

TEST(a_bumper_is_wired_straight_to_a_counter_that_shows_without_the_toolbar)
{
    Stage *stage = workshop();
    use(stage, "bumper", 40, 18, 44, 18);
    use(stage, "ball", 40, 8, 40, 8);
    use(stage, "counter", 60, 10, 60, 10);
    use(stage, "wire", 40, 18, 60, 10);
    type_keys(stage, "0p");
    play_for(stage, 1.5F);
    assert_contains(text_of(stage), "count 1");
    ck_assert_ptr_null(strstr(text_of(stage), "touch"));
    type_keys(stage, "pru");
    ck_assert_int_eq(count_of_kind(&stage->world, "sensor"), 0);
}

TEST_EACH(water_boils_in_a_pot_of_plain_walls_whichever_comes_last, 2)
{
    Stage *stage = workshop();
    use(stage, "wall", 30, 12, 30, 18);
    use(stage, "wall", 30, 18, 42, 18);
    use(stage, "wall", 42, 18, 42, 12);
    for (int32_t k = 0; k < 2; k++) {
        use(stage, k == i ? "pool" : "fire", 30, k == i ? 17 : 20, 42, k == i ? 18 : 20);
    }
    assert_contains(text_of(stage), "the pot is now iron");
    const double water = mass_of(&stage->world, "water");
    click_on(stage, "run");
    play_for(stage, 25);
    ck_assert_double_lt(mass_of(&stage->world, "water"), 0.95 * water);
}

TEST(a_joint_lets_go_on_space_by_one_choice_from_its_list)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 8, 20, 8);
    use(stage, "weld", 20, 8, 20, 8);
    click_on(stage, "edit");
    click_on(stage, "release");
    click_on(stage, "Space key");
    click_on(stage, "run");
    play_for(stage, 1);
    ck_assert_int_eq(count_of_kind(&stage->world, "weld"), 1);
    type_keys(stage, " ");
    play_for(stage, 0.2F);
    ck_assert_int_eq(count_of_kind(&stage->world, "weld"), 0);
}
