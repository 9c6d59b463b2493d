/* How a kind is placed with the mouse. Each placement is a tool on the toolbar. */
#ifndef KINETTY_KINDS_SUPPORT_PLACEMENT_H
#define KINETTY_KINDS_SUPPORT_PLACEMENT_H

#include "core/world.h"
#include "kinds/support/section.h"

typedef enum Gesture {
    CLICK_A_POINT,
    DRAG_AN_AREA,
    DRAG_A_RADIUS,
    DRAG_A_STRIP, /* level, whatever the height at which the drag ends */
    DRAG_A_LINE,
    DRAG_AN_ARROW,
    CLICK_CORNERS,
    DRAW_AN_OUTLINE,
    DRAW_A_STROKE,
    CLICK_A_PIN,       /* through a body, and the one behind it */
    CLICK_A_SEAM,      /* the same, but the two need only touch */
    DRAG_FROM_A_PIN,   /* the same, with a direction */
    DRAG_TO_A_CHASSIS, /* the same, but a drag chooses the second body */
    DRAG_FROM_A_BODY,  /* for a device that rides on it */
    DRAG_BODY_TO_BODY,
    DRAG_BETWEEN_BODIES, /* or from a body to a place */
} Gesture;

/* The toolbar's groups, from left to right. */
typedef enum ToolGroup {
    TOOLS_HAND,
    TOOLS_SHAPES,
    TOOLS_JOINTS,
    TOOLS_MATTER,
    TOOLS_DEVICES,
    TOOLS_MEASURE,
    TOOL_GROUPS
} ToolGroup;

/* What the user has done with the mouse, and with which settings. */
typedef struct Sketch {
    const World *world;
    Vec2 from, to;
    Vec2 on_a, on_b;    /* where a joint is to hold its bodies */
    const Vec2 *stroke; /* the way that the pointer went, for DRAW_A_STROKE */
    int32_t stroke_count;
    float pixel;              /* m */
    const char *text;         /* the answer to the question, or an outline's points */
    const Material *material; /* that is chosen in the palette; or NULL */
    const Body *poured;       /* the ball that the pour tool makes */
} Sketch;

typedef struct Placement {
    const char *name, *hint;
    Gesture gesture;
    /* Completes a section that holds the tool's options. */
    void (*place)(Section *section, const Sketch *sketch);
    ToolGroup group;
    const char *sign; /* two characters: one to stand beside its name, and one for that in ASCII */
    int32_t digit;    /* the key that takes the tool; 0 for none */
    bool comes_first; /* in its group */
    const char *question; /* to ask once the gesture has ended; or NULL */
    /* What can be clicked to answer that. With no question, a click on such a thing gives its name
     * as the sketch's text. */
    Pickable picks;
    /* A pin of this kind that is there already only gets this key. May be NULL. */
    const char *added_key;
} Placement;

static inline Vec2 sketch_drag(const Sketch *sketch)
{
    return vec_sub(sketch->to, sketch->from);
}

static inline bool sketch_is_click(const Sketch *sketch)
{
    return vec_length(sketch_drag(sketch)) == 0;
}

static inline Vec2 sketch_centre(const Sketch *sketch)
{
    return vec_along(sketch->from, sketch_drag(sketch), 0.5F);
}

#define USUAL_AREA 0.25F   /* world heights across, for a click */
#define THINNEST_AREA 1.5F /* pixels */

/* Of the area that was dragged out. A click gives a square of `usual` world heights. */
static inline Vec2 sketch_size(const Sketch *sketch, float usual)
{
    const float least =
        sketch_is_click(sketch) ? usual * sketch->world->def.height : THINNEST_AREA * sketch->pixel;
    return vec(max_float(fabsf(sketch_drag(sketch).x), least),
               max_float(fabsf(sketch_drag(sketch).y), least));
}

/* Takes the palette's material, if it can be used so and the tool's options name none. */
static inline void sketch_give_material(const Sketch *sketch, bool can_be_solid, bool can_be_liquid,
                                        const char **name)
{
    const Material *material = sketch->material;
    if (material != NULL && *name == NULL &&
        ((can_be_solid && material_is_solid(material)) ||
         (can_be_liquid && material->state == STATE_LIQUID))) {
        *name = material->name;
    }
}

#endif
