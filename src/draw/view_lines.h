/* The lines, coils and pins with which walls and joints are drawn. Places are in pixels. */
#ifndef KINETTY_DRAW_VIEW_LINES_H
#define KINETTY_DRAW_VIEW_LINES_H

#include "draw/view.h"

#define METAL_COLOR 0x9e9e9eU

/* Whether a line this thick, in metres, is drawn as a solid bar rather than in dots. */
bool view_is_bar(const View *view, float thickness);
void view_draw_line(const View *view, Vec2 from, Vec2 to, float thickness, Rgb color);
/* It has the same number of turns however it is stretched. `length` is in pixels, at rest. */
void view_draw_coil(Canvas *canvas, Vec2 from, Vec2 to, float length, Rgb color);
void view_draw_pin(Canvas *canvas, Vec2 at, Rgb color);

/* Where a joint is in this picture. */
typedef struct JointPicture {
    Vec2 from, to; /* its anchors on a and on b */
    ViewPose on_b;
    Rgb color;
} JointPicture;

JointPicture view_joint(const View *view, const Joint *joint, Rgb usual_color);

#endif
