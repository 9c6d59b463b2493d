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
/* Of so many, those that its panel takes from the world. On a narrow screen it lies over that. */
int32_t inspector_columns(const Inspector *inspector, int32_t columns);
/* These do nothing while it is hidden. */
void inspector_observe(Inspector *inspector, const World *world);
void inspector_mark(const Inspector *inspector, const View *view);
void inspector_draw_panel(const Inspector *inspector, Canvas *canvas, const World *world);

#endif
