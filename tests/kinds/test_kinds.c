/* What holds for every kind in the table, and so for each new one. */
#include "editor/arranging.h"
#include "editor/pasting.h"
#include "format/scene_texts.h"
#include "format/world_check.h"
#include "support/stages.h"

/* One thing of each kind that has things of its own; the bodies come first. */
#define ONE_OF_EACH                                                                                \
    "[material goo]\nviscosity = 3\n[ball a]\nx = 5\n[box b]\nx = 10\n[polygon]\nx = 15\n[wall]\n" \
    "[hinge]\na = a\nmin = -30\nspin = 2\n[slider]\na = b\nspeed = 1\n[weld]\na = a\nb = "         \
    "b\n[wheel]\na = a\nb = b\n"                                                                   \
    "[spring]\na = a\nb = b\n[rod]\na = a\nb = b\n[rope]\na = a\nb = b\nmaterial = "               \
    "hemp\n[emitter]\nemits = goo\n"                                                               \
    "[arc]\n[gear]\na = a\nb = b\n[belt]\na = a\nb = b\n[thruster]\non = a\nwhen = eye\n[sensor "  \
    "eye]\n"                                                                                       \
    "[meter]\nof = a.y\nabove = 2\n[button]\n[timer]\nwhen = eye\n[gate]\ninputs = eye\n"          \
    "[counter]\ninputs = eye 5\n[lamp]\nwhen = eye\n"                                              \
    "[fire]\n[drain]\n[label]\ntext = {a.y}\n[goal]\nwhat = a\n[plot]\nshow = b.x\n[drop]\n"       \
    "[gas]\nmaterial = steam\n[molecule]\n"

static int32_t count_kinds(void)
{
    int32_t count = 0;
    while (all_kinds[count] != NULL) {
        count++;
    }
    return count;
}

TEST_EACH(every_key_has_its_own_name_and_place_and_a_line_of_help, count_kinds())
{
    const Kind *kind = all_kinds[i];
    FOR_EACH_KEY (key, kind->keys) {
        const Field *field = &key->field;
        ck_assert(key - kind->keys < MOST_KEYS &&
                  field->offset + sizeof(double) <= MOST_RECORD_BYTES);
        ck_assert_ptr_eq(kind_key(kind, field->name, NULL), key);
        Message line;
        message_set(&line, "workshop paused  %s%s%s: %s", field->name,
                    key->unit[0] != '\0' ? " in " : "", key->unit, key->help);
        ck_assert_msg(key->help[0] != '\0' && text_width(line.text) <= 80, "too long: %s",
                      line.text);
        for (const Key *other = kind->keys; other < key; other++) {
            ck_assert(other->field.offset != field->offset);
        }
    }
}

TEST_EACH(a_thing_is_of_the_kind_that_made_it, count_kinds())
{
    const World *world = world_from(ONE_OF_EACH);
    const Kind *kind = all_kinds[i];
    const int32_t expected =
        kind->is_built_in != NULL ? world->matter.materials.count - 1 : kind->describe != NULL;
    ck_assert_msg(count_of_kind(world, kind->name) == expected, "ONE_OF_EACH needs %d of [%s]",
                  expected, kind->name);
}

/* It makes the thing again, so its angles and places may be rounded anew. */
static void assert_set_keeps_values(World *world, ThingId thing, const Key *key)
{
    Message value;
    message_set(&value, "%s", value_of_key(world, thing, key->field.name));
    Describer describer = describer_of(world, TO_CHECK);
    Section before;
    Section after;
    thing_describe(&describer, thing, &before);
    if (!field_is_in_range(&key->field, before.record)) { /* it is not set */
        describer_free(&describer);
        return;
    }
    set_key(world, thing, key->field.name, value.text);
    thing_describe(&describer, thing, &after);
    ck_assert_ptr_eq(after.kind, before.kind);
    FOR_EACH_KEY (other, before.kind->keys) {
        const Field *field = &other->field;
        float numbers[2] = {NAN, NAN};
        if (field->type == FIELD_FLOAT) {
            memcpy(&numbers[0], before.record + field->offset, sizeof(float));
            memcpy(&numbers[1], after.record + field->offset, sizeof(float));
        }
        ck_assert_msg(field->type == FIELD_TEXT ||
                          field_is_same(field, before.record, after.record) ||
                          fabsf(numbers[0] - numbers[1]) < 1e-4F,
                      "setting %s.%s changed %s", before.kind->name, key->field.name, field->name);
    }
    describer_free(&describer);
}

/* A new material brings values of its own, so keys that take a text are left to other tests. */
TEST(setting_a_key_to_its_own_value_changes_no_other_and_no_id)
{
    World *world = world_from(ONE_OF_EACH);
    int32_t count = 0;
    FOR_EACH_THING (walk, world) {
        FOR_EACH_KEY (key, thing_kind(world, walk.thing)->keys) {
            if (key->field.type != FIELD_TEXT) {
                assert_set_keeps_values(world, walk.thing, key);
                count++;
            }
        }
    }
    ck_assert_int_gt(count, 200);
}

TEST(an_id_stays_with_its_thing_and_never_comes_to_mean_another)
{
    World *world =
        world_from(ONE_OF_EACH "[fire brief]\nlife = 0.01\n[hinge]\na = b\n[drain last]\n");
    const ThingId brief = nth_thing(world, "fire", 1);
    const ThingId removed[] = {nth_thing(world, "hinge", 0), nth_thing(world, "emitter", 0)};
    const ThingId kept[] = {nth_thing(world, "hinge", 1), nth_thing(world, "drain", 1)};
    for (int32_t k = 0; k < COUNT_OF(removed); k++) {
        removed[k].store->remove(world, removed[k].id);
    }
    run_steps(world, 2);
    ThingId added;
    Message error;
    ck_assert(
        things_add(world, section_of(kind_named("fire", NULL)), NO_BODY, NO_BODY, &added, &error));
    ck_assert(things_add(world, section_of(kind_named("hinge", NULL)), 0, NO_BODY, &added, &error));
    ck_assert(!thing_exists(world, brief) && !thing_exists(world, removed[0]) &&
              !thing_exists(world, removed[1]));
    ck_assert_str_eq(value_of_key(world, kept[0], "a"), "b");
    ck_assert_str_eq(world_name(world, *thing_identity(world, kept[1]).name), "last");
}

TEST(all_that_has_a_place_moves_and_pastes_with_its_joints)
{
    World *world = world_from(ONE_OF_EACH);
    World clipboard = {0};
    Selection copied = {0};
    Selection pasted = {0};
    world_copy(&clipboard, world);
    selection_of_area(world, bounds_round(vec(20, 10), vec(99, 99)), &copied);
    selection_paste(world, &pasted, &clipboard, &copied,
                    vec_add(selection_centre(world, &copied), vec(3, 4)));
    ck_assert_int_eq(copied.count, clipboard.bodies.alive_count + clipboard.devices.count -
                                       1); /* a plot has no place */
    ck_assert(pasted.count == copied.count && world->joints.count == 2 * clipboard.joints.count);
    for (int32_t k = 0; k < copied.count; k++) {
        const Vec2 shift =
            vec_sub(thing_place(world, pasted.items[k]), thing_place(world, copied.items[k]));
        ck_assert_ptr_eq(thing_kind(world, pasted.items[k]), thing_kind(world, copied.items[k]));
        assert_near(vec_distance(shift, vec(3, 4)), 0, 1e-4);
    }
    Message error = {""};
    ck_assert_msg(world_check(world, &error), "%s", error.text);
    world_free(&clipboard);
    ARRAY_FREE(copied);
    ARRAY_FREE(pasted);
}

TEST(a_fire_is_picked_all_along_its_bed_but_an_emitter_only_at_its_mark)
{
    const World *world = world_from("[emitter]\nwidth = 30\ny = 10\n[fire]\nwidth = 30\n");
    ThingId found;
    ck_assert(!pick_joint_or_device(world, vec(8, 10), 1, &found) &&
              pick_joint_or_device(world, vec(20, 10), 1, &found));
    ck_assert(pick_joint_or_device(world, vec(8, 0), 1, &found) &&
              found.id == nth_thing(world, "fire", 0).id);
}

TEST(a_drop_with_no_place_is_on_the_middle_of_the_floor)
{
    const World *world = world_from("[drop]\n");
    ck_assert(vec_distance(world->liquid.drops.items[0].position, vec(20, 0)) == 0);
}
