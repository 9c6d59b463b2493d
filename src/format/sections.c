#include "format/sections.h"

#include "core/matter/table.h"
#include "format/goal_texts.h"
#include "settings/stage_options.h"

/* Wide enough for all but the wildest runs; what passes them is saved as the nearest value. */
#define FARTHEST 1e12
#define FASTEST 2e4
#define FASTEST_EMISSION 1e6 /* m/s: a drag across the widest world stays below this */
#define SMALLEST 1e-6
#define LARGEST 1e6
#define JELLY_COLOR 0x5fd75fU
enum { MOST_IN_A_ROW = 10000 };

#define KEY(name, type, member, low, high, choices)                                                \
    {                                                                                              \
        name, type, offsetof(Item, member), low, high, choices                                     \
    }
#define REAL(name, member, low, high) KEY(name, FIELD_FLOAT, member, low, high, NULL)
#define WHOLE(name, member, low, high) KEY(name, FIELD_INT, member, low, high, NULL)
#define CHOICE(name, member, choices) KEY(name, FIELD_CHOICE, member, 0, 0, choices)
#define OTHER(name, type, member) KEY(name, type, member, 0, 0, NULL)
#define PLACE(name, member) REAL(name, member, -FARTHEST, FARTHEST)
#define LENGTH(name, member) REAL(name, member, SMALLEST, LARGEST)
#define AMOUNT(name, member) REAL(name, member, 0, STRONGEST)
#define SPEED(name, member) REAL(name, member, -FASTEST, FASTEST)

#define POSITION_KEYS PLACE("x", thing.body.position.x), PLACE("y", thing.body.position.y)
#define SIZE_KEYS LENGTH("width", thing.width), LENGTH("height", thing.height)
#define SURFACE_KEYS                                                                               \
    REAL("bounce", thing.body.bounce, 0, 1), REAL("friction", thing.body.friction, 0, 100),        \
        OTHER("color", FIELD_COLOR, thing.body.color), OTHER("group", FIELD_TEXT, thing.group)
#define VELOCITY_KEYS(fastest)                                                                     \
    REAL("vx", thing.body.velocity.x, -(fastest), fastest),                                        \
        REAL("vy", thing.body.velocity.y, -(fastest), fastest)
#define MOTION_KEYS(fastest)                                                                       \
    VELOCITY_KEYS(fastest), REAL("speed", thing.speed, 0, (fastest) / 2),                          \
        PLACE("heading", thing.heading), REAL("ax", thing.body.acceleration.x, -1e4, 1e4),         \
        REAL("ay", thing.body.acceleration.y, -1e4, 1e4), PLACE("angle", thing.angle),             \
        PLACE("spin", thing.body.spin)
#define TEMPERATURE_KEY(member) REAL("temperature", member, COLDEST, HOTTEST)
#define MATTER_KEYS                                                                                \
    OTHER("material", FIELD_TEXT, thing.material), TEMPERATURE_KEY(thing.temperature),             \
        REAL("progress", thing.body.progress, -LARGEST, LARGEST)
#define MOVING_BODY_KEYS(fastest)                                                                  \
    POSITION_KEYS, MOTION_KEYS(fastest), REAL("mass", thing.body.mass, 1e-13, 1e13),               \
        REAL("density", thing.density, SMALLEST, LARGEST), SURFACE_KEYS, MATTER_KEYS,              \
        OTHER("fixed", FIELD_BOOL, thing.body.fixed),                                              \
        OTHER("turns", FIELD_BOOL, thing.body.turns),                                              \
        OTHER("driven", FIELD_BOOL, thing.body.driven), REAL("heat", thing.body.heat, 0, 1),       \
        REAL("life", thing.body.life, 0, LARGEST), REAL("trail", thing.body.trail, 0, 3600),       \
        OTHER("glyph", FIELD_GLYPH, thing.body.glyph)
#define BODY_KEYS MOVING_BODY_KEYS(FASTEST)
#define RADIUS_KEY LENGTH("radius", thing.body.radius)
#define BALL_KEYS BODY_KEYS, RADIUS_KEY
#define PULL_KEY PLACE("pull", thing.body.pull)
#define PIVOT_KEYS                                                                                 \
    PLACE("pivot_x", thing.pivot.x), PLACE("pivot_y", thing.pivot.y), LENGTH("rod", thing.rod)

const Field emission_names[] = {{.name = "balls"}, {.name = "sparks"}, {.name = "embers"},
                                {.name = "flame"}, {.name = "smoke"},  {0}};
static const char *const states[] = {"solid", "grains", "liquid", "gas", NULL};
static const char *const stack_shapes[] = {"wall", "pyramid", NULL};
static const char *const hangings[] = {"top", "corners", "left", "sides", "none", NULL};
static const char *const controls[] = {"none", "left-right", "up-down", "space", NULL};

static const Field ball_keys[] = {BALL_KEYS, PULL_KEY, PIVOT_KEYS, {0}};
static const Field box_keys[] = {BODY_KEYS, SIZE_KEYS, PULL_KEY, PIVOT_KEYS, {0}};
static const Field polygon_keys[] = {
    OTHER("points", FIELD_TEXT, thing.points),  BODY_KEYS, PULL_KEY, PIVOT_KEYS,
    OTHER("shard", FIELD_BOOL, thing.is_shard), {0}};

static const Field wall_keys[] = {
    PLACE("x1", thing.body.position.x),
    PLACE("y1", thing.body.position.y),
    PLACE("x2", thing.body.end.x),
    PLACE("y2", thing.body.end.y),
    REAL("thickness", thing.width, 0, LARGEST),
    SURFACE_KEYS,
    MATTER_KEYS,
    {0},
};

static const Field crowd_keys[] = {
    WHOLE("count", thing.count, 0, MAX_COUNT), SIZE_KEYS, BALL_KEYS, PULL_KEY, {0}};

static const Field stack_keys[] = {
    WHOLE("rows", thing.rows, 1, MOST_IN_A_ROW),
    WHOLE("columns", thing.columns, 1, MOST_IN_A_ROW),
    CHOICE("shape", thing.layout, stack_shapes),
    SIZE_KEYS,
    BODY_KEYS,
    PULL_KEY,
    {0},
};

static const Field net_keys[] = {
    WHOLE("rows", thing.rows, 2, MOST_IN_A_ROW),
    WHOLE("columns", thing.columns, 2, MOST_IN_A_ROW),
    CHOICE("hangs", thing.layout, hangings),
    AMOUNT("breaks", thing.breaks),
    REAL("thickness", thing.thickness, 0, LARGEST),
    SIZE_KEYS,
    BALL_KEYS,
    {0},
};

static const Field jelly_keys[] = {
    AMOUNT("stiffness", thing.stiffness),
    AMOUNT("damping", thing.damping),
    AMOUNT("breaks", thing.breaks),
    SIZE_KEYS,
    BODY_KEYS,
    {0},
};

static const Field emitter_keys[] = {
    OTHER("emits", FIELD_TEXT, thing.emits),
    REAL("rate", thing.rate, 0, 100000),
    REAL("spread", thing.spread, 0, 1e3),
    REAL("width", thing.width, 0, LARGEST),
    REAL("due", thing.due, 0, 1),
    MOVING_BODY_KEYS(FASTEST_EMISSION),
    RADIUS_KEY,
    {0},
};

static const Field fire_keys[] = {
    POSITION_KEYS,
    LENGTH("width", thing.width),
    REAL("heat", thing.body.heat, 0, 2),
    REAL("life", thing.body.life, 0, LARGEST),
    {0},
};

static const Field liquid_keys[] = {
    POSITION_KEYS, SIZE_KEYS, VELOCITY_KEYS(FASTEST), MATTER_KEYS, {0}};
static const Field drain_keys[] = {POSITION_KEYS, SIZE_KEYS, {0}};

static const Field drop_keys[] = {
    POSITION_KEYS,
    VELOCITY_KEYS(FASTEST),
    MATTER_KEYS,
    REAL("mass", thing.body.mass, 1e-13, 1e13),
    OTHER("of", FIELD_TEXT, thing.group),
    WHOLE("number", thing.serial, 0, INT32_MAX),
    {0},
};

#define TRAIT(name, low, high) REAL(#name, recipe.row.name, low, high)
#define THRESHOLD(name) TRAIT(name, COLDEST, HOTTEST)
#define PRODUCT(name) OTHER(#name, FIELD_TEXT, recipe.name)

static const Field material_keys[] = {
    PRODUCT(like),
    CHOICE("state", recipe.row.state, states),
    OTHER("color", FIELD_COLOR, recipe.row.color),
    TRAIT(density, 1e-3, 1000),
    TRAIT(friction, 0, 100),
    TRAIT(bounce, 0, 1),
    TRAIT(viscosity, 0, LARGEST),
    TRAIT(strength, 0, FASTEST),
    THRESHOLD(temperature),
    TRAIT(capacity, 0.01, 100),
    TRAIT(conducts, 0, 1000),
    TRAIT(expands, -1, 1),
    THRESHOLD(melts),
    PRODUCT(melts_to),
    THRESHOLD(freezes),
    PRODUCT(freezes_to),
    THRESHOLD(boils),
    PRODUCT(boils_to),
    TRAIT(latent, 0, LARGEST),
    THRESHOLD(ignites),
    TRAIT(burns, 0.01, LARGEST),
    TRAIT(flame, 0, 2),
    TRAIT(smoke, 0, 100),
    TRAIT(blast, 0, 1000),
    PRODUCT(burns_to),
    PRODUCT(fumes_to),
    TRAIT(eats, 0, 1000),
    OTHER("resists", FIELD_BOOL, recipe.row.resists),
    AMOUNT("airborne", recipe.airborne),
    {0},
};

static const char *const duties[] = {"reach", "leave", "avoid", NULL};
#define NOTE_KEYS                                                                                  \
    OTHER("text", FIELD_TEXT, remark.text), PLACE("x", remark.note.position.x),                    \
        PLACE("y", remark.note.position.y), OTHER("color", FIELD_COLOR, remark.note.color)
#define GONE_KEY OTHER("gone", FIELD_BOOL, remark.is_gone)

static const Field plot_keys[] = {OTHER("show", FIELD_TEXT, remark.text),
                                  OTHER("against", FIELD_TEXT, remark.subject),
                                  GONE_KEY,
                                  {0}};
static const Field label_keys[] = {NOTE_KEYS, GONE_KEY, {0}};
static const Field goal_keys[] = {
    OTHER("what", FIELD_TEXT, remark.subject),
    CHOICE("must", remark.note.must, duties),
    NOTE_KEYS,
    LENGTH("width", remark.note.size.x),
    LENGTH("height", remark.note.size.y),
    WHOLE("count", remark.note.count, 0, MAX_COUNT),
    REAL("hold", remark.note.hold, 0, LARGEST),
    REAL("time", remark.note.time, 0, LARGEST),
    WHOLE("shots", remark.note.shots, 0, MOST_SHOTS - 4),
    OTHER("ammo", FIELD_TEXT, remark.ammo),
    OTHER("solution", FIELD_TEXT, remark.solution),
    GONE_KEY,
    REAL("elapsed", remark.note.progress.elapsed, 0, LARGEST),
    REAL("held", remark.note.progress.held, 0, LARGEST),
    WHOLE("began_with", remark.note.progress.began_with, 0, MOST_BODIES + MOST_DROPS),
    WHOLE("began_inside", remark.note.progress.began_inside, 0, MOST_BODIES + MOST_DROPS),
    {0},
};

#define JOINT_KEYS                                                                                 \
    OTHER("a", FIELD_TEXT, link.a), OTHER("b", FIELD_TEXT, link.b), AMOUNT("breaks", link.breaks), \
        OTHER("collide", FIELD_BOOL, link.collide), CHOICE("keys", link.control, controls),        \
        OTHER("color", FIELD_COLOR, link.color), OTHER("hidden", FIELD_BOOL, link.hidden)
#define PIN_KEYS JOINT_KEYS, PLACE("x", link.on_a.x), PLACE("y", link.on_a.y)
#define LIMIT_KEYS PLACE("min", link.low), PLACE("max", link.high)
#define RAIL_KEYS PLACE("heading", link.heading), PLACE("travel", link.travel), LIMIT_KEYS
#define TURNING_KEYS AMOUNT("torque", link.strength), SPEED("spin", link.speed)
#define SPRING_KEYS AMOUNT("stiffness", link.stiffness), AMOUNT("damping", link.damping)
#define LINE_KEYS                                                                                  \
    JOINT_KEYS, PLACE("x1", link.on_a.x), PLACE("y1", link.on_a.y), PLACE("x2", link.on_b.x),      \
        PLACE("y2", link.on_b.y), REAL("length", link.length, 0, 4 * FARTHEST),                    \
        REAL("thickness", link.thickness, 0, LARGEST),                                             \
        OTHER("material", FIELD_TEXT, link.material), TEMPERATURE_KEY(link.temperature),           \
        REAL("progress", link.progress, 0, 1)

static const Field hinge_keys[] = {PIN_KEYS,     PLACE("angle", link.angle),   LIMIT_KEYS,
                                   TURNING_KEYS, PLACE("target", link.target), {0}};
static const Field slider_keys[] = {
    PIN_KEYS, RAIL_KEYS, AMOUNT("force", link.strength), SPEED("speed", link.speed), {0}};
static const Field weld_keys[] = {PIN_KEYS, {0}};
static const Field wheel_keys[] = {PIN_KEYS, RAIL_KEYS, SPRING_KEYS, TURNING_KEYS, {0}};
static const Field spring_keys[] = {LINE_KEYS, SPRING_KEYS, {0}};
static const Field rod_keys[] = {LINE_KEYS, {0}};
static const Field rope_keys[] = {LINE_KEYS,
                                  WHOLE("links", link.links, 0, MOST_IN_A_ROW),
                                  REAL("mass", link.mass, 1e-9, 1e13),
                                  {0}};

_Static_assert(COUNT_OF(net_keys) <= MOST_KEYS, "the longest table fits");

const Field section_names[SECTION_KINDS + 1] = {
    {.name = "world"},    {.name = "flame"}, {.name = "ball"},
    {.name = "box"},      {.name = "wall"},  {.name = "crowd"},
    {.name = "emitter"},  {.name = "fire"},  {.name = "polygon"},
    {.name = "stack"},    {.name = "net"},   {.name = "jelly"},
    {.name = "liquid"},   {.name = "drop"},  {.name = "drain"},
    {.name = "material"}, {.name = "plot"},  {.name = "label"},
    {.name = "goal"},     {.name = "hinge"}, {.name = "slider"},
    {.name = "weld"},     {.name = "wheel"}, {.name = "spring"},
    {.name = "rod"},      {.name = "rope"},  {0},
};

const Field *const section_keys[SECTION_KINDS] = {
    world_keys, flame_keys,    ball_keys,   box_keys,   wall_keys,  crowd_keys,  emitter_keys,
    fire_keys,  polygon_keys,  stack_keys,  net_keys,   jelly_keys, liquid_keys, drop_keys,
    drain_keys, material_keys, plot_keys,   label_keys, goal_keys,  hinge_keys,  slider_keys,
    weld_keys,  wheel_keys,    spring_keys, rod_keys,   rope_keys};

bool key_is_one_of(const Field *key, const char *names)
{
    const size_t length = strlen(key->name);
    for (const char *found = names; (found = strstr(found + 1, key->name)) != NULL;) {
        if (found[-1] == ' ' && found[length] == ' ') {
            return true;
        }
    }
    return false;
}

Drift key_drift(SectionKind kind, const Field *key)
{
    /* A joint's limits and an emitter's angle only get rounded, on their way through radians. */
    const char *changing = " ";
    const char *shrinking = " ";
    if (kind == SECTION_BALL || kind == SECTION_BOX || kind == SECTION_POLYGON ||
        kind == SECTION_WALL || kind == SECTION_DROP) {
        changing = " x y vx vy angle spin heat temperature progress ";
        shrinking = " radius width height mass ";
    } else if (kind >= SECTION_HINGE) {
        changing = " x y x1 y1 x2 y2 heading angle travel temperature progress min max target ";
    } else if (kind == SECTION_EMITTER) {
        changing = " due angle ";
    } else if (kind == SECTION_MATERIAL) {
        changing = " airborne ";
    } else if (kind == SECTION_GOAL) {
        changing = " elapsed held ";
    }
    if (key_is_one_of(key, changing)) {
        return DRIFT_EITHER_WAY;
    }
    return key_is_one_of(key, shrinking) ? DRIFT_DOWN : DRIFT_NONE;
}

static Thing thing_defaults(SectionKind kind)
{
    const Vec2 unset = {NAN, NAN};
    const Body ball = body_ball(unset, 0.5F);
    Thing thing = bare_thing(&ball);
    if (kind == SECTION_BOX || kind == SECTION_STACK || kind == SECTION_POLYGON) {
        thing.width = thing.height = 1;
        thing.body = body_box(unset, thing.width, thing.height);
    } else if (kind == SECTION_WALL) {
        thing.body = body_wall(unset, unset);
    } else if (kind == SECTION_LIQUID || kind == SECTION_DRAIN) {
        thing.width = thing.height = NAN;
    } else if (kind == SECTION_CROWD) {
        thing.width = thing.height = NAN;
        thing.count = 10;
    } else if (kind == SECTION_NET || kind == SECTION_JELLY) {
        thing.width = kind == SECTION_NET ? 10 : 5;
        thing.height = kind == SECTION_NET ? 6 : 5;
        thing.body.radius = NAN;
        thing.body.bounce = 0;
        thing.body.friction = 0.6F;
        thing.body.color = kind == SECTION_NET ? ROPE_COLOR : JELLY_COLOR;
    } else if (kind == SECTION_EMITTER) {
        const Emitter emitter = emitter_at(unset);
        thing.body = emitter.ball;
        thing.rate = emitter.rate;
        thing.spread = emitter.spread;
    } else if (kind == SECTION_FIRE) {
        thing.body.position.y = 0;
        thing.body.heat = 1;
        thing.width = NAN;
    }
    return thing;
}

static Link link_defaults(SectionKind kind)
{
    return (Link){.on_a = {NAN, NAN},
                  .on_b = {NAN, NAN},
                  .heading = kind == SECTION_WHEEL ? 90 : 0,
                  .low = -INFINITY,
                  .high = INFINITY,
                  .length = NAN,
                  .stiffness = NAN,
                  .damping = kind == SECTION_WHEEL ? NAN : 0,
                  .strength = NAN,
                  .speed = NAN,
                  .target = NAN,
                  .temperature = NAN,
                  .color = BODY_ANY_COLOR,
                  .collide = kind > SECTION_WHEEL};
}

bool item_set(Item *item, const Field *key, const char *value, Message *error)
{
    static const char *const rivals[][2] = {
        {"mass", "density"}, {"heat", "temperature"}, {"vx", "speed"}, {"vy", "speed"}};
    const Field *keys = section_keys[item->kind];
    const Item defaults = item_defaults((SectionKind)item->kind);
    if (!field_parse(key, value, item, error)) {
        return false;
    }
    item->given |= (uint64_t)1 << (key - keys);
    for (int32_t i = 0; i < 2 * COUNT_OF(rivals) && item_is_thing(item); i++) {
        const Field *rival = strcmp(key->name, rivals[i / 2][i % 2]) == 0
                                 ? field_find(keys, rivals[i / 2][1 - i % 2])
                                 : NULL;
        if (rival != NULL && item->kind != SECTION_CROWD) {
            field_copy(rival, item, &defaults);
            item->given &= ~((uint64_t)1 << (rival - keys));
        }
    }
    return true;
}

bool item_gives(const Item *item, const char *key)
{
    const Field *field = field_find(section_keys[item->kind], key);
    return field != NULL && (item->given >> (field - section_keys[item->kind]) & 1) != 0;
}

Item item_defaults(SectionKind kind)
{
    if (kind >= SECTION_PLOT && kind <= SECTION_GOAL) {
        const Note note = {.kind = (int32_t)kind - SECTION_PLOT,
                           .position = {NAN, NAN},
                           .size = {4, 4},
                           .color = BODY_ANY_COLOR,
                           .progress = goal_not_begun()};
        return (Item){.remark = {.note = note}, .kind = (int32_t)kind};
    }
    if (kind == SECTION_MATERIAL) {
        return (Item){.recipe = {.row = built_in_materials[MATERIAL_NONE]},
                      .kind = SECTION_MATERIAL};
    }
    return kind >= SECTION_HINGE ? (Item){.link = link_defaults(kind), .kind = (int32_t)kind}
                                 : (Item){.thing = thing_defaults(kind), .kind = (int32_t)kind};
}
