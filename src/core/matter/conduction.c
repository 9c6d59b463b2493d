/* Heat passes between bodies and drops that touch. In a given time, two of them close this share of
 * their difference in temperature:
 *
 *     share = 1 - exp(-conductance * time * (1 / capacity a + 1 / capacity b))
 *
 * That is exact for a pair, so it never overshoots, and it conserves heat. */
#include "core/matter/rules.h"

#define LEAST_CAPACITY 1e-15F
#define SAME_HEAT 1e-5F   /* a smaller difference is not worth a contact test */
#define CONTACT_GAP 0.02F /* that counts as touch, as a share of the smaller body's size */
enum { PAIRS_PER_BODY = 8, SPARE_PAIRS = 10000, PAIRS_PER_SHARE = 128 };

static float capacity_of(const MatterStep *step, const Body *body)
{
    return max_float(body->mass * material_in(step, body->material)->capacity, LEAST_CAPACITY);
}

float slice_capacity(const MatterStep *step, const Body *body, const Slices *slices, int32_t index)
{
    return max_float(capacity_of(step, body) * slices->weight[index], LEAST_CAPACITY);
}

/* An explosive goes off all at once, so it stays one lump. */
void slice_unless_explosive(const MatterStep *step, Body *body, Slices *slices)
{
    if (material_in(step, body->material)->blast > 0) {
        body->profile = 0;
        body_read_slices(step->bodies, body, slices);
    } else {
        body_slice(step->bodies, body, slices);
    }
}

static void conduct(float *a, float capacity_a, float *b, float capacity_b, float conductance,
                    float time)
{
    const float inverse_capacity = 1 / capacity_a + 1 / capacity_b;
    const float flow =
        (*a - *b) * -expm1f(-conductance * time * inverse_capacity) / inverse_capacity;
    *a -= flow / capacity_a;
    *b += flow / capacity_b;
}

/* The liquid's conductance counts, and not the lower of the two. That lets water put a log out. */
static void conduct_between_drops_and_bodies(const MatterStep *step)
{
    const Boundary *boundary = &step->liquid->boundary;
    const float spacing = step->liquid->drops.spacing;
    for (int32_t i = 0; i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        const BodyId id = boundary->solids.items[contact->solid].id;
        if (contact->distance < spacing && bodies_has(step->bodies, id) &&
            bodies_at(step->bodies, id)->material != NO_MATERIAL) {
            Body *body = bodies_at(step->bodies, id);
            Drop *drop = &step->liquid->drops.items[contact->drop];
            const Material *material = material_in(step, drop->material);
            if (drop->heat == body->heat && body->profile == 0) {
                continue;
            }
            Slices slices;
            slice_unless_explosive(step, body, &slices);
            const int32_t index = slice_at(&slices, drop->position);
            conduct(&slices.heat[index], slice_capacity(step, body, &slices, index), &drop->heat,
                    drop->mass * material->capacity, material->conducts * spacing, step->time);
            body_write_slices(step->bodies, body, &slices);
        }
    }
}

/* Runs the broad phase on the members. The solver's own pairs leave out those in which both bodies
 * sleep or are fixed. */
static void find_neighbours(const MatterStep *step)
{
    Matter *matter = step->matter;
    const int32_t count = (matter->members.count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = count + MOST_LANES;
    ARRAY_ZERO(matter->circles, 3 * stride);
    const SweptBounds circles = {.x = matter->circles.items,
                                 .y = matter->circles.items + stride,
                                 .radius = matter->circles.items + 2 * stride};
    for (int32_t i = 0; i < stride; i++) {
        circles.radius[i] = -1; /* The broad phase skips the padding. */
        if (i < matter->members.count) {
            const Body *body = bodies_at(step->bodies, matter->members.items[i]);
            const Measures measures = shape_measures(&step->bodies->outlines, body);
            circles.x[i] = body_centre(body).x;
            circles.y[i] = body_centre(body).y;
            circles.radius[i] =
                measures.radius + CONTACT_GAP * measures.size / 2 + BODY_LEAST_RADIUS;
        }
    }
    matter->pairs.count = 0;
    matter->pairs.allowance = PAIRS_PER_BODY * count + SPARE_PAIRS;
    FOR_WIDTH(step->execution.width, grid_sort)(&matter->grid, circles, count);
    FOR_WIDTH(step->execution.width, find_pairs)
    (&matter->grid, (Strip){-INFINITY, INFINITY}, &matter->pairs);
}

/* The conductance is spread evenly over the line of contact, and so over the slices along it. */
static void conduct_at_contact(const MatterStep *step, Body *a, Body *b, const Touch *touch)
{
    Slices of_a;
    Slices of_b;
    slice_unless_explosive(step, a, &of_a);
    slice_unless_explosive(step, b, &of_b);
    const Vec2 from = touch->from;
    const Vec2 to = touch->to;
    const int32_t spots = 1 + max_int(abs(slice_at(&of_a, to) - slice_at(&of_a, from)),
                                      abs(slice_at(&of_b, to) - slice_at(&of_b, from)));
    for (int32_t k = 0; k < spots; k++) {
        const Vec2 spot = vec_mix(from, to, ((float)k + 0.5F) / (float)spots);
        const int32_t in_a = slice_at(&of_a, spot);
        const int32_t in_b = slice_at(&of_b, spot);
        conduct(&of_a.heat[in_a], slice_capacity(step, a, &of_a, in_a), &of_b.heat[in_b],
                slice_capacity(step, b, &of_b, in_b), touch->conductance / (float)spots,
                step->time);
    }
    body_write_slices(step->bodies, a, &of_a);
    body_write_slices(step->bodies, b, &of_b);
}

/* Keeps those of a manifold's points at which the two touch. */
static Manifold contact_between(const Outlines *outlines, const Body *a, const Body *b,
                                float widest_gap)
{
    if (a->shape == SHAPE_BALL && b->shape == SHAPE_BALL) {
        return (Manifold){.gap = vec_distance(a->position, b->position) - a->radius - b->radius};
    }
    const Vec2 depth = shapes_box_depth(a, b); /* Long bodies have many neighbours that are far. */
    if (min_float(depth.x, depth.y) < -widest_gap) {
        return (Manifold){.gap = INFINITY};
    }
    Manifold contact = shapes_manifold(outlines, a, b);
    if (contact.count == 2 &&
        max_float(contact.points[0].gap, contact.points[1].gap) > widest_gap) {
        contact.points[0] = contact.points[contact.points[1].gap < contact.points[0].gap];
        contact.count = 1;
    }
    return contact;
}

static Body *member(const MatterStep *step, int32_t number)
{
    return bodies_at(step->bodies, step->matter->members.items[number]);
}

static Touch touch_between(const MatterStep *step, const Body *a, const Body *b)
{
    const Outlines *outlines = &step->bodies->outlines;
    if (fabsf(a->heat - b->heat) < SAME_HEAT && a->profile == 0 && b->profile == 0) {
        return (Touch){0};
    }
    const float size =
        min_float(shape_measures(outlines, a).size, shape_measures(outlines, b).size);
    const Manifold contact = contact_between(outlines, a, b, CONTACT_GAP * size);
    const float conducts = min_float(material_in(step, a->material)->conducts,
                                     material_in(step, b->material)->conducts);
    return (Touch){.from = vec_add(body_centre(a), contact.points[0].at),
                   .to = vec_add(body_centre(a), contact.points[contact.count > 1].at),
                   .conductance = contact.gap <= CONTACT_GAP * size ? conducts * 2 * size : 0};
}

static void find_touches(void *context, Share share)
{
    const MatterStep *step = context;
    const Matter *matter = step->matter;
    for (int32_t i = share.first;
         i < share.end && !interrupt_ends_loop(step->execution.interrupt, i); i++) {
        const Pair pair = matter->pairs.items[i];
        matter->touches.items[i] = touch_between(step, member(step, pair.a), member(step, pair.b));
    }
}

static void conduct_between_bodies(const MatterStep *step)
{
    Matter *matter = step->matter;
    find_neighbours(step);
    ARRAY_ZERO(matter->touches, matter->pairs.count);
    MatterStep context = *step;
    workers_share(step->execution.workers, find_touches, &context, matter->pairs.count,
                  PAIRS_PER_SHARE);
    for (int32_t i = 0;
         i < matter->pairs.count && !interrupt_ends_loop(step->execution.interrupt, i); i++) {
        const Pair pair = matter->pairs.items[i];
        if (matter->touches.items[i].conductance > 0) {
            conduct_at_contact(step, member(step, pair.a), member(step, pair.b),
                               &matter->touches.items[i]);
        }
    }
}

void conduct_by_touch(const MatterStep *step)
{
    if (step->matter->members.count > 1) {
        conduct_between_bodies(step);
    }
    conduct_between_drops_and_bodies(step);
    const LiquidStep liquid_step = {.def = step->def,
                                    .materials = &step->matter->materials,
                                    .bodies = step->bodies,
                                    .execution = step->execution};
    liquid_conduct(step->liquid, &liquid_step, step->time);
}
