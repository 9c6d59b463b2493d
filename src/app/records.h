/* Keeps the running game's best score and progress in step with what is stored. */
#ifndef KINETTY_APP_RECORDS_H
#define KINETTY_APP_RECORDS_H

#include "scenes/stage/stage.h"

/* Ready when zeroed. */
typedef struct Records {
    Message name;          /* under which they are stored; empty for none */
    uint64_t world_number; /* for which that was found */
    Progress latest, stored;
} Records;

/* After anything that may have changed the scene or ended a level. */
void records_tend(Records *records, Stage *stage, bool leaving);

#endif
