/* Judges a world by its goals. */
#ifndef KINETTY_SCENES_GAMES_LEVELS_REFEREE_H
#define KINETTY_SCENES_GAMES_LEVELS_REFEREE_H

#include "base/text.h"
#include "core/world.h"
#include "kinds/goal.h"
#include "kinds/support/names.h"

/* Counts the bodies and drops that a goal is about. For a signal, `inside` is its value. */
typedef struct Tally {
    int32_t all, inside;
} Tally;

/* A goal, and how near it is to being met. */
typedef struct Watch {
    Goal goal;
    TextMatch match; /* how well a name must match its subject: where Ä exists, ä is not meant */
    char *subject;   /* a copy, since the world's names may move */
    int32_t next;    /* the next watch with the same subject, or -1 */
    Tally first, now;
    int32_t needed; /* to reach, to leave, or to keep out */
    float held;     /* s for which it has been met or, if it is to avoid, broken */
} Watch;

typedef struct Referee {
    ARRAY(Watch) watches;
    float time, time_allowed; /* s; the second is 0 for no limit */

    /* The first watch of each subject, so that a body is tested only against its own. */
    Names by_name;
    int32_t by_material[MOST_MATERIALS];
} Referee;

typedef enum Verdict { VERDICT_OPEN, VERDICT_WON, VERDICT_LOST } Verdict;

/* Resumes from the progress that the goals carry. `leniency` multiplies their time limits. */
void referee_begin(Referee *referee, const World *world, float leniency);
void referee_free(Referee *referee);
/* Call this once a step. It updates the goals' progress, and gives the reason for a loss. */
Verdict referee_judge(Referee *referee, World *world, Message *reason);

/* Whether the goal is about this body. Its shards no longer count. */
bool watch_concerns(const Watch *watch, const World *world, const Body *body);
bool watch_covers(const Watch *watch, Vec2 point);
/* What it asks of the player: its own text, or else one that says what must happen. */
Message watch_task(const Watch *watch, const World *world);
/* Whether there is any use in showing how many are done. */
bool watch_has_progress(const Watch *watch);
/* How many have reached or left the area. */
int32_t watch_done(const Watch *watch);

#endif
