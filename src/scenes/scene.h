/* A scene sets the world up, and hooks into its steps, input and drawing. docs/architecture.md
 * shows how to add one. */
#ifndef KINETTY_SCENES_SCENE_H
#define KINETTY_SCENES_SCENE_H

#include "base/input.h"
#include "draw/lettering.h"
#include "draw/view.h"

typedef struct Stage Stage;

/* Binds one or more keys to an action. A table of these ends with {0}. It routes input, and also
 * fills the help and the status line. */
typedef struct KeyBinding {
    const char *keys;
    const char *label;
    /* `choice` is the index in `keys` of the key that was pressed. This is NULL for keys that the
     * scene polls instead; see steering.h. */
    void (*act)(Stage *stage, int32_t choice);
} KeyBinding;

/* For a binding of a pair of keys: returns -1 for the first, and 1 for the second. */
static inline float choice_sign(int32_t choice)
{
    return choice % 2 == 0 ? -1 : 1;
}

/* For a binding of KEYS_ARROWS, or of its first keys: returns the way that the arrow points. */
static inline Vec2 choice_direction(int32_t choice)
{
    const char key = KEYS_ARROWS[choice];
    return vec((float)((key == INPUT_RIGHT) - (key == INPUT_LEFT)),
               (float)((key == INPUT_UP) - (key == INPUT_DOWN)));
}

typedef struct Mouse {
    InputKind kind;
    Vec2 point; /* m */
    int32_t column, row;
    bool other_button;
} Mouse;

/* Only `name`, `summary` and `start` are required. */
typedef struct Scene {
    const char *name, *summary;
    const KeyBinding *keys, *more_keys; /* its own, and a table that it shares with others */
    const char *mouse;                  /* what the mouse does, for the help */
    const char *goal;    /* if set, it is a game (game.h), and this is on its opening card */
    int32_t level_count; /* of a game whose progress is remembered */
    bool is_unscored;    /* a game that gives only stars, and lets the player try again and again */
    bool plays_file;     /* a game whose one level is a scene file, or a build */

    size_t state_size; /* of Stage.state, zeroed at each start */
    bool keeps_shape;  /* a resize only zooms; otherwise the world takes the screen's shape */
    bool has_fixed_fire_grid; /* the grid ignores the screen, so fire burns the same on any */
    bool has_editor;          /* its state is an Editor; its world is kept while other scenes run */
    bool follows_pointer;     /* `on_mouse` also gets the moves of the mouse with no button down */
    int32_t min_columns, min_rows;

    /* Returns the part of the screen that the world may use. */
    Area (*area)(Area screen);
    /* Returns the camera for that part; without this, it shows the whole world. `blend` is as in
     * View. */
    Camera (*camera)(const Stage *stage, Area area, float blend);
    /* Adjusts the world's settings. The user's --set is applied afterwards. */
    void (*configure)(Stage *stage, WorldDef *def);
    void (*start)(Stage *stage);
    void (*stop)(Stage *stage);
    /* For a game that keeps something of a round that was lost or broken off: takes the place of a
     * restart. */
    void (*try_again)(Stage *stage);
    /* For a scene that shows only some of its world: returns the whole, to be saved or edited. */
    const World *(*whole_world)(const Stage *stage);

    /* In each step, the first two run before the world moves, and the third for each collision. */
    void (*autoplay)(Stage *stage);
    void (*step)(Stage *stage);
    void (*on_collision)(Stage *stage, const Collision *collision);

    void (*on_mouse)(Stage *stage, const Mouse *mouse);
    void (*on_resize)(Stage *stage);
    /* Receives standard input, and returns how many of the bytes it took. */
    size_t (*on_text)(Stage *stage, const char *bytes, size_t count);

    /* These draw under the world, over it, and at the start of the status line. They must not
     * change the stage. */
    void (*draw_under)(const Stage *stage, const View *view);
    void (*draw)(const Stage *stage, const View *view);
    void (*status)(const Stage *stage, Pen *pen);
} Scene;

#endif
