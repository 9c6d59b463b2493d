/* Judges a world by its goals. */
#ifndef KINETTY_SCENES_GAMES_LEVELS_REFEREE_H
#define KINETTY_SCENES_GAMES_LEVELS_REFEREE_H

#include "base/text.h"
#include "core/world.h"

typedef struct Tally {
    int32_t all, inside; /* of what a goal is about */
} Tally;

typedef struct Watch {
    Note goal;
    int32_t note;    /* the goal's index among the world's notes */
    TextMatch match; /* how well a name must match its subject: where Ä exists, ä is not meant */
    Tally first, now;
    int32_t needed; /* to reach, to leave, or to keep out */
    float held;     /* s for which it has been met or, if it is to avoid, broken */
} Watch;

typedef struct Referee {
    ARRAY(Watch) watches;
    float time, time_allowed; /* s; the second is 0 for any */
} Referee;

typedef enum Verdict { VERDICT_OPEN, VERDICT_WON, VERDICT_LOST } Verdict;

/* Goes on from the progress that the goals carry. All times allowed are multiplied by `leniency`.
 */
void referee_begin(Referee *referee, const World *world, float leniency);
void referee_free(Referee *referee);
/* Once a step. A loss comes with its reason. It keeps the progress of the world's goals up to date.
 */
Verdict referee_judge(Referee *referee, World *world, Message *reason);

/* Whether the goal is about this body. Its shards no longer count. */
bool watch_concerns(const Watch *watch, const World *world, const Body *body);
bool watch_covers(const Watch *watch, Vec2 point);
/* How many have reached or left the area. */
int32_t watch_done(const Watch *watch);

#endif
