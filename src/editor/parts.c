#include "editor/parts.h"

#include "editor/arranging.h"
#include "editor/carrying.h"
#include "editor/contents.h"
#include "editor/pasting.h"
#include "kinds/links.h"

#define SPECK 0.15F /* the size of its own world, as a share of this one */

void part_extract(World *part, const World *world, const Selection *selection)
{
    Selection things = {0};
    Selection copies = {0};
    ARRAY_COPY(things, *selection);
    selection_add_carried(world, &things);
    selection_add_riders(world, &things);
    Contents contents = contents_of(world, &things);
    WorldDef def = world->def;
    def.drop = contents.drops.count > 0 ? world_drop_spacing(world) : def.drop;
    world_init(part, &def, 1);
    selection_paste(part, &copies, world, &things, selection_centre(world, &things));
    contents_paste(part, world, &contents, vec(0, 0));
    links_tidy(part);
    contents_free(&contents);
    ARRAY_FREE(things);
    ARRAY_FREE(copies);
}

Bounds part_bounds(const World *part)
{
    Selection all = {0};
    selection_of_all(part, &all);
    Bounds bounds = selection_bounds(part, &all, false);
    ARRAY_FREE(all);
    for (int32_t i = 0; i < part->liquid.drops.count; i++) {
        const Bounds drop = bounds_of_point(part->liquid.drops.items[i].position);
        bounds = bounds_union(bounds, bounds_widened(drop, world_drop_spacing(part) / 2));
    }
    return bounds;
}

/* One that is too long covers all of it. */
static float shift_into(float low, float high, float wanted, float size)
{
    return clamp_float(wanted - (low + high) / 2, min_float(-low, size - high),
                       max_float(-low, size - high));
}

Vec2 part_shift_to(const World *part, const World *world, Vec2 point)
{
    const Bounds bounds = part_bounds(part);
    return vec(shift_into(bounds.low.x, bounds.high.x, point.x, world->def.width),
               shift_into(bounds.low.y, bounds.high.y, point.y, world->def.height));
}

static Vec2 size_of(const World *part)
{
    const Bounds bounds = part_bounds(part);
    return vec_sub(bounds.high, bounds.low);
}

bool part_is_a_speck(const World *part, const World *world)
{
    return vec_length(world_size(part)) < SPECK * vec_length(world_size(world));
}

static void make_room(World *world, const World *part)
{
    WorldDef *def = &world->def;
    if (part_is_a_speck(part, world) && world_is_empty(world)) {
        def->width = part->def.width;
        def->height = part->def.height;
        def->drop = part->def.drop;
    }
    /* What reaches out of its own world, as ground may, can do so here too. */
    const Vec2 needed = vec_clamp(size_of(part), vec(0, 0), world_size(part));
    def->width = needed.x > def->width ? ceilf(needed.x) : def->width;
    def->height = needed.y > def->height ? ceilf(needed.y) : def->height;
}

static bool place_part(World *world, Selection *targets, const void *context, Message *error)
{
    const PartPlacing *placing = context;
    const World *part = placing->part;
    make_room(world, part);
    const Vec2 shift = part_shift_to(part, world, placing->point);
    Selection all = {0};
    selection_of_all(part, &all);
    selection_paste(world, targets, part, &all, vec_add(selection_centre(part, &all), shift));
    const Vec2 lift = selection_way_clear(world, targets);
    selection_move(world, targets, (Movement){.shift = lift, .scale = 1}, MOORINGS_GO_ALONG);
    Contents contents = contents_of_world(part);
    contents_paste(world, part, &contents, vec_add(shift, lift));
    contents_free(&contents);
    ARRAY_FREE(all);
    return true;
}

Edit edit_placing(const PartPlacing *placing, Selection *targets)
{
    targets->count = 0;
    return (Edit){.apply = place_part, .context = placing, .targets = targets};
}
