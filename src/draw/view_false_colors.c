#include "draw/view_false_colors.h"

#include "core/geometry/shards.h"
#include "draw/lettering.h"
#include "draw/solids.h"
#include "draw/view_lines.h"
#include "draw/view_surfaces.h"

#define THINNEST 0.42F       /* pixels either side of a line: no block character would show less */
#define SMALLEST_SPHERE 1.0F /* pixels of radius, from which shading parts a ball from the next */

static Rgb color_at(const View *view, BodyId id, Vec2 point)
{
    return canvas_legible(view->canvas,
                          false_color_of_body(view->false_colors, view->world, id, point));
}

static void fill_shard(const View *view, ViewPose pose, const Shard *shard, Rgb color)
{
    Vec2 corners[SHARD_CORNERS];
    for (int32_t i = 0; i < shard->count; i++) {
        corners[i] = pose_pixel(pose, shard->corners[i]);
    }
    solid_polygon(view->canvas, corners, shard->count, color);
}

/* Each change of colour paints all the rest of the beam, which leaves no seams. */
static void draw_beam(const View *view, BodyId id, const Beam *beam)
{
    const Body *body = world_body(view->world, id);
    const ViewPose pose = view_pose(view, body);
    const Vec2 rotation = body_rotation(body);
    const Vec2 axis = vec_unrotate(beam->axis, rotation);
    const Vec2 end = vec_unrotate(vec_sub(beam_point(beam, 1), body->position), rotation);
    const bool is_line = body_is_line(body) || beam->thickness * pose.scale < 2 * THINNEST;
    Hull hull;
    shape_part(&view->world->bodies.outlines, body, 0, vec(1, 0), &hull);
    Shards whole;
    whole.count = 0;
    shards_add_hull(&whole, &hull);
    Rgb last = RGB_TEXT;
    for (int32_t station = 0; station < STATIONS; station++) {
        const Rgb color = color_at(view, id, beam_point(beam, station_share(station)));
        if (color == last) {
            continue;
        }
        last = color;
        const float share = max_float(station_share(station) - station_share(1) / 2, 0);
        const Vec2 start = vec_along(end, axis, (share - 1) * beam->length);
        Shard rest;
        if (is_line) {
            solid_bar(view->canvas, pose_pixel(pose, start), pose_pixel(pose, end),
                      max_float(beam->thickness * pose.scale / 2, THINNEST), color);
        } else if (shard_clip(&whole.items[0], start, axis, &rest)) {
            fill_shard(view, pose, &rest, color);
        }
    }
}

static void draw_lump(const View *view, BodyId id)
{
    const Outlines *outlines = &view->world->bodies.outlines;
    const Body *body = world_body(view->world, id);
    const ViewPose pose = view_pose(view, body);
    const Rgb color = color_at(view, id, body_centre(body));
    if (body_is_curved(body)) {
        view_draw_curve(view, body, color);
    } else if (body->shape == SHAPE_WALL) {
        view_draw_line(view, pose.centre, view_pixel(view, body->end), 2 * body->radius, color);
    } else if (body->shape == SHAPE_BALL) {
        const float radius = body->radius * pose.scale;
        (radius < SMALLEST_SPHERE ? solid_disc : solid_ball)(view->canvas, pose.centre,
                                                             max_float(radius, THINNEST), color);
    } else {
        for (int32_t part = 0; part < shape_part_count(outlines, body); part++) {
            Hull hull;
            shape_part(outlines, body, part, vec(1, 0), &hull);
            Shard shard = {.count = hull.count};
            for (int32_t i = 0; i < hull.count; i++) {
                shard.corners[i] = hull_corner(&hull, i);
            }
            fill_shard(view, pose, &shard, color);
        }
    }
}

/* From the back: what is fixed, the lumps that move, and the beams, which have most to show. */
void view_draw_false_bodies(const View *view)
{
    const World *world = view->world;
    for (int32_t layer = 0; layer < 3; layer++) {
        FOR_EACH_BODY (id, &world->bodies) {
            const Body *body = world_body(world, id);
            Beam beam;
            const bool is_beam = beam_of(&world->bodies.outlines, body, &beam);
            if (layer != (body->fixed ? 0 : 1 + is_beam) || body->glyph == GLYPH_HIDDEN) {
                continue;
            }
            if (interrupt_ends_loop(world->execution.interrupt, id)) {
                break;
            }
            if (is_beam) {
                draw_beam(view, id, &beam);
            } else {
                draw_lump(view, id);
            }
        }
    }
}

void view_draw_false_pins(const View *view)
{
    const World *world = view->world;
    FOR_EACH_JOINT (joint, &world->joints) {
        Rgb color;
        if (joint_type((JointKind)joint->kind)->is_pinned && joint_holds(&world->bodies, joint) &&
            false_color_of_joint(view->false_colors, joint, &color)) {
            const Vec2 at = view_joint(view, joint, color).from;
            pen_write(&(Pen){view->canvas, floor_int(at.x), floor_int(at.y / 2)},
                      canvas_legible(view->canvas, color), "●");
        }
    }
}
