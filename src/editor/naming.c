#include "editor/naming.h"

#include "editor/again.h"
#include "editor/changes.h"
#include "editor/edits.h"
#include "editor/highlights.h"
#include "editor/viewpoint.h"
#include "kinds/links.h"

static const char *const aspects[] = {"y",    "x",      "speed",       "angle",
                                      "spin", "energy", "temperature", "pressure"};

static bool would_do(const World *world, ThingId thing, Pickable picks)
{
    if (picks == PICKS_ANYTHING || picks == PICKS_NOTHING) {
        return picks == PICKS_ANYTHING;
    }
    return thing.store == &body_store ? picks != PICKS_SIGNAL
                                      : picks != PICKS_BODY && thing_signal(world, thing) != NULL;
}

Pile naming_pile(const Editor *editor, Pickable picks, Vec2 point)
{
    const Pile all = pick_things(editor->world, point, editor_pixel(editor));
    Pile pile = {.count = 0};
    for (int32_t i = 0; i < all.count; i++) {
        if (would_do(editor->world, all.items[i], picks)) {
            pile_add(&pile, all.items[i]);
        }
    }
    return pile;
}

void naming_light_up(const Editor *editor, const View *view, Pickable picks)
{
    const Pile pile = naming_pile(editor, picks, editor_aim(editor));
    if (pile.count > 0) {
        highlight_thing(view, pile.items[0], HOVER_COLOR);
    }
}

/* The name must be free in the build too, since that gets it as well. */
static void ensure_name(Editor *editor, ThingId thing)
{
    if (*thing_identity(editor->world, thing).name == 0) {
        const Message name =
            free_name(editor->world, &editor->document.build, thing_kind(editor->world, thing));
        Selection target = {0};
        selection_set(&target, thing);
        editor_apply(editor, edit_naming(name.text, &target), NULL);
        ARRAY_FREE(target);
    }
}

static void give_name(Editor *editor)
{
    const Naming *naming = &editor->naming;
    const Prompt *prompt = &naming->prompt;
    const ThingId thing = naming->pile.items[editor->again.turn];
    if (!thing_exists(editor->world, thing)) {
        return;
    }
    ensure_name(editor, thing);
    Message name;
    Message text = {""};
    Message error;
    message_set(&name, "%s", world_name(editor->world, *thing_identity(editor->world, thing).name));
    if (prompt->wish.picks == PICKS_QUANTITY && thing.store == &body_store) {
        message_add(&name, ".%s", aspects[naming->aspect]);
    }
    if (prompt->wish.adds_to_list && prompt->text.text[0] != '\0') {
        message_set(&text, "%s, ", prompt->text.text);
    }
    message_add(&text, "%s", name.text);
    if (!prompt->answer(editor, text.text, &error)) {
        editor_notify(editor, "%s", error.text);
    } else {
        editor_notify(editor, "picked %.30s%s", name.text,
                      naming->pile.count > 1 ? "; click again for what else is there" : "");
    }
}

bool naming_answer(Editor *editor, Vec2 point)
{
    const Pile pile = naming_pile(editor, editor->prompt.wish.picks, point);
    if (pile.count > 0) {
        const bool is_repeat =
            again_is_offered(editor, point) && again_is_last(editor, give_name) &&
            strcmp(editor->naming.prompt.question.text, editor->prompt.question.text) == 0;
        if (!is_repeat) {
            editor->naming = (Naming){.prompt = editor->prompt, .pile = pile};
        }
        editor->prompt.answer = NULL;
        if (is_repeat) {
            again_repeat(editor, editor->again.turn + 1);
        } else {
            again_begin(editor, point, pile.count, give_name);
        }
    }
    return pile.count > 0;
}

bool naming_mark_taken(const Editor *editor, const View *view)
{
    const bool is_there =
        again_is_last(editor, give_name) && again_is_offered(editor, editor_aim(editor));
    if (is_there && thing_exists(view->world, editor->naming.pile.items[editor->again.turn])) {
        highlight_thing(view, editor->naming.pile.items[editor->again.turn], RGB_GOOD);
    }
    return is_there;
}

int32_t naming_aspect_count(const Editor *editor)
{
    const Naming *naming = &editor->naming;
    const bool is_offered = again_is_last(editor, give_name) &&
                            naming->prompt.wish.picks == PICKS_QUANTITY &&
                            naming->pile.items[editor->again.turn].store == &body_store;
    return is_offered ? COUNT_OF(aspects) : 0;
}

const char *naming_aspect(int32_t index)
{
    return aspects[index];
}

void choose_aspect(Editor *editor, int32_t choice)
{
    editor->naming.aspect = choice;
    again_repeat(editor, editor->again.turn);
}
