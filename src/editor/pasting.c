#include "editor/pasting.h"

#include "core/joints/tackle.h"
#include "editor/arranging.h"
#include "editor/body_table.h"
#include "editor/namer.h"
#include "kinds/links.h"
#include "kinds/support/renaming.h"

#include <string.h>

typedef struct NamedCopy {
    ThingId original, copy;
} NamedCopy;

typedef ARRAY(NamedCopy) NamedCopies;

typedef struct Copies {
    World *world;
    const World *from;
    BodyId *bodies;    /* by the number of the original */
    DeviceId *devices; /* by its place among the devices; 0 for none */
    Namer *namer;
    NamedCopies *named;
} Copies;

static void name_copy(const Copies *copies, ThingId original, ThingId copy)
{
    const char *name = world_name(copies->from, *thing_identity(copies->from, original).name);
    if (name[0] != '\0') {
        *ARRAY_ADD(*copies->named) = (NamedCopy){original, copy};
        *thing_identity(copies->world, copy).name =
            world_store_name(copies->world, namer_claim(copies->namer, name));
    }
}

static DeviceId *copy_of_device(const Copies *copies, DeviceId original)
{
    const DeviceSlot *slot = devices_find(&copies->from->devices, original);
    return &copies->devices[slot - copies->from->devices.items];
}

/* A link to what was not copied stays, if this world has that thing too. */
static DeviceId relinked_signal(const Copies *copies, DeviceId id)
{
    const Signal *original = signals_find(&copies->from->devices, id);
    if (original == NULL || *copy_of_device(copies, id) != 0) {
        return original != NULL ? *copy_of_device(copies, id) : 0;
    }
    const Signal *same = signals_find(&copies->world->devices, id);
    const bool is_same = same != NULL && same->device.tag == original->device.tag &&
                         strcmp(world_name(copies->world, same->device.name),
                                world_name(copies->from, original->device.name)) == 0;
    return is_same ? id : 0;
}

static BodyId relinked_body(const Copies *copies, BodyId id)
{
    if (!bodies_has(&copies->from->bodies, id) || look_up(copies->bodies, id) != NO_BODY) {
        return bodies_has(&copies->from->bodies, id) ? look_up(copies->bodies, id) : NO_BODY;
    }
    const bool is_same = bodies_has(&copies->world->bodies, id) &&
                         world_body(copies->world, id)->tag == world_body(copies->from, id)->tag;
    return is_same ? id : NO_BODY;
}

static void relink_signals(const Copies *copies, ThingId copy)
{
    const Links links = thing_links(copies->world, copy);
    for (int32_t i = 0; i < links.signal_count; i++) {
        *links.signals[i] = relinked_signal(copies, *links.signals[i]);
    }
}

/* One that cannot ride on anything here stands by itself, if it can. */
static void relink_device(const Copies *copies, DeviceId original, ThingId copy)
{
    Device *device = devices_find(&copies->world->devices, copy.id);
    const Kind *kind = kind_in(&device_store, device);
    const Mount mount = ((const Device *)devices_find(&copies->from->devices, original))->mount;
    device->mount.rides = false;
    relink_signals(copies, copy);
    const Links links = thing_links(copies->world, copy);
    for (int32_t i = 0; i < links.body_count; i++) {
        *links.bodies[i] = relinked_body(copies, *links.bodies[i]);
    }
    if (kind_is_signal(kind)) {
        thing_ensure_name(copies->world, copy);
    }
    const float turn =
        device_turn(devices_find(&copies->from->devices, original), &copies->from->bodies);
    device->mount = mount;
    device->mount.body = mount.rides ? relinked_body(copies, mount.body) : NO_BODY;
    device->mount.rides = mount.rides && (device->mount.body != NO_BODY || kind->must_ride);
    if (!device->mount.rides && kind->after_move != NULL && turn != 0) {
        kind->after_move(device, &(Movement){.turn = turn, .scale = 1});
    }
}

static void list_new_names(const Copies *copies, NewNames *names)
{
    for (int32_t i = 0; i < copies->named->count; i++) {
        const NamedCopy named = copies->named->items[i];
        if (thing_exists(copies->world, named.copy)) {
            NewName *entry = ARRAY_ADD(*names);
            entry->thing = named.original;
            message_set(&entry->name, "%s",
                        world_name(copies->world, *thing_identity(copies->world, named.copy).name));
        }
    }
}

/* A label or a plot shows the copies that came with it. If their names do not fit into its text, it
 * keeps that. */
static void rename_in_texts(const Copies *copies, const Selection *pasted)
{
    NewNames names = {.roster.world = copies->from};
    for (const ThingId *thing = pasted->items; thing < pasted->items + pasted->count; thing++) {
        const Kind *kind = thing_kind(copies->world, *thing);
        if (kind->follow_rename != NULL) {
            if (names.count == 0) {
                list_new_names(copies, &names);
            }
            Message ignored;
            kind->follow_rename(copies->world, devices_find(&copies->world->devices, thing->id),
                                &names, &ignored);
        }
    }
    new_names_free(&names);
}

/* A rope goes over those of its sheaves that were copied. */
static void thread_copy(const Copies *copies, const Joint *original, Joint *rope)
{
    RopeStop sheaves[MOST_STOPS];
    const int32_t all =
        tackle_list_sheaves(&copies->from->joints, &copies->from->bodies, original, sheaves);
    int32_t count = 0;
    for (int32_t i = 0; i < all; i++) {
        sheaves[count] = (RopeStop){.sheave = look_up(copies->bodies, sheaves[i].sheave),
                                    .side = sheaves[i].side};
        count += sheaves[count].sheave != NO_BODY;
    }
    rope->length = tackle_length_anew(&copies->from->joints, &copies->from->bodies, original);
    rope->stop_count = 0;
    if (count > 0) {
        tackle_thread(&copies->world->joints, &copies->world->bodies, rope, sheaves, count);
    }
}

static void paste_joints(const Copies *copies, Vec2 shift)
{
    FOR_EACH_JOINT (original, &copies->from->joints) {
        Joint joint = *original;
        joint.a = look_up(copies->bodies, original->a);
        joint.b = look_up(copies->bodies, original->b);
        if (joint.a == NO_BODY || (joint.b == NO_BODY && original->b != NO_BODY) ||
            !thing_exists(copies->from, (ThingId){&joint_store, original->id})) {
            continue;
        }
        if (joint.b == NO_BODY) {
            joint.anchor_b = vec_add(joint.anchor_b, shift);
        }
        if (joint_is_threaded(original)) {
            thread_copy(copies, original, &joint);
        }
        joint.name = joint.tag = 0;
        joint.material = material_like(copies->world, copies->from, joint.material);
        const ThingId copy = {&joint_store, world_add_joint(copies->world, &joint)->id};
        name_copy(copies, (ThingId){&joint_store, original->id}, copy);
        relink_signals(copies, copy);
    }
}

/* The copies of an assembly's members form a new one. */
static void copy_assemblies(const Copies *copies)
{
    const Assemblies *originals = &copies->from->assemblies;
    Assemblies *all = &copies->world->assemblies;
    const int32_t last = assemblies_last_number(all);
    ARRAY(Assembly) met = {0};
    for (const Membership *member = originals->items; member < originals->items + originals->count;
         member++) {
        if (member->assembly.form == FORM_NONE ||
            !bodies_has(&copies->from->bodies, member->body) ||
            look_up(copies->bodies, member->body) == NO_BODY) {
            continue;
        }
        int32_t index = met.count - 1;
        while (index >= 0 && !assembly_is_same(met.items[index], member->assembly)) {
            index--;
        }
        if (index < 0) {
            index = met.count;
            *ARRAY_ADD(met) = member->assembly;
        }
        Assembly assembly = member->assembly;
        assembly.number = last + 1 + index;
        assembly_join(all, look_up(copies->bodies, member->body), assembly);
    }
    ARRAY_FREE(met);
}

void selection_paste(World *world, Selection *selection, const World *from, const Selection *copied,
                     Vec2 centre)
{
    Namer namer = namer_of(world);
    NamedCopies named = {0};
    const Copies copies = {world,
                           from,
                           table_of_bodies(from),
                           memory_zeroed((size_t)from->devices.count + 1, sizeof(DeviceId)),
                           &namer,
                           &named};
    selection->count = 0;
    for (int32_t i = 0; i < copied->count; i++) {
        const ThingId thing = copied->items[i];
        const ThingId copy = thing.store != &joint_store ? thing_paste(world, from, thing)
                                                         : (ThingId){.id = NO_THING};
        if (copy.id != NO_THING) {
            name_copy(&copies, thing, copy);
            *ARRAY_ADD(*selection) = copy;
            *(thing.store == &body_store ? &copies.bodies[body_number(thing.id)]
                                         : copy_of_device(&copies, thing.id)) = copy.id;
        }
    }
    for (int32_t i = 0; i < from->devices.count; i++) {
        if (copies.devices[i] != 0) {
            relink_device(&copies, from->devices.items[i].device.id,
                          (ThingId){&device_store, copies.devices[i]});
        }
    }
    selection_prune(world, selection);
    const Vec2 shift = vec_sub(centre, selection_centre(from, copied));
    selection_move(world, selection, (Movement){.shift = shift, .scale = 1}, MOORINGS_STAY);
    paste_joints(&copies, shift);
    rename_in_texts(&copies, selection);
    copy_assemblies(&copies);
    ARRAY_FREE(named);
    namer_free(&namer);
    free(copies.bodies);
    free(copies.devices);
}
