/* Finds a world's bodies and groups by name, each in constant time. */
#ifndef KINETTY_FORMAT_ROSTER_H
#define KINETTY_FORMAT_ROSTER_H

#include "core/world.h"
#include "format/scene_names.h"

/* Begin with only `world` set; the lists are made when they are first needed. It is good until the
 * world's bodies or names change. */
typedef struct Roster {
    const World *world;
    Names bodies, groups;
    bool is_listed;
} Roster;

void roster_free(Roster *roster);
/* NO_BODY if there is none. */
BodyId roster_body(Roster *roster, const char *name);
/* How well the nearest name of a body, a group or a material matches. */
TextMatch roster_match(Roster *roster, const char *name);

#endif
