/* Fills the states from the bodies, and finds the swept bounds of each:
 *
 *     path   = (velocity + acceleration * dt) * dt
 *     bounds = the circle round the body at both ends of its path, and a margin */
#include "core/solver/body_lanes.h"
#include "core/solver/transfer.h"

/* Bodies this near, as a share of their size, are a pair: a push may bring them to touch. */
#define MARGIN 0.04F
/* Beyond this many sizes a step, a bounce could leave bounds that only look ahead. */
#define BULLET_TRAVEL 6.0F
#define SMALLEST_BOUNDS 1e-6F /* m */

/* Four bytes of a body as one number, whatever the byte order. */
LANES_INLINE int32_t bytes_at(size_t offset, Body body)
{
    int32_t bytes = 0;
    memcpy(&bytes, (const char *)&body + offset, sizeof bytes);
    return bytes;
}

#define STATUS(...) bytes_at(offsetof(Body, shape), (Body){__VA_ARGS__})
#define MANNER(...) bytes_at(offsetof(Body, turns), (Body){__VA_ARGS__})

/* What differs from shape to shape. */
typedef struct Shapes {
    Fields start; /* as in Start */
    Floats size, radius, gyration;
    Floats inverse_mass;
} Shapes;

/* Of any body but a plain ball. */
static Role role_of(const Outlines *outlines, const Body *body)
{
    if (!body->alive || body->fixed || body->asleep) {
        return !body->alive ? ROLE_NONE : (body->fixed ? ROLE_FIXED : ROLE_ASLEEP);
    }
    const bool is_plain = body->shape != SHAPE_BALL && !body->driven && body->group == 0 &&
                          body->bounce == 0 && shape_part_count(outlines, body) == 1;
    return is_plain ? ROLE_PLAIN_POLYGON : ROLE_AWAKE;
}

/* Overwrites one lane, which was filled as if for a plain ball. */
static void describe(States *states, int32_t index, const Body *body, const Outlines *outlines,
                     Shapes *shapes, Survey *survey)
{
    const int32_t lane = index % LANES;
    const Role role = role_of(outlines, body);
    const Measures measures = body->alive ? shape_measures(outlines, body) : (Measures){0};
    const bool turns = role >= ROLE_ASLEEP && body->turns;
    shapes->start.x[lane] = body_centre(body).x;
    shapes->start.y[lane] = body_centre(body).y;
    shapes->start.z[lane] = body->shape == SHAPE_BALL ? body->radius : 0;
    shapes->start.w =
        lanes_choose(LANE_NUMBERS == lane, (Floats)((Ints){0} + (int32_t)role), shapes->start.w);
    shapes->size[lane] = measures.size;
    shapes->radius[lane] = measures.radius;
    shapes->gyration[lane] = turns ? measures.gyration : 0;
    shapes->inverse_mass[lane] = role >= ROLE_AWAKE && !body->driven ? 1 / body->mass : 0;
    if (!body->alive) {
        return;
    }
    states->forms[index] = (Form){measures.size, measures.radius, turns ? 1 / measures.gyration : 0,
                                  0, shape_part_count(outlines, body)};
    if (body->shape != SHAPE_BALL || body->fixed || body->pull != 0) {
        *ARRAY_ADD(survey->specials) = index;
    }
    if (turns && measures.radius > 2 * measures.size) {
        survey->fastest_spin = max_float(survey->fastest_spin, fabsf(body->spin));
    }
}

/* Near enough to sin(2 pi turns). */
LANES_INLINE Floats wave(Floats turns)
{
    const Floats safe = lanes_abs(lanes_clamp(turns + 4096, lanes_all(-1e6F), lanes_all(1e6F)));
    const Floats part = safe - lanes_to_float(lanes_truncate(safe)) - 0.5F;
    return 16 * part * (lanes_abs(part) - 0.5F);
}

/* Waves of wind that run to the right, bent by slower ones that run upwards. */
LANES_INLINE void add_gusts(Fields *flight, Floats x, Floats y, const Conditions *conditions)
{
    const Floats across = x / conditions->gust_size;
    const Floats up = y / conditions->gust_size;
    const Floats phase =
        across - 3 * conditions->gust_phase + 0.3F * wave(0.7F * up - conditions->gust_phase);
    flight->x += conditions->turbulence * wave(phase + 0.8F * up);
    flight->y += conditions->turbulence * wave(phase);
}

/* Returns how many of the bodies are fast. */
LANES_INLINE int32_t sweep_bounds(const States *states, int32_t index, const Shapes *shapes,
                                  Fields motion, Fields flight, const Conditions *conditions)
{
    const Floats path_x = (motion.x + flight.x * conditions->look_ahead) * conditions->look_ahead;
    const Floats path_y = (motion.y + flight.y * conditions->look_ahead) * conditions->look_ahead;
    const Floats travel = lanes_length(path_x, path_y);
    const Floats lead = lanes_if(travel <= BULLET_TRAVEL * shapes->size, lanes_all(0.5F));
    const Floats radius = shapes->radius * conditions->bounds_scale + (1 - lead) * travel +
                          MARGIN * shapes->size + SMALLEST_BOUNDS;
    lanes_store(states->bounds.x + index, shapes->start.x + path_x * lead);
    lanes_store(states->bounds.y + index, shapes->start.y + path_y * lead);
    lanes_store(states->bounds.radius + index,
                lanes_choose((Ints)shapes->start.w >= ROLE_ASLEEP, radius, lanes_all(-1)));
    return __builtin_popcount(lanes_bits(travel > 2 * shapes->radius));
}

void WIDE(load_states)(States *states, const Body *bodies, const BodyId *ids,
                       const Outlines *outlines, Range range, const Conditions *conditions,
                       Survey *survey)
{
    const States own = *states; /* so that its pointers are known not to change */
    survey->specials.count = survey->fast_count = 0;
    survey->fastest_spin = 0;
    memset(own.shifts + range.first, 0, sizeof(Shift) * (size_t)(range.end - range.first));
    for (int32_t index = range.first; index < range.end; index += LANES) {
        const Fields state = READ_GROUP(bodies + index, position);
        const Fields matter = READ_GROUP(bodies + index, radius);
        const Fields manner = READ_GROUP(bodies + index, acceleration);
        const Fields ties = READ_GROUP(bodies + index, half);
        const Ints plain =
            ((Ints)manner.z == STATUS(.shape = SHAPE_BALL, .alive = true)) &
            (((Ints)manner.w & MANNER(.turns = true, .driven = true)) == MANNER(.turns = true)) &
            (((Ints)ties.z | (Ints)ties.w) == 0);
        Shapes shapes = {{state.x, state.y, matter.x, (Floats)((Ints){0} + ROLE_PLAIN_BALL)},
                         matter.x,
                         matter.x,
                         BALL_GYRATION * matter.x,
                         1 / matter.y};
        FOR_EACH_BIT (lane, lanes_bits(~plain)) {
            describe(states, index + lane, &bodies[index + lane], outlines, &shapes, survey);
        }

        const Ints awake = (Ints)shapes.start.w >= ROLE_AWAKE;
        const Fields motion = {
            lanes_if(awake, state.z), lanes_if(awake, state.w),
            lanes_if(awake, READ_GROUP(bodies + index, angle).y * shapes.gyration),
            shapes.inverse_mass};
        Fields flight = {.x = manner.x + conditions->acceleration.x - conditions->drag * motion.x,
                         .y = manner.y + conditions->acceleration.y - conditions->drag * motion.y};
        if (conditions->turbulence != 0) {
            add_gusts(&flight, state.x, state.y, conditions);
        }
        flight =
            (Fields){.x = lanes_if(motion.w > 0, flight.x), .y = lanes_if(motion.w > 0, flight.y)};
        const Floats fall = (lanes_abs(flight.x) + lanes_abs(flight.y)) * conditions->dt;

        lanes_store_records(own.motions + index, motion);
        lanes_store_records(own.flights + index, flight);
        lanes_store_records(own.starts + index, shapes.start);
        lanes_store_records(own.surfaces + index,
                            (Fields){matter.z, matter.w, fall, lanes_load(ids + index)});
        survey->fast_count += sweep_bounds(&own, index, &shapes, motion, flight, conditions);
    }
}
