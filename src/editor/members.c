#include "editor/members.h"

#include "editor/body_table.h"
#include "kinds/links.h"

enum { MOST_HEIRS = 1000 }; /* of names, since each takes a search of all members */

void selection_of_assembly(const World *world, Assembly assembly, Selection *selection)
{
    selection->count = 0;
    for (int32_t i = 0; i < world->assemblies.count; i++) {
        const Membership *member = &world->assemblies.items[i];
        if (assembly_is_same(member->assembly, assembly) &&
            bodies_has(&world->bodies, member->body)) {
            *ARRAY_ADD(*selection) = body_thing(member->body);
        }
    }
}

void selection_of_newest_assembly(const World *world, Selection *selection)
{
    Assembly newest = {0};
    for (int32_t i = 0; i < world->assemblies.count; i++) {
        const Assembly assembly = world->assemblies.items[i].assembly;
        newest = assembly.number > newest.number ? assembly : newest;
    }
    selection_of_assembly(world, newest, selection);
}

static Assembly assembly_of_thing(const World *world, ThingId thing)
{
    return assembly_of(&world->assemblies, thing.store == &body_store ? thing.id : NO_BODY);
}

Assembly selection_assembly(const World *world, const Selection *selection)
{
    const Assembly none = {0};
    const Assembly first =
        selection->count > 0 ? assembly_of_thing(world, selection->items[0]) : none;
    for (int32_t i = 0; i < selection->count; i++) {
        if (!assembly_is_same(assembly_of_thing(world, selection->items[i]), first)) {
            return none;
        }
    }
    Selection all = {0};
    selection_of_assembly(world, first, &all);
    const bool is_whole = all.count == selection->count;
    ARRAY_FREE(all);
    return is_whole ? first : none;
}

bool is_inner_joint(const World *world, ThingId thing)
{
    const Joint *joint = thing.store == &joint_store ? world_joint(world, thing.id) : NULL;
    return joint != NULL && assembly_is_same(assembly_of(&world->assemblies, joint->a),
                                             assembly_of(&world->assemblies, joint->b));
}

bool assembly_describe(Describer *describer, const Selection *members, Blueprint *blueprint)
{
    const Assembly assembly = selection_assembly(describer->world, members);
    const Kind *const *kind = all_kinds;
    while (*kind != NULL && (*kind)->form != assembly.form) {
        kind++;
    }
    if (assembly.form == FORM_NONE || *kind == NULL || (*kind)->describe_assembly == NULL) {
        return false;
    }
    Members ids = {0};
    for (int32_t i = 0; i < members->count; i++) {
        *ARRAY_ADD(ids) = members->items[i].id;
    }
    *blueprint = (Blueprint){section_of(*kind), NO_BODY, NO_BODY};
    const bool is_described = (*kind)->describe_assembly(describer, &ids, blueprint);
    ARRAY_FREE(ids);
    return is_described;
}

bool blueprint_set(Blueprint *blueprint, const char *key, const char *value, Message *error)
{
    Section *section = &blueprint->section;
    const Key *found = kind_key(section->kind, key, error);
    if (found->referent == REFERS_TO_SIGNAL) {
        memset(section->record + found->field.offset, 0, sizeof(Reference));
    }
    return (value[0] == '\0' && found->can_be_empty) || section_set(section, found, value, error);
}

static BodyId nearest_member(const World *world, const Selection *members, Vec2 point)
{
    BodyId nearest = NO_BODY;
    float least = INFINITY;
    for (int32_t i = 0; i < members->count; i++) {
        const BodyId id = members->items[i].id;
        const float distance =
            shape_distance(&world->bodies.outlines, world_body(world, id), point);
        if (distance < least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}

/* A line's end goes along to the new member. A pin stays where it is. */
static void hand_over_joint(World *world, Joint joint, const BodyId *old, const Selection *members)
{
    const JointPose pose = joint_pose(&world->bodies, &joint);
    BodyId ends[] = {joint.a, joint.b};
    Vec2 points[] = {joint_point(&world->bodies, &joint, &pose, 0),
                     joint_point(&world->bodies, &joint, &pose, 1)};
    const int32_t end = look_up(old, joint.a) == NO_BODY;
    ends[end] = nearest_member(world, members, points[end]);
    const Body *heir = world_body(world, ends[end]);
    if (joint_type(joint.kind)->has_length &&
        shape_distance(&world->bodies.outlines, heir, points[end]) > 0) {
        points[end] = heir->position;
    }
    joint.a = ends[0];
    joint.b = ends[1];
    joint_anchor(&world->bodies, &joint, points[0], points[1], pose.angle);
    joint.length = max_float(
        joint.length + vec_distance(points[0], points[1]) - vec_length(pose.separation), 0);
    joint_aim(&world->bodies, &joint, pose.axis);
    world_replace_joint(world, joint.id, &joint);
}

/* A chain's own joints to its ends are hidden, and the new chain has such too. */
static void hand_over(World *world, const Selection *old_members, const Selection *members)
{
    BodyId *old = table_of_selected(world, old_members);
    FOR_EACH_JOINT (joint, &world->joints) {
        if ((look_up(old, joint->a) != NO_BODY) != (look_up(old, joint->b) != NO_BODY) &&
            !joint->hidden && !joint_is_threaded(joint) && joint_holds(&world->bodies, joint)) {
            hand_over_joint(world, *joint, old, members);
        }
    }
    for (int32_t i = 0; i < world->devices.count; i++) {
        Device *device = &world->devices.items[i].device;
        const Links links = thing_links(world, (ThingId){&device_store, device->id});
        for (int32_t k = 0; k < links.body_count; k++) {
            const BodyId id = *links.bodies[k];
            if (bodies_has(&world->bodies, id) && look_up(old, id) != NO_BODY) {
                *links.bodies[k] = nearest_member(world, members, world_body(world, id)->position);
            }
            if (links.bodies[k] == &device->mount.body && *links.bodies[k] != id) {
                device_mount(device, &world->bodies, device->mount.body);
            }
        }
    }
    free(old);
}

/* Goals and labels know a body by its name. */
static void hand_over_names(World *world, const Selection *old_members, const Selection *members)
{
    Selection unnamed = {0};
    ARRAY_COPY(unnamed, *members);
    for (int32_t i = 0;
         i < old_members->count && unnamed.count > 0 && members->count - unnamed.count < MOST_HEIRS;
         i++) {
        const Body *old = world_body(world, old_members->items[i].id);
        if (old->name != 0) {
            const BodyId heir = nearest_member(world, &unnamed, old->position);
            world_edit(world, heir)->name = old->name;
            int32_t index = 0;
            while (unnamed.items[index].id != heir) {
                index++;
            }
            unnamed.items[index] = unnamed.items[--unnamed.count];
        }
    }
    ARRAY_FREE(unnamed);
}

/* A rope's section cannot say these of a chain's links. */
static void hand_over_surface(World *world, Body model, const Selection *members)
{
    for (int32_t i = 0; i < members->count; i++) {
        Body *member = world_edit(world, members->items[i].id);
        member->friction = model.friction;
        member->bounce = model.bounce;
        member->color = model.color;
        member->group = model.group;
    }
}

bool assembly_replace(World *world, Selection *members, Blueprint *blueprint, Message *error)
{
    Census census = {0};
    ThingId added;
    section_count(&blueprint->section, &census);
    if (!census_check(&census, error) ||
        !things_add(world, blueprint->section, blueprint->a, blueprint->b, &added, error)) {
        return false;
    }
    Selection old = *members;
    *members = (Selection){0};
    if (added.id != NO_THING) { /* A chain of no links is a rope. */
        selection_set(members, added);
    } else {
        selection_of_newest_assembly(world, members);
        hand_over(world, &old, members);
        hand_over_names(world, &old, members);
        hand_over_surface(world, *world_body(world, old.items[0].id), members);
    }
    for (int32_t i = 0; i < old.count; i++) {
        world_remove(world, old.items[i].id);
    }
    ARRAY_FREE(old);
    return true;
}
