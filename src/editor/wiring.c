#include "editor/wiring.h"

#include "core/devices/meter.h"
#include "kinds/links.h"

#include <string.h>

typedef struct Sockets {
    Socket *items;
    int32_t count;
} Sockets;

static void add(Sockets *sockets, Socket socket)
{
    if (sockets->count < MOST_SOCKETS) {
        sockets->items[sockets->count++] = socket;
    }
}

/* Moves the one with this key to the front of those from `first` on. */
static void prefer(Sockets *sockets, int32_t first, const char *key)
{
    for (int32_t i = first; i < sockets->count; i++) {
        const Socket socket = sockets->items[i];
        if (strcmp(socket.key->field.name, key) == 0) {
            memmove(sockets->items + first + 1, sockets->items + first,
                    sizeof socket * (size_t)(i - first));
            sockets->items[first] = socket;
            return;
        }
    }
}

/* A signal runs a motor, a second one reverses it, and any other joint lets go. */
static void add_driven(Sockets *sockets, const World *world, ThingId signal, ThingId owner)
{
    const int32_t first = sockets->count;
    const Joint *joint = owner.store == &joint_store ? world_joint(world, owner.id) : NULL;
    FOR_EACH_KEY (key, thing_kind(world, owner)->keys) {
        if (joint != NULL && joint->motor.strength == 0 &&
            strcmp(key->field.name, "release") != 0) {
            continue; /* The others are for a motor. */
        }
        if (key->referent == REFERS_TO_SIGNAL || key->referent == REFERS_TO_SIGNALS ||
            (key->referent == REFERS_TO_BODY && key->syntax == SYNTAX_QUANTITY)) {
            add(sockets, (Socket){.owner = owner, .source = signal, .key = key});
        }
    }
    if (joint != NULL && joint->motor.strength > 0) {
        prefer(sockets, first, joint->when == 0 ? "when" : "reverse");
    }
}

static void add_watched(Sockets *sockets, const World *world, ThingId body, ThingId owner)
{
    static const char *const aspects[] = {"speed", "x", "y", "angle", "spin", "temperature"};
    const int32_t first = sockets->count;
    FOR_EACH_KEY (key, thing_kind(world, owner)->keys) {
        const bool is_measured = key->syntax == SYNTAX_QUANTITY;
        for (int32_t i = 0;
             key->referent == REFERS_TO_BODY && i < (is_measured ? COUNT_OF(aspects) : 1); i++) {
            add(sockets, (Socket){owner, body, key, is_measured ? aspects[i] : NULL});
        }
    }
    prefer(sockets, first, "what");
}

/* Of the things on a body, a signal most likely drives one with power of its own. Else it frees the
 * body from what holds it fast, and leaves it its hinge. The likelier has the higher rank. */
typedef enum Rank { RANK_NONE, RANK_GUIDES, RANK_HOLDS_FAST, RANK_HAS_POWER } Rank;

static Rank rank_as_driven(const World *world, ThingId thing, BodyId body)
{
    if (thing.store == &device_store) {
        const Device *device = devices_find(&world->devices, thing.id);
        const bool rides = device->mount.rides && device->mount.body == body;
        return rides && !device_is_signal(device) ? RANK_HAS_POWER : RANK_NONE;
    }
    const Joint *joint = thing.store == &joint_store ? world_joint(world, thing.id) : NULL;
    if (joint == NULL || joint->hidden || (joint->a != body && joint->b != body)) {
        return RANK_NONE;
    }
    if (joint->motor.strength > 0) {
        return RANK_HAS_POWER;
    }
    return joint->kind == JOINT_WELD || joint->kind == JOINT_ROPE || joint->kind == JOINT_ROD
               ? RANK_HOLDS_FAST
               : RANK_GUIDES;
}

static bool find_driven(const World *world, BodyId body, Vec2 near, ThingId *found)
{
    Rank best = RANK_NONE;
    float least = INFINITY;
    FOR_EACH_THING (walk, world) {
        const Rank rank = rank_as_driven(world, walk.thing, body);
        const float distance =
            rank != RANK_NONE ? vec_distance(near, thing_place(world, walk.thing)) : INFINITY;
        if (rank > best || (rank == best && distance < least)) {
            best = rank;
            least = distance;
            *found = walk.thing;
        }
    }
    return best != RANK_NONE;
}

/* It may have been drawn from either end. */
int32_t wiring_list(const World *world, ThingId from, ThingId to, Vec2 near, Socket *sockets)
{
    Sockets list = {.items = sockets};
    const bool is_backwards = to.store == &device_store &&
                              (from.store == &body_store || (thing_signal(world, from) == NULL &&
                                                             thing_signal(world, to) != NULL));
    const ThingId device = is_backwards ? to : from;
    const ThingId other = is_backwards ? from : to;
    if (device.store != &device_store) {
        return 0;
    }
    const bool is_signal = thing_signal(world, device) != NULL;
    if (other.store != &body_store) {
        if (is_signal) {
            add_driven(&list, world, device, other);
        }
        return list.count;
    }
    const bool is_meter = is_signal && thing_signal(world, device)->device.type == &meter_type;
    const bool watches_first = is_backwards || is_meter;
    if (watches_first) {
        add_watched(&list, world, other, device);
    }
    ThingId driven;
    if (is_signal && find_driven(world, other.id, near, &driven)) {
        add_driven(&list, world, device, driven);
    }
    if (!watches_first) {
        add_watched(&list, world, other, device);
    }
    return list.count;
}

bool wiring_exists(const World *world, const Socket *socket)
{
    const Links links = thing_links(world, socket->owner);
    bool exists = false;
    for (int32_t i = 0; i < links.signal_count && socket->source.store == &device_store; i++) {
        exists |= *links.signals[i] == socket->source.id;
    }
    return exists;
}

static Message value_for(const World *world, const Socket *socket, ThingId owner, ThingId source)
{
    Message value = {""};
    if (socket->key->referent == REFERS_TO_SIGNALS) {
        Describer describer = describer_of(world, TO_EDIT);
        Section section;
        thing_describe(&describer, owner, &section);
        const char *list =
            *(const char *const *)(const void *)(section.record + socket->key->field.offset);
        if (list != NULL) {
            message_set(&value, "%s, ", list);
        }
        describer_free(&describer);
    }
    message_add(&value, "%s", world_name(world, *thing_identity(world, source).name));
    if (socket->aspect != NULL) {
        message_add(&value, ".%s", socket->aspect);
    }
    return value;
}

/* A signal takes over from the keys, or both would be needed at once. */
static bool connect(World *world, Selection *targets, const void *context, Message *error)
{
    const Socket *socket = context;
    if (targets->count < 2) { /* The build lacks one of them. */
        return false;
    }
    const ThingId owner = targets->items[0];
    thing_ensure_name(world, targets->items[1]);
    const Message value = value_for(world, socket, owner, targets->items[1]);
    const Key *keys = strcmp(socket->key->field.name, "when") == 0
                          ? kind_key(thing_kind(world, owner), "keys", NULL)
                          : NULL;
    return thing_set(world, owner, socket->key, value.text, error) &&
           (keys == NULL || thing_set(world, owner, keys, "none", error));
}

static bool disconnect(World *world, Selection *targets, const void *context, Message *error)
{
    if (targets->count < 2) {
        return false;
    }
    const Links links = thing_links(world, targets->items[0]);
    for (int32_t i = 0; i < links.signal_count; i++) {
        if (*links.signals[i] == targets->items[1].id) {
            *links.signals[i] = 0;
        }
    }
    return true;
}

Edit edit_wiring(const Socket *socket, Selection *targets)
{
    selection_set(targets, socket->owner);
    *ARRAY_ADD(*targets) = socket->source;
    return (Edit){.apply = connect, .context = socket, .targets = targets, .scope = SCOPE_BUILD};
}

Edit edit_unwiring(const Socket *socket, Selection *targets)
{
    Edit edit = edit_wiring(socket, targets);
    edit.apply = disconnect;
    return edit;
}
