#include "kinds/support/roster.h"

#include "core/matter/table.h"

void roster_free(Roster *roster)
{
    names_free(&roster->bodies);
    names_free(&roster->groups);
    ARRAY_FREE(roster->texts);
}

static void make_lists(Roster *roster)
{
    if (roster->texts.count > 0) {
        return;
    }
    const World *world = roster->world;
    ARRAY_COPY(roster->texts, world->names);
    int32_t last_group = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body->name != 0) {
            names_add(&roster->bodies, roster->texts.items + body->name, id);
        }
        if (body->group != 0 && body->group != last_group) {
            names_add(&roster->groups, roster->texts.items + body->group, id);
            last_group = body->group;
        }
    }
}

BodyId roster_body(Roster *roster, const char *name)
{
    make_lists(roster);
    const Name *found = names_find(&roster->bodies, name);
    return found != NULL ? found->number : NO_BODY;
}

static TextMatch match_among(const Names *names, const char *name)
{
    const Name *found = names_find(names, name);
    return found != NULL ? text_match(found->text, name) : TEXT_DIFFERS;
}

TextMatch roster_match(Roster *roster, const char *name)
{
    make_lists(roster);
    const Materials *materials = &roster->world->matter.materials;
    const int32_t row = materials_find(materials, name);
    const TextMatch of_material =
        row != NO_MATERIAL ? text_match(materials->items[row].name, name) : TEXT_DIFFERS;
    return (TextMatch)max_int((int32_t)of_material,
                              max_int((int32_t)match_among(&roster->bodies, name),
                                      (int32_t)match_among(&roster->groups, name)));
}
