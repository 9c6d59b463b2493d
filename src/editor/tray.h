/* The parts of a puzzle: the things that its goals name, each with all that belongs to it. */
#ifndef KINETTY_EDITOR_TRAY_H
#define KINETTY_EDITOR_TRAY_H

#include "editor/selection.h"
#include "kinds/goal.h"

/* It is one joint, one device, or else bodies with the devices that ride on them. */
typedef struct TrayPart {
    Message name;
    Selection things;
    float turn; /* rad by which it is turned when it leaves the tray */
} TrayPart;

typedef ARRAY(TrayPart) Tray;

/* No thing is in two parts. A name that means nothing gives none. */
Tray tray_of(const World *world);
void tray_free(Tray *tray);
/* Returns the index of the part that a thing belongs to, or -1. */
int32_t tray_find(const Tray *tray, ThingId thing);

#endif
