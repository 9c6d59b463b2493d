#include "scenes/games/breakout/bricks.h"

#include "core/devices/drain.h"
#include "core/matter/table.h"
#include "scenes/games/arcade.h"

#include <limits.h>

#define BRICK_HEIGHT 0.068F /* of the world's */
#define DEBRIS_LIFE 2.5F    /* s */
#define BURNING_HEAT 0.6F
enum { BRICK_CRACKED = 's' };

/* clang-format off */
static const char *const walls[WALLS][WALL_ROWS] = {
    {"           ", " ######### ", " ##M###F## ", " ######### ", "           "},
    {"GGGGGGGGGGG", "G#G#GMG#G#G", "GGGGGGGGGGG", "           ", "           "},
    {"S WWWWWWW S", "SWWWWWWWWWS", "SWWCWWWCWWS", "S    F    S", "S         S"},
    {"S    S    S", "S  ##F##  S", "S###M#M###S", "S  #####  S", "S S  S  S S"},
    {"SGGGGSGGGGS", "SGDGGSGGDGS", "SGGGGSGGGGS", "S ##M M## S", "S         S"},
    {"SIIIIIIIIIS", "SIIICICIIIS", "S IIIIIII S", "S  I#F#I  S", "S         S"},
    {"S## ### ##S", "S#F S#S F#S", "S## ### ##S", "SM# #M# #MS", "SSS     SSS"},
    {"SDWWWDWWWDS", "S G G G G S", "SCWWWCWWWCS", "S M     M S", "S         S"},
    {"S S S S S S", "SWWWWFWWWWS", "SGGMGGGMGGS", "S I I I I S", "S         S"},
    {"S #     # S", "S##S###S##S", "S#F##M##F#S", "S SSM#MSS S", "S  ## ##  S"},
    {"SSGDIDIDGSS", "SGGIIIIIGGS", "SWWW M WWWS", "SC W   W CS", "SS       SS"},
    {"SGSGSDSGSGS", "WWWWWCWWWWW", "IDIIMFMIIDI", "###G###G###", "S  C S C  S"},
};
/* clang-format on */

/* By the letters in the walls. */
static const struct {
    int32_t material;
    uint32_t glyph;
} kinds[CHAR_MAX] = {
    [BRICK_STONE] = {.material = MATERIAL_STONE},
    [BRICK_WOOD] = {.material = MATERIAL_WOOD},
    [BRICK_GLASS] = {.material = MATERIAL_GLASS},
    [BRICK_ICE] = {.material = MATERIAL_ICE},
    [BRICK_COAL] = {.material = MATERIAL_COAL, .glyph = '*'},
    [BRICK_DYNAMITE] = {.material = MATERIAL_DYNAMITE, .glyph = '!'},
    [BRICK_MULTIBALL] = {.glyph = U'●'},
    [BRICK_FIRE] = {.glyph = U'▲'},
};

/* A game cannot wait a minute for a log to burn, nor have its ice thaw by itself. */
static void speed_up_materials(World *world)
{
    Materials *materials = &world->matter.materials;
    Material *wood = materials_edit(materials, MATERIAL_WOOD);
    wood->burns = 2.5F;
    wood->capacity = 0.05F;
    wood->conducts = 0.03F;
    Material *ice = materials_edit(materials, MATERIAL_ICE);
    ice->melts = 60;
    ice->latent = 10;
    ice->color = 0x87afff;
    materials_edit(materials, MATERIAL_WATER)->freezes = -100;
    materials_edit(materials, MATERIAL_COAL)->burns = 4;
    materials_edit(materials, MATERIAL_DYNAMITE)->blast = 24;
}

/* Bricks measure whole pixels, so that all are drawn alike. */
void bricks_build(World *world, int32_t wall, float pixel)
{
    const Vec2 room = world_size(world);
    const Vec2 size = vec_scale(vec(max_float(floorf(room.x / WALL_COLUMNS / pixel), 1),
                                    max_float(roundf(BRICK_HEIGHT * room.y / pixel / 2), 1) * 2),
                                pixel);
    const Vec2 corner = {floorf((room.x - WALL_COLUMNS * size.x) / 2 / pixel) * pixel,
                         floorf(0.9F * room.y / pixel / 2) * 2 * pixel};
    speed_up_materials(world);
    drain_add(world, vec(room.x / 2, 0), vec(room.x, 2));
    for (int32_t row = 0; row < WALL_ROWS; row++) {
        for (int32_t column = 0; column < WALL_COLUMNS; column++) {
            const int32_t kind = (unsigned char)walls[wall][row][column];
            Body brick = body_box(vec_add(corner, vec(((float)column + 0.5F) * size.x,
                                                      -((float)row + 0.5F) * size.y)),
                                  size.x, size.y);
            brick.color = rgb_rainbow(0.125F * (float)(row + wall) + 0.03F * (float)(column % 2));
            if (kinds[kind].material != NO_MATERIAL) {
                world_make_of(world, &brick, kinds[kind].material);
                brick.color = rgb_shade(brick.color, 0.2F * (float)((column + row) % 2));
            }
            brick.fixed = true;
            brick.friction = 0;
            brick.tag = kind;
            brick.glyph = kinds[kind].glyph;
            if (kind != ' ') {
                world_add(world, &brick);
            }
        }
    }
}

int32_t bricks_tend(World *world, int32_t group)
{
    int32_t standing = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        standing += body->fixed && body->tag != 0;
        if (!body->fixed && body->group != group) {
            Body debris = *body;
            debris.group = group;
            debris.life = DEBRIS_LIFE;
            debris.tag = 0;
            world_replace(world, id, &debris);
        }
    }
    return standing;
}

static void knock_loose(World *world, BodyId id, Vec2 velocity)
{
    world_set_fixed(world, id, false);
    Body *brick = world_edit(world, id);
    brick->velocity = vec_scale(velocity, 0.25F);
    brick->spin = random_float(&world->random, -5, 5);
}

void brick_hit(World *world, BodyId id, Vec2 velocity, bool by_fire)
{
    Body *brick = world_edit(world, id);
    const Material *material = world_material(world, brick->material);
    const bool catches = material_is_fuel(material) && (by_fire || brick->tag != BRICK_WOOD);
    if (catches && !material_is_alight(material, brick->heat)) {
        brick->heat = BURNING_HEAT;
    } else if (brick->tag == BRICK_STONE && !by_fire) {
        brick->tag = BRICK_CRACKED;
        brick->color = rgb_shade(brick->color, 0.35F);
        brick->glyph = '/';
    } else if (brick->material != NO_MATERIAL) {
        knock_loose(world, id, velocity);
    } else {
        arcade_shatter(world, id);
    }
}
