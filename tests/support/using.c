#include "support/using.h"

#include "support/stages.h"

void screen_drag(Screen *screen, int32_t column, int32_t row, int32_t to_column, int32_t to_row)
{
    Message reports;
    message_set(&reports, "\033[<0;%d;%dM\033[<32;%d;%dM\033[<0;%d;%dm", column + 1, row + 1,
                to_column + 1, to_row + 1, to_column + 1, to_row + 1);
    screen_type(screen, reports.text);
}

void screen_click(Screen *screen, const char *text)
{
    int32_t column = 0;
    int32_t row = 0;
    screen_await_text(screen, text);
    find_on_screen(screen_text(screen), text, &column, &row);
    screen_drag(screen, column, row, column, row);
}

Screen *screen_open(const char *state, const char *arguments)
{
    Message line;
    message_set(&line,
                "cd '%s'; export XDG_STATE_HOME=$PWD/%s XDG_DATA_HOME=$PWD/%s "
                "KINETTY_EXAMPLES=$SOURCE/data/examples; exec $K %s",
                test_path(""), state, state, arguments);
    Screen *screen = screen_start((Launch){.command = line.text});
    screen_await_text(screen, "q quit");
    return screen;
}

void screen_hover(Screen *screen, int32_t column, int32_t row)
{
    Message report;
    message_set(&report, "\033[<35;%d;%dM", column + 1, row + 1);
    screen_type(screen, report.text);
}

void screen_paste(Screen *screen, const char *text)
{
    screen_type(screen, "\033[200~");
    screen_type(screen, text);
    screen_type(screen, "\033[201~");
}
