/* Marks the things that are selected, or that a click would take. */
#ifndef KINETTY_EDITOR_HIGHLIGHTS_H
#define KINETTY_EDITOR_HIGHLIGHTS_H

#include "draw/view.h"
#include "editor/selection.h"

#define HOVER_COLOR 0x00d7d7U

/* A body gets a dotted outline, and a joint or a device a lit cell. */
void highlight_thing(const View *view, ThingId thing, Rgb color);
void highlight_things(const View *view, const Selection *things, Rgb color);
void highlight_point(const View *view, Vec2 point, uint32_t glyph, Rgb color);

/* Returns what to call a thing for a person: its name, or else its kind. */
Message thing_title(const World *world, ThingId thing);

#endif
