/* The stage runs one scene at a time: it owns the world, and routes input, steps and drawing. */
#ifndef KINETTY_SCENES_STAGE_STAGE_H
#define KINETTY_SCENES_STAGE_STAGE_H

#include "editor/editor.h"
#include "scenes/scene.h"
#include "scenes/stage/game.h"
#include "scenes/stage/inspector.h"
#include "scenes/stage/menu.h"
#include "scenes/stage/steering.h"
#include "settings/stage_options.h"

typedef enum Overlay { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_MENU } Overlay;

/* The world of a scene with an editor, while another scene runs. */
typedef struct Build {
    const Scene *scene;
    Editor *editor;
    World world;
    uint64_t opening;
    bool paused, follows_screen;
} Build;

struct Stage {
    StageOptions options;
    const Scene *scene;
    const KeyBinding *keys; /* the scene's, unless its start has chosen others */
    void *state;            /* the scene's own */
    const World *template;  /* the world of a scene file, which its scene copies */
    const char *title;      /* ... and its name */
    World trial;            /* a build, to be played as a level */
    const Scene *maker;     /* ... and the scene that it is from; else NULL */
    World world;
    Display display;
    Camera camera;       /* that shows the whole world; see stage_camera */
    bool follows_screen; /* the world takes the screen's shape */
    uint64_t openings;   /* how many worlds there have been */
    uint64_t opening;    /* which of them this is, from 1 */
    ARRAY(Build) builds;

    int64_t steps;       /* over all scenes */
    double earlier_time; /* s that the worlds before this one ran */
    bool busy;           /* set by a scene that is about to change a still world */
    bool paused;
    int32_t steps_asked; /* single steps, while paused */
    int32_t speed;       /* in doublings of the normal speed */
    Overlay overlay;
    Menu menu;
    Snapshots past;
    bool is_touched; /* by the user, since the last snapshot */
    bool is_rewound; /* and has not been stepped or touched since */
    int32_t repeats; /* of the last key, at the pace of a held one */
    Message notice;
    float notice_time; /* s left */
    Steering steering;
    int32_t last_key;
    float last_key_age;   /* s */
    bool key_may_be_held; /* most terminals send a held key again, just as if it were typed */
    Game game;
    Inspector inspector;

    /* For the program round the stage to act on. */
    bool wants_quit, wants_redraw, wants_save;
    World abandoned; /* unsaved work that a restart has replaced; zeroed if there is none */
};

void stage_init(Stage *stage, const StageOptions *options, Display display);
void stage_free(Stage *stage);
/* A build is taken up as it was left. */
void stage_open(Stage *stage, const Scene *scene);
/* The same, but always with a fresh world. Undo brings a build back. */
void stage_restart(Stage *stage, const Scene *scene);
void stage_resize(Stage *stage, Display display);

/* False if an interrupt cut it short. */
bool stage_step(Stage *stage);
/* Real time, for what goes on during a pause. */
void stage_pass_time(Stage *stage, float seconds);
/* The same, but for the menu's preview. */
void stage_pass_clock(Stage *stage, float seconds);
/* Whether time stands still: for a pause, a menu or a screen that is too small. */
bool stage_is_halted(const Stage *stage);
/* Whether the picture will stay as it is until the next input. */
bool stage_is_idle(const Stage *stage);
bool stage_is_cramped(const Stage *stage);

/* The part of the screen that is left by the status line and the inspector; and how the world is
 * seen there. */
Area stage_area(const Stage *stage);
Camera stage_camera(const Stage *stage, float blend);

/* In rewind.c. */
void stage_remember(Stage *stage);
void stage_step_back(Stage *stage, int32_t steps);
/* What a step does, without the editor. */
bool stage_advance(Stage *stage);

/* In editing.c: round each use of the editor. The first returns NULL for a scene that has none. */
Editor *stage_brief_editor(Stage *stage);
void stage_heed_editor(Stage *stage);

/* These two are a KeyBinding's `act`. The first opens the running world for editing, or returns to
 * where it was built; the second plays a build as a level. */
void stage_edit(Stage *stage, int32_t choice);
void stage_play_build(Stage *stage, int32_t choice);
/* Replaces the world, but not its chance or its threads. */
void stage_adopt(Stage *stage, const World *world);

static inline Editor *stage_editor(const Stage *stage)
{
    return stage->scene->has_editor ? stage->state : NULL;
}

/* In keys.c. */
extern const KeyBinding common_keys[];
void stage_input(Stage *stage, const Input *input);
/* Whether the input surely ends the run, even if earlier input has yet to be acted on. */
bool stage_would_quit(const Stage *stage, const Input *input, bool after_others);
/* A press and its release, as a person would type them: for autoplay. */
void stage_tap(Stage *stage, int32_t key);
void stage_hold(Stage *stage, int32_t key, bool down);
void keys_name(const char *keys, Message *name);

/* In hud.c. `blend` is as in View. */
void stage_draw(const Stage *stage, Canvas *canvas, float blend);
/* Without the status line, the help or the menu; the canvas is begun, and not finished. */
void hud_draw_scene(const Stage *stage, Canvas *canvas, float blend);
/* Lists the scene's keys from the pen down; with a NULL canvas, only counts the rows. */
int32_t hud_list_scene_keys(const Stage *stage, Pen pen);

/* Shows a line in the status bar for a moment. */
void stage_notify(Stage *stage, const char *format, ...) PRINTF_LIKE(2);

/* The count that the user asked for, else the scene's own. */
static inline int32_t stage_count(const Stage *stage, int32_t usual)
{
    return stage->options.count == COUNT_UNSET ? usual : stage->options.count;
}

/* Steps a second, for a scene that shrinks its balls to fit their count. Past `most` balls the
 * steps shrink with them, or each ball would cross ever more of the others in one. */
static inline int32_t stage_rate(const Stage *stage, int32_t usual, int32_t most)
{
    return round_int((float)usual *
                     sqrtf((float)max_int(stage->options.count, most) / (float)most));
}

/* Seconds of world time, over all scenes. */
static inline double stage_time(const Stage *stage)
{
    return stage->earlier_time + world_time(&stage->world);
}

/* The size of a pixel, in metres. */
static inline float stage_pixel(const Stage *stage)
{
    return 1 / stage->camera.scale;
}

/* A point by its shares of the world's width and height. */
static inline Vec2 stage_point(const Stage *stage, float across, float up)
{
    return vec(across * stage->world.def.width, up * stage->world.def.height);
}

static inline float stage_random(Stage *stage, float low, float high)
{
    return random_float(&stage->world.random, low, high);
}

#endif
