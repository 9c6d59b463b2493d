/* Eight-ball, against the computer or a second player. */
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"
#include "scenes/games/billiards/eight_ball.h"

#define TOP_SPEED 90.0F  /* m/s */
#define BREAK_BOOST 2.0F /* how much harder a break is hit */
#define AIM_STEP (2 * DEGREE)
#define FINE_AIM_STEP (0.1F * DEGREE)
#define PLACING_STEP 0.6F /* m */
#define FULL_PULL 22.0F   /* m from the cue ball to the pointer, for full power */

#define TIP_STEP 0.5F
#define FIRST_ERROR (2.0F * DEGREE) /* of the first opponent; each of the others has less */
#define THINKING_TIME 0.6F          /* s */
#define RACK_TIME 0.03F             /* s that the rack takes to come apart */
enum { OPPONENTS = 5, POWER_STEPS = 20, BALL_POINTS = 50, WIN_POINTS = 300, AUTOPLAY_TRIES = 30 };
enum { CARELESS_OPPONENTS = 2, CAREFUL_TRIES = 8 };

typedef enum Phase { AIMING, PLACING, ROLLING } Phase;

typedef struct Billiards {
    Phase phase;
    float angle;
    int32_t power;
    Vec2 tip; /* see table_strike */
    uint32_t groups[2];
    bool broken;
    Shot shot;
    bool planned;
    Stroke plan;
    float wait, rack_time;
} Billiards;

static uint32_t balls_on_table(const World *world)
{
    uint32_t balls = 0;
    for (BodyId ball = 1; ball < POOL_BALLS; ball++) {
        balls |= (uint32_t)table_has(world, ball) << ball;
    }
    return balls;
}

static Vec2 cue_place(const Stage *stage)
{
    return world_body(&stage->world, CUE_BALL)->position;
}

static Area below_scoreboard(Area screen)
{
    return (Area){screen.column, screen.row + 1, screen.columns, screen.rows - 1};
}

static void configure(Stage *stage, WorldDef *def)
{
    def->width = TABLE_LENGTH + 2 * RAIL;
    def->height = TABLE_WIDTH + 2 * RAIL;
    def->gravity = def->friction = 0;
    def->cloth = CLOTH_FRICTION;
    def->slide = CLOTH_SLIDE;
    def->drag = CLOTH_DRAG;
}

static void start(Stage *stage)
{
    table_build(&stage->world);
    ((Billiards *)stage->state)->power = POWER_STEPS;
}

static void move_cue_ball(Stage *stage, Vec2 place)
{
    if (table_is_free(&stage->world, CUE_BALL, place)) {
        world_place(&stage->world, CUE_BALL, place);
    }
}

/* Right turns clockwise. */
static void aim(Stage *stage, int32_t choice)
{
    Billiards *game = stage->state;
    if (game->phase == PLACING) {
        move_cue_ball(stage, vec_add(cue_place(stage), vec(choice_sign(choice) * PLACING_STEP, 0)));
    } else {
        game->angle -= choice_sign(choice) * AIM_STEP;
    }
}

static void aim_finely(Stage *stage, int32_t choice)
{
    ((Billiards *)stage->state)->angle -= choice_sign(choice) * FINE_AIM_STEP;
}

static void change_power(Stage *stage, int32_t choice)
{
    Billiards *game = stage->state;
    if (game->phase == PLACING) {
        move_cue_ball(stage, vec_add(cue_place(stage), vec(0, choice_sign(choice) * PLACING_STEP)));
    } else {
        game->power = clamp_int(game->power + (int32_t)choice_sign(choice), 1, POWER_STEPS);
    }
}

static void move_tip(Stage *stage, int32_t choice)
{
    Vec2 *tip = &((Billiards *)stage->state)->tip;
    const float step = TIP_STEP * choice_sign(choice);
    *tip =
        vec_clamp(vec_add(*tip, choice < 2 ? vec(0, step) : vec(step, 0)), vec(-1, -1), vec(1, 1));
}

static Shot next_shot(const Stage *stage)
{
    const Billiards *game = stage->state;
    return (Shot){.on_table = balls_on_table(&stage->world),
                  .group = game->groups[stage->game.turn],
                  .is_break = !game->broken,
                  .first_hit = NO_BODY};
}

static void shoot(Stage *stage, int32_t choice)
{
    Billiards *game = stage->state;
    if (game->phase == AIMING) {
        game->shot = next_shot(stage);
        const float top_speed = game->broken ? TOP_SPEED : BREAK_BOOST * TOP_SPEED;
        table_strike(&stage->world,
                     vec_polar(top_speed * (float)game->power / POWER_STEPS, game->angle),
                     game->tip);
        game->tip = vec(0, 0);
    }
    game->phase = game->phase == PLACING ? AIMING : ROLLING;
}

static void watch(Stage *stage, const Collision *hit)
{
    eight_ball_watch(&stage->world, &((Billiards *)stage->state)->shot, hit);
}

static void settle_shot(Stage *stage)
{
    Billiards *game = stage->state;
    const int32_t player = stage->game.turn;
    const Ruling ruling = eight_ball_judge(&game->shot);
    game->broken |= game->shot.first_hit != NO_BODY;
    if (player == 0 && ruling.foul == NULL) {
        const uint32_t own =
            game->shot.pocketed & eight_ball_targets(game->shot.on_table, ruling.group);
        game_add_score(stage,
                       BALL_POINTS * __builtin_popcount(own) + (ruling.wins ? WIN_POINTS : 0));
    }
    if (ruling.wins || ruling.loses) {
        const int32_t winner = ruling.wins ? player : 1 - player;
        game_end(stage, winner == 0,
                 ruling.wins ? "The eight is down" : "The eight went down on a bad shot");
        return;
    }
    if (ruling.respots_eight) {
        table_spot(&stage->world, EIGHT_BALL, FOOT_SPOT);
    }
    if (!table_has(&stage->world, CUE_BALL)) {
        table_spot(&stage->world, CUE_BALL, HEAD_SPOT);
    }
    if (ruling.group != game->groups[player]) {
        game->groups[player] = ruling.group;
        game->groups[1 - player] = ruling.group ^ (SOLIDS | STRIPES);
        game_announce(stage, "%s: %s", game_player_name(stage, player),
                      ruling.group == SOLIDS ? "solids" : "stripes");
    }
    if (ruling.foul != NULL) {
        game_announce(stage, "Foul: %s", ruling.foul);
    }
    stage->game.turn = ruling.plays_on ? player : 1 - player;
    game->phase = ruling.foul != NULL ? PLACING : AIMING;
    game->planned = false;
    game->wait = THINKING_TIME;
    game->power = min_int(game->power, POWER_STEPS / 3);
}

/* The nearest stroke that the keys can set. */
static Stroke round_to_keys(const Billiards *game, Stroke stroke)
{
    const float turn =
        roundf(remainderf(stroke.angle - game->angle, 2 * PI) / FINE_AIM_STEP) * FINE_AIM_STEP;
    const float power =
        clamp_float(roundf(stroke.speed / TOP_SPEED * POWER_STEPS + 0.4F), 1, POWER_STEPS);
    return (Stroke){game->angle + turn, TOP_SPEED * power / POWER_STEPS};
}

/* Simulates the planned stroke, and then ever wider variations of it, until one pots a ball. */
static Stroke choose_stroke(Stage *stage, int32_t tries)
{
    const Shot shot = next_shot(stage);
    const Stroke plan =
        eight_ball_plan(&stage->world, eight_ball_targets(shot.on_table, shot.group));
    Stroke best = round_to_keys(stage->state, plan);
    for (int32_t i = 0; i < tries; i++) {
        const Stroke varied = {plan.angle +
                                   stage_random(stage, -1, 1) * 0.1F * DEGREE * square((float)i),
                               stage_random(stage, 0.2F, 0.7F) * TOP_SPEED};
        const Stroke stroke = round_to_keys(stage->state, i == 0 ? plan : varied);
        const Ruling ruling = eight_ball_rehearse(&stage->world, shot, stroke);
        if (ruling.foul == NULL && !ruling.loses) {
            best = stroke;
        }
        if (ruling.plays_on && !ruling.loses) {
            break;
        }
    }
    return best;
}

/* The stroke as it is really played. All but the first opponents would rather miss by more, or hit
 * softly, than give the game away by sinking the eight. */
static Stroke add_error(Stage *stage, Stroke stroke, float error)
{
    const bool is_careful = stage->game.level >= CARELESS_OPPONENTS;
    Stroke played = stroke;
    for (int32_t i = 1; i <= CAREFUL_TRIES; i++) {
        played = round_to_keys(
            stage->state, (Stroke){stroke.angle + (float)i * error * stage_random(stage, -1, 1),
                                   stroke.speed / (float)i});
        if (!is_careful || !eight_ball_rehearse(&stage->world, next_shot(stage), played).loses) {
            break;
        }
    }
    return played;
}

static void play_as_computer(Stage *stage, float error, int32_t tries)
{
    Billiards *game = stage->state;
    game->wait -= world_dt(&stage->world);
    if (game->phase == ROLLING || game->wait > 0) {
        return;
    }
    if (!game->planned) {
        game->plan = game->broken ? choose_stroke(stage, tries) : (Stroke){0, TOP_SPEED};
        game->plan = add_error(stage, game->plan, error);
        game->planned = true;
    }
    const float off = remainderf(game->angle - game->plan.angle, 2 * PI);
    const int32_t power = round_int(game->plan.speed / TOP_SPEED * POWER_STEPS);
    const int32_t keys[] = {game->phase == PLACING ? ' ' : 0,
                            arcade_key_towards(off, AIM_STEP, KEYS_LEFT_RIGHT),
                            arcade_key_towards(off, FINE_AIM_STEP, "zx"),
                            arcade_key_towards((float)(power - game->power), 1, KEYS_DOWN_UP), ' '};
    game_tap_for_side(stage, arcade_first_key(keys));
}

static void play(Stage *stage)
{
    if (!game_is_computers_turn(stage)) {
        play_as_computer(stage, 0, AUTOPLAY_TRIES);
    }
}

static void step(Stage *stage)
{
    Billiards *game = stage->state;
    if (game->shot.first_hit > CUE_BALL) {
        game->rack_time += world_dt(&stage->world);
    }
    if (game->phase == ROLLING && game->shot.is_break && game->rack_time > RACK_TIME) {
        table_end_break(&stage->world);
    }
    if (game->phase == ROLLING && table_is_at_rest(&stage->world)) {
        settle_shot(stage);
    } else if (game_is_computers_turn(stage)) {
        play_as_computer(stage,
                         FIRST_ERROR * game_by_difficulty(stage, 1.7F, 1, 0.6F) /
                             (1 + 0.5F * (float)stage->game.level),
                         0);
    }
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Billiards *game = stage->state;
    const Vec2 pull = vec_sub(mouse->point, cue_place(stage));
    if (game->phase == PLACING) {
        move_cue_ball(stage, mouse->point);
    } else if (game->phase == AIMING) {
        game->angle = vec_angle(pull);
        game->power =
            clamp_int(round_int(vec_length(pull) / FULL_PULL * POWER_STEPS), 1, POWER_STEPS);
    }
    if (mouse->kind == INPUT_MOUSE_UP && !mouse->other_button) {
        shoot(stage, 0);
    }
}

/* The cue, the cue ball's path, and where the ball that it meets will go. */
static void draw_guide(const Stage *stage, const View *view)
{
    const Billiards *game = stage->state;
    const Vec2 cue = cue_place(stage);
    const Vec2 direction = vec_polar(1, game->angle);
    const RayHit roll = table_roll(view->world, CUE_BALL, direction);
    const Vec2 ghost = vec_along(cue, direction, roll.distance);
    const Rgb color = canvas_is_rich(view->canvas) ? RGB_WHITE : RGB_TEXT;
    const float drawn_back = 1.6F + 3 * (float)game->power / POWER_STEPS;
    solid_bar(view->canvas, view_pixel(view, vec_along(cue, direction, -drawn_back)),
              view_pixel(view, vec_along(cue, direction, -drawn_back - 12)), 0.6F, 0xd7af5f);
    view_figure(view, figure_line, cue, ghost, color);
    figure_circle(view->canvas, view_pixel(view, ghost), BALL_RADIUS * view->camera->scale, color);
    if (roll.body != NO_BODY) {
        const Vec2 target = world_body(view->world, roll.body)->position;
        const Vec2 onwards = vec_unit(vec_sub(target, ghost));
        const float length = min_float(table_roll(view->world, roll.body, onwards).distance, 12);
        view_figure(view, figure_line, target, vec_along(target, onwards, length), RGB_GOLD);
    }
}

static void draw_scoreboard(const Stage *stage, Canvas *canvas)
{
    const Billiards *game = stage->state;
    const uint32_t on_table = balls_on_table(&stage->world);
    Pen pen = {canvas, stage->camera.area.column, stage->camera.area.row - 1};
    for (int32_t player = 0; player < 2; player++) {
        const bool playing = player == stage->game.turn;
        const uint32_t group = game->groups[player];
        pen_print(&pen, playing ? RGB_ACCENT : RGB_FAINT, "%s%s", playing ? "→ " : "  ",
                  game_player_name(stage, player));
        if (group != 0) {
            const int32_t left = __builtin_popcount(on_table & group);
            pen_print(&pen, RGB_TEXT, left > 0 ? " %s, %d left" : " the eight",
                      group == SOLIDS ? "1-7" : "9-15", left);
        }
        pen_write(&pen, RGB_TEXT, "  ");
    }
    pen_write(&pen, RGB_TEXT, game->phase == PLACING ? "place the cue ball" : "power ");
    pen_gauge(&pen, RGB_GOLD, (float)game->power / POWER_STEPS,
              game->phase == PLACING ? 0 : POWER_STEPS / 2);
    static const char *const heights[] = {" BACK", " back", "", " top", " TOP"};
    static const char *const sides[] = {" LEFT", " left", "", " right", " RIGHT"};
    pen_print(&pen, RGB_INFO, "%s%s%s", heights[round_int(game->tip.y / TIP_STEP) + 2],
              sides[round_int(game->tip.x / TIP_STEP) + 2],
              vec_length(game->tip) > 0 ? " spin" : "");
}

static void draw_table(const Stage *stage, const View *view)
{
    table_draw(view);
}

static void draw(const Stage *stage, const View *view)
{
    if (((const Billiards *)stage->state)->phase == AIMING) {
        draw_guide(stage, view);
    }
    table_draw_balls(view);
    draw_scoreboard(stage, view->canvas);
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "aim", aim},
    {KEYS_DOWN_UP, "power", change_power},
    {" ", "shoot", shoot},
    {"zx", "aim finely", aim_finely},
    {"gtbn", "back, top, left, right spin", move_tip},
    {"2", "one or two players", game_toggle_players},
    {0},
};

const Scene billiards_scene = {
    .name = "billiards",
    .summary = "Eight-ball, against the computer or a friend",
    .goal = "Pocket your solids or stripes, then the eight. After a foul, the other places the cue "
            "ball.",
    .level_count = OPPONENTS,
    .keys = keys,
    .more_keys = game_keys,
    .mouse = "drag to aim, let go to shoot",
    .state_size = sizeof(Billiards),
    ARCADE_GAME,
    .area = below_scoreboard,
    .configure = configure,
    .start = start,
    .autoplay = play,
    .step = step,
    .on_collision = watch,
    .on_mouse = use_mouse,
    .draw_under = draw_table,
    .draw = draw,
};
