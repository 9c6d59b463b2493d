#include "core/solver/attraction.h"

Attractor attractor_of(const Bodies *bodies, int32_t index)
{
    const Body *body = &bodies->items[index];
    return (Attractor){.index = index,
                       .centre = body_centre(body),
                       .size = shape_measures(&bodies->outlines, body).size,
                       .pull = body->pull};
}

float attractor_potential(const Attractor *attractor, Vec2 point)
{
    const float distance = vec_distance(point, attractor->centre);
    const float size = attractor->size;
    return distance >= size ? -attractor->pull / distance
                            : -attractor->pull * (3 - square(distance / size)) / (2 * size);
}

static Vec2 position_of(const States *states, int32_t index)
{
    return vec_add(states->starts[index].centre, states->deltas[index].offset);
}

static Vec2 total_acceleration(const Attraction *attraction, Vec2 point)
{
    Vec2 sum = {0, 0};
    for (int32_t i = 0; i < attraction->count; i++) {
        sum = vec_add(sum, attractor_acceleration(&attraction->items[i], point));
    }
    return sum;
}

void attraction_act(Attraction *attraction, const States *states, int32_t substep)
{
    for (int32_t i = 0; i < attraction->count; i++) {
        attraction->items[i].centre = position_of(states, attraction->items[i].index);
    }
    ARRAY_RESIZE(attraction->other_accelerations, attraction->count > 0 ? states->count : 0);
    for (int32_t index = 0; index < attraction->other_accelerations.count; index++) {
        if (states->motions[index].inverse_mass > 0) {
            const Vec2 pull = total_acceleration(attraction, position_of(states, index));
            if (substep == 0) {
                attraction->other_accelerations.items[index] = states->accelerations[index].linear;
                states->surfaces[index].acceleration += vec_length(pull);
            }
            states->accelerations[index].linear =
                vec_add(attraction->other_accelerations.items[index], pull);
        }
    }
}

void attraction_free(Attraction *attraction)
{
    ARRAY_FREE(*attraction);
    ARRAY_FREE(attraction->other_accelerations);
}
