#include "core/moments.h"

#include "core/geometry/hull.h"

/* The pushes, each summed into the first station beyond it. */
typedef struct Loading {
    float length;
    Vec2 impulses[STATIONS];
    float twists[STATIONS]; /* about the beam's middle */
    /* By how much the spreading of pressure may change the moment, at least and at most. */
    float least[STATIONS], most[STATIONS];
} Loading;

static float place_of(const Loading *loading, int32_t station)
{
    return (station_share(station) - 0.5F) * loading->length;
}

static int32_t station_beyond(const Loading *loading, float x)
{
    const float share = clamp_float(x / loading->length + 0.5F, 0, 1);
    return min_int(floor_int(share * (STATIONS - 1)) + 1, STATIONS - 1);
}

static void add_at(Loading *loading, Vec2 point, Vec2 impulse, float twist)
{
    const int32_t station = station_beyond(loading, point.x);
    loading->impulses[station] = vec_add(loading->impulses[station], impulse);
    loading->twists[station] += vec_cross(point, impulse) + twist;
}

/* A unit load is moved out to the two ends of a stretch. That lowers the moment by what the load
 * would give a span there: a triangle, with these slopes. */
typedef struct Relief {
    Interval span;
    float rise, fall;
} Relief;

static Relief relief_of(float centre, Interval span)
{
    const float rise = span.low < span.high ? (span.high - centre) / (span.high - span.low) : 0;
    return (Relief){span, rise, 1 - rise};
}

static float relief_at(Relief relief, float x)
{
    return max_float(
        min_float((x - relief.span.low) * relief.rise, (relief.span.high - x) * relief.fall), 0);
}

/* The load at `centre` may be spread as narrowly as to the ends of one stretch, and as widely as to
 * those of the other. */
static void allow_spreading(Loading *loading, float load, float centre, Interval narrow,
                            Interval wide)
{
    const Relief smallest = relief_of(centre, narrow);
    const Relief largest = relief_of(centre, wide);
    float *const of_smallest = load > 0 ? loading->most : loading->least;
    float *const of_largest = load > 0 ? loading->least : loading->most;
    const int32_t end = station_beyond(loading, wide.high);
    for (int32_t i = station_beyond(loading, wide.low); i < end; i++) {
        const float x = place_of(loading, i);
        of_smallest[i] -= load * relief_at(smallest, x);
        of_largest[i] -= load * relief_at(largest, x);
    }
}

static Interval face_of(const Push *push, float share)
{
    return (Interval){push->point.x + share * min_float(push->reach[0].x, push->reach[1].x),
                      push->point.x + share * max_float(push->reach[0].x, push->reach[1].x)};
}

/* An even pressure bends the middle of its face as two loads halfway out would. */
static void add_push(Loading *loading, const Push *push)
{
    add_at(loading, push->point, push->impulse, push->twist);
    if (push->bearing == BEARING_FREE) {
        allow_spreading(loading, push->impulse.y, push->point.x, face_of(push, 0),
                        face_of(push, 1));
    } else if (push->bearing == BEARING_EVEN) {
        allow_spreading(loading, push->impulse.y, push->point.x, face_of(push, 0.5F),
                        face_of(push, 0.5F));
    }
}

static bool is_ground_on(const Push *push, float side)
{
    return push->bearing == BEARING_GROUND && push->impulse.y * side > 0;
}

/* Takes the pushes of the ground on one side together. Their sum can be borne no more narrowly than
 * by the nearest footing on each side of it, and no more widely than by the outermost. */
static void pool_ground(Loading *loading, const Pushes *pushes, int32_t first, float side)
{
    float load = 0;
    float moment = 0;
    Interval wide = {INFINITY, -INFINITY};
    for (int32_t i = first; i != NO_PUSH; i = pushes->items[i].next) {
        const Push *push = &pushes->items[i];
        if (is_ground_on(push, side)) {
            add_at(loading, vec(push->point.x, 0), vec(0, -push->impulse.y), 0);
            load += push->impulse.y;
            moment += push->impulse.y * push->point.x;
            wide = (Interval){min_float(wide.low, face_of(push, 1).low),
                              max_float(wide.high, face_of(push, 1).high)};
        }
    }
    if (load == 0) {
        return;
    }
    const float centre = clamp_float(moment / load, wide.low, wide.high);
    Interval narrow = wide;
    for (int32_t i = first; i != NO_PUSH; i = pushes->items[i].next) {
        const Interval face = face_of(&pushes->items[i], 1);
        if (is_ground_on(&pushes->items[i], side) && face.low <= centre) {
            narrow.low = max_float(narrow.low, min_float(face.high, centre));
        }
        if (is_ground_on(&pushes->items[i], side) && face.high >= centre) {
            narrow.high = min_float(narrow.high, max_float(face.low, centre));
        }
    }
    add_at(loading, vec(centre, 0), vec(0, load), 0);
    allow_spreading(loading, load, centre, narrow, wide);
}

/* What the pushes leave unbalanced accelerates the beam, and its inertia resists that all along it
 * (d'Alembert). Over the first share u of its length L, a net impulse J thus adds the moment
 * J L u^2 / 2, and a net twist T adds T (2 u^3 - 3 u^2). */
static Diagram sum_up(const Loading *loading)
{
    Vec2 net_impulse = {0, 0};
    float net_twist = 0;
    for (int32_t i = 0; i < STATIONS; i++) {
        net_impulse = vec_add(net_impulse, loading->impulses[i]);
        net_twist += loading->twists[i];
    }
    Diagram diagram;
    Vec2 impulse = {0, 0};
    float twist = 0;
    for (int32_t i = 0; i < STATIONS; i++) {
        const float u = station_share(i);
        impulse = vec_add(impulse, loading->impulses[i]);
        twist += loading->twists[i];
        const float moment =
            twist - place_of(loading, i) * impulse.y +
            u * u * (net_impulse.y * loading->length / 2 + net_twist * (2 * u - 3));
        diagram.moments[i] = clamp_float(0, moment + loading->least[i], moment + loading->most[i]);
        diagram.tensions[i] = u * net_impulse.x - impulse.x;
    }
    return diagram;
}

Diagram diagram_of(const Pushes *pushes, int32_t first, float length)
{
    Loading loading = {.length = length};
    for (int32_t i = first; i != NO_PUSH; i = pushes->items[i].next) {
        add_push(&loading, &pushes->items[i]);
    }
    pool_ground(&loading, pushes, first, 1);
    pool_ground(&loading, pushes, first, -1);
    return sum_up(&loading);
}
