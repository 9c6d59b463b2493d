#include "core/gas/barriers.h"

#define CELL_SIZE 0.03125F /* world heights */
/* In cells. A cell with no wall this near is clear, so an opening that is less than twice as wide
 * confines what is behind it. */
#define STRIDE 2.0F
/* Of the world: up to this, a space under its ceiling is a vessel. */
#define LARGEST_CHAMBER 0.25F
#define MOST_CELLS 40000.0F
#define MOST_CELLS_ACROSS 2000.0F
#define DROP_REACH 0.75F /* spacings: enough to close the gaps in a square lattice of drops */
#define MOST_TURN 1.5F   /* rad in one turn; a faster body is seen to turn by only this much */

void barriers_free(Barriers *barriers)
{
    ARRAY_FREE(*barriers);
    ARRAY_FREE(barriers->parts);
    ARRAY_FREE(barriers->cells);
    ARRAY_FREE(barriers->entries);
    ARRAY_FREE(barriers->next_drops);
    ARRAY_FREE(barriers->are_joined);
    ARRAY_FREE(barriers->queue);
}

/* The grid must hold the whole of any vessel, or its inside would seem to be open. So it covers the
 * world, and every body that is within a world's size of the gas. */
static Bounds area_to_cover(const Scenery *scenery, Bounds gas)
{
    const WorldDef *def = scenery->def;
    const Bounds near = bounds_widened(gas, max_float(def->width, def->height));
    const Bounds world = {{0, 0}, {def->width, def->height}};
    Bounds area = bounds_touch(near, world) ? bounds_union(world, gas) : gas;
    const Bodies *bodies = scenery->bodies;
    for (int32_t index = 0; def->walls != WALLS_BOX && index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        if (body->alive && bounds_touch(near, shape_bounds(body))) {
            area = bounds_union(area, shape_bounds(body));
        }
    }
    return area;
}

static void lay_out(Barriers *barriers, const Scenery *scenery, Bounds gas)
{
    const WorldDef *def = scenery->def;
    const Bounds limits = def_limits(def);
    const Bounds needed = area_to_cover(scenery, gas);
    const Vec2 span = vec_sub(needed.high, needed.low);
    const float coarsest = max_float(sqrtf(span.x * span.y / MOST_CELLS),
                                     max_float(span.x, span.y) / MOST_CELLS_ACROSS);
    const float spacing = scenery->drops->count > 0 ? scenery->drops->spacing : 0;
    barriers->cell = max_float(max_float(CELL_SIZE * def->height, spacing), coarsest);
    barriers->cells_per_metre = 1 / barriers->cell;
    barriers->stride = STRIDE * barriers->cell;
    barriers->radius = MOLECULE_RADIUS * def->height;
    barriers->drop_radius = DROP_REACH * spacing;
    barriers->limits = bounds_widened(limits, -min_float(barriers->radius, def->width / 4));
    barriers->drops = scenery->drops;

    /* Where there is no bound, a border of clear cells goes round everything. */
    const Bounds area = bounds_widened(needed, 2 * barriers->stride);
    barriers->corner = vec_clamp(area.low, limits.low, limits.high);
    const Vec2 size = vec_sub(vec_clamp(area.high, limits.low, limits.high), barriers->corner);
    barriers->columns = max_int(round_int(size.x / barriers->cell), 1);
    barriers->rows = max_int(round_int(size.y / barriers->cell), 1);
    ARRAY_RESIZE(barriers->cells, barriers->columns * barriers->rows);
    for (int32_t i = 0; i < barriers->cells.count; i++) {
        barriers->cells.items[i] = (BarrierCell){
            .first_entry = NO_ENTRY, .first_drop = NO_ENTRY, .room = barriers->limits};
    }
    barriers->count = barriers->parts.count = barriers->entries.count = 0;
}

/* The last row and column take in what rounding has left over, which is up to half a cell. */
static Bounds cell_bounds(const Barriers *barriers, int32_t column, int32_t row)
{
    const Vec2 low = vec_along(barriers->corner, vec((float)column, (float)row), barriers->cell);
    const Vec2 cells = {column == barriers->columns - 1 ? 1.5F : 1,
                        row == barriers->rows - 1 ? 1.5F : 1};
    return (Bounds){low, vec_along(low, cells, barriers->cell)};
}

/* Returns the part of a room that lies clear of a box, on the side where this point is furthest
 * out. */
static Bounds room_beside(Bounds room, Bounds box, Vec2 point)
{
    const Vec2 below = vec_sub(box.low, point);
    const Vec2 above = vec_sub(point, box.high);
    const float furthest = max_float(max_float(below.x, below.y), max_float(above.x, above.y));
    if (furthest == below.x) {
        room.high.x = min_float(room.high.x, box.low.x);
    } else if (furthest == below.y) {
        room.high.y = min_float(room.high.y, box.low.y);
    } else if (furthest == above.x) {
        room.low.x = max_float(room.low.x, box.high.x);
    } else {
        room.low.y = max_float(room.low.y, box.high.y);
    }
    return room;
}

/* `travel` is the furthest that any point of it has moved in the turn. */
static void enter_part(Barriers *barriers, const Hull *hull, float travel)
{
    const Vec2 centre = barriers->items[barriers->count - 1].centre;
    const Bounds own = hull_bounds(hull);
    const Bounds bounds = {vec_add(centre, own.low), vec_add(centre, own.high)};
    const Bounds swept = bounds_widened(bounds, travel + 2 * barriers->radius);
    *ARRAY_ADD(barriers->parts) =
        (BarrierPart){.hull = *hull, .barrier = barriers->count - 1, .swept = swept};

    const float reach = barriers->stride + travel + barriers->radius;
    const Bounds near = bounds_widened(bounds, reach);
    const bool is_small = vec_distance(own.low, own.high) < 2 * barriers->stride;
    const int32_t left = barriers_column(barriers, near.low.x);
    const int32_t right = barriers_column(barriers, near.high.x);
    const int32_t top = barriers_row(barriers, near.high.y);
    for (int32_t row = barriers_row(barriers, near.low.y); row <= top; row++) {
        for (int32_t column = left; column <= right; column++) {
            const Bounds area = cell_bounds(barriers, column, row);
            const Vec2 middle = vec_mix(area.low, area.high, 0.5F);
            /* For a small part, its box is close enough. */
            const float gap = is_small ? 0
                                       : hull_distance(hull, vec_sub(middle, centre)) -
                                             vec_distance(middle, area.low);
            if (gap < reach) {
                BarrierCell *cell = &barriers->cells.items[row * barriers->columns + column];
                *ARRAY_ADD(barriers->entries) =
                    (PartEntry){barriers->parts.count - 1, cell->first_entry};
                cell->first_entry = barriers->entries.count - 1;
                cell->is_near_wall |= barriers->items[barriers->count - 1].is_wall;
                cell->room = room_beside(cell->room, swept, middle);
                cell->is_cut |= gap < travel + barriers->radius && bounds_touch(swept, area);
            }
        }
    }
}

static void enter_body(Barriers *barriers, const Scenery *scenery, BodyId id)
{
    const Body *body = bodies_at(scenery->bodies, id);
    const Outlines *outlines = &scenery->bodies->outlines;
    const Material *material = &scenery->materials->items[body->material];
    const float radius = shape_measures(outlines, body).radius;
    const bool is_large = radius > min_float(barriers->stride, scenery->def->width / 4);
    Barrier barrier = {.id = id,
                       .is_wall = body->fixed || is_large || shape_part_count(outlines, body) > 1 ||
                                  barriers->are_joined.items[body_number(id)],
                       .centre = body_centre(body),
                       .is_explosive = material->blast > 0};
    if (scenery->starts != NULL && !body->fixed) {
        const StartPose *start = &scenery->starts[body_number(id)];
        const float angle = body_is_round(body) ? 0 : body->angle - start->angle;
        barrier.shift = vec_sub(body->position, start->position);
        barrier.turn = 2 * tanf(clamp_float(angle, -MOST_TURN, MOST_TURN) / 2);
    }
    *ARRAY_ADD(*barriers) = barrier;
    const float travel = vec_length(barrier.shift) + fabsf(barrier.turn) * radius;
    const Vec2 rotation = body_is_round(body) ? vec(1, 0) : body_rotation(body);
    for (int32_t part = 0; part < shape_part_count(outlines, body); part++) {
        Hull hull;
        shape_part(outlines, body, part, rotation, &hull);
        enter_part(barriers, &hull, travel);
    }
}

static void mark_near_liquid(Barriers *barriers, Vec2 drop)
{
    const int32_t reach = (int32_t)STRIDE + 1; /* A drop's radius is less than a cell. */
    const int32_t x = barriers_column(barriers, drop.x);
    const int32_t y = barriers_row(barriers, drop.y);
    for (int32_t row = max_int(y - reach, 0); row <= min_int(y + reach, barriers->rows - 1);
         row++) {
        for (int32_t column = max_int(x - reach, 0);
             column <= min_int(x + reach, barriers->columns - 1); column++) {
            barriers->cells.items[row * barriers->columns + column].is_near_liquid = true;
        }
    }
}

static void enter_drops(Barriers *barriers, Bounds grid)
{
    const Drops *drops = barriers->drops;
    ARRAY_RESIZE(barriers->next_drops, drops->count);
    for (int32_t i = 0; i < drops->count; i++) {
        const Bounds place = bounds_of_point(drops->items[i].position);
        if (drops->items[i].mass > 0 && bounds_touch(grid, place)) {
            BarrierCell *cell = barriers_cell_at(barriers, place.low);
            if (cell->first_drop == NO_ENTRY) {
                mark_near_liquid(barriers, place.low);
            }
            barriers->next_drops.items[i] = cell->first_drop;
            cell->first_drop = i;
            cell->is_cut = true;
        }
    }
}

static void reach_cell(Barriers *barriers, int32_t column, int32_t row, bool may_be_near_wall)
{
    if (column < 0 || column >= barriers->columns || row < 0 || row >= barriers->rows) {
        return;
    }
    BarrierCell *cell = &barriers->cells.items[row * barriers->columns + column];
    if (cell->openness == CONFINED && !cell->is_cut && (may_be_near_wall || !cell->is_near_wall)) {
        cell->openness = OPEN_ROOM;
        *ARRAY_ADD(barriers->queue) = row * barriers->columns + column;
    }
}

static void reach_neighbours(Barriers *barriers, int32_t cell, bool may_be_near_wall)
{
    const int32_t column = cell % barriers->columns;
    const int32_t row = cell / barriers->columns;
    reach_cell(barriers, column - 1, row, may_be_near_wall);
    reach_cell(barriers, column + 1, row, may_be_near_wall);
    reach_cell(barriers, column, row - 1, may_be_near_wall);
    reach_cell(barriers, column, row + 1, may_be_near_wall);
}

/* A flood fill through the clear cells, from this one in the top row. It then goes a stride
 * further, which brings it up to the bodies but not far into an opening. */
static void let_air_in(Barriers *barriers, int32_t top_column)
{
    bool reaches_left = false;
    bool reaches_right = false;
    barriers->queue.count = 0;
    reach_cell(barriers, top_column, barriers->rows - 1, false);
    for (int32_t i = 0; i < barriers->queue.count; i++) {
        const int32_t cell = barriers->queue.items[i];
        reaches_left |= cell % barriers->columns == 0;
        reaches_right |= cell % barriers->columns == barriers->columns - 1;
        reach_neighbours(barriers, cell, false);
    }
    for (int32_t layer = 0, i = 0; layer < (int32_t)STRIDE; layer++) {
        for (const int32_t end = barriers->queue.count; i < end; i++) {
            reach_neighbours(barriers, barriers->queue.items[i], true);
        }
    }
    const bool is_chamber =
        (float)barriers->queue.count < LARGEST_CHAMBER * (float)barriers->cells.count;
    for (int32_t i = 0; i < barriers->queue.count; i++) {
        BarrierCell *cell = &barriers->cells.items[barriers->queue.items[i]];
        if (reaches_left && reaches_right) {
            cell->openness = OPEN_AIR;
        } else if (is_chamber) {
            cell->openness = CONFINED;
            cell->is_cut = true; /* so that it is not flooded again */
        }
    }
}

static void note_joined_bodies(Barriers *barriers, const Scenery *scenery)
{
    ARRAY_ZERO(barriers->are_joined, scenery->bodies->count);
    FOR_EACH_JOINT (joint, scenery->joints) {
        const BodyId ends[] = {joint->a, joint->b};
        for (int32_t i = 0; i < COUNT_OF(ends); i++) {
            if (!joint->broken && bodies_has(scenery->bodies, ends[i])) {
                barriers->are_joined.items[body_number(ends[i])] = true;
            }
        }
    }
}

void barriers_survey(Barriers *barriers, const Scenery *scenery, Bounds area)
{
    lay_out(barriers, scenery, area);
    note_joined_bodies(barriers, scenery);
    const Vec2 size = {(float)barriers->columns, (float)barriers->rows};
    const Bounds grid = bounds_widened(
        (Bounds){barriers->corner, vec_along(barriers->corner, size, barriers->cell)},
        barriers->cell);
    FOR_EACH_BODY (id, scenery->bodies) {
        if (bounds_touch(grid, shape_bounds(bodies_at(scenery->bodies, id)))) {
            enter_body(barriers, scenery, id);
        }
    }
    enter_drops(barriers, grid);
    for (int32_t column = 0; column < barriers->columns; column++) {
        let_air_in(barriers, column);
    }
}

DropSearch barriers_search_drops(const Barriers *barriers, Bounds area)
{
    const int32_t left = barriers_column(barriers, area.low.x);
    return (DropSearch){.barriers = barriers,
                        .left = left,
                        .right = barriers_column(barriers, area.high.x),
                        .top = barriers_row(barriers, area.high.y),
                        .column = left,
                        .row = barriers_row(barriers, area.low.y),
                        .drop = NO_ENTRY};
}

int32_t barriers_next_drop(DropSearch *search)
{
    const Barriers *barriers = search->barriers;
    if (search->drop != NO_ENTRY) {
        search->drop = barriers->next_drops.items[search->drop];
    }
    while (search->drop == NO_ENTRY && search->row <= search->top) {
        search->drop =
            barriers->cells.items[search->row * barriers->columns + search->column].first_drop;
        if (++search->column > search->right) {
            search->column = search->left;
            search->row++;
        }
    }
    return search->drop;
}
