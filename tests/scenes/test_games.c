#include "core/shapes.h"
#include "format/built_in.h"
#include "scenes/games/artillery/gunner.h"
#include "scenes/games/billiards/eight_ball.h"
#include "scenes/games/levels/level.h"
#include "support/command.h"
#include "support/stages.h"
#include "support/worlds.h"

static const char *const games[] = {"billiards", "breakout", "lander", "artillery",
                                    "platform",  "siege",    "drive"};

static Stage *test_game(const char *name, int32_t level, Difficulty difficulty, bool autoplay,
                        Display display)
{
    StageOptions options = SEEDED(level);
    options.level = level + 1;
    options.difficulty = (int32_t)difficulty;
    options.autoplay = autoplay;
    return test_stage(name, options, display);
}

/* The games' levels, counted through all of them. */
static int32_t all_levels(void)
{
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(games); i++) {
        count += catalog_find(games[i])->level_count;
    }
    return count;
}

static const char *game_with_level(int32_t *level)
{
    const char *const *name = games;
    for (; *level >= catalog_find(*name)->level_count; name++) {
        *level -= catalog_find(*name)->level_count;
    }
    return *name;
}

static bool wins_within(Stage *stage, int32_t seconds, int32_t most_losses)
{
    const int32_t level = stage->game.level;
    for (; seconds > 0 && stage->game.wins == 0 && stage->game.top_level == level &&
           stage->game.losses <= most_losses;
         seconds--) {
        play_for(stage, 1);
    }
    return stage->game.wins > 0 || stage->game.top_level > level;
}

static bool is_endless(const char *name, int32_t level)
{
    return strcmp(name, "drive") == 0 && level == catalog_find(name)->level_count - 1;
}

/* Against an opponent, it may lose a match or two first. */
TEST_PARTLY_LONG(autoplay_wins_every_level, all_levels(), i % 5 != 0)
{
    static const Display displays[] = {{80, 24, DEPTH_256, false, false, false},
                                       {200, 50, DEPTH_256, false, false, true},
                                       {50, 16, DEPTH_8, true, false, false},
                                       {300, 40, DEPTH_256, false, false, false}};
    int32_t level = i;
    const char *name = game_with_level(&level);
    const bool is_match = strcmp(name, "billiards") == 0 || strcmp(name, "artillery") == 0;
    Stage *stage = test_game(name, level, DIFFICULTY_NORMAL, true, displays[i % 4]);
    if (is_endless(name, level)) {
        ck_assert(!wins_within(stage, 45, 0) && stage->game.top_score > 250);
        ck_assert_int_lt(stage->world.bodies.outlines.count, 110);
    } else {
        ck_assert_msg(wins_within(stage, 900, is_match ? 2 : 0), "%s %d", name, level + 1);
        ck_assert_int_gt(stage->game.top_score, 0);
    }
    ck_assert(stage->game.progress.best == 0 && stage->game.progress.reached == 0);
}

TEST_PARTLY_LONG(no_level_is_won_without_input, all_levels(), i % 5 != 1)
{
    int32_t level = i;
    const char *name = game_with_level(&level);
    Stage *stage = test_game(name, level, DIFFICULTY_EASY, false, USUAL_DISPLAY);
    type_keys(stage, "\n");
    ck_assert_msg(!wins_within(stage, 15, 0) && stage->game.top_score == 0, "%s %d", name,
                  level + 1);
}

TEST_EACH(autoplay_wins_on_easy_and_on_hard, 2 * COUNT_OF(games))
{
    Stage *stage = test_game(games[i / 2], 0, i % 2 == 0 ? DIFFICULTY_EASY : DIFFICULTY_HARD, true,
                             USUAL_DISPLAY);
    ck_assert(wins_within(stage, 900, 2));
}

TEST_EACH(each_built_in_level_is_counted, 5)
{
    const char *name = (const char *[]){"siege", "drive", "lander", "pinball", "puzzles"}[i];
    ck_assert_int_eq(built_in_count(name), catalog_find(name)->level_count);
}

TEST(a_win_earns_stars_and_opens_the_next_level)
{
    Stage *stage = test_stage("siege", SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, "\n>");
    assert_contains(text_of(stage), "win this level first");
    type_keys(stage, " "); /* which falls short */
    play_for(stage, 2);
    for (int32_t k = 0; k < 52; k++) {
        type_keys(stage, k < 25 ? "lk" : "k");
    }
    type_keys(stage, " ");
    play_for(stage, 6);
    assert_contains(text_of(stage), "★★☆");
    ck_assert(stage->game.progress.reached == 1 && stage->game.progress.stars[0] == 2);
    const int32_t score = stage->game.score;
    type_keys(stage, " ");
    ck_assert(stage->game.level == 1 && stage->game.score == score);
    type_keys(stage, "<");
    ck_assert(stage->game.level == 0 && stage->game.score == 0);
}

TEST(the_untouched_first_shell_misses)
{
    for (int32_t seed = 0; seed < 24; seed++) {
        Stage *stage = test_stage("artillery", SEEDED(seed), USUAL_DISPLAY);
        type_keys(stage, "\n ");
        ck_assert_int_eq(stage->game.turn, 0);
        while (stage->game.turn == 0) {
            stage_step(stage);
        }
        ck_assert_int_eq(stage->game.score, 0);
    }
}

TEST(a_gunner_halves_its_miss_when_it_learns_half_of_each)
{
    Gunner gunner = {.misjudgement = 8, .learning = 0.5F};
    for (int32_t shot = 0; shot < 3; shot++) {
        gunner_learn(&gunner, gunner.misjudgement);
    }
    ck_assert_float_eq(gunner.misjudgement, 1);
}

/* The cue ball meets another full in the face, or the far cushion square on. */
static Vec2 cue_velocity_after(const char *spin, bool meets_a_ball)
{
    Stage *stage = test_stage("billiards", SEEDED(1), USUAL_DISPLAY);
    World *world = &stage->world;
    for (BodyId ball = 1; ball < POOL_BALLS; ball++) {
        table_pocket(world, ball);
    }
    table_end_break(world);
    if (meets_a_ball) {
        table_spot(world, 1, vec_add(HEAD_SPOT, vec(5, 0)));
    }
    type_keys(stage, "\njjjjjjjjjjjjjjjj");
    type_keys(stage, spin);
    type_keys(stage, " ");
    play_for(stage, meets_a_ball ? 0.6F : 1.5F);
    return world_body(world, CUE_BALL)->velocity;
}

TEST(top_spin_follows_back_spin_draws_and_side_spin_throws)
{
    const float plain = cue_velocity_after("", true).x;
    ck_assert_float_gt(cue_velocity_after("tt", true).x, plain + 3);
    ck_assert_float_lt(cue_velocity_after("gg", true).x, -3);
    ck_assert_float_eq_tol(cue_velocity_after("", false).y, 0, 0.01F);
    ck_assert_float_lt(cue_velocity_after("nn", false).y, -1); /* the player's right */
    ck_assert_float_gt(cue_velocity_after("bb", false).y, 1);
}

TEST(a_lander_that_lands_adrift_tips_over)
{
    Stage *stage = test_game("lander", 0, DIFFICULTY_EASY, false, USUAL_DISPLAY);
    type_keys(stage, "\n");
    stage_step(stage);
    const BodyId ship = craft_find(&stage->world).ship;
    Body *body = world_edit(&stage->world, ship);
    body->position = vec(22, 6.9F);
    body->angle = 0.95F;
    body->velocity = vec(-1, 0);
    body->spin = 1.5F;
    const Joint *gyroscope = stage->world.joints.items;
    const JointPose pose = joint_pose(&stage->world.bodies, gyroscope);
    world_place(&stage->world, gyroscope->b, vec_add(body->position, pose.arm_a));
    play_for(stage, 1);
    assert_contains(text_of(stage), "Tipped over");
}

TEST_EACH(a_game_opens_with_a_card_of_its_keys, COUNT_OF(games))
{
    Stage *stage = test_stage(games[i], SEEDED(1), USUAL_DISPLAY);
    assert_contains(text_of(stage), "Space starts level 1, normal");
    assert_contains(text_of(stage), stage->scene->keys[0].label);
    type_keys(stage, "v");
    assert_contains(text_of(stage), "Space starts level 1, hard");
}

/* One key, over and over: bad play. It can still win a round, if the computer sinks the eight. */
TEST_EACH(every_game_can_be_lost_and_then_restarts, COUNT_OF(games))
{
    static const char *const blunders[] = {" ", "h ", "", "h ", "l", "j ", ""};
    Stage *stage = test_stage(games[i], SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, "\n");
    for (int32_t round = 1; round <= 4 && stage->game.losses == 0; round++) {
        type_keys(stage, round > 1 ? "r" : "");
        fire_resize(&stage->world.fire, 4, 4, world_size(&stage->world));
        for (int32_t turn = 0; turn < 20000 && stage->game.phase == GAME_PLAYING; turn++) {
            type_keys(stage, blunders[i]);
            play_for(stage, 0.05F);
        }
        ck_assert_int_eq(stage->game.wins + stage->game.losses, round);
    }
    ck_assert_int_eq(stage->game.losses, 1);
    stage_resize(stage, USUAL_DISPLAY);
    assert_contains(text_of(stage), "Game over");
    type_keys(stage, "r");
    ck_assert(stage->game.phase == GAME_PLAYING && stage->game.score == 0);
}

TEST_EACH(a_game_waits_in_a_small_window_and_says_so, COUNT_OF(games))
{
    Stage *stage = test_stage(games[i], SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, "\n");
    const Vec2 place = world_body(&stage->world, 1)->position;
    stage_resize(stage, (Display){40, 5, DEPTH_256, false, false, false});
    assert_contains(text_of(stage), "needs a window of 50x16");
    ck_assert(stage_is_halted(stage));
    stage_resize(stage, (Display){120, 30, DEPTH_256, false, false, false});
    ck_assert(!stage_is_halted(stage) && world_body(&stage->world, 1)->position.x == place.x);
}

TEST_EACH(the_breakout_ball_never_sticks_or_enters_anything, 3)
{
    StageOptions options = SEEDED(i);
    options.autoplay = true;
    options.level = 1 + 3 * i;
    Stage *stage = test_stage("breakout", options, USUAL_DISPLAY);
    const World *world = &stage->world;
    fire_resize(&stage->world.fire, 4, 4, world_size(world));
    int32_t score = 0;
    int32_t looks = 0;
    for (int32_t since_a_brick = 0; stage->game.level < options.level + 2; since_a_brick++) {
        stage_step(stage);
        since_a_brick = stage->game.score > score ? 0 : since_a_brick;
        score = stage->game.score;
        require(since_a_brick < 40 * 60);
        FOR_EACH_BODY (ball, &world->bodies) {
            for (int32_t brick = 0;
                 world_body(world, ball)->color == RGB_TEXT && brick < world->bodies.count;
                 brick++) {
                const Body *other = &world->bodies.items[brick];
                looks += other->alive && other->fixed && other->tag != 0;
                require(!other->alive || !other->fixed || other->tag == 0 ||
                        shapes_manifold(NULL, world_body(world, ball), other).gap >
                            -world_body(world, ball)->radius);
            }
        }
    }
    ck_assert_int_gt(looks, 0);
}

TEST(a_shell_digs_a_crater_starts_a_fire_and_the_tank_drops)
{
    Stage *stage = test_stage("artillery", SEEDED(1), USUAL_DISPLAY);
    const World *world = &stage->world;
    const BodyId tank = world->bodies.alive_count - 2;
    const float height = world_body(world, tank)->position.y;
    type_keys(stage, "\n");
    for (int32_t k = 0; k < 35; k++) {
        type_keys(stage, "hjj"); /* straight up, and weakly */
    }
    stage->world.def.wind = 0;
    type_keys(stage, " ");
    play_for(stage, 2);
    ck_assert_int_eq(count_of_kind(world, "fire"), 1);
    ck_assert(world_body(world, tank)->position.y < height - 0.2F);
}

TEST(the_break_scatters_the_rack)
{
    int32_t moved = 0;
    int32_t came_back = 0;
    for (int32_t seed = 0; seed < 10; seed++) {
        Stage *stage = test_stage("billiards", SEEDED(seed), USUAL_DISPLAY);
        Vec2 places[POOL_BALLS];
        for (BodyId ball = 0; ball < POOL_BALLS; ball++) {
            places[ball] = world_body(&stage->world, ball)->position;
        }
        type_keys(stage, "\n2 ");
        play_for(stage, 12);
        for (BodyId ball = 1; ball < POOL_BALLS; ball++) {
            moved += vec_distance(places[ball], world_body(&stage->world, ball)->position) >
                     4 * BALL_RADIUS;
            const Vec2 off = vec_sub(world_body(&stage->world, ball)->position,
                                     vec(RAIL + TABLE_LENGTH / 2, RAIL + TABLE_WIDTH / 2));
            if (table_has(&stage->world, ball)) {
                require(fabsf(off.x) < TABLE_LENGTH / 2 + BALL_RADIUS &&
                        fabsf(off.y) < TABLE_WIDTH / 2 + BALL_RADIUS);
                came_back += off.x < 0;
            }
        }
    }
    ck_assert_int_gt(moved, 10 * 15 * 2 / 3);
    ck_assert_int_ge(came_back, 10);
}

#define ALL (SOLIDS | THE_EIGHT | STRIPES)

static const struct {
    Shot shot;
    Ruling ruling; /* of `foul`, only whether there is one */
} shots[] = {
    {{ALL, 0, false, 3, false, 1U << 3}, {NULL, SOLIDS, true, false, false, false}},
    {{ALL, 0, true, 1, true, 1U << 12}, {NULL, 0, true, false, false, false}},
    {{ALL, 0, true, 1, true, THE_EIGHT}, {NULL, 0, false, true, false, false}},
    {{ALL, SOLIDS, false, 3, true, 1U << 12}, {NULL, SOLIDS, false, false, false, false}},
    {{ALL, SOLIDS, false, 3, true, 1U << 3 | 1}, {"scratch", SOLIDS, false, false, false, false}},
    {{ALL, SOLIDS, false, 12, true, 1U << 3}, {"wrong ball", SOLIDS, false, false, false, false}},
    {{ALL, SOLIDS, false, NO_BODY, false, 0}, {"no hit", SOLIDS, false, false, false, false}},
    {{ALL, SOLIDS, false, 3, false, 0}, {"no cushion", SOLIDS, false, false, false, false}},
    {{ALL, SOLIDS, false, 3, true, THE_EIGHT}, {NULL, SOLIDS, false, false, false, true}},
    {{THE_EIGHT | STRIPES, SOLIDS, false, 8, false, THE_EIGHT},
     {NULL, SOLIDS, true, false, true, false}},
    {{THE_EIGHT | STRIPES, SOLIDS, false, 8, false, THE_EIGHT | 1},
     {"scratch", SOLIDS, false, false, false, true}},
};

TEST_EACH(eight_ball_is_judged_by_its_rules, COUNT_OF(shots))
{
    const Ruling ruling = eight_ball_judge(&shots[i].shot);
    const Ruling *right = &shots[i].ruling;
    ck_assert((ruling.foul != NULL) == (right->foul != NULL) && ruling.group == right->group);
    ck_assert(ruling.plays_on == right->plays_on && ruling.respots_eight == right->respots_eight);
    ck_assert(ruling.wins == right->wins && ruling.loses == right->loses);
}

TEST(the_lander_stays_cold_in_its_own_exhaust_and_is_saved_as_fireproof)
{
    Stage *stage = test_game("lander", 0, DIFFICULTY_NORMAL, true, USUAL_DISPLAY);
    const World *world = &stage->world;
    for (int32_t step = 0; step < 12 * world->def.rate; step++) {
        stage_step(stage);
        FOR_EACH_BODY (id, &world->bodies) {
            require(temperature_of(world_body(world, id)->heat) < 100);
        }
    }
    ck_assert(world->fire.burning);
    assert_contains(command("$K lander --headless --steps 0 --save l.ini && $K l.ini --headless "
                            "--steps 1 && cat l.ini")
                        .out,
                    "material = fireproof");
}
