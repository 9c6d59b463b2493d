#include "core/shapes.h"
#include "support/worlds.h"

static bool balls_touch_at(float x, float y)
{
    const Body small = body_ball(vec(0, 0), 3);
    const Body large = body_ball(vec(x, y), 5);
    return shapes_balls_touch(&small, &large);
}

TEST(balls_touch_when_their_centres_are_both_radii_apart)
{
    ck_assert(balls_touch_at(8, 0));
    ck_assert(!balls_touch_at(8.001F, 0));
}

TEST(bounding_boxes_overlap_before_their_balls_do)
{
    const Body small = body_ball(vec(0, 0), 3);
    const Body large = body_ball(vec(6, 6), 5);
    ck_assert(shapes_boxes_touch(&small, &large));
    ck_assert(!balls_touch_at(6, 6));
}

TEST(a_shared_edge_counts_but_one_axis_alone_does_not)
{
    const Body box = body_upright_box(vec(0, 0), 2, 2);
    const Body beside = body_upright_box(vec(2, 1), 2, 2);
    const Body above = body_upright_box(vec(1, 2.5F), 2, 2);
    ck_assert(shapes_boxes_touch(&box, &beside));
    ck_assert(!shapes_boxes_touch(&box, &above));
}

TEST(a_ball_meets_a_box_at_its_nearest_point)
{
    const Body box = body_upright_box(vec(0, 0), 4, 2);
    const Body ball = body_ball(vec(5, 5), 1);
    const Manifold gap = shapes_manifold(NULL, &box, &ball);
    assert_near(gap.gap, 5 - 1, 1e-5);
    assert_near(gap.normal.x, 0.6, 1e-5);
    assert_near(gap.normal.y, 0.8, 1e-5);
}

TEST(depth_is_the_gap_between_the_middle_edges)
{
    const Body wide = body_upright_box(vec(0, 0), 10, 2);
    const Body narrow = body_upright_box(vec(1, 1.5F), 3, 2);
    assert_near(shapes_box_depth(&wide, &narrow).x, 3, 1e-6);
    assert_near(shapes_box_depth(&wide, &narrow).y, 0.5, 1e-6);
}
