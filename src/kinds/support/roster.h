/* Finds a world's bodies, groups and signals by name, each in constant time. */
#ifndef KINETTY_KINDS_SUPPORT_ROSTER_H
#define KINETTY_KINDS_SUPPORT_ROSTER_H

#include "core/world.h"
#include "kinds/support/names.h"

/* Begin with only `world` set; the lists are made when they are first needed. They know nothing of
 * what the world gains after that. */
typedef struct Roster {
    const World *world;
    Names bodies, groups, signals;
    int32_t longest;   /* bytes, of any body's or device's name */
    ARRAY(char) texts; /* a copy of the world's, which move when it stores another */
} Roster;

void roster_free(Roster *roster);
/* NO_BODY if there is none. */
BodyId roster_body(Roster *roster, const char *name);
/* 0 if there is none. */
DeviceId roster_signal(Roster *roster, const char *name);

/* In bytes, among those of bodies, joints and devices. */
int32_t roster_longest_name(Roster *roster);
/* How well the nearest name of a body, a group or a material matches. */
TextMatch roster_match(Roster *roster, const char *name);

#endif
