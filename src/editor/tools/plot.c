#include "kinds/plot.h"
#include "editor/naming.h"
#include "editor/prompt.h"
#include "editor/tools/tool.h"

static bool add_plot(Editor *editor, const char *list, Message *error)
{
    Section plot = section_of(&plot_kind);
    return list[0] == '\0' ||
           (section_set(&plot, kind_key(&plot_kind, "show", NULL), list, error) &&
            editor_apply(editor, edit_adding(&plot, NULL), error));
}

/* With nothing under the click, the question stays open. */
static void finish(Editor *editor)
{
    ask(editor, "plot:", "kinetic, potential, energy", add_plot);
    editor->prompt.wish.picks = PICKS_QUANTITY;
    naming_answer(editor, editor->point);
}

static void light_up(const Editor *editor, const View *view)
{
    naming_light_up(editor, view, PICKS_QUANTITY);
}

const Tool plot_tool = {.name = "plot",
                        .sign = "∠L",
                        .group = TOOLS_MEASURE,
                        .hint = "click a body or a signal; for the world's energy, click the sky",
                        .needs_no_drag = true,
                        .release = finish,
                        .light_up = light_up};
