/* The inspector: shows the engine's own view of any scene. */
#ifndef KINETTY_SCENES_STAGE_INSPECTOR_H
#define KINETTY_SCENES_STAGE_INSPECTOR_H

#include "draw/view.h"

enum { INSPECTOR_HISTORY = 240 }; /* steps */

typedef struct Inspector {
    bool shown;           /* its panel and its marks */
    bool has_chosen_view; /* else the world's own holds */
    WorldView view;
    float step_ms, frame_ms; /* moving averages, set by the application, which has the clock */
    CollisionList contacts;
    Energy history[INSPECTOR_HISTORY]; /* a ring buffer */
    int64_t samples;                   /* how many have been written to it */
} Inspector;

WorldView inspector_view(const Inspector *inspector, const World *world);
/* Goes on from nothing to the panel, to the view of stress, to that of temperature, and back. */
void inspector_turn_page(Inspector *inspector, const World *world);
/* Has the world gauge all its beams in the view of stress. Call it before each step. Returns
 * whether it has changed the world. */
bool inspector_prepare(const Inspector *inspector, World *world);

/* Whether even a still world is to be stepped, for the plot or for new gauges. */
bool inspector_needs_steps(const Inspector *inspector, const World *world);

void inspector_forget(Inspector *inspector);
void inspector_free(Inspector *inspector);
/* Returns how many of these columns its panel takes from the world. On a narrow screen it takes
 * none, and covers the world instead. */
int32_t inspector_columns(const Inspector *inspector, int32_t columns);
/* These do nothing while it is hidden. */
void inspector_observe(Inspector *inspector, const World *world);
void inspector_mark(const Inspector *inspector, const View *view);
void inspector_draw_panel(const Inspector *inspector, Canvas *canvas, const World *world);

#endif
