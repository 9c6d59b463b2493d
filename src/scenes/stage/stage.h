/* The stage runs one scene at a time: it owns the world, and routes input, steps and drawing. */
#ifndef KINETTY_SCENES_STAGE_STAGE_H
#define KINETTY_SCENES_STAGE_STAGE_H

#include "scenes/scene.h"
#include "scenes/stage/game.h"
#include "scenes/stage/inspector.h"
#include "scenes/stage/menu.h"
#include "scenes/stage/steering.h"
#include "scenes/stage/workspaces.h"
#include "settings/stage_options.h"

typedef enum Overlay { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_MENU } Overlay;

/* What the program round the stage does for it: all that needs files. */
typedef struct StageHost {
    void *context;
    /* These two are as in EditorHost. */
    void (*find_safe_name)(void *context, Message *name);
    SaveOutcome (*save_build)(void *context, const char *name, bool has_consent, Message *report);
    void (*save_moment)(void *context);
    /* For the menu. */
    void (*list_files)(MenuFiles *files);
    bool (*load_preview)(const char *path, World *world, Message *error);
    void (*open_file)(void *context, const MenuFile *file);
} StageHost;

struct Stage {
    StageOptions options;
    const StageHost *host; /* needed only for input from a person */
    EditorHost editor_host;
    const Scene *scene;
    const KeyBinding *keys;   /* the scene's, unless its start has chosen others */
    void *state;              /* the scene's own */
    const Template *template; /* the open scene file, or NULL */
    Workspaces workspaces;
    Clipboard clipboard;
    Workspace *workspace;   /* the scene's, if it has an editor */
    const Workspace *maker; /* whose build is being played as a level; else NULL */
    World world;
    Display display;
    Camera camera;       /* that shows the whole world; see stage_camera */
    bool follows_screen; /* the world takes the screen's shape */
    uint64_t openings;   /* how many worlds there have been */
    uint64_t opening;    /* which of them this is, from 1 */

    int64_t steps;       /* over all scenes */
    double earlier_time; /* s that the worlds before this one ran */
    double time_at_last_step;
    bool busy; /* set by a scene that is about to change a still world */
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
    bool wants_quit, wants_redraw;
};

/* Each of the files below calls only those that come after it. */

/* In stage.c. */
void stage_init(Stage *stage, const StageOptions *options, Display display);
void stage_free(Stage *stage);
/* Real time, for what goes on during a pause. */
void stage_pass_time(Stage *stage, float seconds);

/* In hud.c. `blend` is as in View. */
void stage_draw(const Stage *stage, Canvas *canvas, float blend);

/* In keys.c. The second table is for every scene that has an editor. */
extern const KeyBinding common_keys[], build_keys[];
void stage_input(Stage *stage, const Input *input);
/* Whether the input surely ends the run, even if earlier input has yet to be acted on. */
bool stage_would_quit(const Stage *stage, const Input *input, bool after_others);

/* In editing.c. Call the second whenever the pause or the editor's panels may have changed. */
extern const EditorHost stage_editor_host;
void stage_attend_to_editor(Stage *stage);

/* In picture.c. Without the status line, the help or the menu; the canvas is begun, and not
 * finished. */
void stage_draw_scene(const Stage *stage, Canvas *canvas, float blend);

/* In key_lists.c. The lists go from the pen down, and return their rows; with a NULL canvas, they
 * only count those. */
void keys_name(const char *keys, Message *name);
int32_t keys_list(const KeyBinding *table, Pen pen, int32_t key_column);
int32_t keys_list_of_scene(const Stage *stage, Pen pen);

/* In stepping.c. False if an interrupt cut the step short. */
bool stage_step(Stage *stage);
/* As stage_pass_time, but without the menu's preview. */
void stage_pass_clock(Stage *stage, float seconds);
/* Whether time stands still: for a pause, a menu or a screen that is too small. */
bool stage_is_halted(const Stage *stage);
/* Whether the picture will stay as it is until the next input. */
bool stage_is_idle(const Stage *stage);

/* In rewind.c. */
void stage_remember(Stage *stage);
void stage_step_back(Stage *stage, int32_t steps);
/* What a step does, without the editor. */
bool stage_advance(Stage *stage);

/* In scene_keys.c. Returns whether the table has the key. */
bool keys_dispatch(const KeyBinding *table, Stage *stage, int32_t key);
void stage_press_scene_key(Stage *stage, int32_t key, bool will_release);
/* A press and its release, as a person would type them: for autoplay. */
void stage_tap(Stage *stage, int32_t key);
void stage_hold(Stage *stage, int32_t key, bool down);

/* In opening.c. These two are stage_init and stage_free for a stage with no menu. */
void stage_set_up(Stage *stage, const StageOptions *options, Display display, EditorHost host);
void stage_take_down(Stage *stage);
/* A build is taken up as it was left. */
void stage_open(Stage *stage, const Scene *scene);
/* The same, but always with a fresh world. Undo leads back to a build that it replaces. */
void stage_restart(Stage *stage, const Scene *scene);
/* For when the template has become another file. Unsaved work on that is taken up. */
void stage_open_template(Stage *stage);
/* The scene that shows the template, or NULL if there is none. */
const Scene *stage_file_scene(const Stage *stage);
/* These two are a KeyBinding's `act`. The first opens the running world for editing, or returns to
 * where it was built; the second plays a build as a level. */
void stage_edit(Stage *stage, int32_t choice);
void stage_play_build(Stage *stage, int32_t choice);
/* Opens the toolbar, and stops time if a person is there. */
void stage_hold_for_editing(Stage *stage);
/* Replaces the world, but keeps its random generator and its threads. */
void stage_adopt(Stage *stage, const World *world);

/* In framing.c. */
void stage_resize(Stage *stage, Display display);
void stage_lay_out(Stage *stage);
bool stage_is_cramped(const Stage *stage);
/* The part of the screen that is left by the status line and the inspector; and how the world is
 * seen there. */
Area stage_area(const Stage *stage);
Camera stage_camera(const Stage *stage, float blend);
/* For a scene that starts. On a tiny screen, it is laid out for a usual one. */
Display stage_first_display(const Stage *stage);
float stage_aspect(const Stage *stage, Display display);
void stage_aim_camera(Stage *stage, Display display);

/* In notice.c. Shows a line in the status bar for a moment. */
void stage_notify(Stage *stage, const char *format, ...) PRINTF_LIKE(2);

static inline Editor *stage_editor(const Stage *stage)
{
    return stage->workspace != NULL ? &stage->workspace->editor : NULL;
}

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
