#include "term/terminal.h"

#include "base/descriptor.h"
#include "base/scalar.h"
#include "term/keyboard.h"
#include "term/painter.h"
#include "term/signals.h"

#include <curses.h>
#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Clicks, drags, and the encoding that has no last column. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1003l\033[?1002l\033[?1000l"
/* Moves with no button down. To end that ends all reports, in some terminals. */
#define HOVER_ON "\033[?1003h"
#define HOVER_OFF "\033[?1003l" MOUSE_ON
#define CLIPBOARD_BEGIN "\033]52;c;"
#define CLIPBOARD_END "\033\\"
/* Marks round pasted text, and word of a lost focus. */
#define NOTICES_ON "\033[?2004h\033[?1004h"
#define NOTICES_OFF "\033[?1004l\033[?2004l"
/* The kitty keyboard protocol: every key as a sequence, with its text, repeats and release. */
#define KITTY_ASK "\033[?u"
#define KITTY_ON "\033[>31u"
#define KITTY_OFF "\033[<u"
#define BACKGROUND_ASK "\033]11;?\033\\"

#define LAST_REPORTS_TIME (20 * MILLISECOND)
#define LONGEST_GOODBYE (10 * SECOND)
#define UNDECIDED_NAP (10 * MILLISECOND)
enum { MOST_EMPTY_READS = 8 };
enum { LONGEST_COPY = 100000 }; /* bytes; terminals drop a longer one */

struct Terminal {
    TerminalWishes wishes;
    Abilities abilities;
    FILE *keys;
    SCREEN *screen;
    struct termios found_modes;
    Keyboard *keyboard;
    Painter *painter;
    Link link;
    bool entered, kitty, reports_hover, hung_up, lost_a_frame;
    bool is_light; /* by its own answer */
    int32_t empty_reads;
};

/* In the background, tcdrain stops us until `fg`. A signal to end gets through that, which it
 * would not once curses was retrying its own calls. */
static bool wait_for_foreground(void)
{
    while (signals_ending() == 0) {
        if (tcdrain(STDOUT_FILENO) == 0) {
            return true;
        }
        if (errno != EINTR) {
            break;
        }
    }
    return false;
}

/* Whatever terminfo says, there may be no alternate screen to take the picture away: GNU screen
 * starts with it off. So the picture is always erased, but never the screen from before it. */
static void describe_undoing(const Terminal *terminal, Message *sequence)
{
    const bool modern = terminal->abilities.modern;
    message_set(sequence, "%s%s%s%s", terminal->entered ? terminal->abilities.eraser.text : "",
                modern ? SYNC_END : "", terminal->kitty ? KITTY_OFF : "",
                modern ? MOUSE_OFF NOTICES_OFF : "");
}

static void arm_rescue(const Terminal *terminal)
{
    Message sequence;
    describe_undoing(terminal, &sequence);
    message_add(&sequence, "%s", terminal->abilities.farewell.text);
    signals_arm_rescue(STDOUT_FILENO, &terminal->found_modes, sequence.text);
}

/* LINES and COLUMNS in the environment are often stale; the kernel knows. */
static void follow_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        if (resize_term(min_int(size.ws_row, DISPLAY_MAX_ROWS),
                        min_int(size.ws_col, DISPLAY_MAX_COLUMNS)) == ERR) {
            memory_exhausted();
        }
    }
}

static void enter(Terminal *terminal)
{
    arm_rescue(terminal);
    follow_size();
    erase();
    refresh();
    terminal->entered = true;
    terminal->reports_hover = false;
    arm_rescue(terminal); /* again, now that the screen is ours to erase */
    if (terminal->abilities.modern) {
        link_send_now(&terminal->link,
                      terminal->wishes.theme == THEME_AUTO && !terminal->abilities.coarse
                          ? MOUSE_ON NOTICES_ON KITTY_ASK BACKGROUND_ASK
                          : MOUSE_ON NOTICES_ON KITTY_ASK,
                      true);
    }
    terminal_forget(terminal);
}

/* Reports that are still on their way must not reach the shell. The answer to a last status
 * request comes after them all. */
static void swallow_reports(Terminal *terminal)
{
    const Nanoseconds start = clock_now();
    const Nanoseconds least = link_is_answering(&terminal->link) ? 0 : LAST_REPORTS_TIME;
    while (!terminal_is_gone(terminal) && clock_now() - start < LONGEST_GOODBYE &&
           (clock_now() - start < least || link_awaits_answer(&terminal->link))) {
        signals_renew_patience();
        terminal_wait(terminal, -1, 5 * MILLISECOND);
        Input unwanted;
        while (clock_now() - start < LONGEST_GOODBYE && terminal_read(terminal, &unwanted)) {
            free(unwanted.text);
        }
    }
    flushinp();
}

static void leave(Terminal *terminal)
{
    if (!terminal->entered) {
        return;
    }
    Message sequence;
    describe_undoing(terminal, &sequence);
    terminal->entered = false;
    const bool answers = link_is_answering(&terminal->link);
    link_send_now(&terminal->link, sequence.text, answers);
    terminal->kitty = false;
    swallow_reports(terminal);
    /* On a long line, the first answer of all may only just have come. */
    if (!answers && link_is_answering(&terminal->link)) {
        link_send_now(&terminal->link, "", true);
        swallow_reports(terminal);
    }
    endwin();
    signals_disarm_rescue();
}

static void set_modes(void)
{
    cbreak();
    noecho();
    nonl();
    curs_set(0);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    /* Ctrl-S would freeze the picture, and Ctrl-C must not cut a sequence of ours in two. */
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)(IXON | ISTRIP);
        modes.c_lflag |= NOFLSH;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
        def_prog_mode();
    }
}

static bool start_curses(Terminal *terminal, Message *error)
{
    signals_catch_terminal();
    if (!wait_for_foreground() || tcgetattr(STDOUT_FILENO, &terminal->found_modes) != 0) {
        return message_set(error, "cannot take over the terminal from the background");
    }
    arm_rescue(terminal);
    signals_begin_wait();
    terminal->screen = newterm(NULL, stdout, terminal->keys);
    signals_end_wait();
    return terminal->screen != NULL || message_set(error, "curses cannot drive this terminal");
}

static void release(Terminal *terminal)
{
    if (terminal->keys != NULL && terminal->keys != stdin) {
        fclose(terminal->keys);
    }
    link_free(&terminal->link);
    free(terminal);
}

Terminal *terminal_open(const TerminalWishes *wishes, Message *error)
{
    Terminal *terminal = memory_zeroed(1, sizeof *terminal);
    terminal->wishes = *wishes;
    terminal->keys = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    const bool present = isatty(STDOUT_FILENO) && terminal->keys != NULL;
    if (!present) {
        message_set(error, "no terminal to draw on; --headless runs without one");
    }
    if (!present || !abilities_find(&terminal->abilities, wishes, error) ||
        !start_curses(terminal, error)) {
        signals_disarm_rescue();
        release(terminal);
        return NULL;
    }
    signals_begin_wait();
    set_modes();
    terminal->keyboard = keyboard_open();
    terminal->painter = (terminal->abilities.direct
                             ? direct_painter_create
                             : curses_painter_create)(&terminal->link, terminal->abilities.modern);
    enter(terminal);
    signals_end_wait();
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    signals_begin_wait();
    leave(terminal);
    signals_end_wait();
    terminal->painter->destroy(terminal->painter);
    keyboard_close(terminal->keyboard);
    delscreen(terminal->screen);
    release(terminal);
}

Display terminal_display(const Terminal *terminal)
{
    return (Display){clamp_int(COLS, 1, DISPLAY_MAX_COLUMNS),
                     clamp_int(LINES, 1, DISPLAY_MAX_ROWS),
                     terminal->abilities.depth,
                     terminal->wishes.ascii,
                     terminal->abilities.coarse,
                     terminal->wishes.theme == THEME_AUTO ? terminal->is_light
                                                          : terminal->wishes.theme == THEME_LIGHT};
}

bool terminal_is_gone(const Terminal *terminal)
{
    return terminal->hung_up || terminal->link.broken || terminal->empty_reads > MOST_EMPTY_READS;
}

static void suspend(Terminal *terminal)
{
    leave(terminal);
    signals_stop();
    if (wait_for_foreground()) {
        tcgetattr(STDOUT_FILENO, &terminal->found_modes);
        enter(terminal);
        keyboard_note_absence(terminal->keyboard);
    } else {
        terminal->hung_up = true;
    }
    signals_take(NOTE_CONTINUE);
}

static bool follow_signals(Terminal *terminal)
{
    if (signals_take(NOTE_SUSPEND)) {
        suspend(terminal);
        return true;
    }
    /* After SIGSTOP, which cannot be caught, the shell has set its own modes. */
    const bool continued = signals_take(NOTE_CONTINUE) && wait_for_foreground();
    if (continued) {
        reset_prog_mode();
        keyboard_note_absence(terminal->keyboard);
    }
    if (signals_take(NOTE_RESIZE) || continued || terminal->lost_a_frame) {
        terminal->lost_a_frame = false;
        follow_size();
        terminal_forget(terminal);
        return true;
    }
    return false;
}

bool terminal_attend(Terminal *terminal)
{
    signals_begin_wait();
    const bool changed = follow_signals(terminal);
    signals_end_wait();
    return changed;
}

static void act_on(Terminal *terminal, const Report *report)
{
    if (report->kind == REPORT_STATUS) {
        link_note_answer(&terminal->link);
    } else if (report->kind == REPORT_BACKGROUND) {
        terminal->lost_a_frame |= terminal->is_light != report->is_light;
        terminal->is_light = report->is_light;
    } else if (report->kind == REPORT_SIGNAL) {
        kill(0, report->signal); /* the whole job, as the kernel would */
    } else if (report->kind == REPORT_HAS_KITTY && terminal->entered && !terminal->kitty) {
        terminal->kitty = true;
        arm_rescue(terminal);
        terminal->lost_a_frame |= terminal->link.queue.count > 0;
        link_send_now(&terminal->link, KITTY_ON, false);
    }
}

/* At end of file, the keyboard is always ready and never has anything. After a hangup, it is no
 * terminal any more either. */
static void check_keyboard(Terminal *terminal)
{
    const int keys = fileno(terminal->keys);
    const bool ready = descriptor_await(keys, READY_TO_READ, 0);
    terminal->hung_up |= ready && !isatty(keys);
    terminal->empty_reads = ready ? terminal->empty_reads + 1 : 0;
}

bool terminal_read(Terminal *terminal, Input *input)
{
    Report report;
    while (keyboard_read(terminal->keyboard, terminal->kitty || link_awaits_answer(&terminal->link),
                         &report)) {
        terminal->empty_reads = 0;
        act_on(terminal, &report);
        if (report.kind == REPORT_INPUT) {
            *input = report.input;
            return true;
        }
    }
    check_keyboard(terminal);
    return false;
}

void terminal_wait(Terminal *terminal, int other_fd, Nanoseconds longest)
{
    const bool hurries = keyboard_is_undecided(terminal->keyboard) && longest > UNDECIDED_NAP;
    descriptor_await_either(fileno(terminal->keys), other_fd, READY_TO_READ,
                            (int32_t)((hurries ? UNDECIDED_NAP : longest) / MILLISECOND));
}

bool terminal_catch_up(Terminal *terminal)
{
    return link_flush(&terminal->link) && link_is_clear(&terminal->link);
}

void terminal_paint(Terminal *terminal, const Canvas *canvas)
{
    signals_begin_wait();
    terminal->painter->paint(terminal->painter, canvas);
    signals_end_wait();
}

/* It waits for a time when nothing else is queued, which it would cut into. */
void terminal_report_hover(Terminal *terminal, bool is_wanted)
{
    if (is_wanted != terminal->reports_hover && terminal->abilities.modern && terminal->entered &&
        terminal_is_sent(terminal)) {
        terminal->reports_hover = is_wanted;
        link_send_now(&terminal->link, is_wanted ? HOVER_ON : HOVER_OFF, false);
    }
}

bool terminal_copy(Terminal *terminal, const char *base64)
{
    if (!terminal->abilities.modern || terminal->abilities.coarse ||
        strlen(base64) > LONGEST_COPY) {
        return false;
    }
    Bytes sequence = {0};
    bytes_append(&sequence, CLIPBOARD_BEGIN);
    bytes_append(&sequence, base64);
    bytes_append(&sequence, CLIPBOARD_END);
    *ARRAY_ADD(sequence) = '\0';
    link_send_now(&terminal->link, sequence.items, false);
    terminal_forget(terminal);
    ARRAY_FREE(sequence);
    return true;
}

void terminal_forget(Terminal *terminal)
{
    terminal->painter->forget(terminal->painter);
}

bool terminal_is_sent(const Terminal *terminal)
{
    return terminal->link.queue.count == 0;
}
