#include "draw/palette.h"
#include "kinds/settings.h"
#include "kinds/support/keys.h"

#define AT(member) offsetof(WorldSection, def.member)

static const char *const walls[] = {
    [WALLS_BOX] = "box", [WALLS_FLOOR] = "floor", [WALLS_NONE] = "none", [WALLS_CUP] = "cup", NULL};
static const char *const rules[] = {
    [RULES_EXACT] = "exact", [RULES_SWAP] = "swap", [RULES_AXIS] = "axis", NULL};

static const char *const backdrops[] = {[BACKDROP_AUTO] = "auto",
                                        [BACKDROP_NONE] = "none",
                                        [BACKDROP_HILLS] = "hills",
                                        [BACKDROP_STARS] = "stars",
                                        NULL};

static const char *const views[] = {
    [VIEW_PLAIN] = "plain", [VIEW_STRESS] = "stress", [VIEW_TEMPERATURE] = "temperature", NULL};

static bool refuse_if_poured(Builder *builder, Section *section, const char *value)
{
    return builder->world->liquid.drops.count == 0 ||
           message_set(builder->error, "the drops that are there have settled it");
}

static const Key keys[] = {
    COUNT_KEY("format", offsetof(WorldSection, format), 1, SCENE_FORMAT,
              "the version of the file format"),
    NUMBER_KEY("width", AT(width), 0.1, 100000, "m", "of the world"),
    NUMBER_KEY("height", AT(height), 0.1, 100000, "m", "of the world"),
    SIGNED_KEY("gravity", AT(gravity), 1000, "m/s²", "downwards; the Moon has 1.62"),
    SIGNED_KEY("tilt", AT(tilt), 1000, "m/s²", "gravity to the right"),
    SIGNED_KEY("wind", AT(wind), 1000, "N/kg", "a force to the right"),
    NUMBER_KEY("turbulence", AT(turbulence), 0, 1000, "N/kg", "the strength of gusts"),
    NUMBER_KEY("drag", AT(drag), 0, 100, "1/s", "how quickly the air takes speed away"),
    NUMBER_KEY("atmosphere", AT(atmosphere), 0, 1000, "kg/m²",
               "the air's density, for drag and lift"),
    SIGNED_KEY("breeze", AT(breeze), 1000, "m/s", "the speed of that air, to the right"),
    CHOICE_KEY("walls", AT(walls), walls, "which edges of the world are solid"),
    NUMBER_KEY("bounce", AT(bounce), 0, 1, "", "of the edges: 0 stops dead, 1 loses nothing"),
    NUMBER_KEY("friction", AT(friction), 0, 100, "", "of the edges: 0 is ice"),
    NUMBER_KEY("rolling", AT(rolling), 0, 1000, "m/s²", "how quickly a rolling ball slows down"),
    NUMBER_KEY("cloth", AT(cloth), 0, 1000, "m/s²", "slows every body, as on a table from above"),
    NUMBER_KEY("slide", AT(slide), 0, 1000, "m/s²", "slows a ball on that table until it rolls"),
    KEY("rate", AT(rate), FIELD_INT, 1, 10000, NULL, "1/s", "steps of the physics in each second"),
    NUMBER_KEY("playback", AT(playback), 0.001, 100, "",
               "how fast it is shown: 0.1 is slow motion"),
    BOOL_KEY("sleep", AT(sleep), "bodies at rest stop being computed"),
    CHOICE_KEY("rules", AT(rules), rules, "true physics, or one of two classic short cuts"),
    NUMBER_KEY("drop", AT(drop), 0, 10000, "m", "the spacing of drops; 0 suits the world",
               .before_edit = refuse_if_poured),
    TEMPERATURE_KEY("air", AT(air), "the temperature of the air"),
    CHOICE_KEY("palette", AT(palette), palette_names, "the colours of fire"),
    CHOICE_KEY("backdrop", AT(backdrop), backdrops,
               "what lies behind it; auto gives a level hills"),
    CHOICE_KEY("view", AT(view), views, "what the colours of bodies and joints show"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(WorldSection *)record = (WorldSection){SCENE_FORMAT, world_defaults()};
}

static bool build(Builder *builder, Section *section)
{
    const WorldSection *values = section_values(section);
    World *world = builder->world;
    builder->format = values->format;
    world->def = values->def;
    if (world->liquid.drops.count == 0) { /* the next drop settles it anew */
        world->liquid.drops.spacing = 0;
    }
    if (builder_is_strict(builder) && world->def.drop > 0 &&
        world_drop_spacing(world) > world->def.drop) {
        return message_set(builder->error,
                           "drop is %g, but must be at least %g in a world this large",
                           (double)world->def.drop, (double)world_drop_spacing(world));
    }
    if (builder->sections != NULL) {
        fire_cover(&world->fire, world_size(world));
    }
    return true;
}

static bool describe(Describer *describer, const void *def, Section *section)
{
    WorldSection *values = section_record(section);
    values->def = *(const WorldDef *)def;
    if (describer->purpose == TO_SAVE && describer->world->liquid.drops.count > 0) {
        values->def.drop = world_drop_spacing(describer->world);
    }
    return true;
}

/* A save always says which format it is in. */
static void adjust_defaults(const Describer *describer, const Section *section, void *defaults)
{
    ((WorldSection *)defaults)->format = 0;
}

static const void *find(const World *world, int32_t id)
{
    return &world->def;
}

const ThingStore settings_store = {.find = find, .is_always_there = true};

const Kind world_kind = {
    .name = "world",
    .summary = "Its size, its gravity and its other settings",
    .keys = keys,
    .main_keys = "width height gravity walls wind atmosphere breeze backdrop",
    .set_defaults = set_defaults,
    .store = &settings_store,
    .build = build,
    .is_single = true,
    .describe = describe,
    .adjust_defaults = adjust_defaults,
};
