/* A scene: the one world, set up in its own way. docs/architecture.md shows how to add one. */
#ifndef KINETTY_SCENES_SCENE_H
#define KINETTY_SCENES_SCENE_H

#include "base/input.h"
#include "draw/lettering.h"
#include "draw/view.h"

typedef struct Stage Stage;

/* A table of these ends with {0}. It drives input, the help overlay and the status line. */
typedef struct KeyBinding {
    const char *keys;
    const char *label;
    /* `choice` is the key's place in `keys`. NULL for keys that are read as held (steering.h). */
    void (*act)(Stage *stage, int32_t choice);
} KeyBinding;

/* For a binding of two keys: -1 for the first, 1 for the second. */
static inline float either_way(int32_t choice)
{
    return choice % 2 == 0 ? -1 : 1;
}

typedef struct Mouse {
    InputKind kind;
    Vec2 point; /* m */
    bool other_button;
} Mouse;

/* Only the name, the summary and `start` are needed. */
typedef struct Scene {
    const char *name, *summary;
    const KeyBinding *keys, *more_keys;
    const char *mouse;   /* what the mouse does, for the help */
    const char *goal;    /* makes it a game (game.h): shown with the controls at the start */
    int32_t level_count; /* of a game whose progress is remembered */

    size_t state_size; /* of Stage.state, zeroed at each start */
    bool keeps_shape;  /* on a resize its world is fitted, not reshaped */
    bool has_own_air;  /* its fire grid does not follow the screen, so it burns alike on any */
    bool has_editor;   /* its state is an Editor, and its world is kept while other scenes run */
    int32_t min_columns, min_rows;

    /* The part of the screen that the world may use. */
    Area (*area)(Area screen);
    /* How it is seen in that part, if not whole. `blend` is as in View. */
    Camera (*camera)(const Stage *stage, Area area, float blend);
    /* Adjusts the settings; the user's --set comes after it. */
    void (*configure)(Stage *stage, WorldDef *def);
    void (*start)(Stage *stage);
    void (*stop)(Stage *stage);

    /* Once a world step, in this order. */
    void (*autoplay)(Stage *stage);
    void (*step)(Stage *stage);
    void (*on_collision)(Stage *stage, const Collision *collision);

    void (*on_mouse)(Stage *stage, const Mouse *mouse);
    void (*on_resize)(Stage *stage);
    /* Standard input, for a scene that reads it. Returns how many of the bytes it took. */
    size_t (*on_text)(Stage *stage, const char *bytes, size_t count);

    /* Under the world, over it, and at the start of the status line. None may change the stage. */
    void (*draw_under)(const Stage *stage, const View *view);
    void (*draw)(const Stage *stage, const View *view);
    void (*status)(const Stage *stage, Pen *pen);
} Scene;

#endif
