#include "files/scene_items.h"

static void default_to(float *value, float otherwise)
{
    *value = isnan(*value) ? otherwise : *value;
}

static bool add_body(World *world, Item item, Message *error)
{
    if (item.kind == SECTION_BOX) {
        item.body.half = vec(item.width / 2, item.height / 2);
    } else if (item.kind == SECTION_WALL) {
        item.body.radius = item.width / 2;
    }
    const bool tethered = !isnan(item.pivot.x) || !isnan(item.pivot.y) || !isnan(item.rod);
    if (tethered && (isnan(item.pivot.x) || isnan(item.pivot.y))) {
        return message_set(error, "a rod needs both pivot_x and pivot_y");
    }
    if (item.kind == SECTION_BOX && item.body.spin != 0) {
        return message_set(error, "boxes stay upright, so spin must be 0");
    }
    const BodyId id = world_add(world, &item.body);
    if (tethered) {
        default_to(&item.rod,
                   clamp_float(vec_distance(item.pivot, item.body.position), 1e-6F, 1e6F));
        *ARRAY_ADD(world->tethers) = (Tether){id, item.pivot, item.rod};
    }
    return true;
}

static bool add_crowd(World *world, Item item, Message *error)
{
    default_to(&item.width, world->def.width);
    default_to(&item.height, world->def.height);
    const Vec2 half = {item.width / 2, item.height / 2};
    const Limits limits = world_limits(world);
    const Vec2 low = vec_clamp(vec_sub(item.body.position, half), limits.low, limits.high);
    const Vec2 high = vec_clamp(vec_add(item.body.position, half), limits.low, limits.high);
    Crowd crowd = {item.body, item.count, high.x - low.x, high.y - low.y, item.speed};
    crowd.ball.position = vec_mix(low, high, 0.5F);
    crowd.ball.name = 0;
    if (crowd.count > crowd_capacity(&crowd)) {
        return message_set(error,
                           "count is %d, but only %d balls of radius %g fit in the area round x, y",
                           crowd.count, crowd_capacity(&crowd), (double)crowd.ball.radius);
    }
    crowd_add(world, &crowd);
    return true;
}

bool item_add(World *world, Item item, Message *error)
{
    const Vec2 size = world_size(world);
    default_to(&item.body.position.x, size.x * (item.kind == SECTION_WALL ? 0.25F : 0.5F));
    default_to(&item.body.position.y, size.y / 2);
    default_to(&item.body.end.x, 0.75F * size.x);
    default_to(&item.body.end.y, size.y / 2);
    if (item.kind == SECTION_EMITTER) {
        *ARRAY_ADD(world->emitters) =
            (Emitter){item.body, item.emits, item.rate, item.spread, item.width, item.due};
        return true;
    }
    if (item.kind == SECTION_FIRE) {
        default_to(&item.width, size.x / 4);
        *ARRAY_ADD(world->burners) = (Burner){item.body.position, item.width,     item.body.heat,
                                              item.body.life,     item.body.name, 0};
        return true;
    }
    return (item.kind == SECTION_CROWD ? add_crowd : add_body)(world, item, error);
}
