#include "kinds/support/roster.h"

#include "core/matter/table.h"

void roster_free(Roster *roster)
{
    names_free(&roster->bodies);
    names_free(&roster->groups);
    names_free(&roster->signals);
    ARRAY_FREE(roster->texts);
}

static int32_t name_length(const World *world, int32_t name)
{
    return name != 0 ? (int32_t)strlen(world_name(world, name)) : 0;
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
        roster->longest = max_int(roster->longest, name_length(world, body->name));
        if (body->name != 0) {
            names_add(&roster->bodies, roster->texts.items + body->name, id);
        }
        if (body->group != 0 && body->group != last_group) {
            names_add(&roster->groups, roster->texts.items + body->group, id);
            last_group = body->group;
        }
    }
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Device *device = &world->devices.items[i].device;
        roster->longest = max_int(roster->longest, name_length(world, device->name));
        if (device->name != 0 && device_is_signal(device)) {
            names_add(&roster->signals, roster->texts.items + device->name, device->id);
        }
    }
}

int32_t roster_longest_name(Roster *roster)
{
    make_lists(roster);
    /* While a file is read, joints are added after the lists have been made. */
    int32_t longest = roster->longest;
    FOR_EACH_JOINT (joint, &roster->world->joints) {
        longest = max_int(longest, name_length(roster->world, joint->name));
    }
    return longest;
}

BodyId roster_body(Roster *roster, const char *name)
{
    make_lists(roster);
    const Name *found = names_find(&roster->bodies, name);
    return found != NULL ? found->number : NO_BODY;
}

DeviceId roster_signal(Roster *roster, const char *name)
{
    make_lists(roster);
    const Name *found = names_find(&roster->signals, name);
    return found != NULL ? found->number : 0;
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
