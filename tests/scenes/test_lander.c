#include "scenes/games/levels/level.h"
#include "support/stages.h"

#include <glob.h>

enum {
    SITES = 10,
    DIFFICULTIES = 3,
};
#define LONGEST_FLIGHT 300      /* s: burning all the fuel straight up takes 230 */
#define REPEAT_TIME (1.0F / 30) /* s between a keyboard's repeats */
#define MOON_GRAVITY 1.62F      /* m/s^2 */

static const Difficulty difficulties[DIFFICULTIES] = {DIFFICULTY_EASY, DIFFICULTY_NORMAL,
                                                      DIFFICULTY_HARD};

static const Body *ship_of(const Stage *stage)
{
    return world_body(&stage->world, craft_find(&stage->world).ship);
}

/* A site is mirrored by chance, so this tries seeds until the rock lies the way that is asked. */
static Stage *test_site(int32_t site, Difficulty difficulty, bool is_mirrored)
{
    StageOptions options = SEEDED(0);
    options.level = site + 1;
    options.difficulty = (int32_t)difficulty;
    Stage *stage = test_stage("lander", options, USUAL_DISPLAY);
    level_load(stage);
    const float own = world_body(&stage->world, 0)->position.x;
    do {
        options.seed++;
        stage = test_stage("lander", options, USUAL_DISPLAY);
    } while ((world_body(&stage->world, 0)->position.x != own) != is_mirrored);
    fire_resize(&stage->world.fire, 4, 4, world_size(&stage->world)); /* which saves time */
    type_keys(stage, "\n");
    return stage;
}

static Stage *test_site_file(int32_t site)
{
    glob_t files;
    require(glob(SOURCE_DIR "/data/levels/lander/*.ini", 0, NULL, &files) == 0);
    Stage *stage = test_stage_of_file(files.gl_pathv[site]);
    globfree(&files);
    return stage;
}

/* Plays one life, with these keys repeating. Returns whether it scored. */
static bool lands(Stage *stage, const char *keys)
{
    const int32_t lives = stage->game.lives;
    while (stage->game.lives == lives && stage->game.score == 0) {
        require(world_time(&stage->world) < LONGEST_FLIGHT);
        type_keys(stage, keys);
        play_for(stage, REPEAT_TIME);
    }
    return stage->game.score > 0;
}

/* Puts the first site's ship just above the ground, falling so as to meet it at this speed. */
static void drop_ship(Stage *stage, Vec2 ground, float speed)
{
    const float gap = 0.05F;
    World *world = &stage->world;
    stage_step(stage);
    const Vec2 foot = {ship_of(stage)->position.x, 20 - 1.6F};
    FOR_EACH_BODY (id, &world->bodies) {
        if (!world_body(world, id)->fixed) {
            const Vec2 off = vec_sub(world_body(world, id)->position, foot);
            world_place(world, id, vec_add(ground, vec(off.x, off.y + gap)));
            world_edit(world, id)->velocity =
                vec(0, -sqrtf(speed * speed - 2 * MOON_GRAVITY * gap));
        }
    }
}

TEST_PARTLY_LONG(autoplay_lands_at_its_first_try, 2 * DIFFICULTIES * SITES, i % 7 != 0)
{
    Stage *stage =
        test_site(i % SITES, difficulties[i / SITES % DIFFICULTIES], i >= SITES * DIFFICULTIES);
    stage->options.autoplay = true;
    ck_assert_msg(lands(stage, ""), "site %d: %s", i % SITES + 1, stage->game.banner.text);
}

/* Each key is held both ways: until a release that never comes, and by repeats. */
TEST_PARTLY_LONG(no_single_held_key_lands, 2 * DIFFICULTIES * SITES, i % 19 != 2)
{
    for (const char *key = KEYS_ARROWS " "; *key != '\0'; key++) {
        for (int32_t repeats = 0; repeats < 2; repeats++) {
            Stage *stage = test_site(i % SITES, difficulties[i / SITES % DIFFICULTIES],
                                     i >= SITES * DIFFICULTIES);
            stage_hold(stage, *key, !repeats);
            ck_assert_msg(!lands(stage, repeats ? (const char[]){*key, '\0'} : ""),
                          "site %d, key %d", i % SITES + 1, *key);
        }
    }
}

/* The engine gives 18.4 N to 4 kg. A tap is at full strength for 0.11 s, and then at a quarter. */
TEST_EACH(up_and_space_fire_the_engine_alike, 2)
{
    Stage *stage = test_site(0, DIFFICULTY_NORMAL, false);
    type_keys(stage, i == 0 ? KEYS_UP : " ");
    play_for(stage, 1);
    const float burn = 0.11F + 0.25F * (0.54F - 0.11F);
    ck_assert_float_eq_tol(ship_of(stage)->velocity.y, 18.4F / 4 * burn - MOON_GRAVITY, 0.06F);
}

TEST(the_ship_leans_as_it_is_steered_and_then_rights_itself)
{
    Stage *stage = test_site(0, DIFFICULTY_NORMAL, false);
    stage_hold(stage, INPUT_RIGHT, true);
    play_for(stage, 1.6F);
    ck_assert_float_eq_tol(ship_of(stage)->angle, -9 * DEGREE, 0.5F * DEGREE);
    ck_assert_float_eq_tol(ship_of(stage)->velocity.x, 10.4F / 4 * 1.6F * cosf(9 * DEGREE), 0.05F);
    stage_hold(stage, INPUT_RIGHT, false);
    play_for(stage, 1.6F);
    ck_assert_float_eq_tol(ship_of(stage)->angle, 0, 0.5F * DEGREE);
}

/* The first site has 13 s of fuel, and a jet takes 0.3 of what the engine does. */
TEST(the_jets_draw_on_the_engines_tank)
{
    Stage *stage = test_site(0, DIFFICULTY_HARD, false);
    stage_hold(stage, INPUT_UP, true);
    stage_hold(stage, INPUT_LEFT, true);
    play_for(stage, 2);
    ck_assert_float_eq_tol(craft_find(&stage->world).engine->fuel, 0.85F * 13 - 2 * 1.3F, 0.02F);
}

static const struct {
    Vec2 ground;
    float speed;
    Difficulty difficulty;
    const char *outcome;
} touchdowns[] = {
    {{8, 2}, 1.7F, DIFFICULTY_NORMAL, "Touchdown: 230 points"},
    {{36, 3}, 1.7F, DIFFICULTY_NORMAL, "Touchdown: 430 points"},
    {{8, 2}, 1.9F, DIFFICULTY_NORMAL, "Too fast"},
    {{8, 2}, 2.5F, DIFFICULTY_EASY, "Touchdown: 308 points"},
    {{8, 2}, 1.6F, DIFFICULTY_HARD, "Too fast"},
};

TEST_EACH(a_touchdown_is_judged_by_its_pad_speed_and_fuel, COUNT_OF(touchdowns))
{
    Stage *stage = test_site(0, touchdowns[i].difficulty, false);
    drop_ship(stage, touchdowns[i].ground, touchdowns[i].speed);
    lands(stage, "");
    ck_assert_str_eq(stage->game.banner.text, touchdowns[i].outcome);
}

TEST(a_ship_that_rests_off_the_pads_with_no_fuel_is_stranded)
{
    Stage *stage = test_site(0, DIFFICULTY_EASY, false);
    drop_ship(stage, vec(27, 5), 0.5F);
    const BodyId ship = craft_find(&stage->world).ship;
    world_edit(&stage->world, ship)->driven = true; /* so that it burns its fuel on the spot */
    world_edit(&stage->world, ship)->velocity = vec(0, 0);
    ck_assert(!lands(stage, KEYS_UP));
    ck_assert_str_eq(stage->game.banner.text, "Stranded without fuel");
    ck_assert_double_eq_tol(world_time(&stage->world), 1.6 * 13 + 1, 0.1);
}

TEST(a_second_life_is_not_lost_at_once)
{
    Stage *stage = test_site(4, DIFFICULTY_NORMAL, false);
    ck_assert(!lands(stage, ""));
    ck_assert_str_eq(stage->game.banner.text, "The crate broke");
    play_for(stage, 3);
    ck_assert(stage->game.lives == 2 && ship_of(stage)->position.y > 20);
}

TEST(e_opens_the_site_as_its_file_has_it_and_the_ship_flies_there)
{
    char *own = saved_text(&test_site_file(4)->loaded_file->world);
    Stage *stage = test_site(4, DIFFICULTY_EASY, true);
    play_for(stage, 1);
    type_keys(stage, "e");
    ck_assert_str_eq(stage->scene->name, "workshop");
    assert_saved_as(&stage->world, own);
    free(own);
    type_keys(stage, "p");
    stage_hold(stage, INPUT_UP, true);
    play_for(stage, 1);
    ck_assert_float_eq_tol(ship_of(stage)->velocity.y, 18.4F / 5 - MOON_GRAVITY, 0.1F);
}

TEST_PARTLY_LONG(a_sites_file_is_a_level_that_is_won_by_flying_and_lost_by_falling, 2 * SITES,
                 i / 2 % 4 != 0)
{
    Stage *stage = test_site_file(i / 2);
    stage->options.autoplay = i % 2 == 0;
    while (stage->game.phase == GAME_PLAYING) {
        require(world_time(&stage->world) < LONGEST_FLIGHT);
        play_for(stage, 1);
    }
    ck_assert_int_eq(stage->game.phase, i % 2 == 0 ? GAME_WON : GAME_LOST);
}
