/* The editor: tools to play with a world and to build in it, by mouse or by keys. It knows no
 * scene. Its host, the stage, passes input to it, and is called for what only the host can do. */
#ifndef KINETTY_EDITOR_EDITOR_H
#define KINETTY_EDITOR_EDITOR_H

#include "base/input.h"
#include "editor/document.h"
#include "editor/hand.h"
#include "editor/meters.h"
#include "editor/picking.h"

#include <limits.h>

typedef struct Editor Editor;
typedef struct Tool Tool;

/* How the world that is shown has changed, other than by a step. */
typedef enum Change {
    CHANGE_TOUCHED,  /* it was edited, but can still be rewound */
    CHANGE_JUMPED,   /* it was replaced, or its build was edited, so it cannot be rewound */
    CHANGE_RETURNED, /* a run has ended, and it is back at time 0 */
} Change;

typedef enum SaveOutcome { SAVE_DONE, SAVE_FAILED, SAVE_NEEDS_CONSENT } SaveOutcome;

/* A scene file that can be placed as a part. */
typedef struct PartFile {
    Message name, summary;
    char path[PATH_MAX];
    bool is_kept; /* the user has kept it as a part */
} PartFile;

typedef ARRAY(PartFile) PartFiles;

/* Where the user's parts are, and other files that could be placed. */
typedef struct PartStore {
    void (*list)(PartFiles *files);
    /* For a preview, it refuses a file that would take long. */
    bool (*load)(const char *path, bool is_preview, World *world, Message *error);
    SaveOutcome (*keep)(const char *name, const World *part, bool has_consent, Message *report);
} PartStore;

/* Each function gets `context` first. */
typedef struct EditorHost {
    void *context;
    void (*notify)(void *context, const char *text);
    bool (*is_paused)(const void *context);
    void (*set_paused)(void *context, bool paused);
    void (*on_change)(void *context, Change change);

    /* These two switch to another editor. The second goes to the build that this one replaced (-1),
     * or that replaced this one (1), and returns whether there is such a build. */
    void (*open_empty_build)(void *context);
    bool (*open_other_build)(void *context, int32_t direction);

    /* Changes the name, if need be, so that saving under it would overwrite no other work. */
    void (*find_safe_name)(void *context, Message *name);
    /* `report` gets the message to show or, for SAVE_NEEDS_CONSENT, the question to ask. */
    SaveOutcome (*save_build)(void *context, const char *name, bool has_consent, Message *report);
    const PartStore *(*part_store)(const void *context);
    /* Hands a shared line to the user, and reports where that is to be found. */
    void (*hand_over)(void *context, const char *line, Message *report);
    void (*play_build)(void *context);
} EditorHost;

/* The part of the editor that gets the keyboard. */
typedef enum Focus {
    FOCUS_WORLD,
    FOCUS_TOOLBAR,
    FOCUS_PALETTE,
    FOCUS_SHEET,
    FOCUS_SHELF,
    FOCUS_SHARING
} Focus;

/* Receives what was typed into a prompt. If it returns false, the prompt stays open. */
typedef bool Answer(Editor *editor, const char *text, Message *error);

typedef void EditorAction(Editor *editor);

/* What can be clicked to answer a prompt. */
typedef struct Wish {
    Pickable picks;
    bool adds_to_list; /* the name goes after the text that was offered */
} Wish;

typedef struct Prompt {
    Answer *answer; /* NULL while there is no prompt */
    Message question, text, error;
    bool is_fresh;   /* the text is still the suggested one, and typing replaces it */
    Answer *refusal; /* if set, it asks yes or no about `text`, and this is called for a no */
    Wish wish;
    bool is_pointing; /* the arrows have moved the cursor, so Enter takes what is there */
    bool has_choices; /* those in Editor.choices */
} Prompt;

enum { MOST_CHOICES = 300, LONGEST_CHOICE = 48 /* bytes */ };

/* The answers that a prompt lists. The empty one stands for none. */
typedef struct Choices {
    char items[MOST_CHOICES][LONGEST_CHOICE];
    int32_t count, chosen; /* the second is -1 while what is typed begins none of them */
} Choices;

/* The last click that could have meant several things. Another one there takes the next. */
typedef struct Again {
    EditorAction *action; /* makes the edits for one turn; NULL if there is no such click */
    Vec2 place;
    int32_t turn, count;
    bool has_edited;
    Revision revision; /* of the document, straight afterwards */
} Again;

/* The prompt that a click has answered, for as long as another click can answer it again. */
typedef struct Naming {
    Prompt prompt;
    Pile pile;
    int32_t aspect; /* what is to be measured of a body */
} Naming;

/* What the property sheet shows. */
typedef enum Subject {
    SUBJECT_SELECTION,
    SUBJECT_TOOL,
    SUBJECT_WORLD,
    SUBJECT_FLAME,
    SUBJECT_MATERIAL
} Subject;

typedef struct SheetState {
    Subject subject;
    bool is_unfolded, is_on_left;
    const Key *key; /* that is being asked for or dragged */
    bool is_dragging, has_dragged;
    int32_t first_column, steps; /* of that drag */
    float first_value;
} SheetState;

/* The list of parts, and the one that is shown or is to be placed. */
typedef struct Shelf {
    PartFiles files;
    World part; /* zeroed if there is none */
    Message name, error;
} Shelf;

typedef struct Sharing {
    char *line;
    Message report;
} Sharing;

/* One thing that a wire could mean: a key of `owner` is to name `source`. */
typedef struct Socket {
    ThingId owner, source;
    const Key *key;
    const char *aspect; /* for a meter, what it is to read of a body; else NULL */
} Socket;

enum { MOST_SOCKETS = 12 };

/* The wire that was made last, for as long as its meaning can be changed. */
typedef struct NewWire {
    Socket sockets[MOST_SOCKETS];
    int32_t count, chosen;
    Revision revision; /* of the document, straight after it was made */
} NewWire;

typedef struct Layout {
    Area all;            /* the editor's whole part of the screen */
    bool has_plain_font; /* which lacks the signs of the tools */
    bool hides_plots;    /* the host's inspector is where they would be */
    int32_t toolbar_rows;
    Area world;
    Area panel; /* for the plots; 0 wide if none shows */
} Layout;

typedef struct Viewpoint {
    float zoom; /* 1 shows the whole world */
    Vec2 centre;
    BodyId follows; /* the body to keep in the centre, or NO_BODY */
} Viewpoint;

typedef struct Pouring {
    Body ball;
    float hue;             /* of the next ball, in turns of the colour wheel */
    float rows_due;        /* the fraction of a row that is carried over from the last step */
    int32_t left;          /* balls still to come of a scoop: those that one press of Space pours */
    int32_t blocked_steps; /* in a row, in which the scoop has had no room */
} Pouring;

/* A copy of a world, and which of its things were selected. All editors of one host share it. */
typedef struct Clipboard {
    World world;
    Selection things;
    const Editor *source; /* NULL once that is closed */
} Clipboard;

struct Editor {
    const EditorHost *host;
    Clipboard *clipboard;
    Document document;
    World *world; /* the one that is shown: a copy of the build, or a run of it */
    Layout layout;

    bool is_open;    /* the toolbar shows */
    bool has_cursor; /* the keys have moved the pointer, so it must be shown */
    ToolGroup group; /* the open one */
    Focus focus;
    int32_t button; /* the focused one on the toolbar; -1 for the chosen tool's */
    int32_t row;    /* the focused one in the palette, the sheet or the shelf */
    SheetState sheet;
    Shelf shelf;
    Sharing sharing;
    Prompt prompt;
    Choices choices;
    Viewpoint viewpoint;

    ARRAY(Tool) tools; /* in the toolbar's order */
    const Tool *chosen_tool;
    const Tool *last_tools[TOOL_GROUPS]; /* that was chosen in each group, or NULL */
    const Tool *tool; /* in use: the chosen one, or the eraser while the right button is down */
    int32_t material;
    float brush; /* m: its radius */
    bool snaps, shows_dials;
    Section *options;    /* the values with which tools make each kind, by kind_index */
    ARRAY(char *) texts; /* owns the strings in those */
    int32_t dial;        /* the chosen one of the settings in dials.c */
    Pouring pouring;

    bool pressed;             /* the mouse button is down */
    bool has_edited;          /* during this press */
    bool joins_edits;         /* they are undone together, as during a press */
    bool hovers;              /* the mouse is over the world, with no button down, at `hover` */
    Vec2 anchor, last, point; /* the pointer: at the press, before its last move, and now */
    ARRAY(Vec2) corners;      /* of an outline that is being drawn */
    Vec2 hover;
    Vec2 sketched[2]; /* the ends of the gesture that a prompt is about */
    Again again;
    Naming naming;
    NewWire wire;
    Hand hand;
    Selection selection;
    bool is_moving;   /* the selection is being dragged */
    bool picks_again; /* this press is where the last one was */

    Meters meters;
};

/* Sets up a zeroed editor. The host calls document_init later, once the world is complete. */
void editor_begin(Editor *editor, World *world, const Body *poured);
/* Copies the chosen tool and the switches from the editor of the build that this one replaces. */
void editor_inherit(Editor *editor, const Editor *from);
void editor_free(Editor *editor);

void editor_before_step(Editor *editor);
void editor_after_step(Editor *editor);
bool editor_is_busy(const Editor *editor);
/* Time stands still during a prompt, under most panels, and while a selection is dragged. */
bool editor_halts_time(const Editor *editor);

/* In input.c. The first tells whether this key must go to editor_key, and not to the host's key
 * tables. */
bool editor_captures(const Editor *editor, int32_t key);
void editor_key(Editor *editor, const Input *input);
/* Returns false if there is no prompt to take it. */
bool editor_paste(Editor *editor, const char *text);
void editor_mouse(Editor *editor, const Input *input);
/* Moves the cursor by this many of its steps, to the right and up. */
void editor_move_cursor(Editor *editor, Vec2 steps);
/* Works the mouse button from the keyboard. One call presses it and, if the tool drags, a second
 * releases it. */
void editor_click(Editor *editor);

/* In screen.c. The host sets the first three members of the layout, and calls the first
 * of these, after any input and when the screen has changed. */
void editor_lay_out(Editor *editor);
void editor_draw(const Editor *editor, const View *view);
/* Returns false if it has left room in the status line for hints about keys. */
bool editor_write_status(const Editor *editor, Pen *pen);

/* Tells whether the mouse or the cursor is pointing into the world. */
static inline bool editor_is_pointing(const Editor *editor)
{
    return editor->hovers || editor->has_cursor || editor->pressed;
}

/* Returns where a click would now be. */
static inline Vec2 editor_aim(const Editor *editor)
{
    return editor->hovers && !editor->pressed ? editor->hover : editor->point;
}

static inline bool editor_is_paused(const Editor *editor)
{
    return editor->host->is_paused(editor->host->context);
}

#endif
