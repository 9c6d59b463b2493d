/* The workshop: tools to play with a world and to build in it, by mouse or by keys. It knows no
 * scene. Its host passes input on, and is called for what only the host can do. */
#ifndef KINETTY_EDITOR_EDITOR_H
#define KINETTY_EDITOR_EDITOR_H

#include "base/input.h"
#include "editor/document.h"
#include "editor/hand.h"
#include "editor/meters.h"

typedef struct Editor Editor;
typedef struct Tool Tool;

/* What has become of the world that is shown. */
typedef enum Change {
    CHANGE_TOUCHED,  /* it is at the same time, but not as a step left it */
    CHANGE_JUMPED,   /* its past no longer leads to it */
    CHANGE_RETURNED, /* to time 0, from a run */
} Change;

typedef enum SaveOutcome { SAVE_DONE, SAVE_FAILED, SAVE_NEEDS_CONSENT } SaveOutcome;

/* Each function gets `context` first. */
typedef struct EditorHost {
    void *context;
    void (*notify)(void *context, const char *text);
    bool (*is_paused)(const void *context);
    void (*set_paused)(void *context, bool paused);
    void (*on_change)(void *context, Change change);

    /* These two bring another editor onto the stage. The second goes to the build that this one
     * replaced (-1), or that replaced it (1), and returns whether there is one. */
    void (*open_empty_build)(void *context);
    bool (*open_other_build)(void *context, int32_t direction);

    /* Changes a name, if need be, to one under which saving the build replaces no other. */
    void (*find_safe_name)(void *context, Message *name);
    /* `report` says how it went, or is the question to ask. */
    SaveOutcome (*save_build)(void *context, const char *name, bool has_consent, Message *report);
} EditorHost;

/* What has the keys. */
typedef enum Focus { FOCUS_WORLD, FOCUS_TOOLBAR, FOCUS_PALETTE, FOCUS_SHEET } Focus;

/* Takes what was typed. If it is refused, the prompt stays open. */
typedef bool Answer(Editor *editor, const char *text, Message *error);

typedef struct Prompt {
    Answer *answer; /* NULL while there is no prompt */
    Message question, text, error;
    bool is_fresh;   /* typing replaces the text that was offered */
    Answer *refusal; /* makes it a question of yes or no, about `text`; this takes a no */
} Prompt;

/* What the property sheet shows. */
typedef enum Subject {
    SUBJECT_SELECTION,
    SUBJECT_TOOL,
    SUBJECT_WORLD,
    SUBJECT_FLAME,
    SUBJECT_MATERIAL
} Subject;

typedef struct Layout {
    Area all;         /* of the screen, for the world and all that goes with it */
    bool lacks_panel; /* the host has that place */
    int32_t toolbar_rows;
    Area world;
    Area panel; /* for the sheet or the plots; it has no columns while there are none */
} Layout;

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

/* Things of a world that were copied. All the editors of one host share it. */
typedef struct Clipboard {
    World world;
    Selection things;
} Clipboard;

struct Editor {
    const EditorHost *host;
    Clipboard *clipboard;
    Document document;
    World *world; /* that is shown: a copy of the build, or a run of it */
    Layout layout;

    bool is_open;    /* the toolbar shows */
    bool has_cursor; /* the keys have moved the pointer, so it must be shown */
    Focus focus;
    int32_t button, row; /* that has the focus: on the toolbar, and in the palette or sheet */
    Subject subject;
    Prompt prompt;
    Viewpoint viewpoint;

    const Tool *chosen_tool;
    const Tool *tool; /* in use: the chosen one, or the eraser while the right button is down */
    int32_t material;
    float brush; /* m */
    bool snaps;
    Item models[SECTION_KINDS]; /* what the tools make */
    ARRAY(char *) texts;        /* that those point at */
    int32_t dial;
    bool shows_dials;
    Pouring pouring;

    bool pressed;
    bool has_edited;          /* during this press */
    Vec2 anchor, last, point; /* where the press began, was, and is */
    ARRAY(Vec2) corners;      /* of an outline that is being drawn */
    Hand hand;
    Selection selection;
    ARRAY(int32_t) selected_tags; /* during a step, which may move things in their arrays */
    bool is_moving;               /* the selection */

    Meters meters;
};

/* For a zeroed editor. Once the world is as the build should be, the host begins the document. */
void editor_begin(Editor *editor, World *world, const Body *poured);
/* Takes over the tool in hand from the editor of the build before. */
void editor_inherit(Editor *editor, const Editor *from);
void editor_free(Editor *editor);

void editor_before_step(Editor *editor);
void editor_after_step(Editor *editor);
bool editor_is_busy(const Editor *editor);
/* Time stands still while things are being moved or described. */
bool editor_halts_time(const Editor *editor);

/* Whether the key, as it was typed, goes to editor_key and to no one else. */
bool editor_captures(const Editor *editor, int32_t key);
void editor_key(Editor *editor, const Input *input);
void editor_mouse(Editor *editor, const Input *input);
/* By steps to the right and up. */
void editor_move_cursor(Editor *editor, Vec2 steps);
/* The mouse button: once to press it and, if the tool drags, again to let go. */
void editor_click(Editor *editor);

/* In screen.c. The host calls the first after any input, and when the screen has changed. */
void editor_lay_out(Editor *editor, Area area, bool lacks_panel);
void editor_draw(const Editor *editor, const View *view);
/* False if it leaves room for hints about keys. */
bool editor_write_status(const Editor *editor, Pen *pen);

static inline bool editor_is_paused(const Editor *editor)
{
    return editor->host->is_paused(editor->host->context);
}

#endif
