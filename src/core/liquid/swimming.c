#include "core/liquid/swimming.h"

/* A body swims while liquid fills this share of the room within a drop's spacing of its bounding
 * circle. One that floats has about a half, and one in a puddle or in spray has much less. */
#define LEAST_IMMERSION (1.0F / 3)

/* Counts the drops in the disc. A sleeping pool would hold a swimmer still, so a stroke wakes it.
 */
static int32_t touch_drops(Drops *drops, const Cells *cells, Disc reach, bool wakes)
{
    int32_t count = 0;
    CellSearch search =
        cells_search(cells, bounds_round(reach.centre, vec(reach.radius, reach.radius)));
    for (int32_t i = cells_next(&search); i >= 0; i = cells_next(&search)) {
        const Drop *drop = &drops->items[i];
        if (drop->mass > 0 && vec_distance(drop->position, reach.centre) < reach.radius) {
            count++;
            if (wakes) {
                drops_wake(drops, drop->island);
            }
        }
    }
    return count;
}

static bool makes_strokes(const Body *body)
{
    return body->stroke.x != 0 || body->stroke.y != 0;
}

static bool is_immersed(const Bodies *bodies, const Body *body, Drops *drops, const Cells *cells)
{
    const Measures measures = shape_measures(&bodies->outlines, body);
    const Disc reach = {body->position, measures.radius + drops->spacing};
    const float liquid_area =
        (float)touch_drops(drops, cells, reach, makes_strokes(body)) * square(drops->spacing);
    const float room = PI * square(reach.radius) - measures.area;
    return liquid_area > 0 && liquid_area >= LEAST_IMMERSION * room;
}

void swimming_find_swimmers(Bodies *bodies, Drops *drops, const Cells *cells,
                            const Interrupt *interrupt)
{
    for (int32_t index = 0; bodies->swimmer_count > 0 && index < bodies->count &&
                            !interrupt_ends_loop(interrupt, index);
         index++) {
        Body *body = &bodies->items[index];
        body->is_swimming = body->swim > 0 && body_is_movable(body) && !body->driven &&
                            is_immersed(bodies, body, drops, cells);
    }
}

void swimming_make_strokes(Bodies *bodies, float dt)
{
    for (int32_t index = 0; bodies->swimmer_count > 0 && index < bodies->count; index++) {
        Body *body = &bodies->items[index];
        if (!body->is_swimming || !body_is_movable(body)) {
            continue;
        }
        if (makes_strokes(body)) { /* one that only treads water may sleep */
            bodies_edit(bodies, bodies->ids.items[index]);
        }
        const float most = body->swim * dt;
        body->velocity.x = move_towards(body->velocity.x, body->stroke.x, most);
        if (body->stroke.y != 0) { /* or else it floats or sinks */
            body->velocity.y = move_towards(body->velocity.y, body->stroke.y, most);
        }
    }
}
