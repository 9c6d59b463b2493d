#include "draw/view_gears.h"

#include "core/joints/coupling.h"
#include "draw/solids.h"
#include "draw/view_lines.h"
#include "draw/view_ropes.h"

/* Teeth are sized for the screen, so that they can be told apart on any. */
#define LEAST_PITCH 5.0F         /* pixels from one tooth to the next */
#define PITCH_SHARE 0.075F       /* of the picture's height, if that is more */
#define TOOTH_HEIGHT 0.2F        /* pitches, on either side of the pitch circle */
#define WIDEST_GAP 0.8F          /* between the rims, in radii of the smaller gear */
#define SMALLEST_WITH_HOLES 4.0F /* pixels: a smaller disc has one mark */
enum { FEWEST_TEETH = 6, MOST_TEETH = 200, HOLES = 4 };

static float pitch_in(const View *view)
{
    return max_float(LEAST_PITCH, PITCH_SHARE * 2 * (float)view->camera->area.rows);
}

static bool has_teeth(const World *world, const Joint *gear)
{
    if (gear->kind != JOINT_GEAR || gear->hidden || !joint_holds(&world->bodies, gear)) {
        return false;
    }
    const Body *a = world_body(world, gear->a);
    const Body *b = world_body(world, gear->b);
    const float gap = vec_distance(a->position, b->position) - a->radius - b->radius;
    const float smaller = min_float(a->radius, b->radius);
    return body_is_round(a) &&
           (gear->is_rack || (body_is_round(b) && gap <= WIDEST_GAP * smaller && gap > -smaller));
}

typedef struct Mesh {
    BodyId other;
    int32_t next;
} Mesh;

typedef struct Train {
    Cog *cogs; /* by body number */
    ARRAY(Mesh) meshes;
    ARRAY(BodyId) queue;
} Train;

static void add_mesh(Train *train, const World *world, BodyId id, BodyId other)
{
    const Body *body = world_body(world, id);
    const Body *partner = world_body(world, other);
    Cog *cog = &train->cogs[body_number(id)];
    const float share = body->radius / (body->radius + partner->radius);
    cog->reach = max_float(cog->reach, share * vec_distance(body->position, partner->position));
    *ARRAY_ADD(train->meshes) = (Mesh){other, cog->first};
    cog->first = train->meshes.count;
}

static Cog *cut_cog(Train *train, const View *view, BodyId id)
{
    Cog *cog = &train->cogs[body_number(id)];
    cog->reach = max_float(cog->reach, world_body(view->world, id)->radius);
    cog->count = clamp_int(round_int(2 * PI * cog->reach * view->camera->scale / pitch_in(view)),
                           FEWEST_TEETH, MOST_TEETH);
    *ARRAY_ADD(train->queue) = id;
    return cog;
}

static double angle_in(const View *view, const Body *body)
{
    const float lag = body->fixed || body->asleep ? 0 : (view->blend - 1) * world_dt(view->world);
    return body_angle(body) + (double)(body->spin * lag);
}

static double direction_between(const World *world, BodyId from, BodyId to)
{
    return (double)vec_angle(
        vec_sub(world_body(world, to)->position, world_body(world, from)->position));
}

/* The first gear's teeth turn with it. Each other gear has a gap wherever the one before it has a
 * tooth, so they mesh even if their counts are not quite in the ratio of their speeds. */
static void cut_train(Train *train, const View *view, BodyId first)
{
    const World *world = view->world;
    int32_t done = train->queue.count;
    Cog *root = cut_cog(train, view, first);
    root->phase = fmod(root->count * angle_in(view, world_body(world, first)), 2 * M_PI);
    for (; done < train->queue.count; done++) {
        const BodyId id = train->queue.items[done];
        const Cog *cog = &train->cogs[body_number(id)];
        for (int32_t mesh = cog->first; mesh != 0; mesh = train->meshes.items[mesh - 1].next) {
            const BodyId other = train->meshes.items[mesh - 1].other;
            if (train->cogs[body_number(other)].count == 0) {
                const double line = direction_between(world, id, other);
                Cog *next = cut_cog(train, view, other);
                next->phase =
                    fmod(next->count * (line + M_PI) + (cog->count * line - cog->phase) + M_PI,
                         2 * M_PI);
            }
        }
    }
}

/* `root` is the middle of its foot, and `out` a unit vector, both on the screen. */
static void draw_tooth(const View *view, Vec2 root, Vec2 out, float length, float pitch, Rgb color)
{
    const Vec2 tip = vec_along(root, out, length);
    const Vec2 side = vec_scale(vec_left(out), pitch);
    const Vec2 corners[] = {vec_along(root, side, 0.27F), vec_along(root, side, -0.27F),
                            vec_along(tip, side, -0.17F), vec_along(tip, side, 0.17F)};
    solid_polygon(view->canvas, corners, COUNT_OF(corners), color);
}

/* The disc ends at the feet of the teeth, so that those of a neighbour show between them. Holes in
 * it show how it turns. */
void view_draw_cog(const View *view, const Body *body, const Cog *cog, Rgb color)
{
    const ViewPose pose = view_pose(view, body);
    const float pitch = 2 * PI * cog->reach * pose.scale / (float)cog->count;
    const float foot =
        min_float(body->radius * pose.scale, cog->reach * pose.scale - TOOTH_HEIGHT * pitch);
    const float root =
        body->shape == SHAPE_RING ? (body->hole + body->radius) / 2 * pose.scale : 0.8F * foot;
    for (int32_t tooth = 0; tooth < cog->count; tooth++) {
        const Vec2 out = vec_polar(1, (float)(-(2 * M_PI * tooth + cog->phase) / cog->count));
        draw_tooth(view, vec_along(pose.centre, out, root), out,
                   cog->reach * pose.scale + TOOTH_HEIGHT * pitch - root, pitch, color);
    }
    if (body->shape == SHAPE_RING) {
        return;
    }
    solid_disc(view->canvas, pose.centre, foot, color);
    const int32_t holes = foot < SMALLEST_WITH_HOLES ? 1 : HOLES;
    for (int32_t hole = 0; hole < holes; hole++) {
        const Vec2 at = vec_polar(0.55F * foot / pose.scale, 2 * PI * (float)hole / HOLES);
        const Rgb tone = hole == 0 ? rgb_mix(color, RGB_WHITE, 0.75F) : rgb_shade(color, 0.55F);
        solid_disc(view->canvas, pose_pixel(pose, at), max_float(0.21F * foot, 0.7F),
                   canvas_shades(view->canvas, color) ? tone : RGB_BLACK);
    }
}

/* Its teeth stand on the side that faces the pinion, half a pitch from those of the pinion. */
static void draw_rack(const View *view, const Joint *gear, const Cog *pinion)
{
    const World *world = view->world;
    const Body *rack = world_body(world, gear->b);
    const JointPose pose = joint_pose(&world->bodies, gear);
    const Vec2 out =
        vec_scale(vec_left(pose.axis), vec_cross(pose.axis, pose.separation) > 0 ? 1 : -1);
    const Vec2 along = vec_left(out);
    Bounds extent = NO_BOUNDS; /* along it, and outwards */
    for (int32_t part = 0; part < shape_part_count(&world->bodies.outlines, rack); part++) {
        Hull hull;
        shape_part(&world->bodies.outlines, rack, part, body_rotation(rack), &hull);
        extent =
            bounds_union(extent, (Bounds){{-hull_support(&hull, vec_negate(along)), 0},
                                          {hull_support(&hull, along), hull_support(&hull, out)}});
    }
    const float scale = view->camera->scale;
    const float pitch = 2 * PI * pinion->reach / (float)pinion->count;
    const double past =
        (pinion->count * (double)vec_angle(vec_negate(out)) - pinion->phase) / (2 * M_PI);
    const float gap = vec_dot(pose.separation, along) + pitch * (float)(past - floor(past) + 0.5);
    const float first = gap + pitch * ceilf((extent.low.x + pitch / 4 - gap) / pitch);
    for (int32_t tooth = 0;
         tooth < MOST_TEETH && first + pitch * ((float)tooth + 0.25F) <= extent.high.x; tooth++) {
        const Vec2 root = vec_along(vec_scale(out, extent.high.y - TOOTH_HEIGHT * pitch / 2), along,
                                    first + pitch * (float)tooth);
        draw_tooth(view, vec_along(view_body_pixel(view, rack), vec(root.x, -root.y), scale),
                   vec(out.x, -out.y), 1.5F * TOOTH_HEIGHT * pitch * scale, pitch * scale,
                   view_shown_color(view, rack, gear->b));
    }
}

Cog *view_begin_gears(const View *view)
{
    const World *world = view->world;
    Train train = {0};
    FOR_EACH_JOINT (gear, &world->joints) {
        if (has_teeth(world, gear) && train.cogs == NULL) {
            train.cogs = memory_zeroed((size_t)world->bodies.count, sizeof(Cog));
        }
        if (has_teeth(world, gear) && !gear->is_rack) {
            add_mesh(&train, world, gear->a, gear->b);
            add_mesh(&train, world, gear->b, gear->a);
        }
    }
    for (int32_t i = 0; i < world->joints.count && train.cogs != NULL; i++) {
        const Joint *gear = &world->joints.items[i];
        if (has_teeth(world, gear) && train.cogs[body_number(gear->a)].count == 0) {
            cut_train(&train, view, gear->a);
        }
        if (has_teeth(world, gear) && gear->is_rack) {
            draw_rack(view, gear, &train.cogs[body_number(gear->a)]);
        }
    }
    ARRAY_FREE(train.meshes);
    ARRAY_FREE(train.queue);
    return train.cogs;
}

void view_draw_belt(const View *view, const Joint *gear)
{
    const World *world = view->world;
    const Body *a = world_body(world, gear->a);
    const Body *b = world_body(world, gear->b);
    if (has_teeth(world, gear) || !body_is_round(a) || !body_is_round(b) || gear->is_rack) {
        return;
    }
    const Rgb color = view_joint(view, gear, ROPE_COLOR).color;
    const float scale = view->camera->scale;
    const float sense = gear->kind == JOINT_BELT ? 1 : -1;
    const Disc wheels[] = {{view_body_pixel(view, a), a->radius * scale + WRAP_OUTSET},
                           {view_body_pixel(view, b), sense * (b->radius * scale + WRAP_OUTSET)}};
    const Vec2 line = vec_scale(vec_sub(b->position, a->position), scale);
    const float offset = wheels[1].radius - wheels[0].radius;
    const Tangent tangent = span_tangent((RopeSpan){line, offset});
    if (tangent.length == 0) {
        return;
    }
    /* The belt is symmetric about the line of the axles, from which it leaves by this angle. */
    const float slant = atan2f(offset, tangent.length);
    const Vec2 right = vec_negate(vec_left(tangent.direction));
    const Vec2 sides[] = {right, vec_rotate(right, vec_polar(1, PI + 2 * slant))};
    for (int32_t i = 0; i < COUNT_OF(sides); i++) {
        const Vec2 out = {sides[i].x, -sides[i].y};
        view_draw_line(view, vec_along(wheels[0].centre, out, wheels[0].radius),
                       vec_along(wheels[1].centre, out, wheels[1].radius), 0, color);
    }
    view_draw_wrap(view, wheels[0], right, -(PI - 2 * slant), 0, color);
    view_draw_wrap(view, wheels[1], right, sense * (PI + sense * 2 * slant), 0, color);
}
