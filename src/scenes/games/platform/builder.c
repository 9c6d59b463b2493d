/* Turns a course's tiles into bodies, joints and drops. */
#include "core/devices/burner.h"
#include "core/matter/table.h"
#include "core/structures/chain.h"
#include "scenes/games/arcade.h"
#include "scenes/games/platform/courses.h"
#include "scenes/games/platform/hero.h"

#define HEADROOM 6.0F /* m over the top row */
#define LEAST_HEIGHT 16.0F
#define PLANK_COLOR 0xd7af5fU
#define MOST_SEESAW_TILT 0.24F /* rad */

/* Equal tiles side by side. */
typedef struct Run {
    char tile;
    Vec2 corner; /* bottom left */
    float length;
} Run;

static Body box_on(Run run, Vec2 size, uint32_t color)
{
    Body box = body_box(vec_along(run.corner, size, 0.5F), size.x, size.y);
    box.color = color;
    box.tag = (unsigned char)run.tile;
    box.fixed = strchr("#^G", run.tile) != NULL;
    box.turns = strchr("=_", run.tile) != NULL;
    return box;
}

static Body body_for(World *world, Run run)
{
    Body body = box_on(run, vec(run.length, 1), 0x5f8787);
    if (run.tile == TILE_FIRE) {
        body = box_on(run, vec(run.length, 0.4F), 0x870000);
    } else if (run.tile == TILE_GOAL) {
        body = box_on(run, vec(1, 2.5F), 0);
        body.glyph = GLYPH_HIDDEN;
    } else if (run.tile == TILE_CRATE) {
        body = box_on(run, vec(2, 2), 0xaf875f);
        body.mass = 1.6F;
    } else if (run.tile == TILE_SEESAW || run.tile == TILE_RAFT) {
        body = box_on(run, vec(run.length, run.tile == TILE_RAFT ? 0.9F : 0.5F), PLANK_COLOR);
        body.position.y += run.tile == TILE_RAFT ? -0.4F : 0.5F;
        body.mass = run.tile == TILE_RAFT ? 0.9F : 14;
    } else if (run.tile == TILE_BALL || run.tile == TILE_KNOT) {
        body =
            body_ball(vec_add(run.corner, vec(0.5F, 0.75F)), run.tile == TILE_BALL ? 0.75F : 0.35F);
        body.mass = 0.2F;
        body.color = run.tile == TILE_BALL ? 0xff5fd7 : ROPE_COLOR;
        body.tag = (unsigned char)run.tile;
    } else if (run.tile == TILE_START) {
        body = box_on(run, vec(0.9F, 1.8F), 0xff5f5f);
        body.friction = 0; /* or it would cling to walls */
        body.mass = 1.3F;
        body.swim = HERO_GRIP;
        arcade_make_fireproof(world, &body);
        body.glyph = GLYPH_HIDDEN;
    }
    body.group =
        run.tile == TILE_START || run.tile == TILE_KNOT ? world_share_name(world, "hero") : 0;
    return body;
}

static void hang_bridge(World *world, Run run)
{
    const Vec2 from = vec_add(run.corner, vec(0.05F, 0.75F));
    Body post = body_ball(from, 0.05F);
    post.fixed = true;
    Joint deck = joint_between(&world->bodies, JOINT_ROPE, world_add(world, &post), from, NO_BODY,
                               vec_add(from, vec(run.length - 0.1F, 0)));
    deck.length *= 1.004F;
    deck.thickness = 0.45F;
    deck.color = PLANK_COLOR;
    chain_add(world, &deck, round_int(run.length / 1.5F), 0.5F * run.length);
}

/* `rope` is how many tiles of it are above the run. */
static BodyId add_run(World *world, Run run, int32_t rope)
{
    const Body body = body_for(world, run);
    const BodyId id = world_add(world, &body);
    if (run.tile == TILE_FIRE) {
        burner_add(world, vec_add(body.position, vec(0, 0.4F)), run.length, 1, 0);
    } else if (run.tile == TILE_SEESAW) {
        Joint hinge =
            joint_between(&world->bodies, JOINT_HINGE, id, body.position, NO_BODY, body.position);
        hinge.low = -MOST_SEESAW_TILT;
        hinge.high = MOST_SEESAW_TILT;
        world_add_joint(world, &hinge);
    } else if (run.tile == TILE_KNOT) {
        Joint line = joint_between(&world->bodies, JOINT_ROPE, id, body.position, NO_BODY,
                                   vec_add(body.position, vec(0, (float)rope)));
        line.thickness = 0.2F;
        world_add_joint(world, &line);
    }
    return id;
}

static int32_t rope_above(const Course *course, int32_t row, int32_t column)
{
    int32_t length = 0;
    while (row - length > 0 && course->tiles[row - length - 1][column] == TILE_ROPE) {
        length++;
    }
    return length;
}

/* After the bodies, so that it flows round them. A coin may lie in it. */
static void pour_water(const Course *course, World *world, int32_t rows)
{
    for (int32_t row = 0; row < rows; row++) {
        const char *tiles = course->tiles[row];
        for (const char *run = strchr(tiles, TILE_WATER); run != NULL;) {
            const size_t length = strspn(run, "~$");
            const Vec2 centre = {(float)(run - tiles) + (float)length / 2,
                                 (float)(rows - row) - 0.5F};
            world_pour(world, MATERIAL_WATER, centre, vec((float)length, 1));
            run = strchr(run + length, TILE_WATER);
        }
    }
}

BodyId course_build(const Course *course, World *world, Coins *coins)
{
    const size_t columns = strlen(course->tiles[0]);
    int32_t rows = 1;
    while (course->tiles[rows] != NULL) {
        rows++;
    }
    world_clear(world);
    fire_put_out(&world->fire);
    world->def.width = (float)columns;
    world->def.height = max_float((float)rows + HEADROOM, LEAST_HEIGHT);
    coins->count = 0;
    BodyId hero = NO_BODY;
    for (int32_t row = 0; row < rows; row++) {
        const char *tiles = course->tiles[row];
        for (int32_t column = 0, length = 1; tiles[column] != '\0'; column += length) {
            length = (int32_t)strspn(tiles + column, (const char[]){tiles[column], '\0'});
            const Run run = {
                tiles[column], {(float)column, (float)(rows - 1 - row)}, (float)length};
            if (run.tile == TILE_COIN) {
                coins->places[coins->count++] = vec_add(run.corner, vec(0.5F, 0.5F));
            } else if (run.tile == TILE_BRIDGE) {
                hang_bridge(world, run);
            } else if (strchr(" ~|", run.tile) == NULL) {
                const BodyId id = add_run(world, run, rope_above(course, row, column));
                if (run.tile == TILE_START) {
                    hero = id;
                }
            }
        }
    }
    pour_water(course, world, rows);
    return hero;
}
