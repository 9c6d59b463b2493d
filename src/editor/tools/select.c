#include "editor/members.h"
#include "editor/tools/tool.h"

/* One thing that a click could select: a thing, or the whole assembly that it is in. */
typedef struct Candidate {
    ThingId thing;
    bool is_whole;
} Candidate;

typedef struct Candidates {
    Candidate items[2 * DEEPEST_PILE];
    int32_t count;
} Candidates;

static Assembly assembly_round(const World *world, ThingId thing)
{
    const BodyId id = is_inner_joint(world, thing) ? world_joint(world, thing.id)->a : thing.id;
    return thing.store == &body_store || is_inner_joint(world, thing)
               ? assembly_of(&world->assemblies, id)
               : (Assembly){0};
}

/* An assembly comes before the first of its members. */
static Candidates candidates_at(const Editor *editor, Vec2 point)
{
    const World *world = editor->world;
    const Pile pile = pick_things(world, point, editor_pixel(editor));
    Candidates all = {.count = 0};
    for (int32_t i = 0; i < pile.count; i++) {
        const Assembly assembly = assembly_round(world, pile.items[i]);
        bool is_new = assembly.form != FORM_NONE;
        for (int32_t k = 0; k < i; k++) {
            is_new &= !assembly_is_same(assembly, assembly_round(world, pile.items[k]));
        }
        if (is_new) {
            all.items[all.count++] = (Candidate){pile.items[i], true};
        }
        all.items[all.count++] = (Candidate){pile.items[i], false};
    }
    return all;
}

static void select_candidate(const World *world, Candidate candidate, Selection *selection)
{
    if (candidate.is_whole) {
        selection_of_assembly(world, assembly_round(world, candidate.thing), selection);
    } else {
        selection_set(selection, candidate.thing);
    }
}

/* Returns the one that is the selection, or -1. */
static int32_t find_selected(const Editor *editor, const Candidates *all)
{
    const Selection *selection = &editor->selection;
    const Assembly whole = selection_assembly(editor->world, selection);
    for (int32_t i = 0; i < all->count; i++) {
        const Candidate candidate = all->items[i];
        if (candidate.is_whole
                ? assembly_is_same(whole, assembly_round(editor->world, candidate.thing))
                : selection->count == 1 && selection_has(selection, candidate.thing)) {
            return i;
        }
    }
    return -1;
}

static bool holds_any(const Editor *editor, const Candidates *all)
{
    bool is_found = find_selected(editor, all) >= 0;
    for (int32_t i = 0; i < all->count; i++) {
        is_found |= selection_has(&editor->selection, all->items[i].thing);
    }
    return is_found;
}

/* Several things stay selected for a drag. So does one thing, where it was last clicked. If the
 * button then comes up with no drag, that is a click on the next candidate. */
static void pick(Editor *editor)
{
    const Candidates all = candidates_at(editor, editor->point);
    editor->is_moving = all.count > 0;
    editor->picks_again =
        (editor->picks_again || editor->selection.count > 1) && holds_any(editor, &all);
    if (all.count == 0) {
        editor->selection.count = 0;
    } else if (!editor->picks_again) {
        select_candidate(editor->world, all.items[0], &editor->selection);
    }
}

static void move(Editor *editor)
{
    const Vec2 way = vec_sub(editor->point, editor->last);
    if (editor->is_moving && vec_length(way) > 0) {
        const Movement movement = {.shift = way, .scale = 1};
        editor_apply(editor, edit_moving(&movement, &editor->selection), NULL);
    }
}

static void finish(Editor *editor)
{
    const Candidates all = candidates_at(editor, editor->point);
    if (!editor->is_moving && !is_click(editor)) {
        selection_of_area(
            editor->world,
            bounds_union(bounds_of_point(editor->anchor), bounds_of_point(editor->point)),
            &editor->selection);
    } else if (editor->picks_again && !editor->has_edited && all.count > 0) {
        select_candidate(editor->world, all.items[(find_selected(editor, &all) + 1) % all.count],
                         &editor->selection);
    }
    editor->is_moving = false;
}

static void preview(const Editor *editor, const View *view)
{
    if (!editor->is_moving) {
        preview_frame(editor, view);
    }
}

/* Where a click has just selected something, its own outline is the one to see. */
static void light_up(const Editor *editor, const View *view)
{
    const Candidates all = candidates_at(editor, editor_aim(editor));
    if (!editor->pressed && all.count > 0 && find_selected(editor, &all) < 0) {
        Selection things = {0};
        select_candidate(editor->world, all.items[0], &things);
        highlight_things(view, &things, HOVER_COLOR);
        ARRAY_FREE(things);
    }
}

static bool foretell(const Editor *editor, Message *words)
{
    const Candidates all = candidates_at(editor, editor_aim(editor));
    for (int32_t i = 0; i < all.count; i++) {
        const Candidate candidate = all.items[i];
        message_add(words, "%s%s", i == 0 ? "" : (i == 1 ? "; click again for: " : ", "),
                    candidate.is_whole
                        ? form_names[assembly_round(editor->world, candidate.thing).form]
                        : thing_title(editor->world, candidate.thing).text);
    }
    return all.count > 0 && !editor->pressed;
}

const Tool select_tool = {.name = "select",
                          .sign = "◤\\",
                          .group = TOOLS_HAND,
                          .comes_first = true,
                          .hint = "click a thing or drag round several; then drag to move them",
                          .snaps = true,
                          .press = pick,
                          .move = move,
                          .release = finish,
                          .preview = preview,
                          .light_up = light_up,
                          .foretell = foretell};
