/* The workshop: tools to play with a world and to build in it, by mouse or by keys. It knows no
 * scene. Its host sets `area` and `is_paused`, passes input on, and then meets its `wishes`. */
#ifndef KINETTY_EDITOR_EDITOR_H
#define KINETTY_EDITOR_EDITOR_H

#include "base/input.h"
#include "editor/hand.h"
#include "editor/meters.h"
#include "editor/selection.h"
#include "editor/snapshots.h"

typedef struct Editor Editor;

/* What has the keys. */
typedef enum Focus { FOCUS_WORLD, FOCUS_TOOLBAR, FOCUS_PALETTE, FOCUS_SHEET } Focus;

/* Takes what was typed. If it is refused, the prompt stays open. */
typedef bool Answer(Editor *editor, const char *text, Message *error);

typedef struct Prompt {
    Answer *answer; /* NULL while there is no prompt */
    Message question, text, error;
    bool is_fresh; /* typing replaces the text that was offered */
} Prompt;

/* What the property sheet shows. */
typedef enum Subject {
    SUBJECT_SELECTION,
    SUBJECT_TOOL,
    SUBJECT_WORLD,
    SUBJECT_FLAME,
    SUBJECT_MATERIAL
} Subject;

typedef struct Wishes {
    Message notice;
    bool toggles_pause;
    bool has_touched; /* the world, other than by a step */
    bool has_jumped;  /* to another time */
    bool saves;       /* to `file_name` */
} Wishes;

typedef struct Viewpoint {
    float zoom; /* 1 shows the whole world */
    Vec2 centre;
    BodyId follows;
} Viewpoint;

typedef struct Pouring {
    Body ball;
    float hue; /* of the next ball, in turns */
    float rows_due;
    int32_t left, dry_steps; /* of a scoop; it gives up when the world is full */
} Pouring;

struct Editor {
    World *world;
    Area area; /* of the screen, for the world and all that goes with it */
    bool is_paused;
    bool lacks_panel; /* the host has that place */
    Wishes wishes;

    bool is_open;    /* the toolbar shows */
    bool has_cursor; /* the keys have moved the pointer, so it must be shown */
    Focus focus;
    int32_t button, row; /* that has the focus: on the toolbar, and in the palette or sheet */
    Subject subject;
    Prompt prompt;
    Viewpoint viewpoint;

    int32_t tool, material;
    float brush; /* m */
    bool snaps;
    Item models[SECTION_KINDS]; /* what the tools make */
    ARRAY(char *) texts;        /* that those point at */
    int32_t dial;
    bool shows_dials;
    Pouring pouring;

    bool pressed, erasing;
    bool has_noted;           /* the world as it was before this press */
    Vec2 anchor, last, point; /* where the press began, was, and is */
    ARRAY(Vec2) corners;      /* of an outline that is being drawn */
    Hand hand;
    Selection selection, copied;
    World clipboard;
    bool is_moving; /* the selection */

    Snapshots undo, redo;
    int64_t work;       /* counts the changes that would be a pity to lose */
    int64_t saved_work; /* that count, when it was last saved; the host sets it */
    Message file_name;
    Meters meters;
};

/* For a zeroed editor, and again whenever the host has put another world in the place. */
void editor_begin(Editor *editor, World *world, const Body *poured);
void editor_free(Editor *editor);

void editor_before_step(Editor *editor);
bool editor_is_busy(const Editor *editor);
/* Time stands still while things are being moved or described. */
bool editor_halts_time(const Editor *editor);

/* Whether the key, as it was typed, goes to editor_key and to no one else. */
bool editor_captures(const Editor *editor, int32_t key);
void editor_key(Editor *editor, int32_t key);
void editor_mouse(Editor *editor, const Input *input);
/* By steps to the right and up. */
void editor_move_cursor(Editor *editor, Vec2 steps);
/* The mouse button: once to press it and, if the tool drags, again to let go. */
void editor_click(Editor *editor);

/* Call this before each change that the user may want to take back as one. */
typedef enum Change { CHANGE_PLAY, CHANGE_WORK } Change;
void editor_note(Editor *editor, Change change);
/* Drops what is half done. */
void editor_cancel(Editor *editor);
void editor_notify(Editor *editor, const char *format, ...) PRINTF_LIKE(2);

/* In screen.c. */
Camera editor_camera(const Editor *editor, Area area, float blend);
float editor_pixel(const Editor *editor); /* m */
void editor_draw(const Editor *editor, const View *view);
/* False if it leaves room for hints about keys. */
bool editor_write_status(const Editor *editor, Pen *pen);

#endif
