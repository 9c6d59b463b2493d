#include "term/abilities.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

static ColorDepth described_depth(void)
{
    const int colors = tigetnum("colors");
    if (colors >= 256) {
        return colors > 256 ? DEPTH_TRUE : DEPTH_256;
    }
    if (colors >= 8) {
        return colors >= 16 ? DEPTH_16 : DEPTH_8;
    }
    return DEPTH_NONE;
}

ColorDepth abilities_wanted_depth(const TerminalWishes *wishes, ColorDepth usual)
{
    const char *no_color = getenv("NO_COLOR");
    if (wishes->colors != COLORS_AUTO) {
        return (ColorDepth)wishes->colors;
    }
    return no_color != NULL && no_color[0] != '\0' ? DEPTH_NONE : usual;
}

static bool is_ansi(void)
{
    static const char expected[] = "\033[12;23H";
    const char *move = tiparm(tigetstr("cup"), 11, 22);
    return move != NULL && strncmp(move, expected, sizeof expected - 1) == 0;
}

/* Leaves out its padding, which only curses could time. */
static void add_sequence(Message *message, const char *sequence)
{
    if (sequence != NULL) {
        message_add(message, "%.*s", (int)strcspn(sequence, "$"), sequence);
    }
}

/* Erasing the whole screen at once makes some terminals, GNU screen among them, keep the picture
 * in their history. So the first cell goes last. */
static void describe_erasing(Message *eraser)
{
    add_sequence(eraser, tigetstr("sgr0"));
    if (tigetstr("ed") == NULL || tigetstr("el") == NULL) {
        add_sequence(eraser, tigetstr("clear"));
        return;
    }
    add_sequence(eraser, tiparm(tigetstr("cup"), 0, 1));
    add_sequence(eraser, tigetstr("ed"));
    add_sequence(eraser, tiparm(tigetstr("cup"), 0, 0));
    add_sequence(eraser, tigetstr("el"));
}

static bool choose(Abilities *abilities, const TerminalWishes *wishes, const char *name,
                   Message *error)
{
    static const char *const undoers[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    if (tigetstr("cup") == NULL) {
        return message_set(
            error, "terminal '%.60s' cannot move its cursor; set TERM to one that can", name);
    }
    if (wishes->painter == PAINTER_DIRECT && !is_ansi()) {
        return message_set(error, "--painter direct needs an ANSI terminal, and '%.60s' is none",
                           name);
    }
    const ColorDepth described = described_depth();
    const ColorDepth wanted = abilities_wanted_depth(wishes, described);
    /* Curses can use only the colours that terminfo admits to. */
    const bool direct_is_better = is_ansi() && (described >= DEPTH_256 || wanted > described);
    *abilities =
        (Abilities){.direct = wishes->painter == PAINTER_AUTO ? direct_is_better
                                                              : wishes->painter == PAINTER_DIRECT,
                    .coarse = strstr(name, "linux") != NULL || tigetstr("rev") == NULL,
                    .modern = is_ansi() && tigetstr("kmous") != NULL};
    abilities->depth = abilities->direct || wanted < described ? wanted : described;
    for (size_t i = 0; i < sizeof undoers / sizeof *undoers; i++) {
        add_sequence(&abilities->farewell, tigetstr(undoers[i]));
    }
    describe_erasing(&abilities->eraser);
    return true;
}

bool abilities_find(Abilities *abilities, const TerminalWishes *wishes, Message *error)
{
    const char *name = getenv("TERM");
    int status = 0;
    if (name == NULL || name[0] == '\0') {
        return message_set(error, "TERM is not set; try TERM=xterm-256color");
    }
    if (setupterm(name, STDOUT_FILENO, &status) != OK) {
        return message_set(error, "unknown terminal '%.60s' in TERM; try TERM=xterm-256color",
                           name);
    }
    const bool usable = choose(abilities, wishes, name, error);
    del_curterm(cur_term);
    return usable;
}
