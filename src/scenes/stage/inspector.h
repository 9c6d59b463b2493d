/* The inspector: shows the engine's own view of any scene. */
#ifndef KINETTY_SCENES_STAGE_INSPECTOR_H
#define KINETTY_SCENES_STAGE_INSPECTOR_H

#include "draw/view.h"

enum { INSPECTOR_HISTORY = 240 }; /* steps */

typedef struct Inspector {
    bool shown;
    float step_ms, frame_ms; /* running means, set by whoever has a clock */
    CollisionList contacts;
    Energy history[INSPECTOR_HISTORY];
    int64_t samples;
} Inspector;

void inspector_forget(Inspector *inspector);
void inspector_free(Inspector *inspector);
/* These two do nothing while it is hidden. */
void inspector_observe(Inspector *inspector, const World *world);
void inspector_draw(const Inspector *inspector, const View *view);

#endif
