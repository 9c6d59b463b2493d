/* A streak is a function of the world's time alone, so there is nothing to save or to rewind. Each
 * appears somewhere, drifts at the speed of the breeze, fades, and appears somewhere else. */
#include "draw/view_breeze.h"

#include "core/aero/flow.h"
#include "draw/figures.h"

#define STREAKS_PER_SQUARE 9.0F /* that is as high as the picture */
#define LIFE_TRAVEL 0.6F        /* heights of the picture that a streak drifts in its life */
#define LONGEST_LIFE 4.0F       /* s, as they are shown */
#define EXPOSURE_TIME 0.35F /* s, as they are shown: a streak is the way that it comes in this */
#define LONGEST_STREAK 0.2F /* heights of the picture */
#define WAVE_HEIGHT 0.012F  /* likewise: its path undulates this much */
#define WAVE_NUMBER 13.0F   /* rad of that in a height */
#define DOT_SPACING 0.5F    /* pixels */
#define STREAK_COLOR 0x909090U
#define OPACITY 0.6F /* at its head, in the middle of its life */

/* The picture, in pixels. */
typedef struct Sky {
    Vec2 corner, size;
    float speed;  /* pixels to the right in a second of the world */
    float length; /* of a streak; negative if they drift to the left */
} Sky;

static float wrapped(float value, float period)
{
    return value - period * floorf(value / period);
}

/* `age` runs from 0 to 1. */
static void draw_streak(const View *view, const Sky *sky, Vec2 head, float age)
{
    Canvas *canvas = view->canvas;
    const Vec2 pan = vec_scale(view->camera->origin, view->camera->scale);
    const float strength = sinf(PI * age);
    const int32_t dots =
        canvas_is_rich(canvas) ? 1 + floor_int(strength * fabsf(sky->length) / DOT_SPACING) : 1;
    for (int32_t i = dots - 1; i >= 0; i--) {
        const float x = head.x - copysignf((float)i * DOT_SPACING, sky->length);
        const float y =
            head.y + WAVE_HEIGHT * sky->size.y * sinf(WAVE_NUMBER * x / sky->size.y + head.y);
        const Vec2 at = vec_add(
            sky->corner, vec(wrapped(x - pan.x, sky->size.x), wrapped(y + pan.y, sky->size.y)));
        const float opacity = OPACITY * (1 + strength) / 2 * (1 - (float)i / (float)(2 * dots));
        const Rgb color = canvas_is_rich(canvas)
                              ? rgb_mix(canvas_paper(canvas), STREAK_COLOR, opacity)
                              : RGB_FAINT;
        figure_dot(canvas, at, canvas_ink(canvas, color));
    }
}

void view_draw_breeze(const View *view)
{
    const World *world = view->world;
    const Area area = view->camera->area;
    Sky sky = {.corner = {(float)area.column, 2 * (float)area.row},
               .size = {(float)area.columns, 2 * (float)area.rows},
               .speed = flow_breeze(&world->def) * view->camera->scale};
    if (sky.speed == 0) {
        return;
    }
    const float longest = LONGEST_STREAK * sky.size.y;
    sky.length = clamp_float(sky.speed * EXPOSURE_TIME * world->def.playback, -longest, longest);
    const float life =
        min_float(LIFE_TRAVEL * sky.size.y / fabsf(sky.speed), LONGEST_LIFE * world->def.playback);
    const double time = world_time(world) + (double)(view->blend * world_dt(world));
    const int32_t count = 1 + round_int(STREAKS_PER_SQUARE * sky.size.x / sky.size.y);
    for (int32_t i = 0; i < count; i++) {
        const double lives = time / (double)life + (double)i / count;
        const float age = (float)(lives - floor(lives));
        Random chance = {(uint64_t)lives * (uint64_t)count + (uint64_t)i};
        const Vec2 birthplace = random_in_box(&chance, vec(0, 0), sky.size);
        draw_streak(view, &sky, vec_along(birthplace, vec(sky.speed, 0), age * life), age);
    }
}
