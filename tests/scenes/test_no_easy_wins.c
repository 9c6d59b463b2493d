/* After a game's first two levels, no single held key wins, and no first shot. EASY_WIN_ROUNDS=4
 * holds each key four times as long, and aims on a grid that is four times as fine each way. */
#include "scenes/games/levels/level.h"
#include "support/stages.h"

#define REPEAT_DELAY 0.5F /* s before a terminal repeats a held key */
#define REPEAT_TIME (1.0F / 30)
#define SETTLING_TIME 6.0F /* s in which a shot does what it will, unless something burns */
#define LONGEST_BURN 15.0F
enum { TEACHING_LEVELS = 2, ANGLES = 3, POWERS = 2 };

/* The settings that the arrows step through, one for each press. */
typedef struct Dial {
    int32_t first, low, high;
} Dial;

typedef struct Trial {
    const char *game;
    float holding_time; /* s: more than a held key would need to win */
    Dial angle, power;  /* of a game of shots; they span the shots that reach anything */
    int32_t missiles;   /* that x steps through, unless the level has a sling with its own */
} Trial;

static const Trial trials[] = {
    {"siege", 8, {45, 5, 80}, {40, 45, 100}, 1},
    {"artillery", 15, {55, 10, 80}, {33, 50, 100}, 4},
    {"billiards", 60, {0, -4, 4}, {20, 5, 20}, 1},
    {.game = "drive", .holding_time = 28},
    {.game = "platform", .holding_time = 10},
    {.game = "breakout", .holding_time = 30},
};
enum { GAMES_OF_SHOTS = 3 }; /* they come first */

static int32_t rounds(void)
{
    const char *text = getenv("EASY_WIN_ROUNDS");
    return text != NULL ? (int32_t)strtol(text, NULL, 10) : 1;
}

static int32_t count_levels(int32_t games)
{
    int32_t count = 0;
    for (int32_t i = 0; i < games; i++) {
        count += catalog_find(trials[i].game)->level_count - TEACHING_LEVELS;
    }
    return count;
}

/* Turns a number that counts through all games into a game and one of its levels, from 0. */
static const Trial *trial_with_level(int32_t *level)
{
    const Trial *trial = trials;
    for (*level += TEACHING_LEVELS; *level >= catalog_find(trial->game)->level_count; trial++) {
        *level -= catalog_find(trial->game)->level_count - TEACHING_LEVELS;
    }
    return trial;
}

/* On easy, which asks for the least. */
static Stage *begin(const Trial *trial, int32_t level)
{
    StageOptions options = SEEDED(level);
    options.level = level + 1;
    options.difficulty = DIFFICULTY_EASY;
    Stage *stage = test_stage(trial->game, options, USUAL_DISPLAY);
    type_keys(stage, "\n");
    return stage;
}

static bool has_won(const Stage *stage, int32_t level)
{
    return stage->game.wins > 0 || stage->game.top_level > level;
}

static bool wins_by_holding(const Trial *trial, int32_t level, int32_t key)
{
    Stage *stage = begin(trial, level);
    const double end = (double)(trial->holding_time * (float)rounds());
    while (game_is_on(stage) && !has_won(stage, level) && world_time(&stage->world) < end) {
        stage_press_scene_key(stage, key, false);
        play_for(stage, stage->world.steps == 0 ? REPEAT_DELAY : REPEAT_TIME);
    }
    return has_won(stage, level);
}

TEST_PARTLY_LONG(no_held_key_wins, count_levels(COUNT_OF(trials)), i % 7 != 1)
{
    int32_t level = i;
    const Trial *trial = trial_with_level(&level);
    for (const KeyBinding *binding = catalog_find(trial->game)->keys; binding->keys != NULL;
         binding++) {
        const bool plays = binding->act != stage_edit && binding->act != game_toggle_players;
        for (const char *key = binding->keys; plays && *key != '\0'; key++) {
            ck_assert_msg(!wins_by_holding(trial, level, *key),
                          "%s %d is won by holding key %d, %s", trial->game, level + 1, *key,
                          binding->label);
        }
    }
}

typedef struct FirstShot {
    int32_t angle, power, missile;
} FirstShot;

static void turn_dial(Stage *stage, int32_t presses, int32_t down, int32_t up)
{
    for (int32_t k = 0; k < abs(presses); k++) {
        stage_tap(stage, presses < 0 ? down : up);
    }
}

static bool wins_by_shooting(const Trial *trial, int32_t level, FirstShot shot)
{
    Stage *stage = begin(trial, level);
    turn_dial(stage, shot.angle - trial->angle.first, INPUT_RIGHT, INPUT_LEFT);
    turn_dial(stage, shot.power - trial->power.first, INPUT_DOWN, INPUT_UP);
    turn_dial(stage, shot.missile, 'x', 'x');
    stage_tap(stage, ' ');
    const World *world = &stage->world;
    while (game_is_on(stage) && stage->game.turn == 0 &&
           world_time(world) < (double)(world->fire.burning ? LONGEST_BURN : SETTLING_TIME)) {
        stage_step(stage);
    }
    return has_won(stage, level);
}

static void assert_no_win(const Trial *trial, int32_t level, FirstShot shot)
{
    ck_assert_msg(!wins_by_shooting(trial, level, shot),
                  "%s %d is won at angle %d and power %d, with missile %d", trial->game, level + 1,
                  shot.angle, shot.power, shot.missile);
}

static int32_t count_kinds(const Ammo *ammo)
{
    uint32_t kinds = 0;
    for (int32_t k = 0; k < ammo->count; k++) {
        kinds |= 1U << ammo->missiles[k];
    }
    return __builtin_popcount(kinds);
}

/* The middle of one of so many equal parts of its span. */
static int32_t setting_of(Dial dial, int32_t part, int32_t parts)
{
    return dial.low + (dial.high - dial.low) * (2 * part + 1) / (2 * parts);
}

/* A level's own solution has the shots that do the most, so each of those is tried too. */
TEST_PARTLY_LONG(no_first_shot_wins, count_levels(GAMES_OF_SHOTS), i % 9 != 0)
{
    int32_t level = i;
    const Trial *trial = trial_with_level(&level);
    const Stage *stage = begin(trial, level);
    const Play *play = stage->keys == sling_keys ? stage->state : NULL;
    const int32_t missiles = play != NULL ? count_kinds(&play->sling.ammo) : trial->missiles;
    const Solution solution = play != NULL ? play->solution : (Solution){0};
    const int32_t angles = ANGLES * rounds();
    const int32_t powers = POWERS * rounds();
    for (int32_t missile = 0; missile < missiles; missile++) {
        for (int32_t k = 0; k < solution.count; k++) {
            assert_no_win(trial, level,
                          (FirstShot){round_int(solution.pairs[k].x),
                                      round_int(solution.pairs[k].y), missile});
        }
        for (int32_t k = 0; k < angles * powers; k++) {
            assert_no_win(trial, level,
                          (FirstShot){setting_of(trial->angle, k / powers, angles),
                                      setting_of(trial->power, k % powers, powers), missile});
        }
    }
}

/* The first levels are meant to be easy, which shows that these trials can find a win. */
TEST(a_held_key_and_a_first_shot_do_win_the_first_levels)
{
    ck_assert(wins_by_holding(&(Trial){.game = "drive", .holding_time = 28}, 0, INPUT_RIGHT));
    ck_assert(wins_by_shooting(&trials[0], 0, (FirstShot){.angle = 20, .power = 92}));
}
