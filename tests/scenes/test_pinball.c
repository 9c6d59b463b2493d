#include "core/devices/signal.h"
#include "files/scores.h"
#include "kinds/support/roster.h"
#include "scenes/games/levels/level.h"
#include "support/screen.h"
#include "support/stages.h"

enum { SAUCER, VOLCANO, MILLPOND, TABLES };
enum { LONGEST_ROUND = 900, LONGEST_REST = 10 }; /* s */

#define BALL_RADIUS 0.75F
#define FIRST_REPEAT 0.5F /* s from a press */
#define REPEAT_TIME (2.0F / 60)

/* The inner faces of every table's frame, and the drain below it. */
static const Bounds cabinet = {{13, -3}, {39.2F, 22.3F}};

static Stage *test_table(int32_t table, int32_t seed, Difficulty difficulty, bool autoplay)
{
    StageOptions options = SEEDED(seed);
    options.level = table + 1;
    options.difficulty = (int32_t)difficulty;
    options.autoplay = autoplay;
    Stage *stage = test_stage("pinball", options, USUAL_DISPLAY);
    type_keys(stage, "\n");
    return stage;
}

static float signal_named(const Stage *stage, const char *name)
{
    Roster roster = {.world = &stage->world};
    const DeviceId id = roster_signal(&roster, name);
    roster_free(&roster);
    require(id != 0);
    return signal_state(&stage->world.devices, id).value;
}

/* A burning ball wears a little. */
static bool is_ball(const Body *body)
{
    return body->shape == SHAPE_BALL && !body->fixed && fabsf(body->radius - BALL_RADIUS) < 0.01F;
}

static Body *first_ball(Stage *stage)
{
    FOR_EACH_BODY (id, &stage->world.bodies) {
        if (is_ball(world_body(&stage->world, id))) {
            return world_edit(&stage->world, id);
        }
    }
    return NULL;
}

static void put_ball(Stage *stage, Vec2 place, Vec2 velocity)
{
    Body *ball = first_ball(stage);
    ck_assert_ptr_nonnull(ball);
    ball->position = place;
    ball->velocity = velocity;
}

static void send_key(Stage *stage, int32_t key, InputKind kind)
{
    stage_input(stage, &(Input){.kind = kind, .key = key, .will_release = true});
}

static void tap(Stage *stage, int32_t key)
{
    stage_input(stage, &(Input){.kind = INPUT_PRESS, .key = key});
}

/* As a terminal that reports no releases does. */
static void repeat_key(Stage *stage, int32_t key, float seconds)
{
    tap(stage, key);
    play_for(stage, FIRST_REPEAT);
    for (int32_t left = round_int((seconds - FIRST_REPEAT) / REPEAT_TIME); left > 0; left--) {
        tap(stage, key);
        play_for(stage, REPEAT_TIME);
    }
}

/* Plays a round to its end, in which no ball may leave the table or come to rest. */
static void watch_round(Stage *stage)
{
    const World *world = &stage->world;
    Vec2 rest_place = {0, 0};
    int32_t rest_steps = 0;
    for (int32_t step = 0; stage->game.phase == GAME_PLAYING; step++) {
        play_for(stage, world_dt(world));
        Vec2 place = rest_place;
        FOR_EACH_BODY (id, &world->bodies) {
            if (is_ball(world_body(world, id))) {
                place = world_body(world, id)->position;
                require(bounds_touch(cabinet, bounds_of_point(place)));
            }
        }
        if (vec_distance(place, rest_place) > 4 * BALL_RADIUS) {
            rest_place = place;
            rest_steps = 0;
        }
        require(++rest_steps < LONGEST_REST * world->def.rate);
        require(step < LONGEST_ROUND * world->def.rate);
    }
}

TEST(each_table_is_tested)
{
    ck_assert_int_eq(catalog_find("pinball")->level_count, TABLES);
}

/* There is luck in pinball: autoplay loses about one round in three, so it gets six. */
TEST_PARTLY_LONG(autoplay_wins_and_the_ball_neither_sticks_nor_escapes, 4 * TABLES, i >= TABLES)
{
    Stage *stage = test_table(i % TABLES, 1 + i / TABLES, DIFFICULTY_NORMAL, true);
    for (int32_t round = 0; round < 6 && stage->game.wins == 0; round++) {
        type_keys(stage, round > 0 ? "r" : "");
        watch_round(stage);
        ck_assert_int_eq(stage->game.lives, 0);
    }
    ck_assert_int_eq(stage->game.wins, 1);
}

static const int32_t keys[] = {' ', INPUT_LEFT, INPUT_RIGHT, INPUT_DOWN};

/* The key is let go at the end, which for Space launches the ball. */
TEST_PARTLY_LONG(no_held_key_wins, 2 * TABLES * COUNT_OF(keys), i % 5 != 0)
{
    Stage *stage = test_table(i % TABLES, i, DIFFICULTY_EASY, false);
    const int32_t key = keys[i / TABLES / 2];
    if (i / TABLES % 2 == 0) {
        repeat_key(stage, key, 20);
    } else {
        send_key(stage, key, INPUT_PRESS);
        play_for(stage, 20);
        send_key(stage, key, INPUT_RELEASE);
    }
    ck_assert_int_eq(stage->game.score, 0);
    play_for(stage, 20);
    ck_assert(stage->game.phase == GAME_PLAYING && stage->game.lives >= 2);
    ck_assert((stage->game.score > 0 || signal_named(stage, "begun") > 0) == (key == ' '));
}

TEST_EACH(the_ball_waits_for_a_player_who_does_nothing, TABLES)
{
    Stage *stage = test_table(i, 1, DIFFICULTY_EASY, false);
    play_for(stage, 20);
    ck_assert(stage->game.phase == GAME_PLAYING && stage->game.lives == 3);
    ck_assert_int_eq(stage->game.score, 0);
    assert_contains(text_of(stage), "Space launches");
}

/* With no flipper, or with one or both held up. A ball that those trap is let go now and then. */
TEST_PARTLY_LONG(launching_every_ball_is_not_enough, TABLES *COUNT_OF(keys), i >= TABLES)
{
    Stage *stage = test_table(i % TABLES, i, DIFFICULTY_NORMAL, false);
    const int32_t key = keys[i / TABLES];
    for (int32_t second = 0; second < LONGEST_ROUND && stage->game.phase == GAME_PLAYING;
         second++) {
        const bool is_ready = signal_named(stage, "ready") > 0;
        if (key != ' ') {
            const bool lets_go = second % 20 >= 17 && !is_ready;
            send_key(stage, key, lets_go ? INPUT_RELEASE : INPUT_PRESS);
        }
        type_keys(stage, is_ready ? " " : "");
        play_for(stage, 1);
    }
    ck_assert(stage->game.phase == GAME_LOST && stage->game.lives == 0);
    assert_contains(text_of(stage), "short of the mark");
}

static float launch_speed(float held)
{
    Stage *stage = test_table(SAUCER, 1, DIFFICULTY_NORMAL, false);
    play_for(stage, 2);
    repeat_key(stage, ' ', held);
    float most = 0;
    for (int32_t step = 0; step < 120; step++) {
        play_for(stage, world_dt(&stage->world));
        most = max_float(most, first_ball(stage)->velocity.y);
    }
    ck_assert_float_lt(first_ball(stage)->position.x, 37); /* It has left the lane. */
    return most;
}

TEST(a_tap_launches_and_a_hold_launches_harder)
{
    ck_assert_float_gt(launch_speed(1.5F), launch_speed(FIRST_REPEAT) + 1);
}

/* Returns how far from the vertical the shot goes, as a slope. */
static float shoot_from_trap(float wait)
{
    Stage *stage = test_table(VOLCANO, 1, DIFFICULTY_NORMAL, false);
    play_for(stage, 2);
    put_ball(stage, vec(16.2F, 7), vec(0, 0)); /* in the left inlane */
    repeat_key(stage, INPUT_LEFT, 8);
    ck_assert_float_lt(vec_distance(first_ball(stage)->position, vec(19.8F, 4.3F)), 0.5F);
    play_for(stage, wait);
    tap(stage, INPUT_DOWN);
    play_for(stage, 0.2F);
    const Vec2 velocity = first_ball(stage)->velocity;
    ck_assert_float_gt(velocity.y, 12);
    return velocity.x / velocity.y;
}

TEST(a_repeating_key_traps_the_ball_and_a_later_flip_aims_further_across)
{
    ck_assert_float_gt(shoot_from_trap(1.25F), shoot_from_trap(0.75F) + 0.2F);
}

TEST(a_ball_is_given_back_only_soon_after_its_first_launch)
{
    Stage *stage = test_table(SAUCER, 1, DIFFICULTY_NORMAL, false);
    for (int32_t ball = 0; ball < 2; ball++) {
        play_for(stage, 2);
        type_keys(stage, " ");
        play_for(stage, 2);
        put_ball(stage, vec(25, 2), vec(0, -5));
        play_for(stage, 5);
        ck_assert_int_eq(stage->game.lives, 3 - ball);
    }
}

TEST(only_a_ball_from_the_volcano_burns_a_bush)
{
    Stage *stage = test_table(VOLCANO, 1, DIFFICULTY_NORMAL, false);
    play_for(stage, 3);
    for (int32_t is_alight = 0; is_alight < 2; is_alight++) {
        if (is_alight) {
            put_ball(stage, vec(25, 10), vec(0, 20));
            play_for(stage, 1.1F);
        }
        put_ball(stage, vec(18.3F, 11.7F), vec(0, 7));
        play_for(stage, 0.4F);
        put_ball(stage, vec(38.35F, 5.2F), vec(0, 0));
        play_for(stage, 3);
        ck_assert_float_eq(signal_named(stage, "burnt 1"), (float)is_alight);
    }
    ck_assert_int_eq(stage->game.lives, 3);
}

TEST(the_wheel_fills_the_pond_and_a_ball_lets_it_out)
{
    Stage *stage = test_table(MILLPOND, 1, DIFFICULTY_NORMAL, false);
    World *world = &stage->world;
    play_for(stage, 3);
    ck_assert_float_eq(signal_named(stage, "multiplier"), 1);
    world_edit(world, body_with_name(world, "wheel"))->spin = 15;
    play_for(stage, 6);
    const float multiplier = signal_named(stage, "multiplier");
    const float drops = signal_named(stage, "depth");
    const int32_t before = stage->game.score;
    ck_assert_float_gt(multiplier, 1);
    put_ball(stage, vec(25, 19.5F), vec(0, 0));
    play_for(stage, 4);
    const float expected = 10 * drops * multiplier;
    assert_near(stage->game.score - before, expected, 0.25F * expected);
    ck_assert_float_eq(signal_named(stage, "multiplier"), 1);
}

TEST(the_best_score_is_stored)
{
    Screen *screen = screen_start((Launch){.command = "exec $K pinball -s 1"});
    screen_await_text(screen, "Space starts");
    screen_type(screen, " ");
    screen_await_text(screen, "Space launches");
    screen_type(screen, " ");
    screen_await_text(screen, " best ");
    screen_quit(screen);
    ck_assert_int_ge(scores_load("pinball"), 10);
}

/* Any level's rules, here with 100 points and one life, which goes after a second. */
static const struct {
    int32_t mark, stars;
    const char *difficulty_keys, *result;
} endings[] = {
    {100, 1, "", "You made 100, and the mark was 100"},
    {50, 2, "", "You made 100, and the mark was 50"},
    {10, 3, "", "You made 100, and the mark was 10"},
    {130, 0, "", "30 short of the mark"},
    {100, 0, "v", "50 short of the mark"},
    {130, 1, "vv", "You made 100, and the mark was 65"},
};

TEST_EACH(the_last_life_ends_a_level_by_its_mark, COUNT_OF(endings))
{
    Message text;
    message_set(&text,
                "[timer a]\n[timer b]\nafter=1\n[counter score]\ninputs=a 100\n"
                "[counter lives]\nstart=1\ninputs=b -1\n"
                "[goal]\nwhen=score\ncount=%d\n[goal]\nwhen=lives\nmust=leave\n",
                endings[i].mark);
    Stage *stage = test_stage_of_file(test_write("mark.ini", text.text));
    type_keys(stage, endings[i].difficulty_keys);
    play_for(stage, 0.9F);
    ck_assert_int_eq(stage->game.phase, GAME_PLAYING);
    play_for(stage, 0.3F);
    assert_contains(text_of(stage), endings[i].result);
    ck_assert_int_eq(stage->game.phase, endings[i].stars > 0 ? GAME_WON : GAME_LOST);
    ck_assert_int_eq(stage->game.stars, endings[i].stars);
}
