/* A level in which the player shoots with a sling. */
#include "draw/figures.h"
#include "draw/solids.h"
#include "kinds/support/quantities.h"
#include "scenes/games/levels/level.h"
#include "scenes/games/missiles.h"

#define FORK_HEIGHT 3.2F /* m */
#define FULL_PULL 2.6F   /* m that the pouch is drawn back */
#define FULL_DRAG 0.4F   /* of the world's height, from the sling to the pointer */
#define FULL_RANGE 1.3F  /* widths of the world */
#define WOOD_COLOR 0xaf5f00U
/* Times in seconds. */
#define RELOAD_TIME 0.8F
#define SETTLING_TIME 6.0F /* after which a shot has done what it will, unless something burns */
#define LONGEST_BURN 25.0F
#define KEY_INTERVAL 0.025F
enum { FULL_POWER = 100, LEAST_POWER = 10, STEEPEST = 89, SPARE_STONES = 2 };

static Sling *sling_of(const Stage *stage)
{
    return &((Play *)stage->state)->sling;
}

/* It stands on the body named "sling", or else on the floor. */
void sling_set_up(Stage *stage, const Goal *goal)
{
    const World *world = &stage->world;
    Sling *sling = sling_of(stage);
    *sling = (Sling){.par = goal->shots,
                     .angle = 45,
                     .power = 40,
                     .missile = NO_BODY,
                     .since_shot = LONGEST_BURN};
    const BodyId base = body_with_name(world, "sling");
    sling->place = base == NO_BODY ? vec(0.1F * world->def.width, 0)
                                   : vec(body_centre(world_body(world, base)).x,
                                         shape_bounds(world_body(world, base)).high.y);
    sling->place.y += FORK_HEIGHT;
    Ammo *ammo = &sling->ammo;
    Message error;
    ammo_parse(world_name(world, goal->ammo), ammo, &error);
    const int32_t given = ammo->count;
    const int32_t usual = given > 0 ? given : sling->par + SPARE_STONES;
    ammo->count = min_int(round_int(game_by_difficulty(stage, 2 * (float)usual, (float)usual,
                                                       (float)min_int(usual, sling->par + 1))),
                          MOST_SHOTS);
    for (int32_t i = given; i < ammo->count; i++) {
        ammo->missiles[i] = given > 0 ? ammo->missiles[i - given] : MISSILE_STONE;
    }
}

static float top_speed(const World *world)
{
    return sqrtf(FULL_RANGE * world->def.width * max_float(fabsf(world->def.gravity), 1));
}

static Vec2 shot_velocity(const World *world, const Sling *sling)
{
    return vec_polar(top_speed(world) * (float)sling->power / FULL_POWER,
                     (float)sling->angle * DEGREE);
}

static bool is_loaded(const Sling *sling)
{
    return sling->ammo.count > 0 && sling->since_shot > RELOAD_TIME;
}

static void turn(Stage *stage, int32_t choice)
{
    sling_of(stage)->angle =
        clamp_int(sling_of(stage)->angle - (int32_t)choice_sign(choice), -STEEPEST / 2, STEEPEST);
}

static void stretch(Stage *stage, int32_t choice)
{
    sling_of(stage)->power =
        clamp_int(sling_of(stage)->power + (int32_t)choice_sign(choice), LEAST_POWER, FULL_POWER);
}

static void send_first_to_back(Ammo *ammo)
{
    const int32_t first = ammo->missiles[0];
    memmove(ammo->missiles, ammo->missiles + 1, sizeof first * (size_t)(ammo->count - 1));
    ammo->missiles[ammo->count - 1] = first;
}

static void change_missile(Stage *stage, int32_t choice)
{
    Ammo *ammo = &sling_of(stage)->ammo;
    const int32_t loaded = ammo->missiles[0];
    for (int32_t i = 0; i < ammo->count && ammo->missiles[0] == loaded; i++) {
        send_first_to_back(ammo);
    }
}

static void let_fly(Stage *stage, int32_t choice)
{
    Sling *sling = sling_of(stage);
    World *world = &stage->world;
    if (is_loaded(sling)) {
        const Body missile = missile_body(world, (Missile)sling->ammo.missiles[0], sling->place,
                                          shot_velocity(world, sling));
        sling->missile = world_add(world, &missile);
        send_first_to_back(&sling->ammo);
        sling->ammo.count--;
        sling->shots++;
        sling->since_shot = 0;
    }
}

static bool has_settled(const Stage *stage)
{
    return sling_of(stage)->since_shot > (stage->world.fire.burning ? LONGEST_BURN : SETTLING_TIME);
}

void sling_step(Stage *stage)
{
    Sling *sling = sling_of(stage);
    sling->since_shot += world_dt(&stage->world);
    missile_trail(&stage->world, sling->missile);
    if (sling->ammo.count == 0 && has_settled(stage)) {
        game_end(stage, false, "Nothing is left to throw");
    }
}

void sling_on_collision(Stage *stage, const Collision *hit)
{
    missile_strike(&stage->world, hit->a, vec_negate(hit->normal));
    if (hit->b >= 0) {
        missile_strike(&stage->world, hit->b, hit->normal);
    }
}

/* A pointer to the left of the sling pulls the pouch back. One to the right gives the direction. */
void sling_on_mouse(Stage *stage, const Mouse *mouse)
{
    Sling *sling = sling_of(stage);
    const Vec2 drag = vec_sub(mouse->point, sling->place);
    const Vec2 way = drag.x < 0 ? vec_scale(drag, -2) : drag;
    sling->angle = clamp_int(round_int(vec_angle(way) / DEGREE), -STEEPEST / 2, STEEPEST);
    sling->power =
        clamp_int(round_int(FULL_POWER * vec_length(way) / (FULL_DRAG * stage->world.def.height)),
                  LEAST_POWER, FULL_POWER);
    if (mouse->kind == INPUT_MOUSE_UP && !mouse->other_button) {
        let_fly(stage, 0);
    }
}

/* Returns the angle a and the power of a lob at a target that is left, at (x, y) from the sling:
 *
 *     v^2 = g x^2 / (2 cos^2 a (x tan a - y)) */
static Vec2 aim_at_target(const Stage *stage)
{
    const Play *level = stage->state;
    const World *world = &stage->world;
    const Watch *watch = level->referee.watches.items;
    Vec2 to = vec_sub(watch->goal.device.position, level->sling.place);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (watch_concerns(watch, world, body) &&
            watch_covers(watch, body->position) == (watch->goal.must == MUST_LEAVE)) {
            to = vec_sub(body->position, level->sling.place);
        }
    }
    const float degrees = level->sling.shots % 2 == 0 ? 38 : 60;
    const Vec2 way = vec_polar(1, degrees * DEGREE);
    const float speed =
        to.x * sqrtf(fabsf(world->def.gravity) / max_float(2 * way.x * vec_cross(to, way), 1e-3F));
    return vec(degrees, FULL_POWER * speed / top_speed(world));
}

void sling_play(Stage *stage)
{
    const Solution *solution = &((const Play *)stage->state)->solution;
    Sling *sling = sling_of(stage);
    const bool is_planned = sling->shots < solution->count;
    sling->key_wait -= world_dt(&stage->world);
    if (sling->key_wait > 0 ||
        !(is_planned ? sling->since_shot > SETTLING_TIME / 2 : has_settled(stage))) {
        return;
    }
    sling->key_wait = KEY_INTERVAL;
    const Vec2 aim = vec_clamp(is_planned ? solution->pairs[sling->shots] : aim_at_target(stage),
                               vec(-0.49F * STEEPEST, LEAST_POWER), vec(STEEPEST, FULL_POWER));
    const int32_t angle = arcade_key_towards((float)sling->angle - aim.x, 1, KEYS_LEFT_RIGHT);
    const int32_t power = arcade_key_towards(aim.y - (float)sling->power, 1, KEYS_DOWN_UP);
    const int32_t adjustment = angle != 0 ? angle : power;
    stage_tap(stage, adjustment != 0 ? adjustment : ' ');
}

static void draw_guide(const Stage *stage, const View *view)
{
    const Sling *sling = sling_of(stage);
    const Vec2 velocity = shot_velocity(view->world, sling);
    for (int32_t i = 1; i <= round_int(game_by_difficulty(stage, 40, 12, 4)); i++) {
        const float time = 0.06F * (float)i;
        const Vec2 at = vec_along(vec_along(sling->place, velocity, time),
                                  world_gravity(view->world), square(time) / 2);
        figure_dot(view->canvas, view_pixel(view, at), canvas_ink(view->canvas, RGB_ACCENT));
    }
}

static void write_ammo(const Sling *sling, const View *view)
{
    Pen pen = {view->canvas, view->camera->area.column + 1, view->camera->area.row + 1};
    pen_print(&pen, RGB_TEXT, "%2d° power %-3d  par %d  ", sling->angle, sling->power, sling->par);
    for (int32_t i = 0; i < sling->ammo.count; i++) {
        const Missile missile = (Missile)sling->ammo.missiles[i];
        pen_print(&pen, missile_color(missile), i == 0 ? "● %s  " : "● ", missile_names[missile]);
    }
}

void sling_draw(const Stage *stage, const View *view)
{
    const Sling *sling = sling_of(stage);
    const float scale = view->camera->scale;
    const float pull = is_loaded(sling) ? FULL_PULL * (float)sling->power / FULL_POWER : 0;
    const Vec2 pouch =
        view_pixel(view, vec_add(sling->place, vec_polar(-pull, (float)sling->angle * DEGREE)));
    const Vec2 crotch = view_pixel(view, vec_add(sling->place, vec(0, -FORK_HEIGHT / 2)));
    solid_bar(view->canvas, crotch, vec_add(crotch, vec(0, FORK_HEIGHT / 2 * scale)), 0.3F * scale,
              WOOD_COLOR);
    for (int32_t side = 0; side < 2; side++) {
        const Vec2 tip = view_pixel(view, vec_add(sling->place, vec(choice_sign(side), 0)));
        figure_line(view->canvas, tip, pouch, RGB_BAD);
        solid_bar(view->canvas, crotch, tip, 0.25F * scale, WOOD_COLOR);
    }
    if (is_loaded(sling)) {
        draw_guide(stage, view);
        solid_ball(view->canvas, pouch, 0.7F * scale,
                   missile_color((Missile)sling->ammo.missiles[0]));
    }
    write_ammo(sling, view);
}

const KeyBinding sling_keys[] = {
    {KEYS_LEFT_RIGHT, "angle", turn}, {KEYS_DOWN_UP, "power", stretch},
    {" ", "let fly", let_fly},        {"x", "change the missile", change_missile},
    {"e", "edit", stage_edit},        {0},
};
