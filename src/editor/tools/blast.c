#include "editor/tools/tool.h"

#define BLAST_RANGE 0.45F /* world heights */
#define BLAST_SPEED 1.6F  /* heights a second, at the centre */

static Vec2 kick_at(const Editor *editor, Vec2 position)
{
    const Vec2 away = vec_sub(position, editor->point);
    const float strength =
        max_float(1 - vec_length(away) / share_of_height(editor, BLAST_RANGE), 0);
    return vec_scale(vec_unit(away), strength * share_of_height(editor, BLAST_SPEED));
}

static void blast(Editor *editor)
{
    World *world = editor->world;
    FOR_EACH_BODY (id, &world->bodies) {
        const Vec2 kick = kick_at(editor, world_body(world, id)->position);
        if (body_is_movable(world_body(world, id)) && vec_length(kick) > 0) {
            Body *body = world_edit(world, id);
            body->velocity = vec_add(body->velocity, kick);
        }
    }
    Drops *drops = &world->liquid.drops;
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        drop->velocity = vec_add(drop->velocity, kick_at(editor, drop->position));
        drops->changed = true;
    }
    world_throw_sparks(world, editor->point, share_of_height(editor, BLAST_SPEED), 120);
}

static void press(Editor *editor)
{
    editor_play(editor, blast);
}

const Tool blast_tool = {"blast", "click to throw all that is near", .press = press};
