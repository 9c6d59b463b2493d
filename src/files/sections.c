#include "files/sections.h"

#include "scenes/stage/stage.h"

/* Wide enough for whatever a running world can reach, so that every saved file loads. */
#define FARTHEST 1e12
#define FASTEST 2e4
#define SMALLEST 1e-6
#define LARGEST 1e6

#define REAL(name, member, low, high)                                                              \
    {                                                                                              \
        name, FIELD_FLOAT, offsetof(Item, member), low, high, NULL                                 \
    }
#define OTHER(name, type, member)                                                                  \
    {                                                                                              \
        name, type, offsetof(Item, member), 0, 0, NULL                                             \
    }
#define PLACE(name, member) REAL(name, member, -FARTHEST, FARTHEST)
#define LENGTH(name, member) REAL(name, member, SMALLEST, LARGEST)

#define POSITION_KEYS PLACE("x", body.position.x), PLACE("y", body.position.y)
#define SURFACE_KEYS                                                                               \
    REAL("bounce", body.bounce, 0, 1), REAL("friction", body.friction, 0, 100),                    \
        OTHER("color", FIELD_COLOR, body.color)
#define BODY_KEYS                                                                                  \
    POSITION_KEYS, REAL("vx", body.velocity.x, -FASTEST, FASTEST),                                 \
        REAL("vy", body.velocity.y, -FASTEST, FASTEST),                                            \
        REAL("ax", body.acceleration.x, -1e4, 1e4), REAL("ay", body.acceleration.y, -1e4, 1e4),    \
        REAL("spin", body.spin, -FARTHEST, FARTHEST), REAL("mass", body.mass, 1e-13, 1e13),        \
        SURFACE_KEYS, OTHER("fixed", FIELD_BOOL, body.fixed), REAL("heat", body.heat, 0, 1),       \
        REAL("life", body.life, 0, LARGEST), OTHER("glyph", FIELD_GLYPH, body.glyph)
#define BALL_KEYS BODY_KEYS, REAL("radius", body.radius, SMALLEST, LARGEST / 10)
#define ROD_KEYS PLACE("pivot_x", pivot.x), PLACE("pivot_y", pivot.y), LENGTH("rod", rod)

static const char *const emissions[] = {"balls", "sparks", "embers", "flame", "smoke", NULL};

static const Field ball_keys[] = {BALL_KEYS, ROD_KEYS, {0}};
static const Field box_keys[] = {
    BODY_KEYS, LENGTH("width", width), LENGTH("height", height), ROD_KEYS, {0}};

static const Field wall_keys[] = {
    PLACE("x1", body.position.x),
    PLACE("y1", body.position.y),
    PLACE("x2", body.end.x),
    PLACE("y2", body.end.y),
    REAL("thickness", width, 0, LARGEST),
    SURFACE_KEYS,
    {0},
};

static const Field crowd_keys[] = {
    {"count", FIELD_INT, offsetof(Item, count), 0, MAX_COUNT, NULL},
    LENGTH("width", width),
    LENGTH("height", height),
    REAL("speed", speed, 0, 1e4),
    BALL_KEYS,
    {0},
};

static const Field emitter_keys[] = {
    {"emits", FIELD_CHOICE, offsetof(Item, emits), 0, 0, emissions},
    REAL("rate", rate, 0, 100000),
    REAL("spread", spread, 0, 1e3),
    REAL("width", width, 0, LARGEST),
    REAL("due", due, 0, 1),
    BALL_KEYS,
    {0},
};

static const Field fire_keys[] = {
    POSITION_KEYS,
    LENGTH("width", width),
    REAL("heat", body.heat, 0, 2),
    REAL("life", body.life, 0, LARGEST),
    {0},
};

#define FLAME(name, member, high)                                                                  \
    {                                                                                              \
        name, FIELD_FLOAT, offsetof(FireDef, member), 0, high, NULL                                \
    }

static const Field flame_keys[] = {
    FLAME("fuel", fuel, 2),
    FLAME("bed", bed_width, 10),
    FLAME("rise", rise, 5),
    FLAME("buoyancy", buoyancy, 20),
    FLAME("gusts", gusts, 20),
    FLAME("swirl", swirl, 20),
    FLAME("cooling", cooling, 20),
    FLAME("patchiness", patchiness, 20),
    FLAME("fading", fading, 20),
    FLAME("ceiling", ceiling, 1),
    FLAME("tongues", bumps.x, 100),
    FLAME("ripples", bumps.y, 100),
    FLAME("lift", lift, 1000),
    {"falls", FIELD_BOOL, offsetof(FireDef, falls), 0, 0, NULL},
    {0},
};

const Field section_names[SECTION_KINDS + 1] = {
    {.name = "world"},   {.name = "flame"}, {.name = "ball"},
    {.name = "box"},     {.name = "wall"},  {.name = "crowd"},
    {.name = "emitter"}, {.name = "fire"},  {0},
};

const Field *const section_keys[SECTION_KINDS] = {world_keys, flame_keys, ball_keys,    box_keys,
                                                  wall_keys,  crowd_keys, emitter_keys, fire_keys};

Item item_defaults(SectionKind kind)
{
    const Vec2 unset = {NAN, NAN};
    const Emitter emitter = emitter_at(unset);
    Item item = {.body = body_ball(unset, 0.5F), .pivot = unset, .rod = NAN, .kind = (int32_t)kind};
    if (kind == SECTION_BOX) {
        item.width = item.height = 1;
        item.body = body_box(unset, item.width, item.height);
    } else if (kind == SECTION_WALL) {
        item.body = body_wall(unset, unset);
    } else if (kind == SECTION_CROWD) {
        item.width = item.height = NAN;
        item.count = 10;
    } else if (kind == SECTION_EMITTER) {
        item.body = emitter.ball;
        item.rate = emitter.rate;
        item.spread = emitter.spread;
    } else if (kind == SECTION_FIRE) {
        item.body.position.y = 0;
        item.body.heat = 1;
        item.width = NAN;
    }
    return item;
}
