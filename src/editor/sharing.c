/* Gives the build as one line of text, and shows that. */
#include "editor/changes.h"
#include "editor/panels.h"
#include "format/shared_line.h"

enum { REPORT_ROWS = 3, ADVICE_ROWS = 2, GAP_ROWS = 1 };

void share_build(Editor *editor, int32_t choice)
{
    Sharing *sharing = &editor->sharing;
    editor_cancel(editor);
    free(sharing->line);
    sharing->line = shared_line_of_world(&editor->document.build);
    editor->host->hand_over(editor->host->context, sharing->line, &sharing->report);
    editor->focus = FOCUS_SHARING;
}

/* The line has no border beside it, so that it can be selected and copied from the screen. */
void sharing_draw(const Editor *editor, Canvas *canvas)
{
    const char *line = editor->sharing.line;
    const int32_t columns = canvas->display.columns;
    const size_t rows = (strlen(line) + (size_t)columns - 1) / (size_t)columns;
    const int32_t above = editor->layout.toolbar_rows + GAP_ROWS + REPORT_ROWS + ADVICE_ROWS;
    const bool fits = rows + (size_t)above < (size_t)canvas->display.rows;
    const int32_t top = editor->layout.toolbar_rows + GAP_ROWS;
    lettering_clear(canvas, (Area){0, top - GAP_ROWS, columns, canvas->display.rows - top});
    lettering_paragraph(canvas, (Area){0, top, columns, REPORT_ROWS}, RGB_GOOD,
                        editor->sharing.report.text);
    Message advice;
    message_set(&advice, "Whoever pastes it into kinetty gets your build. %s",
                fits ? "To copy it from here, hold Shift and drag."
                     : "It is too long to show here.");
    lettering_paragraph(canvas, (Area){0, top + REPORT_ROWS, columns, ADVICE_ROWS}, RGB_TEXT,
                        advice.text);
    for (size_t row = 0; fits && row < rows; row++) {
        pen_print(&(Pen){canvas, 0, above + (int32_t)row}, RGB_INFO, "%.*s", columns,
                  line + row * (size_t)columns);
    }
}
