#include "support/screen.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#define PATIENCE (30 * SECOND)
#define QUIET_TIME (400 * MILLISECOND)

static Screen the_screen;

static int note_property(VTermProp property, VTermValue *value, void *context)
{
    Screen *screen = context;
    if (property == VTERM_PROP_ALTSCREEN) {
        screen->alternate = value->boolean;
    } else if (property == VTERM_PROP_CURSORVISIBLE) {
        screen->cursor_hidden = !value->boolean;
    } else if (property == VTERM_PROP_MOUSE) {
        screen->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    }
    return 1;
}

static void answer(const char *bytes, size_t count, void *context)
{
    Screen *screen = context;
    Message text;
    message_set(&text, "%.*s", (int)count, bytes);
    if (screen->round_trip + screen->gap > 0) {
        const Nanoseconds last =
            screen->late.count > 0 ? screen->late.items[screen->late.count - 1].due : 0;
        const Nanoseconds due =
            clock_now() + screen->round_trip > last ? clock_now() + screen->round_trip : last;
        for (size_t i = 0; i < count; i++) {
            *ARRAY_ADD(screen->late) = (LateByte){due + (i > 0 ? screen->gap : 0), bytes[i]};
        }
    } else if (!screen->mute && screen->pty.job != 0) {
        pty_type(&screen->pty, text.text);
    }
}

static Screen *start_emulator(int32_t columns, int32_t rows, bool has_alternate)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = note_property};
    Screen *screen = &the_screen;
    if (screen->pty.job != 0) {
        pty_close(&screen->pty);
    }
    if (screen->vterm != NULL) {
        vterm_free(screen->vterm);
    }
    ARRAY_FREE(screen->output);
    ARRAY_FREE(screen->text);
    ARRAY_FREE(screen->late);
    *screen = (Screen){.vterm = vterm_new(rows, columns)};
    bytes_append(&screen->output, "");
    vterm_set_utf8(screen->vterm, 1);
    vterm_output_set_callback(screen->vterm, answer, screen);
    VTermScreen *cells = vterm_obtain_screen(screen->vterm);
    vterm_screen_set_callbacks(cells, &callbacks, screen);
    vterm_screen_enable_altscreen(cells, has_alternate);
    vterm_screen_reset(cells, 1);
    return screen;
}

Screen *screen_blank(int32_t columns, int32_t rows)
{
    return start_emulator(columns, rows, true);
}

/* One that is left running could write into the next test's files. */
static void assert_program_ended(void)
{
    ck_assert_msg(the_screen.pty.job == 0 || the_screen.pty.ended,
                  "the test left its program running: end with screen_quit");
}

static Screen *start_program(Launch launch, bool has_alternate)
{
    Screen *screen = start_emulator(launch.columns > 0 ? launch.columns : 80,
                                    launch.rows > 0 ? launch.rows : 24, has_alternate);
    Message line;
    message_set(&line, "cd '%s'; %s", test_path(""), launch.command); /* stray keys may save */
    launch.command = line.text;
    pty_start(&screen->pty, launch);
    test_check_at_end(assert_program_ended);
    return screen;
}

Screen *screen_start(Launch launch)
{
    return start_program(launch, true);
}

Screen *screen_start_without_alternate(Launch launch)
{
    return start_program(launch, false);
}

Screen *screen_play(const char *format, ...)
{
    Message line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    Screen *screen = screen_start((Launch){.command = line.text});
    screen_await_text(screen, "q quit");
    return screen;
}

/* libvterm loses its place in a character that is split between two writes. */
void screen_feed(Screen *screen, const char *bytes, size_t count)
{
    Bytes *output = &screen->output;
    ARRAY_RESERVE(*output, output->count + (int32_t)count + 1);
    for (size_t i = 0; i < count; i++) {
        output->items[output->count] = bytes[i];
        output->count += bytes[i] != '\0'; /* padding */
    }
    output->items[output->count] = '\0';
    int32_t end = output->count;
    int32_t start = end;
    while (start > screen->fed && (output->items[start - 1] & 0xc0) == 0x80) {
        start--;
    }
    if (start > screen->fed && (output->items[start - 1] & 0x80) != 0) {
        const char *last = output->items + start - 1;
        end = text_next(&last) == TEXT_INVALID ? start - 1 : end;
    }
    const char *fresh = output->items + screen->fed;
    if (screen->speaks_kitty && strstr(fresh, "\033[?u") != NULL) {
        pty_type(&screen->pty, "\033[?0u");
    }
    vterm_input_write(screen->vterm, fresh, (size_t)(end - screen->fed));
    screen->fed = end;
}

static size_t pump(Screen *screen)
{
    while (screen->late_sent < screen->late.count &&
           screen->late.items[screen->late_sent].due <= clock_now()) {
        pty_type(&screen->pty, (const char[]){screen->late.items[screen->late_sent++].byte, '\0'});
    }
    char bytes[65536];
    const size_t count = pty_read(&screen->pty, bytes, sizeof bytes, 5 * MILLISECOND);
    screen_feed(screen, bytes, count);
    return count;
}

void screen_watch(Screen *screen, Nanoseconds time)
{
    for (const Nanoseconds end = clock_now() + time; clock_now() < end;) {
        pump(screen);
    }
}

static void await_text(Screen *screen, const char *text, bool present)
{
    const Nanoseconds end = clock_now() + PATIENCE;
    while ((strstr(screen_text(screen), text) != NULL) != present) {
        if (clock_now() > end || (screen->pty.ended && pump(screen) == 0)) {
            ck_abort_msg("waited for '%s' to %s:\n%.3000s", text, present ? "come" : "go",
                         screen->text.items);
        }
        screen_watch(screen, 10 * MILLISECOND);
    }
}

void screen_await_text(Screen *screen, const char *text)
{
    await_text(screen, text, true);
}

void screen_await_no_text(Screen *screen, const char *text)
{
    await_text(screen, text, false);
}

void screen_await_quiet(Screen *screen)
{
    const Nanoseconds start = clock_now();
    for (Nanoseconds last = start; clock_now() - last < QUIET_TIME;) {
        last = pump(screen) > 0 ? clock_now() : last;
        require(last - start < PATIENCE);
    }
}

int screen_await_status(Screen *screen)
{
    const Nanoseconds end = clock_now() + PATIENCE;
    while (pump(screen) > 0 || !screen->pty.changed) {
        require(clock_now() < end);
    }
    while (pump(screen) > 0) {
    }
    screen->pty.changed = false;
    return screen->pty.status;
}

void screen_type(Screen *screen, const char *bytes)
{
    pty_type(&screen->pty, bytes);
}

void screen_resize(Screen *screen, int32_t columns, int32_t rows)
{
    vterm_set_size(screen->vterm, rows, columns);
    pty_resize(&screen->pty, columns, rows);
}

static VTermScreenCell cell_at(const Screen *screen, int32_t column, int32_t row)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(screen->vterm), (VTermPos){row, column}, &cell);
    return cell;
}

const char *screen_text(Screen *screen)
{
    int rows = 0;
    int columns = 0;
    vterm_get_size(screen->vterm, &rows, &columns);
    screen->text.count = 0;
    for (int32_t i = 0; i < rows * columns; i++) {
        const uint32_t glyph = cell_at(screen, i % columns, i / columns).chars[0];
        char bytes[TEXT_CHARACTER_SIZE] = "";
        if (glyph != UINT32_MAX) {
            text_encode(glyph == 0 ? ' ' : glyph, bytes);
        }
        bytes_append(&screen->text, bytes);
        bytes_append(&screen->text, i % columns == columns - 1 ? "\n" : "");
    }
    return screen->text.items;
}

static Ink ink_of(VTermColor color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color)) {
        return INK_DEFAULT;
    }
    return VTERM_COLOR_IS_INDEXED(&color)
               ? INK_INDEXED + color.indexed.idx
               : INK_DIRECT | (Ink)(color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue);
}

Cell cell_as_pixels(Cell cell)
{
    const Ink fg = cell.fg == INK_DEFAULT ? INK_TEXT : cell.fg;
    const bool top = cell.glyph == GLYPH_TOP_HALF || cell.glyph == GLYPH_FULL;
    const bool bottom = cell.glyph == GLYPH_BOTTOM_HALF || cell.glyph == GLYPH_FULL;
    if ((top || bottom || cell.glyph == ' ') && !(cell.fg & INK_REVERSED)) {
        return (Cell){.glyph = GLYPH_PIXELS, .fg = top ? fg : cell.bg, .bg = bottom ? fg : cell.bg};
    }
    return cell.glyph == GLYPH_WIDE_TAIL ? (Cell){.glyph = GLYPH_WIDE_TAIL} : cell;
}

Cell screen_cell(const Screen *screen, int32_t column, int32_t row)
{
    const VTermScreenCell seen = cell_at(screen, column, row);
    const uint32_t glyph = seen.chars[0] == UINT32_MAX ? GLYPH_WIDE_TAIL : seen.chars[0];
    const uint16_t mark = glyph > ' ' ? (uint16_t)seen.chars[1] : 0;
    const Ink reversed = seen.attrs.reverse ? INK_REVERSED : 0;
    return cell_as_pixels(
        (Cell){glyph == 0 ? ' ' : glyph, {mark, 0}, ink_of(seen.fg) | reversed, ink_of(seen.bg)});
}

static int32_t occurrences(const char *text, const char *part)
{
    int32_t count = 0;
    for (; (text = strchr(text, part[0])) != NULL; text++) {
        count += strncmp(text, part, strlen(part)) == 0;
    }
    return count;
}

void screen_assert_restored(Screen *screen)
{
    ck_assert(pty_modes_are_as_found(&screen->pty));
    ck_assert(!screen->alternate && !screen->cursor_hidden && !screen->mouse);
    ck_assert_int_eq(occurrences(screen->output.items, "\033[>31u"),
                     occurrences(screen->output.items, "\033[<u"));
    static const char *const modes[][2] = {{"\033[?2004h", "\033[?2004l"},
                                           {"\033[?1004h", "\033[?1004l"}};
    for (int32_t i = 0; i < COUNT_OF(modes); i++) {
        ck_assert_int_le(occurrences(screen->output.items, modes[i][0]),
                         occurrences(screen->output.items, modes[i][1]));
    }
    screen_feed(screen, "\033[Hx", 4);
    ck_assert(screen_cell(screen, 0, 0).fg == INK_DEFAULT &&
              screen_cell(screen, 0, 0).bg == INK_DEFAULT);
}

void screen_quit(Screen *screen)
{
    screen_type(screen, "q");
    ck_assert_int_eq(screen_await_status(screen), 0);
    screen_assert_restored(screen);
}
