/* Inside an attractor the pull falls to nothing, as in a solid planet. */
#include "core/solver/attraction.h"

static Vec2 place_of(const States *states, int32_t index)
{
    return vec_add(states->starts[index].centre, states->shifts[index].offset);
}

static Vec2 pull_on(const Attraction *attraction, const States *states, int32_t index)
{
    Vec2 sum = {0, 0};
    for (const Attractor *source = attraction->items;
         source < attraction->items + attraction->count; source++) {
        const Vec2 towards = vec_sub(place_of(states, source->index), place_of(states, index));
        const float distance = max_float(vec_length(towards), states->forms[source->index].size);
        sum = vec_along(sum, towards, source->pull / distance / square(distance));
    }
    return sum;
}

void attraction_act(Attraction *attraction, const States *states, int32_t substep, float dt)
{
    ARRAY_RESIZE(attraction->otherwise, attraction->count > 0 ? states->count : 0);
    for (int32_t index = 0; index < attraction->otherwise.count; index++) {
        if (states->motions[index].inverse_mass > 0) {
            const Vec2 pull = pull_on(attraction, states, index);
            if (substep == 0) {
                attraction->otherwise.items[index] = states->flights[index].acceleration;
                states->surfaces[index].fall += vec_length(pull) * dt;
            }
            states->flights[index].acceleration = vec_add(attraction->otherwise.items[index], pull);
        }
    }
}

void attraction_free(Attraction *attraction)
{
    ARRAY_FREE(*attraction);
    ARRAY_FREE(attraction->otherwise);
}

float attraction_potential(float pull, float size, float distance)
{
    return distance >= size ? -pull / distance : -pull * (3 - square(distance / size)) / (2 * size);
}
