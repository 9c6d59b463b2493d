#include "editor/tools/tool.h"

Section default_options(const Kind *kind)
{
    Section options = section_of(kind);
    if (kind->preset != NULL) {
        kind->preset(options.record);
    }
    return options;
}

void preview_line(const Editor *editor, const View *view)
{
    view_figure(view, figure_line, editor->anchor, editor->point, RGB_ACCENT);
}

void preview_frame(const Editor *editor, const View *view)
{
    view_figure(view, figure_frame, editor->anchor, editor->point, RGB_ACCENT);
}
