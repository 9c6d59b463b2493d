/* A scene file with a goal, being played: with a sling, with its own motors, or by tilting it. */
#ifndef KINETTY_SCENES_GAMES_LEVELS_LEVEL_H
#define KINETTY_SCENES_GAMES_LEVELS_LEVEL_H

#include "core/devices/thruster.h"
#include "kinds/goal.h"
#include "scenes/games/arcade.h"
#include "scenes/games/levels/referee.h"
#include "scenes/games/scenery.h"

typedef struct Sling {
    int32_t par; /* shots for three stars; 0 if there is no sling */
    Vec2 place;
    int32_t angle, power; /* degrees, percent */
    Ammo ammo;            /* what is left; the first is loaded */
    int32_t shots;
    BodyId missile;
    float since_shot, key_wait; /* s */
} Sling;

enum { ROAD_PIECES = 96 }; /* of the endless road, that exist at a time */

typedef struct Play {
    const World *build; /* that it began as; a built-in level keeps none, and gives its run */
    Referee referee;
    Solution solution;
    Sling sling;
    BodyId hero; /* the camera follows it: a vehicle, or what must reach the goal */
    bool is_vehicle, was_laden, is_tilted;
    Vec2 focus;            /* of the camera, m */
    float trouble_time;    /* s for which the vehicle has been on its back, or without its load */
    int32_t most_done;     /* the targets or metres that have been scored */
    DeviceId score, lives; /* the signals of those names, or 0 */
    int32_t scored;        /* of the first, so far */
    int32_t waypoints;     /* of the solution, that autoplay has passed */
    bool is_endless;
    int32_t road_pieces; /* laid so far, on the endless road */
    BodyId road[ROAD_PIECES];
} Play;

/* Replaces the world with the built-in level that the game is at. */
void level_load(Stage *stage);

/* The parts of a Scene, in level.c and level_view.c. */
void level_start(Stage *stage);
void level_stop(Stage *stage);
void level_step(Stage *stage);
void level_play(Stage *stage);
Camera level_camera(const Stage *stage, Area area, float blend);
void level_draw_under(const Stage *stage, const View *view);
void level_draw(const Stage *stage, const View *view);

/* For a level whose world has keys of its own. */
extern const KeyBinding machine_keys[];

#define LEVEL_GAME                                                                                 \
    ARCADE_GAME, .has_fixed_fire_grid = true, .state_size = sizeof(Play), .camera = level_camera,  \
                 .stop = level_stop, .autoplay = level_play, .draw_under = level_draw_under,       \
                 .draw = level_draw

/* In sling.c. */
extern const KeyBinding sling_keys[];
void sling_set_up(Stage *stage, const Goal *goal);
void sling_step(Stage *stage);
void sling_play(Stage *stage);
void sling_on_collision(Stage *stage, const Collision *hit);
void sling_on_mouse(Stage *stage, const Mouse *mouse);
void sling_draw(const Stage *stage, const View *view);

/* A ship is a body with a thruster that Up fires. */
typedef struct Craft {
    const Thruster *engine; /* NULL if there is no ship; valid until a device comes or goes */
    BodyId ship, load;      /* the load hangs from it on a rope, or else is the ship itself */
} Craft;

/* In pilot.c. */
Craft craft_find(const World *world);
void pilot_play(Stage *stage);

/* In vehicle.c. */
extern const KeyBinding vehicle_keys[];
/* Ends the round if it is on its back, or has lost its load. */
void vehicle_watch(Stage *stage);
void vehicle_play(Stage *stage);

#endif
