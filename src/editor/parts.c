#include "editor/parts.h"

#include "editor/arranging.h"
#include "editor/contents.h"
#include "editor/pasting.h"
#include "kinds/links.h"

void part_extract(World *part, const World *world, const Selection *selection)
{
    Selection things = {0};
    Selection copies = {0};
    ARRAY_COPY(things, *selection);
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

/* The keys by which a device may name a group. */
static void rename_group_in_devices(World *part, const char *old_name, const char *name)
{
    static const char *const keys[] = {"group", "what"};
    for (int32_t i = 0; i < part->devices.count * COUNT_OF(keys); i++) {
        const ThingId device = {&device_store, part->devices.items[i / COUNT_OF(keys)].device.id};
        const Key *key = thing_exists(part, device)
                             ? kind_key(thing_kind(part, device), keys[i % COUNT_OF(keys)], NULL)
                             : NULL;
        if (key == NULL) {
            continue;
        }
        Describer describer = describer_of(part, TO_SHOW);
        Section section;
        Message unused;
        thing_describe(&describer, device, &section);
        const char *value =
            *(const char *const *)(const void *)(section.record + key->field.offset);
        const bool names_it = value != NULL && text_matches(value, old_name);
        describer_free(&describer);
        if (names_it) {
            thing_set(part, device, key, name, &unused);
        }
    }
}

static void rename_group(World *part, const World *world, int32_t group)
{
    Message old_name;
    Message name;
    message_set(&old_name, "%s", world_name(part, group));
    int32_t number = 1;
    do {
        message_set(&name, "%s%d", text_fitted(old_name.text, LONGEST_NAME / 5).text, ++number);
    } while (group_find(world, name.text) != 0 || group_find(part, name.text) != 0);
    const int32_t renamed = world_store_name(part, name.text);
    FOR_EACH_BODY (id, &part->bodies) {
        if (world_body(part, id)->group == group) {
            world_edit(part, id)->group = renamed;
        }
    }
    rename_group_in_devices(part, old_name.text, name.text);
}

void part_keep_groups_apart(World *part, const World *world)
{
    int32_t last = 0; /* The bodies of a group mostly come in a row. */
    FOR_EACH_BODY (id, &part->bodies) {
        const int32_t group = world_body(part, id)->group;
        if (group != 0 && group != last && group_find(world, world_name(part, group)) != 0) {
            rename_group(part, world, group);
        }
        last = world_body(part, id)->group;
    }
}

static float shift_into(float low, float high, float wanted, float size)
{
    const float shift = wanted - (low + high) / 2;
    return high - low <= size ? clamp_float(shift, -low, size - high) : shift;
}

PartPlacing part_placing_at(const World *part, const World *world, Vec2 point)
{
    const Bounds bounds = part_bounds(part);
    return (PartPlacing){part,
                         {shift_into(bounds.low.x, bounds.high.x, point.x, world->def.width),
                          shift_into(bounds.low.y, bounds.high.y, point.y, world->def.height)}};
}

static bool place_part(World *world, Selection *targets, const void *context, Message *error)
{
    const PartPlacing *placing = context;
    const World *part = placing->part;
    Selection all = {0};
    selection_of_all(part, &all);
    selection_paste(world, targets, part, &all,
                    vec_add(selection_centre(part, &all), placing->shift));
    const Vec2 lift = selection_way_clear(world, targets);
    selection_move(world, targets, (Movement){.shift = lift, .scale = 1}, MOORINGS_GO_ALONG);
    Contents contents = contents_of_world(part);
    contents_paste(world, part, &contents, vec_add(placing->shift, lift));
    contents_free(&contents);
    ARRAY_FREE(all);
    return true;
}

Edit edit_placing(const PartPlacing *placing, Selection *targets)
{
    targets->count = 0;
    return (Edit){.apply = place_part, .context = placing, .targets = targets};
}
