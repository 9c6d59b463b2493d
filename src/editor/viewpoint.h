/* How the editor sees the world: whole, or zoomed in on a place or a body. */
#ifndef KINETTY_EDITOR_VIEWPOINT_H
#define KINETTY_EDITOR_VIEWPOINT_H

#include "editor/editor.h"

/* `blend` is as in View. */
Camera editor_camera(const Editor *editor, float blend);
/* Returns the size of a pixel, in metres. */
float editor_pixel(const Editor *editor);
/* Returns the point of the world that is in the middle of the view. */
Vec2 editor_middle(const Editor *editor);

#endif
