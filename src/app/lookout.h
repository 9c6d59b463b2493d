/* Keeps watch while a step, a picture or a write takes long: it answers Ctrl-Z, sets keys aside
 * for later, and interrupts the work if the user or a signal wants the run to end. */
#ifndef KINETTY_APP_LOOKOUT_H
#define KINETTY_APP_LOOKOUT_H

#include "scenes/stage/stage.h"
#include "term/terminal.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Lookout {
    Interrupt interrupt;
    Terminal *terminal; /* NULL while there is none */

    /* Private. */
    const Stage *stage;
    pthread_t main_thread;
    Nanoseconds next_look, deadline;
    atomic_bool has_interrupted;
    ARRAY(Input) set_aside;
    int32_t taken;
    bool screen_changed;
} Lookout;

void lookout_init(Lookout *lookout, const Stage *stage);
void lookout_free(Lookout *lookout);
bool lookout_has_interrupted(const Lookout *lookout);

/* The main loop calls these in place of the terminal's own, and so learns what it has missed. */
bool lookout_attend(Lookout *lookout);
bool lookout_read(Lookout *lookout, Input *input);

#endif
