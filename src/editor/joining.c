#include "editor/joining.h"

#include "draw/figures.h"
#include "editor/highlights.h"
#include "editor/picking.h"

#define NEAR_MISS 2.0F /* pixels by which a click may miss a wheel, or a weld its second body */

bool gesture_pins(Gesture gesture)
{
    return gesture == CLICK_A_PIN || gesture == CLICK_A_SEAM || gesture == DRAG_FROM_A_PIN ||
           gesture == DRAG_TO_A_CHASSIS;
}

bool gesture_joins(Gesture gesture)
{
    return gesture_pins(gesture) || gesture == DRAG_BODY_TO_BODY || gesture == DRAG_BETWEEN_BODIES;
}

/* The mouse is only as exact as a cell, but a wheel needs its pin exactly in the centre. So a point
 * near a body's centre jumps to it. */
static Vec2 point_on(const World *world, BodyId id, Vec2 point, float pixel)
{
    const Vec2 centre = id != NO_BODY ? body_centre(world_body(world, id)) : point;
    return vec_distance(centre, point) <= CENTRING_RANGE * pixel ? centre : point;
}

static bool could_be_wheel(const World *world, BodyId id)
{
    return body_is_round(world_body(world, id)) && !world_body(world, id)->fixed;
}

/* Where a ball lies on another body, it is probably a wheel, and so is the one that is pinned. */
static BodyId find_pinned(const World *world, JoiningGesture gesture)
{
    const bool wants_wheel = gesture.gesture == DRAG_TO_A_CHASSIS;
    const Pile pile =
        pick_bodies(world, gesture.from, (wants_wheel ? NEAR_MISS : 1) * gesture.pixel);
    if (pile.count == 0 || body_is_round(world_body(world, pile.items[0].id))) {
        return pile.count > 0 ? pile.items[0].id : NO_BODY;
    }
    for (int32_t i = 1; i < (wants_wheel ? pile.count : min_int(pile.count, 2)); i++) {
        if (could_be_wheel(world, pile.items[i].id)) {
            return pile.items[i].id;
        }
    }
    return pile.items[0].id;
}

/* Adds the bodies that could carry a wheel, and that are within `range` of its centre. */
static void add_chassis(Pile *partners, const World *world, const Body *wheel, float range)
{
    const Pile near = pick_bodies(world, wheel->position, max_float(range, 0));
    for (int32_t i = 0; i < near.count; i++) {
        const Body *body = world_body(world, near.items[i].id);
        if (!body->fixed && !body_is_round(body)) {
            pile_add(partners, near.items[i]);
        }
    }
}

/* The first entry is body a itself, which keeps it from being added as its own partner. */
static Pile list_partners(const World *world, JoiningGesture gesture, const Joining *joining)
{
    const Body *a = world_body(world, joining->a);
    const bool is_wheel = gesture.gesture == DRAG_TO_A_CHASSIS;
    const bool is_dragged = is_wheel && vec_distance(gesture.from, gesture.to) > 0;
    Pile partners = {{body_thing(joining->a)}, 1};
    const Pile under =
        pick_bodies(world, is_dragged ? gesture.to : gesture.from,
                    (gesture.gesture == CLICK_A_SEAM ? NEAR_MISS : 1) * gesture.pixel);
    for (int32_t i = 0; i < under.count; i++) {
        if (!is_wheel || is_dragged || !world_body(world, under.items[i].id)->fixed) {
            pile_add(&partners, under.items[i]);
        }
    }
    if (is_wheel && body_is_round(a) &&
        (!is_dragged || pile_index(&under, partners.items[0]) >= 0)) {
        add_chassis(&partners, world, a, 2 * a->radius + gesture.pixel);
    } else if (!is_wheel && could_be_wheel(world, joining->a) &&
               vec_distance(joining->on_a, a->position) == 0) {
        add_chassis(&partners, world, a, a->radius - gesture.pixel / 4); /* not what it rests on */
    }
    for (int32_t i = 0; i < under.count; i++) {
        pile_add(&partners, under.items[i]);
    }
    return partners;
}

static Joining find_pin(const World *world, JoiningGesture gesture)
{
    Joining pin = {.a = find_pinned(world, gesture), .b = NO_BODY};
    if (pin.a == NO_BODY) {
        pin.lack = "click on a body, or where two overlap";
        return pin;
    }
    pin.on_a = pin.on_b = gesture.gesture == DRAG_TO_A_CHASSIS
                              ? body_centre(world_body(world, pin.a))
                              : point_on(world, pin.a, gesture.from, gesture.pixel);
    const Pile partners = list_partners(world, gesture, &pin);
    const int32_t chosen = (1 + gesture.again) % partners.count;
    pin.partner_count = partners.count;
    pin.b = chosen > 0 ? partners.items[chosen].id : NO_BODY;
    return pin;
}

static Joining find_pair(const World *world, JoiningGesture gesture)
{
    Joining pair = {.a = pick_body(world, gesture.from, gesture.pixel, NO_BODY),
                    .on_a = gesture.from,
                    .on_b = gesture.to};
    pair.b = vec_distance(gesture.from, gesture.to) > 0 || gesture.gesture == DRAG_BODY_TO_BODY
                 ? pick_body(world, gesture.to, gesture.pixel, pair.a)
                 : NO_BODY;
    if (pair.a == NO_BODY || pair.b == NO_BODY) {
        pair.lack = "drag from one body to another";
    }
    return pair;
}

/* Body a must exist, and should be one that can move. */
static Joining find_link(const World *world, JoiningGesture gesture)
{
    Joining link = find_pair(world, gesture);
    if (link.a == NO_BODY || (link.b != NO_BODY && world_body(world, link.a)->fixed)) {
        link = (Joining){.a = link.b, .b = link.a, .on_a = link.on_b, .on_b = link.on_a};
    }
    link.on_a = point_on(world, link.a, link.on_a, gesture.pixel);
    link.on_b = point_on(world, link.b, link.on_b, gesture.pixel);
    link.lack = link.a == NO_BODY || vec_distance(gesture.from, gesture.to) == 0
                    ? "drag from a body to another, or to a place"
                    : NULL;
    return link;
}

Joining joining_find(const World *world, JoiningGesture gesture)
{
    if (gesture_pins(gesture.gesture)) {
        return find_pin(world, gesture);
    }
    if (gesture.gesture == DRAG_FROM_A_BODY) {
        const BodyId id = pick_body(world, gesture.from, gesture.pixel, NO_BODY);
        const Vec2 point = point_on(world, id, gesture.from, gesture.pixel);
        return (Joining){id, NO_BODY, point, point,
                         .lack = id == NO_BODY ? "begin on a body" : NULL};
    }
    return (gesture.gesture == DRAG_BODY_TO_BODY ? find_pair : find_link)(world, gesture);
}

Message joining_words(const World *world, const Joining *joining)
{
    Message words = thing_title(world, body_thing(joining->a));
    message_add(&words, " to %s",
                joining->b != NO_BODY ? thing_title(world, body_thing(joining->b)).text
                                      : "the world");
    return words;
}

void joining_draw(const View *view, const Joining *joining)
{
    if (joining->b != NO_BODY) {
        highlight_thing(view, body_thing(joining->b), RGB_GOOD);
    }
    if (joining->a != NO_BODY) {
        highlight_thing(view, body_thing(joining->a), HOVER_COLOR);
    }
    if (joining->lack == NULL) {
        highlight_point(view, joining->on_b, joining->b != NO_BODY ? 'o' : '#', RGB_GOOD);
        if (vec_distance(joining->on_a, joining->on_b) > 0) {
            highlight_point(view, joining->on_a, 'o', HOVER_COLOR);
        }
    }
}
