/* Time on the stage: one step, and whether steps are needed at all. */
#include "scenes/stage/stage.h"

/* The seconds for which autoplay leaves a game's opening card and its result on the screen. */
#define AUTOPLAY_OPENING 1.5F
#define AUTOPLAY_RESULT 3.0F

static void step_game(Stage *stage)
{
    Game *game = &stage->game;
    game->phase_time += world_dt(&stage->world);
    if (game->banner_time > 0) {
        game->banner_time -= world_dt(&stage->world);
    }
    const float wait = game->phase == GAME_OPENING ? AUTOPLAY_OPENING : AUTOPLAY_RESULT;
    if (!game_is_on(stage) && stage->options.autoplay && game->phase_time > wait) {
        stage_tap(stage, INPUT_ENTER);
    }
}

bool stage_step(Stage *stage)
{
    step_game(stage);
    if (stage->scene->autoplay != NULL && stage->options.autoplay && game_is_on(stage)) {
        stage->scene->autoplay(stage);
    }
    stage->needs_snapshot |= steering_run_buttons(&stage->steering, &stage->world,
                                                  stage->options.autoplay && game_is_on(stage));
    Editor *editor = stage_editor(stage);
    if (editor != NULL) {
        editor_before_step(editor);
        stage->scene->step(stage);
        stage->busy = editor_is_busy(editor);
    }
    stage->needs_snapshot |= inspector_prepare(&stage->inspector, &stage->world);
    stage_take_snapshot(stage);
    const bool is_complete = stage_advance(stage);
    if (editor != NULL) {
        editor_after_step(editor);
    }
    if (is_complete) {
        inspector_observe(&stage->inspector, &stage->world);
        stage->steps++;
        stage->time_at_last_step = stage_time(stage);
    }
    return is_complete;
}

void stage_pass_clock(Stage *stage, float seconds)
{
    stage->notice_time = max_float(stage->notice_time - seconds, 0);
    stage->last_key_age += seconds;
    steering_pass_time(&stage->steering, seconds);
}

double stage_playback(const Stage *stage)
{
    return ldexp((double)stage->world.def.playback, stage->speed);
}

bool stage_is_halted(const Stage *stage)
{
    const bool interrupted = stage->overlay != OVERLAY_NONE || stage_screen_is_too_small(stage);
    const Editor *editor = stage_editor(stage);
    return stage->paused || (editor != NULL && editor_halts_time(editor)) ||
           (interrupted && stage->scene->goal != NULL && !stage->options.autoplay);
}

bool stage_is_idle(const Stage *stage)
{
    const bool plays_itself = stage->options.autoplay && stage->scene->autoplay != NULL;
    const bool busy = !world_is_still(&stage->world) || stage->busy || plays_itself ||
                      stage->options.plays_playlist ||
                      inspector_needs_steps(&stage->inspector, &stage->world) ||
                      game_is_busy(stage) || steering_has_new_press(&stage->steering);
    return stage->overlay != OVERLAY_MENU && stage->notice_time == 0 && stage->steps_asked == 0 &&
           (stage_is_halted(stage) || !busy);
}
