/* A goal makes a world a level or, with parts, a puzzle. Their scenes judge it. */
#ifndef KINETTY_KINDS_GOAL_H
#define KINETTY_KINDS_GOAL_H

#include "base/field.h"
#include "core/devices/device.h"

typedef enum Duty { MUST_REACH, MUST_LEAVE, MUST_AVOID } Duty;

/* How far the judging of a goal has got, so that a saved moment goes on from there. */
typedef struct GoalProgress {
    float elapsed; /* s since the level began */
    float held;    /* s for which it has been met or, if it is to avoid, broken */
    /* How many of its bodies there were when the level began, and how many of those in its area. */
    int32_t began_with, began_inside;
} GoalProgress;

enum { NOT_COUNTED = -1 };

typedef struct Goal {
    Device device;
    int32_t subject, text, ammo, solution, parts; /* texts; see world_name */
    float turn; /* degrees by which the parts are turned when they leave the tray */
    uint32_t color;
    int32_t must;  /* a Duty */
    int32_t count; /* of the bodies that must; 0 for all */
    int32_t shots; /* that it should take */
    float hold;    /* s for which it must be so */
    float time;    /* s allowed; 0 for any */
    GoalProgress progress;
} Goal;

extern const DeviceType goal_type;

enum { MOST_PARTS = 24 }; /* of a puzzle */

bool goals_have_parts(const World *world);

typedef enum Missile {
    MISSILE_STONE,
    MISSILE_FIRE,
    MISSILE_BOMB,
    MISSILE_WATER,
    MISSILE_KINDS
} Missile;
extern const char *const missile_names[MISSILE_KINDS + 1];

enum { MOST_SHOTS = 40, MOST_SPARE_SHOTS = 4 };

typedef struct Ammo {
    int32_t missiles[MOST_SHOTS], count;
} Ammo;

/* For a sling, each shot's angle and power. For a vehicle, a place and the speed from there on.
 * For a ship, the points of its route. */
typedef struct Solution {
    Vec2 pairs[MOST_SHOTS];
    int32_t count;
} Solution;

bool ammo_parse(const char *text, Ammo *ammo, Message *error);
bool solution_parse(const char *text, Solution *solution, Message *error);

#endif
