/* What the scenes with an editor share: their keys, and the drawing of their bounds. */
#ifndef KINETTY_SCENES_SANDBOX_SANDBOX_H
#define KINETTY_SCENES_SANDBOX_SANDBOX_H

#include "scenes/stage/stage.h"

extern const KeyBinding sandbox_keys[];
#define POURED_RADIUS 0.025F /* by default, as a share of the world's shorter side */
#define SANDBOX_MOUSE "use the tool; right button erases"

/* For a Scene's `step`: runs the motors that keys control. */
void sandbox_step(Stage *stage);
void sandbox_draw_bounds(const Stage *stage, const View *view);
/* For its `status`: shows the keys that resume from a pause, and that end or keep a run. */
void sandbox_write_hints(const Stage *stage, Pen *pen);

/* These are a KeyBinding's `act`. */
void sandbox_arrow(Stage *stage, int32_t choice);
void sandbox_pour(Stage *stage, int32_t choice);

#endif
