#include "kinds/support/drop_section.h"

#define USUAL_DEPTH 0.25F /* world heights */

typedef struct PoolSection {
    DropSection drop;
    Vec2 size;
} PoolSection;

static const Key keys[] = {
    DROP_PLACE_KEYS,
    LENGTH_KEY("width", offsetof(PoolSection, size.x), "of the area"),
    LENGTH_KEY("height", offsetof(PoolSection, size.y), "of the area"),
    DROP_STATE_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(PoolSection *)record = (PoolSection){drop_section_defaults(), .size = {NAN, NAN}};
}

/* A pool is made of whole drops, so a thinner one would come out far larger than was asked. */
static bool check_fit(const Builder *builder, const Pool *pool)
{
    const float spacing = world_drop_spacing(builder->world);
    const float thickness = min_float(pool->size.x, pool->size.y);
    if (thickness < spacing / 2) {
        return message_set(
            builder->error,
            "the liquid is %g m across, but drops are %g m apart; give a smaller drop in [world]",
            (double)thickness, (double)spacing);
    }
    return pool_capacity(pool, &builder->world->def, spacing) > 0 ||
           message_set(builder->error, "the liquid lies outside the world's walls");
}

static bool build(Builder *builder, Section *section)
{
    World *world = builder->world;
    Pool pool = {.size = ((const PoolSection *)section_values(section))->size};
    default_vec_to(&pool.size, vec(world->def.width, USUAL_DEPTH * world->def.height));
    if (!drop_section_make(builder, section, pool.size.y, &pool.like) ||
        (builder_is_strict(builder) && !check_fit(builder, &pool)) ||
        !check_drop_count(builder,
                          world->liquid.drops.count +
                              pool_capacity(&pool, &world->def, world_drop_spacing(world)))) {
        return false;
    }
    drops_fill(&world->liquid.drops, &world->def, &world->bodies, &pool);
    return true;
}

static void place(Section *section, const Sketch *sketch)
{
    PoolSection *pool = section_record(section);
    pool->drop.position = sketch_centre(sketch);
    pool->size = sketch_size(sketch, USUAL_AREA);
    sketch_give_material(sketch, false, true, &pool->drop.material);
}

const Kind liquid_kind = {
    .name = "liquid",
    .summary = "Fills the part of an area that is free of bodies and earlier liquids",
    .keys = keys,
    .main_keys = "material temperature",
    .store = &drop_store,
    .build = build,
    .set_defaults = set_defaults,
    .limit = &(const Limit){1000, "liquids"},
    .placements = {{"pool", "drag out an area to fill with water, or the chosen liquid",
                    DRAG_AN_AREA, place, TOOLS_MATTER, .sign = "≈~"}},
};
