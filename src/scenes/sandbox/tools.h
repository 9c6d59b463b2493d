/* The sandbox's tools, and the dials for its settings. */
#ifndef KINETTY_SCENES_SANDBOX_TOOLS_H
#define KINETTY_SCENES_SANDBOX_TOOLS_H

#include "scenes/sandbox/sandbox.h"

typedef void ToolAction(Stage *stage, Sandbox *sandbox);

typedef struct Tool {
    const char *name;
    ToolAction *press, *move, *hold, *release; /* `hold` runs every step; any may be NULL */
    void (*preview)(Canvas *canvas, Vec2 from, Vec2 to, Rgb color);
} Tool;

enum {
    TOOL_GRAB,
    TOOL_POUR,
    TOOL_BLAST,
    TOOL_WALL,
    TOOL_BOX,
    TOOL_PEG,
    TOOL_EMITTER,
    TOOL_FIRE,
    TOOL_ERASE,
    TOOL_COUNT
};
extern const Tool tools[TOOL_COUNT];

/* In dials.c. */
enum { DIAL_COUNT = 5 };
void dial_turn(Stage *stage, int32_t dial, float direction);
void dial_write(const Stage *stage, int32_t dial, Rgb color, Pen *pen);

#endif
