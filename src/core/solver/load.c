/* Fills the states from the bodies, and finds the swept bounds of each:
 *
 *     path   = (velocity + acceleration * dt) * dt
 *     bounds = the circle round the body at both ends of its path, and a margin */
#include "core/solver/body_lanes.h"
#include "core/solver/subdivision.h"
#include "core/solver/transfer.h"

/* The speculative margin, in body sizes. Bodies this near are paired, since a push may bring them
 * into contact. */
#define MARGIN 0.04F
/* In body sizes a step. A faster body could bounce back out of bounds that cover only the path
 * ahead, so its bounds are centred on its start and cover every direction. */
#define BULLET_TRAVEL 6.0F
#define SMALLEST_BOUNDS BODY_LEAST_RADIUS

/* The pattern of gusts, tuned by eye. Lengths are in gust sizes and times in gust periods. */
#define GUST_SPEED 3.0F          /* at which it travels to the right */
#define GUST_BEND 0.3F           /* how far its fronts are bent sideways */
#define GUST_BEND_FREQUENCY 0.7F /* bends in a unit of height */
#define GUST_SLANT 0.8F /* cycles by which the x force leads the y force, in a unit of height */

/* Four bytes of a body as one number, whatever the byte order. */
LANES_INLINE int32_t bytes_at(size_t offset, Body body)
{
    int32_t bytes = 0;
    memcpy(&bytes, (const char *)&body + offset, sizeof bytes);
    return bytes;
}

#define SHAPE_BYTES(...) bytes_at(offsetof(Body, shape), (Body){__VA_ARGS__})
#define TURNS_BYTES(...) bytes_at(offsetof(Body, turns), (Body){__VA_ARGS__})

/* The values that depend on a body's shape. */
typedef struct Shapes {
    StartLanes start;
    Floats size, radius, gyration;
    Floats inverse_mass;
} Shapes;

/* The role of any body but a plain ball. */
static Role role_of(const Outlines *outlines, const Body *body)
{
    if (!body->alive || body->fixed || body->asleep) {
        return !body->alive ? ROLE_NONE : (body->fixed ? ROLE_FIXED : ROLE_ASLEEP);
    }
    const bool is_plain = body->shape != SHAPE_BALL && !body->driven && body->group == 0 &&
                          body->bounce == 0 && !body->is_lively &&
                          shape_part_count(outlines, body) == 1;
    if (!is_plain) {
        return ROLE_AWAKE;
    }
    return body->shape == SHAPE_BOX ? ROLE_PLAIN_BOX : ROLE_PLAIN_POLYGON;
}

/* Corrects one lane, which was filled as if it held a plain ball. */
static void load_other_shape(States *states, int32_t index, const Body *body,
                             const Outlines *outlines, Shapes *shapes, BodySummary *summary)
{
    const int32_t lane = index % LANES;
    const Role role = role_of(outlines, body);
    const Measures measures = body->alive ? shape_measures(outlines, body) : (Measures){0};
    const bool turns = IS_MOVABLE(role) && body->turns;
    shapes->start.x[lane] = body_centre(body).x;
    shapes->start.y[lane] = body_centre(body).y;
    shapes->start.radius[lane] = body->shape == SHAPE_BALL ? body->radius : 0;
    shapes->start.role =
        lanes_choose(LANE_NUMBERS == lane, (Floats)((Ints){0} + (int32_t)role), shapes->start.role);
    shapes->size[lane] = measures.size;
    shapes->radius[lane] = measures.radius;
    shapes->gyration[lane] = turns ? measures.gyration : 0;
    shapes->inverse_mass[lane] = IS_AWAKE(role) && !body->driven ? 1 / body->mass : 0;
    if (!body->alive) {
        return;
    }
    states->geometries[index] =
        (Geometry){.size = measures.size,
                   .radius = measures.radius,
                   .inverse_gyration = turns ? 1 / measures.gyration : 0,
                   .first_hull = NO_HULL,
                   .rotation = body->shape == SHAPE_BALL ? vec(1, 0) : body_rotation(body),
                   .half = body->half,
                   .hull_count = shape_part_count(outlines, body),
                   .shape = body->shape,
                   .conveyor = body->conveyor,
                   .kick = body->kick};
    if (role == ROLE_PLAIN_BOX && body->pull == 0) {
        *ARRAY_ADD(summary->boxes) = index;
    } else if (body->shape != SHAPE_BALL || body->fixed || body->pull != 0) {
        *ARRAY_ADD(summary->specials) = index;
    }
    summary->has_plain_polygon |= role == ROLE_PLAIN_POLYGON;
    if (turns && !body_is_round(body)) {
        summary->fastest_spin = max_float(summary->fastest_spin, fabsf(body->spin));
    }
}

/* A parabolic approximation of sin(2 pi turns). The offset makes the argument positive, so that
 * truncation rounds it down, and the clamp keeps it within an int. */
LANES_INLINE Floats wave(Floats turns)
{
    const Floats safe = lanes_abs(lanes_clamp(turns + 4096, lanes_all(-1e6F), lanes_all(1e6F)));
    const Floats part = safe - lanes_to_float(lanes_truncate(safe)) - 0.5F;
    return 16 * part * (lanes_abs(part) - 0.5F);
}

/* Gusts are waves of wind that travel to the right, bent by slower waves that travel upwards. */
LANES_INLINE void add_gusts(MotionLanes *acceleration, Floats x, Floats y,
                            const Conditions *conditions)
{
    const Floats across = x / conditions->gust_size;
    const Floats up = y / conditions->gust_size;
    const Floats phase = across - GUST_SPEED * conditions->gust_phase +
                         GUST_BEND * wave(GUST_BEND_FREQUENCY * up - conditions->gust_phase);
    acceleration->x += conditions->turbulence * wave(phase + GUST_SLANT * up);
    acceleration->y += conditions->turbulence * wave(phase);
}

/* Stores the swept bounds, and returns how many of the bodies are fast. */
LANES_INLINE int32_t sweep_bounds(const States *states, int32_t index, const Shapes *shapes,
                                  MotionLanes motion, MotionLanes acceleration,
                                  const Conditions *conditions)
{
    const Floats path_x =
        (motion.x + acceleration.x * conditions->look_ahead) * conditions->look_ahead;
    const Floats path_y =
        (motion.y + acceleration.y * conditions->look_ahead) * conditions->look_ahead;
    const Floats travel = lanes_length(path_x, path_y);
    const Floats lead = lanes_if(travel <= BULLET_TRAVEL * shapes->size, lanes_all(0.5F));
    const Floats radius = shapes->radius * conditions->bounds_scale + (1 - lead) * travel +
                          MARGIN * shapes->size + SMALLEST_BOUNDS;
    lanes_store(states->bounds.x + index, shapes->start.x + path_x * lead);
    lanes_store(states->bounds.y + index, shapes->start.y + path_y * lead);
    lanes_store(states->bounds.radius + index,
                lanes_choose(IS_MOVABLE((Ints)shapes->start.role), radius, lanes_all(-1)));
    return __builtin_popcount(lanes_bits(travel > 2 * shapes->radius));
}

void WIDE(load_states)(States *states, const Body *bodies, const BodyId *ids,
                       const Outlines *outlines, Range range, const Conditions *conditions,
                       BodySummary *summary)
{
    const States local = *states; /* a copy, which the compiler knows is not aliased */
    summary->specials.count = summary->fast_count = summary->small_count = summary->awake_count = 0;
    summary->boxes.count = 0;
    summary->fastest_spin = 0;
    summary->has_plain_polygon = false;
    /* A body of this size has the slice as its longest. A long body counts as larger than it is
     * thick: by the geometric mean of its size and its radius. */
    const float smallest =
        vec_length(conditions->acceleration) * square(conditions->dt / LONGEST_SLICE);
    float sizes[MOST_LANES] = {0}; /* summed in the same order for every vector width */
    memset(local.deltas + range.first, 0, sizeof(Delta) * (size_t)(range.end - range.first));
    for (int32_t index = range.first; index < range.end; index += LANES) {
        const PositionGroup position = {READ_GROUP(bodies + index, position)};
        const RadiusGroup ball = {READ_GROUP(bodies + index, radius)};
        const AccelerationGroup extra = {READ_GROUP(bodies + index, acceleration)};
        const HalfGroup half = {READ_GROUP(bodies + index, half)};
        const Ints plain =
            ((Ints)extra.shape_bytes == SHAPE_BYTES(.shape = SHAPE_BALL, .alive = true)) &
            (((Ints)extra.turns_bytes &
              TURNS_BYTES(.turns = true, .driven = true, .is_lively = true)) ==
             TURNS_BYTES(.turns = true)) &
            (((Ints)half.group | (Ints)half.pull) == 0);
        Shapes shapes = {.start = {.x = position.x,
                                   .y = position.y,
                                   .radius = ball.radius,
                                   .role = (Floats)((Ints){0} + ROLE_PLAIN_BALL)},
                         .size = ball.radius,
                         .radius = ball.radius,
                         .gyration = BALL_GYRATION * ball.radius,
                         .inverse_mass = 1 / ball.mass};
        FOR_EACH_BIT (lane, lanes_bits(~plain)) {
            load_other_shape(states, index + lane, &bodies[index + lane], outlines, &shapes,
                             summary);
        }

        const Ints awake = IS_AWAKE((Ints)shapes.start.role);
        const AngleGroup angle = {READ_GROUP(bodies + index, angle)};
        const MotionLanes motion = {.x = lanes_if(awake, position.velocity_x),
                                    .y = lanes_if(awake, position.velocity_y),
                                    .spin = lanes_if(awake, angle.spin * shapes.gyration),
                                    .inverse_mass = shapes.inverse_mass};
        MotionLanes acceleration = {
            .x = extra.x + conditions->acceleration.x - conditions->drag * motion.x,
            .y = extra.y + conditions->acceleration.y - conditions->drag * motion.y};
        if (conditions->turbulence != 0) {
            add_gusts(&acceleration, position.x, position.y, conditions);
        }
        acceleration.x = lanes_if(motion.inverse_mass > 0, acceleration.x);
        acceleration.y = lanes_if(motion.inverse_mass > 0, acceleration.y);
        const SurfaceLanes surface = {.bounce = ball.bounce,
                                      .friction = ball.friction,
                                      .acceleration =
                                          lanes_abs(acceleration.x) + lanes_abs(acceleration.y),
                                      .id = lanes_load(ids + index)};

        lanes_store_records(local.motions + index, motion.fields);
        lanes_store_records(local.accelerations + index, acceleration.fields);
        lanes_store_records(local.starts + index, shapes.start.fields);
        lanes_store_records(local.surfaces + index, surface.fields);
        summary->fast_count +=
            sweep_bounds(&local, index, &shapes, motion, acceleration, conditions);
        summary->small_count += __builtin_popcount(lanes_bits(
            (motion.inverse_mass > 0) & (shapes.size * shapes.radius < square(smallest))));
        summary->awake_count += __builtin_popcount(lanes_bits(awake));
        float *sum = sizes + index % MOST_LANES;
        lanes_store(sum, lanes_load(sum) + lanes_if(awake, shapes.size));
    }
    summary->size_sum = 0;
    for (int32_t lane = 0; lane < MOST_LANES; lane++) {
        summary->size_sum += sizes[lane];
    }
}
