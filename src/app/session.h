/* One run of the program: a stage, and the files that it reads and writes. */
#ifndef KINETTY_APP_SESSION_H
#define KINETTY_APP_SESSION_H

#include "app/lookout.h"
#include "app/outputs.h"
#include "app/playlist.h"
#include "app/recovery.h"
#include "app/text_feed.h"

typedef struct Costs {
    Nanoseconds stepping, drawing, painting; /* by the clock */
    Nanoseconds painting_cpu, last_painting;
    int64_t pictures;
} Costs;

typedef struct Session {
    const Options *options;
    Stage stage;
    StageHost host;
    Canvas canvas;
    int64_t frames;
    Costs costs;
    bool was_beyond_limits; /* some world of this run was; see world_was_beyond_limits */
    Source source;
    Playlist playlist;
    Recovery recovery;
    TextFeed text;
    Lookout lookout;
    Outputs outputs; /* its `failed` and `error` stand for the whole run */
} Session;

/* Finds the first scene, as source_open does; an error is in `outputs`. */
const Scene *session_open(Session *session, int *status);
/* Frees what that has loaded. */
void session_close(Session *session);

/* Opens the outputs and the scene. A headless run has NULL for a terminal. */
void session_begin(Session *session, const Scene *scene, Display display, Terminal *terminal);
void session_step(Session *session);
/* Draws the canvas, and records it at this time. False if an interrupt left it unfinished. */
bool session_draw(Session *session, float blend, double seconds);
/* Whether a limit is reached, or the user, a signal or an error has ended the run. */
bool session_is_over(const Session *session, double seconds);
/* Closes the outputs, prints the stats if they are wanted, and frees the stage. */
void session_end(Session *session, double seconds);

/* The two main loops, in live.c and headless.c. For --share, the second only prints the line. */
void run_live(Session *session, const Scene *scene);
void run_headless(Session *session, const Scene *scene);

#endif
