#include "editor/carrying.h"

#include "editor/arranging.h"
#include "editor/body_table.h"
#include "editor/contents.h"
#include "editor/members.h"

static bool is_link(const World *world, BodyId id)
{
    return assembly_of(&world->assemblies, id).form == FORM_CHAIN;
}

/* A chassis takes its wheels along, and a chain what it holds. A wheel can be moved by itself, and
 * takes its pin. A chain is stretched instead. */
static bool goes_along(const World *world, const Joint *pin, BodyId body, const void *context)
{
    const bool is_of_chain = pin->hidden && is_link(world, pin->a);
    const bool is_inner = is_inner_joint(world, (ThingId){&joint_store, pin->id});
    return !world_body(world, body)->fixed &&
           (is_of_chain ? body == pin->b || is_inner : body == pin->a);
}

void selection_add_carried(const World *world, Selection *selection)
{
    selection_add_pinned(world, selection, goes_along, NULL);
}

/* A chain that hangs from what moves: where its ends are, and where they are to be. */
typedef struct Chain {
    Assembly assembly;
    Vec2 ends[2], moved_ends[2];
    int32_t end_count;
    bool is_pulled;
} Chain;

typedef ARRAY(Chain) Chains;

static Chain *chain_for(Chains *chains, Assembly assembly)
{
    for (int32_t i = chains->count - 1; i >= 0; i--) {
        if (assembly_is_same(chains->items[i].assembly, assembly)) {
            return &chains->items[i];
        }
    }
    Chain *chain = ARRAY_ADD(*chains);
    *chain = (Chain){.assembly = assembly};
    return chain;
}

static Chains list_chains(const World *world, const Selection *selection, const Movement *movement)
{
    BodyId *moved = table_of_selected(world, selection);
    Chains chains = {0};
    FOR_EACH_JOINT (joint, &world->joints) {
        if (!is_end_pin(world, joint) || look_up(moved, joint->a) != NO_BODY) {
            continue;
        }
        Chain *chain = chain_for(&chains, assembly_of(&world->assemblies, joint->a));
        const bool is_pulled = look_up(moved, joint->b) != NO_BODY;
        const int32_t end = min_int(chain->end_count++, 1);
        chain->ends[end] = thing_place(world, (ThingId){&joint_store, joint->id});
        chain->moved_ends[end] =
            is_pulled ? moved_by(chain->ends[end], movement) : chain->ends[end];
        chain->is_pulled |= is_pulled;
    }
    free(moved);
    return chains;
}

/* It is turned and scaled to fit between its ends, so it keeps its links and its slack. Those get
 * longer, but no thicker. */
static bool stretch(World *world, const Chain *chain)
{
    const Vec2 span = vec_sub(chain->ends[1], chain->ends[0]);
    const Vec2 moved_span = vec_sub(chain->moved_ends[1], chain->moved_ends[0]);
    Movement movement = {chain->ends[0], vec_sub(chain->moved_ends[0], chain->ends[0]), 0, 1};
    if (chain->end_count > 1 && vec_length(span) > 0) {
        movement.turn = vec_angle(moved_span) - vec_angle(span);
        movement.scale = vec_length(moved_span) / vec_length(span);
    }
    Selection links = {0};
    selection_of_assembly(world, chain->assembly, &links);
    const bool is_moved =
        movement.scale > 0 && selection_move(world, &links, movement, MOORINGS_STAY);
    for (int32_t i = 0; i < links.count && is_moved; i++) {
        Body *link = world_edit(world, links.items[i].id);
        if (link->shape == SHAPE_BOX) {
            link->half.y /= movement.scale;
            link->mass /= movement.scale;
        }
    }
    ARRAY_FREE(links);
    return is_moved;
}

bool selection_carry(World *world, const Selection *selection, Movement movement, Message *error)
{
    movement.centre = selection_centre(world, selection);
    Selection all = {0};
    Contents contents = {0};
    ARRAY_COPY(all, *selection);
    if (movement.scale == 1) {
        selection_add_carried(world, &all);
        contents = contents_of(world, &all);
    }
    Chains chains = list_chains(world, &all, &movement);
    bool is_moved =
        selection_move(world, &all, movement, MOORINGS_STAY) ||
        message_set(error, "it cannot be any %s", movement.scale < 1 ? "smaller" : "larger");
    contents_move(world, &contents, &movement);
    for (int32_t i = 0; i < chains.count && is_moved; i++) {
        is_moved = !chains.items[i].is_pulled || stretch(world, &chains.items[i]) ||
                   message_set(error, "its chain cannot be stretched so");
    }
    ARRAY_FREE(chains);
    contents_free(&contents);
    ARRAY_FREE(all);
    return is_moved;
}
