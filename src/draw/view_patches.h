/* The patches of char, embers and glow on a body that is not the same all over. */
#ifndef KINETTY_DRAW_VIEW_PATCHES_H
#define KINETTY_DRAW_VIEW_PATCHES_H

#include "draw/view.h"

/* The colour to fill a body with before its patches are drawn: that of its least changed part. */
Rgb view_ground_color(const View *view, const Body *body, BodyId id);
void view_draw_patches(const View *view, const Body *body, BodyId id);

#endif
