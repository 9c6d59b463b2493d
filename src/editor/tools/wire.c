#include "editor/tools/wire.h"

#include "core/devices/sensor.h"
#include "editor/tools/tool.h"
#include "editor/wiring.h"
#include "kinds/links.h"

#define PICK_RANGE 2.0F /* pixels */

/* A signal's area counts as part of it, where nothing else lies. */
static bool pick_area(const World *world, Vec2 point, ThingId *found)
{
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Device *device = &world->devices.items[i].device;
        if (device->size.y > 0 && bounds_hold(device_area(device), point)) {
            *found = (ThingId){&device_store, device->id};
            return thing_exists(world, *found);
        }
    }
    return false;
}

static bool pick_end(const Editor *editor, Vec2 point, ThingId *found)
{
    const World *world = editor->world;
    const float pixel = editor_pixel(editor);
    if (pick_joint_or_device(world, point, PICK_RANGE * pixel, found)) {
        return true;
    }
    const BodyId body = pick_body(world, point, pixel / 2, NO_BODY);
    const Joint *line = pick_line(world, point, PICK_RANGE * pixel, false);
    if (body != NO_BODY || line != NULL) {
        *found = body != NO_BODY ? body_thing(body) : (ThingId){&joint_store, line->id};
        return true;
    }
    return pick_area(world, point, found);
}

static int32_t count_wires(const World *world, ThingId thing)
{
    return thing_exists(world, thing) ? thing_links(world, thing).signal_count : 0;
}

static void explain(Editor *editor, const Socket *socket, bool has_replaced)
{
    const Message owner = thing_title(editor->world, socket->owner);
    if (has_replaced) {
        editor_notify(editor, "that replaced the last wire; a gate can join the two");
    } else if (socket->key->referent == REFERS_TO_SIGNALS) {
        editor_notify(editor, "%s is now an input of %s",
                      thing_title(editor->world, socket->source).text, owner.text);
    } else {
        editor_notify(editor, "%s: %s", owner.text, socket->key->help);
    }
}

static void connect_chosen(Editor *editor)
{
    NewWire *wire = &editor->wire;
    const Socket *socket = &wire->sockets[wire->chosen];
    Selection targets = {0};
    const int32_t wires = count_wires(editor->world, socket->owner);
    if (editor_apply(editor, edit_wiring(socket, &targets), NULL)) {
        wire->revision = editor->document.now;
        explain(editor, socket,
                socket->source.store == &device_store &&
                    count_wires(editor->world, socket->owner) == wires);
    } else {
        wire->count = 0;
    }
    ARRAY_FREE(targets);
}

/* A pin or a chip lies on a body, so where it has no use for the wire, that body may. */
static int32_t list_meanings(const Editor *editor, ThingId from, ThingId to, Socket *sockets)
{
    const World *world = editor->world;
    const int32_t count = wiring_list(world, from, to, editor->point, sockets);
    const bool starts_at_device = from.store == &device_store;
    const BodyId under = pick_body(world, starts_at_device ? editor->point : editor->anchor,
                                   editor_pixel(editor), NO_BODY);
    if (count > 0 || under == NO_BODY) {
        return count;
    }
    return starts_at_device ? wiring_list(world, from, body_thing(under), editor->point, sockets)
                            : wiring_list(world, body_thing(under), to, editor->point, sockets);
}

static bool add_touch_sensor(World *world, Selection *targets, const void *context, Message *error)
{
    const Kind *kind = kind_named("sensor", NULL);
    Section section = section_of(kind);
    Sketch sketch = *(const Sketch *)context;
    Message name;
    thing_ensure_name(world, targets->items[0]);
    message_set(&name, "%s", world_name(world, *thing_identity(world, targets->items[0]).name));
    sketch.text = name.text;
    kind->placements[0].place(&section, &sketch);
    const bool is_added = things_add(world, section, NO_BODY, NO_BODY, targets->items, error);
    if (is_added) {
        thing_ensure_name(world, targets->items[0]);
    }
    return is_added;
}

/* A body gives no signal, so a wire from one to a counter or a gate starts at a sensor that feels
 * its touch. That is made unless it is there. */
static bool start_at_touch_sensor(Editor *editor, ThingId *from, ThingId to)
{
    const World *world = editor->world;
    const BodyId body = pick_body(world, editor->anchor, editor_pixel(editor), NO_BODY);
    if (body == NO_BODY || thing_signal(world, to) == NULL ||
        kind_key(thing_kind(world, to), "inputs", NULL) == NULL) {
        return false;
    }
    FOR_EACH_DEVICE (const Sensor, sensor, &world->devices, &sensor_type) {
        if (sensor->is_by_touch && sensor->touch == body) {
            *from = (ThingId){&device_store, sensor->signal.device.id};
            return true;
        }
    }
    const Sketch sketch = {.world = world,
                           .from = editor->anchor,
                           .to = editor->anchor,
                           .pixel = editor_pixel(editor)};
    Selection targets = {0};
    selection_set(&targets, body_thing(body));
    const bool is_made = editor_apply(
        editor, (Edit){.apply = add_touch_sensor, .context = &sketch, .targets = &targets}, NULL);
    *from = targets.items[0];
    ARRAY_FREE(targets);
    return is_made;
}

static void finish(Editor *editor)
{
    NewWire *wire = &editor->wire;
    ThingId from;
    ThingId to;
    const bool has_ends = !is_click(editor) && pick_end(editor, editor->anchor, &from) &&
                          pick_end(editor, editor->point, &to);
    *wire = (NewWire){0};
    wire->count = has_ends ? list_meanings(editor, from, to, wire->sockets) : 0;
    editor->joins_edits = true;
    if (wire->count == 0 && has_ends && start_at_touch_sensor(editor, &from, to)) {
        wire->count = min_int(list_meanings(editor, from, to, wire->sockets), 1);
    }
    if (wire->count == 0) {
        editor_notify(editor, "drag from a button, sensor or timer to what it is to work");
    } else if (wiring_exists(editor->world, wire->sockets)) {
        Selection targets = {0};
        editor_apply(editor, edit_unwiring(wire->sockets, &targets), NULL);
        editor_notify(editor, "that wire is gone; drag again to have it back");
        wire->count = 0;
        ARRAY_FREE(targets);
    } else {
        connect_chosen(editor);
    }
    editor->joins_edits = false;
}

static void light_up(const Editor *editor, const View *view)
{
    ThingId end;
    if (editor->pressed && pick_end(editor, editor->anchor, &end)) {
        highlight_thing(view, end, RGB_GOOD);
    }
    if (pick_end(editor, editor_aim(editor), &end)) {
        highlight_thing(view, end, HOVER_COLOR);
    }
}

const Tool wire_tool = {
    .name = "wire",
    .sign = "↝~",
    .group = TOOLS_DEVICES,
    .also_measures = true,
    .light_up = light_up,
    .hint = "drag from a button or sensor to what it works, or from a body to a counter",
    .release = finish,
    .preview = preview_line};

int32_t wire_meaning_count(const Editor *editor)
{
    const bool is_last_edit = revision_is_same(editor->document.now, editor->wire.revision);
    return is_last_edit && editor->tool->release == finish && editor->wire.count > 1
               ? editor->wire.count
               : 0;
}

const char *wire_meaning(const Editor *editor, int32_t index)
{
    const Socket *socket = &editor->wire.sockets[index];
    return socket->aspect != NULL ? socket->aspect : socket->key->field.name;
}

void choose_wire_meaning(Editor *editor, int32_t choice)
{
    undo_or_redo(editor, 0);
    const Socket *socket = &editor->wire.sockets[choice];
    if (thing_exists(editor->world, socket->owner) && thing_exists(editor->world, socket->source)) {
        editor->wire.chosen = choice;
        connect_chosen(editor);
    }
}
