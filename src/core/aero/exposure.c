#include "core/aero/exposure.h"

#include "core/liquid/cells.h"

/* In a body's widths across the flow: its wake shelters wholly this far, and fades out by there. */
#define DEAD_AIR 1.0F
#define WAKE_LENGTH 3.0F
/* In its body's sizes: a panel is tested this far out, so that a neighbour that touches covers it.
 */
#define STANDOFF 0.05F
#define FLUSH 1.1F /* of that, to allow for rounding */
/* A panel is under a liquid if a disc that touches it from outside, with a radius of so many
 * spacings, is over half full of drops. */
enum { WETTING_DROPS = 3 };
#define WETTING_RANGE 1.25F

/* A body as an obstacle to the air. */
typedef struct Obstacle {
    BodyId id;
    int32_t skin;  /* its index, or -1 if it has none */
    Vec2 rotation; /* as panels_rotation */
    Vec2 upwind;   /* a unit vector, as the body itself meets the air */
    float width;   /* m across that; 0 if it moves with the air, and so has no wake */
    Bounds bounds; /* of the body */
    Bounds range;  /* of the body and its wake */
} Obstacle;

typedef ARRAY(Obstacle) Obstacles;

typedef struct Survey {
    const AeroStep *step;
    Exposure *exposure;
    ARRAY(Vec2) points; /* by panel: where in the world it is tested */
    Obstacles obstacles;
} Survey;

/* A rocket gets no lift from the flame that it leaves behind. */
static float updraft_for(const Plume *plume, const Body *body, Vec2 point)
{
    return body->exhaust > 0 ? 0 : plume_updraft(plume, point);
}

static float standoff_of(const Bodies *bodies, BodyId id)
{
    return STANDOFF * shape_measures(&bodies->outlines, bodies_at(bodies, id)).size;
}

static Obstacle obstacle_of(const AeroStep *step, const Plume *plume, BodyId id)
{
    const Body *body = bodies_at(step->bodies, id);
    const Vec2 centre = body_centre(body);
    const Vec2 air = {flow_breeze(step->def), updraft_for(plume, body, centre)};
    const Vec2 motion = vec_sub(panels_velocity(body, vec(0, 0)), air);
    const Vec2 upwind = vec_unit(motion);
    Rim rim;
    shape_rim(&step->bodies->outlines, body, &rim);
    Bounds corners = bounds_of_point(rim.count > 0 ? rim.corners[0] : vec(0, 0));
    Interval across = {vec_cross(upwind, corners.low), vec_cross(upwind, corners.low)};
    for (int32_t i = 1; i < rim.count; i++) {
        corners = bounds_union(corners, bounds_of_point(rim.corners[i]));
        across.low = min_float(across.low, vec_cross(upwind, rim.corners[i]));
        across.high = max_float(across.high, vec_cross(upwind, rim.corners[i]));
    }
    const float width = vec_length(motion) > 0 ? across.high - across.low + 2 * rim.radius : 0;
    const float margin = rim.radius + standoff_of(step->bodies, id);
    const Bounds bounds = bounds_widened(
        (Bounds){vec_add(centre, corners.low), vec_add(centre, corners.high)}, margin);
    const Vec2 wake = vec_scale(upwind, -WAKE_LENGTH * width);
    return (Obstacle){.id = id,
                      .skin = -1,
                      .rotation = panels_rotation(body),
                      .upwind = upwind,
                      .width = width,
                      .bounds = bounds,
                      .range = bounds_union(
                          bounds, (Bounds){vec_add(bounds.low, wake), vec_add(bounds.high, wake)})};
}

/* Of a concave outline's edges that face the flow, only the first on each streamline is pressed.
 * The point and the direction are in the outline's frame. */
static bool hides_own_point(const Outlines *outlines, int32_t number, Vec2 point, Vec2 upwind)
{
    const Outline *outline = &outlines->items[number];
    const Ray ray = {.origin = point, .direction = vec_unit(upwind), .length = INFINITY};
    for (int32_t i = 0; outline->part_count > 1 && i < outline->part_count; i++) {
        Vec2 normal;
        if (isfinite(
                hull_cast_ray(&outlines->parts.items[outline->first_part + i], ray, &normal))) {
            return true;
        }
    }
    return false;
}

static void add_skin(Survey *survey, Obstacle *obstacle)
{
    const Bodies *bodies = survey->step->bodies;
    const Body *body = bodies_at(bodies, obstacle->id);
    Exposure *exposure = survey->exposure;
    const Skin skin = panels_add(&exposure->panels, bodies, obstacle->id);
    const float standoff = standoff_of(bodies, obstacle->id);
    obstacle->skin = exposure->skins.count;
    *ARRAY_ADD(exposure->skins) = skin;
    for (int32_t i = skin.first; i < skin.end; i++) {
        Panel *panel = &exposure->panels.items[i];
        const Vec2 arm = vec_along(panel->arm, panel->normal, standoff);
        const Vec2 point = vec_add(body->position, vec_rotate(arm, obstacle->rotation));
        *ARRAY_ADD(survey->points) = point;
        panel->updraft = updraft_for(&exposure->plume, body, point);
        const Vec2 motion = vec_sub(panels_velocity(body, vec_sub(point, body->position)),
                                    vec(flow_breeze(survey->step->def), panel->updraft));
        const Vec2 upwind = vec_unrotate(motion, obstacle->rotation);
        if (body->shape == SHAPE_POLYGON && vec_dot(upwind, panel->normal) > 0 &&
            hides_own_point(&bodies->outlines, body->outline, arm, upwind)) {
            panel->length = 0;
        }
    }
}

/* `arm` is the panel's point, from the centre of the obstacle that has this convex part. Within
 * `cover` metres of that, it is covered. */
static void shelter_panel(Panel *panel, Vec2 arm, const Obstacle *obstacle, const Hull *part,
                          float cover)
{
    const float reach = WAKE_LENGTH * obstacle->width;
    const float gap = hull_distance(part, arm);
    if (gap <= cover) {
        panel->length = 0;
    } else if (gap < reach && panel->shelter < 1) {
        Vec2 normal;
        const float distance = hull_cast_ray(
            part, (Ray){.origin = arm, .direction = obstacle->upwind, .length = reach}, &normal);
        const float shelter =
            distance < reach ? 1 - smooth_step(DEAD_AIR * obstacle->width, reach, distance) : 0;
        if (shelter > panel->shelter) {
            panel->shelter = shelter;
            panel->blocker = obstacle->id;
            panel->source = vec_along(arm, obstacle->upwind, distance);
        }
    }
}

static void shelter_skin(const Survey *survey, const Obstacle *obstacle, Skin skin)
{
    const Outlines *outlines = &survey->step->bodies->outlines;
    const Body *body = bodies_at(survey->step->bodies, obstacle->id);
    const Vec2 centre = body_centre(body);
    const Vec2 side = vec_left(obstacle->upwind);
    /* Where two bodies overlap with their edges flush, as links do, the air presses only the first.
     */
    const float cover = body_number(obstacle->id) < body_number(skin.body)
                            ? FLUSH * standoff_of(survey->step->bodies, skin.body)
                            : 0;
    const int32_t parts = shape_part_count(outlines, body);
    for (int32_t part = 0; part < parts; part++) {
        Hull hull;
        shape_part(outlines, body, part, obstacle->rotation, &hull);
        const Interval across = {-hull_support(&hull, vec_negate(side)), hull_support(&hull, side)};
        for (int32_t i = skin.first; i < skin.end; i++) {
            Panel *panel = &survey->exposure->panels.items[i];
            const Vec2 arm = vec_sub(survey->points.items[i], centre);
            const float offset = vec_dot(arm, side);
            if (panel->length > 0 && offset >= across.low && offset <= across.high) {
                shelter_panel(panel, arm, obstacle, &hull, cover);
            }
        }
    }
}

static bool is_moving(const Body *body)
{
    return !body->fixed && body->stillness == 0 &&
           (vec_length(body->velocity) > 0 || body->spin != 0);
}

/* Bodies of one group pass each other, as if at different depths, so they cast no wake on each
 * other. Those that move are likely parts of one thing, and still cover what they touch. */
static void cast_wake(const Survey *survey, const Obstacle *from, const Obstacle *onto)
{
    Bodies *bodies = survey->step->bodies;
    const Body *blocker = bodies_at(bodies, from->id);
    const Body *body = bodies_at(bodies, onto->id);
    const bool passes = body->group != 0 && body->group == blocker->group;
    if (!bounds_touch(from->range, onto->bounds) || (passes && blocker->fixed)) {
        return;
    }
    if (onto->skin >= 0) {
        Obstacle obstacle = *from;
        if (passes) {
            obstacle.width = 0;
        }
        shelter_skin(survey, &obstacle, survey->exposure->skins.items[onto->skin]);
    } else if (body->asleep && is_moving(blocker) && flow_breeze(survey->step->def) != 0) {
        bodies_edit(bodies, onto->id);
    }
}

static int compare_left_edges(const void *first, const void *second)
{
    const Obstacle *a = first;
    const Obstacle *b = second;
    if (a->range.low.x != b->range.low.x) {
        return a->range.low.x < b->range.low.x ? -1 : 1;
    }
    return body_number(a->id) - body_number(b->id);
}

/* Sweep and prune, from left to right. */
static void cast_wakes(const Survey *survey)
{
    const Obstacle *obstacles = survey->obstacles.items;
    const int32_t count = survey->obstacles.count;
    if (count < 2) {
        return;
    }
    qsort(survey->obstacles.items, (size_t)count, sizeof(Obstacle), compare_left_edges);
    for (int32_t i = 0; i < count && !interrupt_ends_loop(survey->step->interrupt, i); i++) {
        const Bounds range = obstacles[i].range;
        for (int32_t k = i + 1; k < count && obstacles[k].range.low.x <= range.high.x; k++) {
            if (bounds_touch(range, obstacles[k].range)) {
                cast_wake(survey, &obstacles[i], &obstacles[k]);
                cast_wake(survey, &obstacles[k], &obstacles[i]);
            }
        }
    }
}

static bool is_wet(const Drops *drops, const Cells *cells, Vec2 surface, Vec2 normal)
{
    const float range = WETTING_RANGE * drops->spacing;
    const Vec2 point = vec_along(surface, normal, range);
    CellSearch search = cells_search(cells, bounds_round(point, vec(range, range)));
    int32_t count = 0;
    for (int32_t i = cells_next(&search); i >= 0 && count < WETTING_DROPS;
         i = cells_next(&search)) {
        count += vec_distance(drops->items[i].position, point) < range;
    }
    return count == WETTING_DROPS;
}

/* The liquid's own cells are out of date between its turns, so this sorts a copy of the drops. */
static void submerge_panels(const Survey *survey)
{
    const Drops *drops = survey->step->drops;
    if (drops->count == 0 || survey->points.count == 0) {
        return;
    }
    Drops sorted = {.spacing = drops->spacing};
    Cells cells = {0};
    ARRAY_COPY(sorted, *drops);
    Bounds extent = NO_BOUNDS;
    for (int32_t i = 0; i < drops->count; i++) {
        extent = bounds_union(extent, bounds_of_point(drops->items[i].position));
    }
    cells_sort(&cells, &sorted, extent, 2 * WETTING_RANGE * drops->spacing, NULL);
    for (int32_t k = 0; k < survey->exposure->skins.count; k++) {
        const Skin skin = survey->exposure->skins.items[k];
        const Vec2 rotation = panels_rotation(bodies_at(survey->step->bodies, skin.body));
        for (int32_t i = skin.first; i < skin.end; i++) {
            Panel *panel = &survey->exposure->panels.items[i];
            if (is_wet(&sorted, &cells, survey->points.items[i],
                       vec_rotate(panel->normal, rotation))) {
                panel->length = 0;
            }
        }
    }
    cells_free(&cells);
    ARRAY_FREE(sorted);
}

static bool is_in_updraft(const Plume *plume, const Body *body)
{
    const Vec2 side = {shape_extent(body).x, 0};
    return updraft_for(plume, body, body->position) != 0 ||
           updraft_for(plume, body, vec_add(body->position, side)) != 0 ||
           updraft_for(plume, body, vec_sub(body->position, side)) != 0;
}

static void wake_sleepers_in_updraft(Bodies *bodies, const Plume *plume)
{
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        if (body->asleep && is_in_updraft(plume, body)) {
            bodies_edit(bodies, id);
        }
    }
}

Exposure exposure_begin(const AeroStep *step)
{
    return (Exposure){.plume = plume_of(step->fire)};
}

void exposure_survey(Exposure *exposure, const AeroStep *step)
{
    Bodies *bodies = step->bodies;
    exposure->skins.count = exposure->panels.count = 0;
    if (exposure->plume.shares != NULL) {
        wake_sleepers_in_updraft(bodies, &exposure->plume);
    }
    /* Which sleepers a disturbance wakes is not known until the solver runs. */
    const bool may_wake = bodies_are_disturbed(bodies);
    if (bodies->awake_count == 0 && !may_wake) {
        return;
    }
    Survey survey = {.step = step, .exposure = exposure};
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        Obstacle *obstacle = ARRAY_ADD(survey.obstacles);
        *obstacle = obstacle_of(step, &exposure->plume, id);
        if (!body->fixed && !body->driven && (!body->asleep || may_wake)) {
            add_skin(&survey, obstacle);
        }
    }
    submerge_panels(&survey);
    cast_wakes(&survey);
    ARRAY_FREE(survey.points);
    ARRAY_FREE(survey.obstacles);
}

void exposure_free(Exposure *exposure)
{
    ARRAY_FREE(exposure->skins);
    ARRAY_FREE(exposure->panels);
    plume_free(&exposure->plume);
}
