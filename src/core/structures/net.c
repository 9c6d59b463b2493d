#include "core/structures/net.h"

/* Row 0 is the top one. */
static bool is_fixed(const Net *net, int32_t column, int32_t row)
{
    const bool on_side = column == 0 || column == net->columns - 1;
    const bool fixed[] = {[HANGS_TOP] = row == 0,
                          [HANGS_CORNERS] = row == 0 && on_side,
                          [HANGS_LEFT] = column == 0,
                          [HANGS_SIDES] = on_side,
                          [HANGS_NONE] = false};
    return fixed[net->hangs];
}

static void tie(World *world, const Net *net, BodyId a, BodyId b)
{
    Joint thread = joint_between(&world->bodies, JOINT_ROPE, a, world_body(world, a)->position, b,
                                 world_body(world, b)->position);
    thread.breaks = net->breaks;
    thread.thickness = net->thickness;
    thread.color = net->knot.color;
    world_add_joint(world, &thread);
}

void net_add(World *world, const Net *net)
{
    BodyId *latest = memory_zeroed((size_t)net->columns, sizeof *latest); /* in each column */
    for (int32_t row = 0; row < net->rows; row++) {
        for (int32_t column = 0; column < net->columns; column++) {
            const Vec2 place = {net->width * ((float)column / (float)(net->columns - 1) - 0.5F),
                                net->height * (0.5F - (float)row / (float)(net->rows - 1))};
            Body knot = net->knot;
            knot.position = vec_add(knot.position, vec_rotate(place, body_rotation(&knot)));
            knot.fixed |= is_fixed(net, column, row);
            const BodyId id = world_add(world, &knot);
            if (row > 0) {
                tie(world, net, id, latest[column]);
            }
            if (column > 0) {
                tie(world, net, id, latest[column - 1]);
            }
            latest[column] = id;
        }
    }
    free(latest);
}
