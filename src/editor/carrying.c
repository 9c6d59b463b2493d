#include "editor/carrying.h"

#include "editor/arranging.h"
#include "editor/body_table.h"
#include "editor/contents.h"
#include "editor/members.h"
#include "kinds/support/joint_section.h"

/* A chassis takes its wheels along. A wheel can be moved by itself, and takes its pin. */
static bool is_pinned_on(const World *world, const Joint *pin, BodyId body, const void *context)
{
    return body == pin->a && !world_body(world, body)->fixed &&
           assembly_of(&world->assemblies, body).form != FORM_CHAIN;
}

typedef struct Chain {
    Selection links;
    Blueprint blueprint;
} Chain;

typedef ARRAY(Chain) Chains;

/* It keeps as much slack for its length, as a rope does. */
static void move_ends(Blueprint *chain, const BodyId *moved, const Movement *movement)
{
    LineSection *line = section_record(&chain->section);
    const float span = vec_distance(line->joint.on_a, line->on_b);
    if (look_up(moved, chain->a) != NO_BODY) {
        line->joint.on_a = moved_by(line->joint.on_a, movement);
    }
    if (look_up(moved, chain->b) != NO_BODY) {
        line->on_b = moved_by(line->on_b, movement);
    }
    const float stretched = vec_distance(line->joint.on_a, line->on_b);
    line->length *= span > 0 && stretched > 0 ? stretched / span : 1;
}

static bool has_link(const Chains *chains, BodyId link)
{
    bool is_found = false;
    for (int32_t i = 0; i < chains->count; i++) {
        is_found |= selection_has(&chains->items[i].links, body_thing(link));
    }
    return is_found;
}

/* Lists the chains that hang from what moves, as they are to be afterwards. */
static Chains list_chains(Describer *describer, const Selection *selection,
                          const Movement *movement)
{
    const World *world = describer->world;
    BodyId *moved = table_of_selected(world, selection);
    Chains chains = {0};
    FOR_EACH_JOINT (joint, &world->joints) {
        const Assembly assembly = assembly_of(&world->assemblies, joint->a);
        if (assembly.form != FORM_CHAIN || !joint->hidden || look_up(moved, joint->a) != NO_BODY ||
            look_up(moved, joint->b) == NO_BODY ||
            assembly_is_same(assembly, assembly_of(&world->assemblies, joint->b)) ||
            has_link(&chains, joint->a)) {
            continue;
        }
        Chain chain = {.links = {0}};
        selection_of_assembly(world, assembly, &chain.links);
        bool is_free = true; /* of links that move by themselves */
        for (int32_t i = 0; i < chain.links.count; i++) {
            is_free &= look_up(moved, chain.links.items[i].id) == NO_BODY;
        }
        if (is_free && assembly_describe(describer, &chain.links, &chain.blueprint)) {
            move_ends(&chain.blueprint, moved, movement);
            *ARRAY_ADD(chains) = chain;
        } else {
            ARRAY_FREE(chain.links);
        }
    }
    free(moved);
    return chains;
}

bool selection_carry(World *world, const Selection *selection, Movement movement, Message *error)
{
    movement.centre = selection_centre(world, selection);
    Selection all = {0};
    Contents contents = {0};
    ARRAY_COPY(all, *selection);
    if (movement.scale == 1) {
        selection_add_pinned(world, &all, is_pinned_on, NULL);
        contents = contents_of(world, &all);
    }
    Describer describer = describer_of(world, TO_EDIT);
    Chains chains = list_chains(&describer, &all, &movement);
    bool is_moved =
        selection_move(world, &all, movement, MOORINGS_STAY) ||
        message_set(error, "it cannot be any %s", movement.scale < 1 ? "smaller" : "larger");
    contents_move(world, &contents, &movement);
    for (Chain *chain = chains.items; chain < chains.items + chains.count; chain++) {
        is_moved = is_moved && assembly_replace(world, &chain->links, &chain->blueprint, error);
        ARRAY_FREE(chain->links);
    }
    ARRAY_FREE(chains);
    describer_free(&describer);
    contents_free(&contents);
    ARRAY_FREE(all);
    return is_moved;
}
