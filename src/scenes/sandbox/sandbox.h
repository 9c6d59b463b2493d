/* What the scenes with an editor share: their keys, and the drawing of their bounds. */
#ifndef KINETTY_SCENES_SANDBOX_SANDBOX_H
#define KINETTY_SCENES_SANDBOX_SANDBOX_H

#include "scenes/stage/stage.h"

extern const KeyBinding sandbox_keys[];
#define SANDBOX_MOUSE "use the tool; right button erases"

/* For a Scene's `step`: the keys run the motors that listen to them. */
void sandbox_step(Stage *stage);
void sandbox_draw_bounds(const Stage *stage, const View *view);
/* For its `status`: the way on from a pause, and back from a run. */
void sandbox_write_hints(const Stage *stage, Pen *pen);

/* These are a KeyBinding's `act`. */
void sandbox_arrow(Stage *stage, int32_t choice);
void sandbox_pour(Stage *stage, int32_t choice);

#endif
