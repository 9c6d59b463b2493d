#include "core/shapes.h"
#include "scenes/games/billiards/eight_ball.h"
#include "support/stages.h"

static const char *const games[] = {"billiards", "breakout", "lander", "artillery", "platform"};

/* Without its fire grid, which changes no rule, a game runs many times faster. */
static void play_until_round_ends(Stage *stage, int32_t seconds)
{
    const int32_t rounds = stage->game.wins + stage->game.losses;
    for (; seconds > 0 && stage->game.wins + stage->game.losses == rounds; seconds--) {
        fire_resize(&stage->world.fire, 4, 4, world_size(&stage->world));
        play_for(stage, 1);
    }
}

TEST_EACH(autoplay_wins_round_after_round, 4 * COUNT_OF(games))
{
    static const Display displays[] = {{80, 24, DEPTH_256, false, false},
                                       {200, 50, DEPTH_256, false, false},
                                       {50, 16, DEPTH_8, true, false},
                                       {300, 40, DEPTH_256, false, false}};
    StageOptions options = SEEDED(i);
    options.autoplay = true;
    Stage *stage = test_stage(games[i / 4], options, displays[i % 4]);
    for (int32_t round = 0; round < 3; round++) {
        play_until_round_ends(stage, 600);
    }
    ck_assert_int_eq(stage->game.wins + stage->game.losses, 3);
    ck_assert_int_ge(stage->game.wins, 2);
    ck_assert_int_gt(stage->game.top_score, 0);
    ck_assert_int_eq(stage->game.best, 0);
}

TEST_EACH(doing_nothing_loses_or_scores_nothing, COUNT_OF(games))
{
    Stage *stage = test_stage(games[i], SEEDED(1), USUAL_DISPLAY);
    assert_contains(text_of(stage), "Space starts");
    assert_contains(text_of(stage), stage->scene->keys[0].label);
    type_keys(stage, " ");
    play_until_round_ends(stage, 60);
    ck_assert(stage->game.wins == 0 && stage->game.top_score == 0);
}

/* One key, over and over: bad play. It can still win a round, if the computer sinks the eight. */
TEST_EACH(every_game_can_be_lost_and_then_restarts, COUNT_OF(games))
{
    static const char *const blunders[] = {" ", "h ", "", "h ", "l"};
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
    const Vec2 place = world_body(&stage->world, 3)->position;
    stage_resize(stage, (Display){40, 5, DEPTH_256, false, false});
    assert_contains(text_of(stage), "needs a window of 50x16");
    ck_assert(stage_is_halted(stage));
    stage_resize(stage, (Display){120, 30, DEPTH_256, false, false});
    ck_assert(!stage_is_halted(stage) && world_body(&stage->world, 3)->position.x == place.x);
}

TEST_EACH(the_breakout_ball_never_sticks_or_enters_anything, 3)
{
    StageOptions options = SEEDED(i);
    options.autoplay = true;
    Stage *stage = test_stage("breakout", options, USUAL_DISPLAY);
    const World *world = &stage->world;
    fire_resize(&stage->world.fire, 4, 4, world_size(world));
    int32_t score = 0;
    for (int32_t since_a_brick = 0; stage->game.phase < GAME_WON; since_a_brick++) {
        stage_step(stage);
        since_a_brick = stage->game.score > score ? 0 : since_a_brick;
        score = stage->game.score;
        require(since_a_brick < 40 * 60);
        FOR_EACH_BODY (ball, &world->bodies) {
            for (int32_t brick = 0;
                 body_is_movable(world_body(world, ball)) && brick < world->bodies.count; brick++) {
                const Body *other = &world->bodies.items[brick];
                require(!other->alive || !other->fixed ||
                        shapes_manifold(NULL, world_body(world, ball), other).gap >
                            -world_body(world, ball)->radius);
            }
        }
    }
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
    ck_assert_int_eq(world->burners.count, 1);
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
