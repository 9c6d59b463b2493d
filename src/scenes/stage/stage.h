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

/* Callbacks into the application, for everything that needs files. */
typedef struct StageHost {
    void *context;
    /* These two, and `hand_over`, are as in EditorHost. */
    void (*find_safe_name)(void *context, Message *name);
    SaveOutcome (*save_build)(void *context, const char *name, bool has_consent, Message *report);
    /* Saves the world as it now is, rather than the build. */
    void (*save_moment)(void *context);
    void (*hand_over)(void *context, const char *line, Message *report);
    PartStore parts;
    /* These four are for the menu. */
    Progress (*load_progress)(const char *game);
    void (*list_files)(MenuFiles *files);
    bool (*load_preview)(const char *path, World *world, Message *error);
    void (*open_file)(void *context, const MenuFile *file);
} StageHost;

struct Stage {
    StageOptions options;
    const StageHost *host; /* needed only for input from a person */
    EditorHost editor_host;
    const Scene *scene;
    const KeyBinding *keys;        /* the scene's, unless its start has chosen others */
    bool lists_controls;           /* the keys of the world's motors are listed before those */
    void *state;                   /* the scene's own */
    const LoadedFile *loaded_file; /* the open scene file, or NULL */
    Workspaces workspaces;
    Clipboard clipboard;
    Workspace *workspace;          /* the scene's, if it has an editor */
    const Workspace *level_source; /* the one whose build is being played as a level, or NULL */
    World world;
    Display display;
    Camera camera;           /* shows the whole world; see stage_camera */
    bool follows_screen;     /* the world takes the screen's shape */
    uint64_t worlds_started; /* how many worlds there have been */
    uint64_t world_number;   /* which of them this is, from 1 */

    int64_t steps;            /* over all scenes */
    double earlier_time;      /* s that the worlds before this one ran */
    double time_at_last_step; /* s: stage_time when the last step ended */
    bool busy;                /* set by a scene that is about to change a still world */
    bool takes_escape;        /* set by a scene in which Esc is now to call its `try_again` */
    bool paused;
    int32_t steps_asked; /* single steps, while paused */
    int32_t speed;       /* in doublings of the world's own playback speed */
    Overlay overlay;
    Menu menu;
    Snapshots past;      /* for stepping back */
    bool needs_snapshot; /* the user has changed the world since the last snapshot */
    bool is_rewound;     /* it has stepped back, and not forward since */
    int32_t repeats;     /* how often the last key has come again, as fast as a held one */
    Message notice;
    float notice_time; /* s left */
    Steering steering;
    int32_t last_key;
    float last_key_age;   /* s */
    bool key_may_be_held; /* most terminals cannot tell a repeat from a new press */
    Game game;
    Inspector inspector;

    /* The application acts on these. */
    bool wants_quit, wants_redraw;
};

/* Each of the files below calls only those that come after it. */

/* In stage.c. */
void stage_init(Stage *stage, const StageOptions *options, Display display);
void stage_free(Stage *stage);
/* Advances what goes by real time, even during a pause: notices, held keys and the preview. */
void stage_pass_time(Stage *stage, float seconds);

/* In hud.c. `blend` is as in View. */
void stage_draw(const Stage *stage, Canvas *canvas, float blend);

/* In keys.c. The second table is for every scene that has an editor. */
extern const KeyBinding common_keys[], build_keys[];
void stage_input(Stage *stage, const Input *input);
/* Tells whether there is a use for INPUT_MOUSE_MOVE. */
bool stage_follows_pointer(const Stage *stage);
/* Tells whether this input is sure to end the program. `after_others` says that earlier input is
 * still waiting, which could change its meaning. */
bool stage_would_quit(const Stage *stage, const Input *input, bool after_others);

/* In editing.c. Call the second whenever the pause or the editor's panels may have changed. */
extern const EditorHost stage_editor_host;
void stage_sync_with_editor(Stage *stage);
void stage_set_paused(Stage *stage, bool paused);

/* In picture.c. Draws all but the status line, the help and the menu. The caller must call
 * canvas_begin before it, and canvas_finish after it. */
void stage_draw_scene(const Stage *stage, Canvas *canvas, float blend);

/* In key_lists.c. A list is drawn from the pen downwards, and its height in rows is returned. If
 * the pen has no canvas, the list is only measured. */
void keys_name(const char *keys, Message *name);
int32_t keys_list(const KeyBinding *table, Pen pen, int32_t key_column);
int32_t keys_list_of_scene(const Stage *stage, Pen pen);

/* In stepping.c. Returns false if an interrupt cut the step short. */
bool stage_step(Stage *stage);
/* As stage_pass_time, but without the menu's preview. */
void stage_pass_clock(Stage *stage, float seconds);
/* Tells whether time stands still, as for a pause, a question, or a menu over a game. */
bool stage_is_halted(const Stage *stage);
/* The seconds of the world that are shown in a real one. */
double stage_playback(const Stage *stage);
/* Tells whether the picture will stay as it is until the next input. */
bool stage_is_idle(const Stage *stage);

/* In rewind.c. */
void stage_take_snapshot(Stage *stage);
void stage_step_back(Stage *stage, int32_t steps);
/* Steps the scene and the world, without the editor or autoplay. Rewinding replays this. */
bool stage_advance(Stage *stage);

/* In scene_keys.c. Returns whether the table has the key. */
bool keys_dispatch(const KeyBinding *table, Stage *stage, int32_t key);
void stage_press_scene_key(Stage *stage, int32_t key, bool will_release);
/* For autoplay: the first presses a key and lets it go, and the second holds or releases it. */
void stage_tap(Stage *stage, int32_t key);
void stage_hold(Stage *stage, int32_t key, bool down);

/* In opening.c. These two are stage_init and stage_free for a stage with no menu. */
void stage_init_without_menu(Stage *stage, const StageOptions *options, Display display,
                             EditorHost host);
void stage_free_without_menu(Stage *stage);
/* Opens a scene. One with an editor resumes as it was left. */
void stage_open(Stage *stage, const Scene *scene);
/* Opens a scene with a fresh world. If that replaces a build, undo leads back to the build. */
void stage_restart(Stage *stage, const Scene *scene);
/* Call this when another file has been loaded. Unsaved work on that file is resumed. */
void stage_open_loaded_file(Stage *stage);
/* Returns the scene that runs the loaded file, or NULL if there is no file. */
const Scene *stage_file_scene(const Stage *stage);
/* These two are a KeyBinding's `act`. The first opens the running world for editing, or returns to
 * where it was built; the second plays a build as a level. */
void stage_edit(Stage *stage, int32_t choice);
void stage_play_build(Stage *stage, int32_t choice);
/* Returns the build or the file that a scene with `plays_file` is to play. */
const World *stage_played_build(const Stage *stage);
/* Opens the world in the workshop, just as it now is. */
void stage_edit_world(Stage *stage);
/* Opens a shared line or a scene file that was pasted, as a new build in the workshop. If it has a
 * goal, it is played. */
void stage_open_pasted(Stage *stage, const char *text);
/* Opens the toolbar, and pauses if the program is interactive. */
void stage_begin_editing(Stage *stage);
/* Replaces the world, but keeps its random generator, step count and execution settings. */
void stage_replace_world(Stage *stage, const World *world);

/* Call this when the world has gone back to its time 0. The trace's time goes on. */
void stage_note_return(Stage *stage);

/* In framing.c. */
void stage_resize(Stage *stage, Display display);
void stage_lay_out(Stage *stage);
bool stage_screen_is_too_small(const Stage *stage);
/* Returns the camera, for what the status line and the inspector leave of the screen. */
Camera stage_camera(const Stage *stage, float blend);
/* Returns the screen for which a new scene is laid out: the real one, unless that is tiny. */
Display stage_starting_display(const Stage *stage);
float stage_aspect(const Stage *stage, Display display);
void stage_aim_camera(Stage *stage, Display display);

/* In notice.c. Shows a line in the status bar for a moment. */
void stage_notify(Stage *stage, const char *format, ...) PRINTF_LIKE(2);

static inline Editor *stage_editor(const Stage *stage)
{
    return stage->workspace != NULL ? &stage->workspace->editor : NULL;
}

/* Returns the world that a save is to hold. */
static inline const World *stage_whole_world(const Stage *stage)
{
    return stage->scene->whole_world != NULL ? stage->scene->whole_world(stage) : &stage->world;
}

/* Returns the count that --count has set, or else the scene's `usual` one. */
static inline int32_t stage_count(const Stage *stage, int32_t usual)
{
    return stage->options.count == COUNT_UNSET ? usual : stage->options.count;
}

/* Returns the steps a second for a scene that shrinks its balls to fit their count. Above `most`
 * balls, the step shrinks with their radius. Otherwise each ball would pass ever more of the others
 * in one step. */
static inline int32_t stage_rate(const Stage *stage, int32_t usual, int32_t most)
{
    return round_int((float)usual *
                     sqrtf((float)max_int(stage->options.count, most) / (float)most));
}

/* Returns the seconds of world time, summed over all scenes. */
static inline double stage_time(const Stage *stage)
{
    return stage->earlier_time + world_time(&stage->world);
}

/* Returns the size of a pixel, in metres. */
static inline float stage_pixel(const Stage *stage)
{
    return 1 / stage->camera.scale;
}

/* Returns the point at these shares of the world's width and height. */
static inline Vec2 stage_point(const Stage *stage, float across, float up)
{
    return vec(across * stage->world.def.width, up * stage->world.def.height);
}

static inline float stage_random(Stage *stage, float low, float high)
{
    return random_float(&stage->world.random, low, high);
}

#endif
