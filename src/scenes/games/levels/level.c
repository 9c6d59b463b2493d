#include "scenes/games/levels/level.h"

#include "core/devices/button.h"
#include "format/built_in.h"
#include "kinds/support/roster.h"
#include "scenes/catalog.h"

#define MOST_TILT 0.35F  /* of gravity */
#define CAMERA_RATE 2.5F /* 1/s at which it catches up with a change of height */
enum { TARGET_POINTS = 100, STAR_POINTS = 100 };
enum { HIGHEST_SCORE = 100000000, MOST_HEARTS = 9 }; /* that a level's own signals can give */

static const KeyBinding tilt_keys[] = {
    {KEYS_LEFT_RIGHT, "tilt", NULL},
    {"e", "edit", stage_edit},
    {0},
};

/* The world's own keys are listed before this one. */
const KeyBinding machine_keys[] = {
    {"e", "edit", stage_edit},
    {0},
};

static bool has_buttons(const World *world)
{
    return devices_count(&world->devices, &button_type) > 0;
}

void level_load(Stage *stage)
{
    const BuiltIn *level = built_in_at(stage->scene->name, stage->game.level);
    const SceneText text = built_in_text(level);
    World world;
    Message error;
    if (scene_read_text(text, level->folder, &stage->options.overrides, stage->options.seed, &world,
                        &error)) {
        stage_replace_world(stage, &world);
        world_free(&world);
    } else {
        stage_notify(stage, "%s", error.text); /* only --set can cause this */
    }
}

static void find_hero(Play *level, const World *world)
{
    level->hero = NO_BODY;
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.control == CONTROL_LEFT_RIGHT && isnan(joint->motor.target) &&
            joint->b != NO_BODY && !world_body(world, joint->b)->fixed) {
            level->is_vehicle = true;
            level->hero = joint->b;
            break;
        }
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (level->hero == NO_BODY && level->referee.watches.count > 0 &&
            watch_concerns(level->referee.watches.items, world, world_body(world, id))) {
            level->hero = id;
        }
    }
    level->focus = level->hero != NO_BODY ? world_body(world, level->hero)->position : vec(0, 0);
}

/* Returns the goal that sets a mark for the score to reach, or NULL. */
static Watch *find_mark(const Play *level)
{
    for (int32_t i = 0; i < level->referee.watches.count && level->score != 0; i++) {
        Watch *watch = &level->referee.watches.items[i];
        if (watch->goal.device.when == level->score && watch->goal.must == MUST_REACH) {
            return watch;
        }
    }
    return NULL;
}

static int32_t mark_for_difficulty(const Stage *stage, int32_t mark)
{
    const int32_t halves = round_int(game_by_difficulty(stage, 1, 2, 3));
    return (int32_t)(((int64_t)mark * halves + 1) / 2);
}

void level_start(Stage *stage)
{
    Play *level = stage->state;
    const World *world = &stage->world;
    if (stage->scene == &level_scene) {
        level->build = stage_played_build(stage);
        stage_replace_world(stage, level->build);
        stage->game.phase = GAME_PLAYING; /* its world does not wait */
    } else {
        level->build = world;
        level_load(stage);
    }
    referee_begin(&level->referee, world, game_by_difficulty(stage, 2, 1, 0.75F));
    for (int32_t i = 0; i < level->referee.watches.count; i++) {
        const Goal *goal = &level->referee.watches.items[i].goal;
        Message error;
        if (level->solution.count == 0) {
            solution_parse(world_name(world, goal->solution), &level->solution, &error);
        }
        if (goal->shots > 0 && level->sling.par == 0) {
            sling_set_up(stage, goal);
        }
    }
    find_hero(level, world);
    Roster roster = {.world = world};
    level->score = roster_signal(&roster, "score");
    level->lives = roster_signal(&roster, "lives");
    roster_free(&roster);
    Watch *mark = find_mark(level);
    if (mark != NULL) {
        mark->needed = mark_for_difficulty(stage, mark->needed);
    }
    if (stage->scene == &level_scene) {
        const bool has_own_keys = steering_has_arrow_motors(world) ||
                                  world_has_control(world, CONTROL_SPACE) || has_buttons(world);
        const KeyBinding *unarmed = has_own_keys ? machine_keys : tilt_keys;
        stage->lists_controls = level->sling.par == 0;
        stage->keys = level->sling.par > 0 ? sling_keys : unarmed;
    }
}

void level_stop(Stage *stage)
{
    referee_free(&((Play *)stage->state)->referee);
}

static void steer(Stage *stage)
{
    const Steering *steering = &stage->steering;
    World *world = &stage->world;
    if (stage->keys == tilt_keys &&
        (steering_sideways(steering) != 0 || ((Play *)stage->state)->is_tilted)) {
        ((Play *)stage->state)->is_tilted = true;
        world->def.tilt = MOST_TILT * fabsf(world->def.gravity) * steering_sideways(steering);
    }
    steering_run_motors(steering, world, 1);
}

/* Each shot over par costs a star. Without a sling, each thing that was left behind costs one. */
static int32_t stars_earned(const Play *level)
{
    const Watch *watch = level->referee.watches.items;
    const int32_t faults = level->sling.par > 0             ? level->sling.shots - level->sling.par
                           : watch->goal.must == MUST_REACH ? watch->first.all - watch->now.inside
                                                            : 0;
    return clamp_int(MOST_STARS - faults, 1, MOST_STARS);
}

static void follow_counters(Stage *stage)
{
    Play *level = stage->state;
    const Devices *devices = &stage->world.devices;
    const int32_t score =
        clamp_int(floor_int(signal_state(devices, level->score).value), 0, HIGHEST_SCORE);
    if (score != level->scored) {
        game_add_score(stage, score - level->scored);
        level->scored = score;
    }
    stage->game.lives =
        clamp_int(floor_int(signal_state(devices, level->lives).value), 0, MOST_HEARTS);
}

/* A level that is played to its last life earns a star for each time that it made its mark. */
static void end_with_last_life(Stage *stage, bool won)
{
    const Watch *mark = find_mark(stage->state);
    Message reason = {"No lives are left"};
    if (mark != NULL && won) {
        stage->game.stars = clamp_int(watch_done(mark) / mark->needed, 1, MOST_STARS);
        message_set(&reason, "You made %d, and the mark was %d", watch_done(mark), mark->needed);
    } else if (mark != NULL && watch_done(mark) < mark->needed) {
        message_set(&reason, "%d short of the mark", mark->needed - watch_done(mark));
    }
    game_end(stage, won, reason.text);
}

static void follow_goals(Stage *stage, bool has_lost_last_life)
{
    Play *level = stage->state;
    Message reason;
    const Verdict verdict = referee_judge(&level->referee, &stage->world, &reason);
    const Watch *watch = level->referee.watches.items;
    if (level->referee.watches.count > 0 && watch->goal.must == MUST_LEAVE &&
        watch->goal.device.when == 0 && min_int(watch_done(watch), MOST_SHOTS) > level->most_done) {
        level->most_done++;
        game_add_score(stage, TARGET_POINTS);
    }
    const bool wins_by_mark = verdict == VERDICT_WON && find_mark(level) != NULL;
    if (has_lost_last_life && (verdict == VERDICT_OPEN || wins_by_mark)) {
        end_with_last_life(stage, wins_by_mark);
        return;
    }
    if (verdict == VERDICT_WON) {
        stage->game.stars = stars_earned(level);
        game_add_score(stage, level->score != 0
                                  ? 0
                                  : round_int(STAR_POINTS * (float)stage->game.stars *
                                              game_by_difficulty(stage, 0.5F, 1, 1.5F)));
        if (level->sling.par > 0) {
            message_set(&reason, "Shots: %d, and par is %d", level->sling.shots, level->sling.par);
        } else {
            message_set(&reason, "Done in %.1f seconds", (double)level->referee.time);
        }
    }
    if (verdict != VERDICT_OPEN) {
        game_end(stage, verdict == VERDICT_WON, reason.text);
    }
}

void level_step(Stage *stage)
{
    Play *level = stage->state;
    World *world = &stage->world;
    const bool had_lives = stage->game.lives > 0;
    follow_counters(stage);
    follow_goals(stage, (had_lives && stage->game.lives == 0) ||
                            signal_state(&world->devices, level->lives).value < 0);
    if (level->sling.par > 0) {
        sling_step(stage);
    } else {
        if (level->is_vehicle) {
            vehicle_watch(stage);
        }
        steer(stage); /* last, so that the end of the round stops the motors */
    }
    if (world_has(world, level->hero)) {
        const Vec2 place = world_body(world, level->hero)->position;
        level->focus = vec(place.x, mix_float(level->focus.y, place.y,
                                              min_float(CAMERA_RATE * world_dt(world), 1)));
    }
}

static bool is_flown(const Stage *stage)
{
    const Play *level = stage->state;
    return !level->is_vehicle && level->solution.count > 0 &&
           craft_find(&stage->world).engine != NULL;
}

void level_play(Stage *stage)
{
    if (((const Play *)stage->state)->sling.par > 0) {
        sling_play(stage);
    } else if (is_flown(stage)) {
        pilot_play(stage);
    } else if (!has_buttons(&stage->world)) { /* else those say when they are to be held */
        vehicle_play(stage);
    }
}

const Scene level_scene = {
    .name = "level",
    .summary = "A scene file with a goal",
    .goal = "",
    .plays_file = true,
    .keys = tilt_keys,
    .more_keys = difficulty_keys,
    LEVEL_GAME,
    .start = level_start,
    .step = level_step,
    .on_collision = sling_on_collision,
    .on_mouse = sling_on_mouse,
};
