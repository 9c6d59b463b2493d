/* A figure that runs, jumps, swims and swings. */
#ifndef KINETTY_SCENES_GAMES_PLATFORM_HERO_H
#define KINETTY_SCENES_GAMES_PLATFORM_HERO_H

#include "draw/view.h"

#define HERO_GRAVITY 55.0F /* m/s^2 */
#define HERO_GRIP 110.0F   /* m/s^2 at which it starts and stops */

typedef struct Hero {
    BodyId body;
    BodyId knot, last_knot;    /* that it holds, and that it let go of; or NO_BODY */
    float airborne, jump_wish; /* s */
    float facing;
    CollisionList contacts;
} Hero;

void hero_begin(Hero *hero, BodyId body);
/* It jumps as soon as it can, if that is within a moment. */
void hero_wish_to_jump(Hero *hero);
/* `steering` is from -1 to 1. */
void hero_step(Hero *hero, World *world, float steering, bool dives);
void hero_draw(const Hero *hero, const View *view);

#endif
