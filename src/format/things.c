#include "format/things.h"

#include "format/quantities.h"
#include "format/scene_outlines.h"

typedef struct Shelf {
    char *items;
    int32_t *count;
    size_t size;
} Shelf;

#define SHELF(array) ((Shelf){(char *)(array).items, &(array).count, sizeof *(array).items})

static Shelf shelf_of(World *world, Family family)
{
    const Shelf shelves[FAMILIES] = {SHELF(world->bodies),   SHELF(world->joints),
                                     SHELF(world->emitters), SHELF(world->burners),
                                     SHELF(world->drains),   SHELF(world->notes)};
    return shelves[family];
}

int32_t family_size(const World *world, Family family)
{
    const int32_t sizes[FAMILIES] = {world->bodies.count,   world->joints.count,
                                     world->emitters.count, world->burners.count,
                                     world->drains.count,   world->notes.count};
    return sizes[family];
}

bool thing_exists(const World *world, Ref ref)
{
    if (ref.family == FAMILY_BODY) {
        return bodies_has(&world->bodies, ref.index);
    }
    return ref.index < family_size(world, ref.family) &&
           (ref.family != FAMILY_JOINT ||
            (world->joints.items[ref.index].kind != JOINT_GRAB &&
             joint_holds(&world->bodies, &world->joints.items[ref.index])));
}

int32_t *thing_name(const World *world, Ref ref)
{
    switch (ref.family) {
    case FAMILY_BODY:
        return &bodies_at(&world->bodies, ref.index)->name;
    case FAMILY_JOINT:
        return &world->joints.items[ref.index].name;
    case FAMILY_EMITTER:
        return &world->emitters.items[ref.index].ball.name;
    case FAMILY_BURNER:
        return &world->burners.items[ref.index].name;
    case FAMILY_DRAIN:
        return &world->drains.items[ref.index].name;
    default:
        return &world->notes.items[ref.index].name;
    }
}

bool name_is_taken(const World *world, const char *name)
{
    for (int32_t family = 0; family < FAMILIES; family++) {
        for (int32_t i = 0; i < family_size(world, (Family)family); i++) {
            const Ref ref = {(Family)family,
                             family == FAMILY_BODY ? bodies_id(&world->bodies, i) : i};
            if (thing_exists(world, ref) &&
                text_matches(world_name(world, *thing_name(world, ref)), name)) {
                return true;
            }
        }
    }
    return false;
}

Vec2 thing_place(const World *world, Ref ref)
{
    switch (ref.family) {
    case FAMILY_BODY:
        return body_centre(world_body(world, ref.index));
    case FAMILY_JOINT: {
        const Joint *joint = &world->joints.items[ref.index];
        const JointPose pose = joint_pose(&world->bodies, joint);
        return joint_point(&world->bodies, joint, &pose, joint->kind >= JOINT_SPRING ? 0.5F : 0);
    }
    case FAMILY_EMITTER:
        return world->emitters.items[ref.index].ball.position;
    case FAMILY_BURNER:
        return world->burners.items[ref.index].position;
    case FAMILY_DRAIN:
        return world->drains.items[ref.index].position;
    default:
        return world->notes.items[ref.index].position;
    }
}

void thing_remove(World *world, Ref ref)
{
    if (ref.family == FAMILY_BODY) {
        world_remove(world, ref.index);
    } else if (ref.family == FAMILY_JOINT) {
        world->joints.items[ref.index].broken = true;
        joint_wake(&world->bodies, &world->joints.items[ref.index]);
    } else {
        const Shelf shelf = shelf_of(world, ref.family);
        char *place = shelf.items + shelf.size * (size_t)ref.index;
        memmove(place, place + shelf.size, shelf.size * (size_t)(--*shelf.count - ref.index));
    }
}

static Item item_of_body(const World *world, SectionKind kind, const Body *body)
{
    Item item = {.thing = bare_thing(body), .kind = (int32_t)kind};
    item.thing.body.glyph =
        body->glyph == GLYPH_HIDDEN ? 0 : body->glyph; /* no scene will draw it */
    item.thing.body.spin = body->turns ? body->spin : 0;
    item.thing.width = 2 * (body->shape == SHAPE_WALL ? body->radius : body->half.x);
    item.thing.height = 2 * body->half.y;
    item.thing.angle = degrees_of(body_angle(body));
    if (body->material != NO_MATERIAL || body->heat < 0 || body->heat > 1) {
        const Material *material = world_material(world, body->material);
        const bool is_usual =
            body->material != NO_MATERIAL &&
            savable_temperature(body->heat) ==
                savable_temperature(material_first_heat(material, world->def.air));
        item.thing.material = body->material != NO_MATERIAL ? material->name : NULL;
        item.thing.temperature = is_usual ? NAN : savable_temperature(body->heat);
        item.thing.body.heat = 0;
    }
    item.thing.group = body->group != 0 ? world_name(world, body->group) : NULL;
    return item;
}

static Item item_of_emitter(const World *world, const Emitter *emitter)
{
    Item item = item_of_body(world, SECTION_EMITTER, &emitter->ball);
    item.thing.emits = emitter->emits != EMIT_BALLS && emitter->emits != EMIT_LIQUID
                           ? emission_names[emitter->emits].name
                           : NULL;
    item.thing.rate = emitter->rate;
    item.thing.spread = emitter->spread;
    item.thing.width = emitter->width;
    item.thing.due = emitter->due;
    return item;
}

Item item_without_points(const World *world, Ref ref)
{
    static const SectionKind shapes[] = {[SHAPE_BALL] = SECTION_BALL,
                                         [SHAPE_BOX] = SECTION_BOX,
                                         [SHAPE_POLYGON] = SECTION_POLYGON,
                                         [SHAPE_WALL] = SECTION_WALL};
    Item item;
    if (ref.family == FAMILY_BODY) {
        const Body *body = world_body(world, ref.index);
        const Outlines *outlines = &world->bodies.outlines;
        item = item_of_body(world, shapes[body->shape], body);
        item.thing.is_shard =
            body->shape == SHAPE_POLYGON && outlines->items[body->outline].is_shard;
    } else if (ref.family == FAMILY_JOINT) {
        item = item_of_joint(world, &world->joints.items[ref.index]);
    } else if (ref.family == FAMILY_EMITTER) {
        item = item_of_emitter(world, &world->emitters.items[ref.index]);
    } else if (ref.family == FAMILY_BURNER) {
        const Burner *burner = &world->burners.items[ref.index];
        const Body body = {
            .position = burner->position, .heat = burner->heat, .life = burner->life};
        item = (Item){.thing = bare_thing(&body), .kind = SECTION_FIRE};
        item.thing.width = burner->width;
    } else if (ref.family == FAMILY_DRAIN) {
        const Drain *drain = &world->drains.items[ref.index];
        item = (Item){.kind = SECTION_DRAIN,
                      .thing = {.body.position = drain->position,
                                .width = drain->size.x,
                                .height = drain->size.y}};
    } else {
        item = item_of_note(world, &world->notes.items[ref.index]);
    }
    item.name = *thing_name(world, ref);
    return item;
}

Item item_of_thing(const World *world, Ref ref)
{
    Item item = item_without_points(world, ref);
    if (item.kind == SECTION_POLYGON) {
        item.thing.points = outline_text(&world->bodies.outlines, item.thing.body.outline);
    }
    return item;
}

void item_free(Item *item)
{
    if (item->kind == SECTION_POLYGON) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the text is ours */
        free((void *)(uintptr_t)item->thing.points);
    }
}

Item item_defaults_for(const World *world, const Item *item)
{
    Item defaults = item_defaults((SectionKind)item->kind);
    if (item->kind >= SECTION_LIQUID || item->kind == SECTION_FIRE) {
        return defaults;
    }
    Body made = item->thing.body;
    made.turns = true;
    world_make_of(world, &made, made.material);
    /* A mass of 0 stands for this one. But a polygon's area may come out a little different from
     * its saved points, so it always gives its own. */
    const bool is_usual_mass = item->thing.body.mass == made.mass && item->kind != SECTION_POLYGON;
    defaults.thing.body.mass = is_usual_mass ? made.mass : 0;
    if (made.material != NO_MATERIAL) {
        defaults.thing.body.friction = made.friction;
        defaults.thing.body.bounce = made.bounce;
        defaults.thing.body.color = made.color;
        defaults.thing.body.turns = made.turns;
        defaults.thing.rate = defaults.thing.spread = NAN; /* they differ for liquids */
    }
    return defaults;
}

/* A new size keeps the density, a new material brings its own values, and a speed keeps its
 * heading. */
static void prepare(const World *world, Item *item, const Field *key)
{
    Thing *thing = &item->thing;
    const bool is_of_new_material = key_is_one_of(key, " material emits ");
    item->given = is_of_new_material ? 0 : ~(uint64_t)0;
    /* A body of a material has its temperature in that key, or from the material. */
    const Field *heat = field_find(section_keys[item->kind], "heat");
    if (heat != NULL && (!isnan(thing->temperature) || thing->material != NULL)) {
        item->given &= ~((uint64_t)1 << (heat - section_keys[item->kind]));
    }
    if (is_of_new_material) {
        thing->body.mass = thing->body.progress = 0;
        thing->body.material = NO_MATERIAL;
        thing->material = thing->emits = NULL;
        thing->temperature = NAN;
    } else if (key_is_one_of(key, " radius width height points ") && item->kind != SECTION_FIRE &&
               thing->body.mass > 0) {
        thing->density =
            thing->body.mass /
            (BODY_DENSITY * shape_measures(&world->bodies.outlines, &thing->body).area);
        thing->body.mass = 0;
    } else if (key_is_one_of(key, " speed heading ")) {
        thing->speed = vec_length(thing->body.velocity);
        thing->heading = degrees_of((double)vec_angle(thing->body.velocity));
        thing->body.velocity = vec(0, 0);
    } else if (key_is_one_of(key, " turns ")) {
        thing->body.spin = 0;
    }
}

/* A name that is typed must be a body's, but a note whose body has gone can still be reworded. A
 * goal that asks for something else begins afresh. */
static void prepare_note(const World *world, Remark *remark, const Field *key, const char *value)
{
    const bool is_goal = remark->note.kind == NOTE_GOAL;
    if (is_goal && key_is_one_of(key, " what ")) {
        remark->is_copy = text_matches(value, remark->subject);
    } else if (!is_goal && key->type == FIELD_TEXT) {
        Roster roster = {.world = world};
        remark->is_copy = note_has_lost_body(&roster, &remark->note);
        roster_free(&roster);
    }
    if (is_goal && key_is_one_of(key, " what must x y width height ")) {
        remark->note.progress = goal_not_begun();
    }
}

static bool join_group(World *world, Thing *thing, Message *error)
{
    const char *name = thing->group != NULL ? thing->group : "";
    if (!check_name(name, error)) {
        return false;
    }
    thing->body.group = group_named(world, name);
    return true;
}

static bool add_again(World *world, Ref ref, Item *item, const Field *key, Message *error)
{
    if (ref.family == FAMILY_JOINT) {
        const Joint *joint = &world->joints.items[ref.index];
        const char *names[] = {item->link.a, item->link.b};
        BodyId ends[] = {joint->a, joint->b};
        for (int32_t i = 0; i < COUNT_OF(ends); i++) {
            ends[i] = names[i] != NULL ? body_with_name(world, names[i]) : ends[i];
            if (names[i] != NULL && ends[i] == NO_BODY) {
                return message_set(error, "unknown body '%.60s'", names[i]);
            }
        }
        return item_add_joint(world, item, ends[0], ends[1], error);
    }
    if (ref.family >= FAMILY_DRAIN) {
        return (ref.family == FAMILY_NOTE ? item_add_note : item_add_liquid)(world, item, error);
    }
    if (key_is_one_of(key, " group ") && !join_group(world, &item->thing, error)) {
        return false;
    }
    BodyId added = NO_BODY;
    const int32_t joints = world->joints.count;
    if (!item_add(world, item, &added, error)) {
        return false;
    }
    if (added != NO_BODY) {
        const Body body = *world_body(world, added);
        world_remove(world, added);
        world_replace(world, ref.index, &body);
    }
    if (world->joints.count > joints) { /* its own rod */
        world->joints.items[joints].a = ref.index;
    }
    return true;
}

bool thing_set(World *world, Ref ref, const Field *key, const char *value, Message *error)
{
    Item original = item_of_thing(world, ref);
    Item item = original;
    if (item.kind < SECTION_LIQUID) {
        prepare(world, &item, key);
    } else if (item_is_note(&item)) {
        prepare_note(world, &item.remark, key, value);
    }
    const int32_t size = family_size(world, ref.family);
    /* An empty text, or limit, is none. */
    const bool unsets = value[0] == '\0' && (key->type == FIELD_TEXT ||
                                             key_is_one_of(key, " min max target color glyph "));
    if (unsets) {
        const Item defaults = item_defaults_for(world, &item);
        field_copy(key, &item, &defaults);
    }
    const bool is_set =
        (unsets || item_set(&item, key, value, error)) && add_again(world, ref, &item, key, error);
    item_free(&original);
    if (is_set && ref.family != FAMILY_BODY &&
        family_size(world, ref.family) > size) { /* the new one takes the old one's place */
        const Shelf shelf = shelf_of(world, ref.family);
        memcpy(shelf.items + shelf.size * (size_t)ref.index,
               shelf.items + shelf.size * (size_t)-- * shelf.count, shelf.size);
    }
    return is_set;
}
