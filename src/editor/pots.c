#include "editor/pots.h"

#include "core/devices/burner.h"
#include "core/queries.h"
#include "editor/tools/tool.h"

#define FLAME_REACH 0.3F /* world heights */
#define WET_DEPTH 2.0F   /* drop spacings beyond a body's surface */
enum { RAYS = 5 };       /* along a fire's bed */

/* Returns the body straight above the point, if a liquid lies on that; else NO_BODY. */
static BodyId find_pot(const World *world, Vec2 point)
{
    const float reach = FLAME_REACH * world->def.height;
    const RayHit hit = bodies_cast_ray(&world->bodies, (Ray){point, {0, 1}, reach, 0}, ANY_BODY);
    if (hit.body == NO_BODY) {
        return NO_BODY;
    }
    const Body *body = world_body(world, hit.body);
    FOR_EACH_DROP_IN (drop, &world->liquid.drops, ((Disc){hit.point, reach})) {
        if (drop->position.y > hit.point.y &&
            shape_distance(&world->bodies.outlines, body, drop->position) <
                WET_DEPTH * world_drop_spacing(world)) {
            return hit.body;
        }
    }
    return NO_BODY;
}

void pots_provide(Editor *editor)
{
    const World *world = editor->world;
    const Kind *kind = editor->tool->kind;
    if (kind->device_type != &burner_type && kind->store != &drop_store) {
        return;
    }
    Selection pots = {0};
    FOR_EACH_DEVICE (const Device, fire, &world->devices, &burner_type) {
        const Bounds bed = device_area(fire);
        for (int32_t i = 0; i < RAYS; i++) {
            const BodyId id = find_pot(world, vec_mix(bed.low, bed.high, ((float)i + 0.5F) / RAYS));
            if (id != NO_BODY && world_body(world, id)->material == NO_MATERIAL &&
                !selection_has(&pots, body_thing(id))) {
                *ARRAY_ADD(pots) = body_thing(id);
            }
        }
    }
    editor->joins_edits = true;
    if (pots.count > 0 &&
        editor_apply(editor, edit_setting(&(Setting){"material", "iron"}, &pots), NULL)) {
        editor_notify(editor, "the pot is now iron, so that it passes the heat on");
    }
    editor->joins_edits = false;
    ARRAY_FREE(pots);
}
