/* How a puzzle is seen: the tray and the goal above, and the parts marked in the world. */
#include "draw/backdrop.h"
#include "draw/figures.h"
#include "editor/highlights.h"
#include "kinds/picture.h"
#include "scenes/games/puzzles/puzzle.h"

#define HINT_COLOR 0xd75fd7U
#define RUN_CONTROLS "►run ■stop undo hint"
enum { SHORTEST_NAME = 3, PLACE_MARGIN = 4 }; /* columns; the second for its digit and the gaps */
enum { RUNS_BEFORE_A_HINT = 3 };              /* after which the button for that lights up */

Area puzzle_area(Area screen)
{
    const int32_t above = screen.rows > 2 * PUZZLE_BAR_ROWS ? PUZZLE_BAR_ROWS : 0;
    return (Area){screen.column, screen.row + above, screen.columns,
                  screen.rows - above - (above > 0)};
}

static Message stem_of(const TrayPart *part)
{
    const char *name = part->name.text;
    const char *end = strchr(name, '\0');
    while (end > name + 1 && strchr("0123456789 ", end[-1]) != NULL) {
        end--;
    }
    return message_trimmed(name, end);
}

/* One place in the tray. */
typedef struct Compartment {
    Message name;
    int32_t next, left; /* the part to take from it, and how many are not placed yet */
    bool has_chosen;
} Compartment;

static int32_t list_compartments(const Puzzle *puzzle, Compartment compartments[MOST_PARTS])
{
    const Setup *setup = puzzle->grip != GRIP_NONE ? &puzzle->before_grip : &puzzle->setup;
    int32_t count = 0;
    for (int32_t part = 0; part < puzzle->contraption.tray.count; part++) {
        const Message stem = stem_of(&puzzle->contraption.tray.items[part]);
        int32_t place = 0;
        while (place < count && strcmp(compartments[place].name.text, stem.text) != 0) {
            place++;
        }
        if (place == count) {
            compartments[count++] = (Compartment){.name = stem};
        }
        Compartment *compartment = &compartments[place];
        compartment->next = compartment->left == 0 ? part : compartment->next;
        compartment->left += !setup->spots[part].is_placed && !setup->is_solution;
        compartment->has_chosen |= part == puzzle->chosen;
    }
    return count;
}

int32_t puzzle_part_in_tray(const Puzzle *puzzle, int32_t place)
{
    Compartment compartments[MOST_PARTS];
    return place < list_compartments(puzzle, compartments) ? compartments[place].next : NO_PART;
}

static void add_tray(ButtonBar *bar, const Puzzle *puzzle)
{
    Compartment compartments[MOST_PARTS];
    const int32_t count = list_compartments(puzzle, compartments);
    const int32_t share = (bar->columns - text_width(RUN_CONTROLS)) / max_int(count, 1);
    for (int32_t place = 0; place < count; place++) {
        const Compartment *compartment = &compartments[place];
        Message tally = {""};
        Message label;
        if (compartment->left > 1) {
            message_set(&tally, "×%d", compartment->left);
        }
        const int32_t room = clamp_int(share - PLACE_MARGIN - text_width(tally.text), SHORTEST_NAME,
                                       LONGEST_LABEL / 4);
        message_set(&label, "[%.0d %s%s]", place < 9 ? place + 1 : 0,
                    text_fitted(compartment->name.text, room).text, tally.text);
        bar_add(bar, label.text, compartment->left > 0 ? RGB_INFO : RGB_FAINT,
                -1 - compartment->next)
            ->is_chosen = compartment->has_chosen && puzzle->grip != GRIP_NONE;
    }
}

void puzzle_lay_out_bar(const Stage *stage, ButtonBar *bar)
{
    const Puzzle *puzzle = stage->state;
    *bar = (ButtonBar){.columns = stage->display.columns};
    add_tray(bar, puzzle);
    bar_align_right(bar, text_width(RUN_CONTROLS));
    bar_add(bar, "►run", puzzle->is_running ? RGB_FAINT : RGB_GOOD, puzzle->is_running ? 0 : ' ');
    bar_add(bar, "■stop", puzzle->is_running ? RGB_BAD : RGB_FAINT, puzzle->is_running ? ' ' : 0);
    bar_add(bar, "undo", puzzle->undo.count > 0 ? RGB_TEXT : RGB_FAINT, 'u');
    bar_add(bar, "hint", puzzle->failed_runs >= RUNS_BEFORE_A_HINT ? HINT_COLOR : RGB_TEXT, 'g');
    bar_new_row(bar); /* for the goal */
    bar_new_row(bar);
    if (stage->level_source != NULL) {
        bar_add(bar, "edit", RGB_GOLD, 'e');
    }
    if (puzzle->chosen != NO_PART && !puzzle->is_running) {
        if (part_joint(&puzzle->contraption, puzzle->chosen) == NULL) {
            bar_add(bar, "←turn", RGB_GOLD, '(');
            bar_add(bar, "turn→", RGB_GOLD, ')');
        }
        bar_add(bar, "put back", RGB_GOLD, 'x');
    }
}

static const char *advice_for_grip(const Puzzle *puzzle)
{
    if (puzzle->grip == GRIP_STRETCHING) {
        return "let go, or click, where its other end is to be";
    }
    if (part_has_two_ends(&puzzle->contraption, puzzle->chosen)) {
        return "drag from a body to where its other end is to be";
    }
    if (part_joint(&puzzle->contraption, puzzle->chosen) != NULL) {
        return "click on a body, at the point that it is to hold";
    }
    return puzzle->has_cursor ? "the arrows move it, and Enter puts it down"
                              : "click where it is to go";
}

static const char *advice_for(const Puzzle *puzzle)
{
    if (puzzle->is_running) {
        return "stop goes back, and the parts stay where you put them";
    }
    if (puzzle->grip != GRIP_NONE) {
        return advice_for_grip(puzzle);
    }
    if (puzzle->chosen != NO_PART) {
        return "drag a part to move it; run, or Space, tries it out";
    }
    return "click a part in the tray, or press its number";
}

static void write_task(const Stage *stage, Pen pen)
{
    const Puzzle *puzzle = stage->state;
    const Watch *watch = puzzle->referee.watches.items;
    if (puzzle->referee.watches.count > 0) {
        pen_write(&pen, RGB_TEXT, watch_task(watch, &stage->world).text);
    }
}

static void write_progress(const Referee *referee, Pen *pen)
{
    const Watch *watch = referee->watches.items;
    if (referee->watches.count > 0 && watch_has_progress(watch) && watch->needed > 1) {
        pen_print(pen, RGB_GOOD, "%d of %d  ", min_int(watch_done(watch), watch->needed),
                  watch->needed);
    }
    if (referee->time_allowed > 0) {
        pen_print(pen, RGB_TEXT, "%.0f s left  ",
                  (double)ceilf(max_float(referee->time_allowed - referee->time, 0)));
    }
}

static void draw_bar(const Stage *stage, Canvas *canvas)
{
    const Puzzle *puzzle = stage->state;
    ButtonBar bar;
    puzzle_lay_out_bar(stage, &bar);
    lettering_clear(canvas, (Area){0, 0, canvas->display.columns, bar.row + 1});
    bar_draw(&bar, canvas, -1);
    write_task(stage, (Pen){canvas, 0, bar.row - 1});
    Pen pen = {canvas, bar.column, bar.row};
    if (puzzle->is_running && stage->game.phase == GAME_PLAYING) {
        write_progress(&puzzle->referee, &pen);
    }
    pen_write(&pen, RGB_FAINT, advice_for(puzzle));
}

static void draw_hints(const Puzzle *puzzle, View view)
{
    const Contraption *contraption = &puzzle->contraption;
    view.world = &contraption->solution;
    for (int32_t part = 0; part < puzzle->hints; part++) {
        const Spot spot = part_solution(contraption, part);
        view_figure(&view, figure_line, spot.at, spot.to, HINT_COLOR);
        highlight_things(&view, &contraption->tray.items[part].things, HINT_COLOR);
    }
}

static void mark_parts(const Stage *stage, const View *view)
{
    const Puzzle *puzzle = stage->state;
    const Contraption *contraption = &puzzle->contraption;
    const int32_t pointed = puzzle->grip == GRIP_NONE ? puzzle_part_at(stage) : NO_PART;
    if (pointed != NO_PART) {
        highlight_things(view, &contraption->tray.items[pointed].things, HOVER_COLOR);
    }
    if (puzzle->chosen == NO_PART) {
        return;
    }
    highlight_things(view, &contraption->tray.items[puzzle->chosen].things, RGB_ACCENT);
    if (puzzle->grip != GRIP_NONE && puzzle->is_pointing &&
        part_joint(contraption, puzzle->chosen) != NULL) {
        const Spot *spot = &puzzle->setup.spots[puzzle->chosen];
        const Joining joining = part_joining(contraption, puzzle->chosen, spot, view->world);
        view_figure(view, figure_line, spot->at, spot->to, RGB_ACCENT);
        joining_draw(view, &joining);
    }
}

void puzzle_draw_under(const Stage *stage, const View *view)
{
    view_draw_room(view, view->camera->area);
}

/* Unlike a level, a puzzle shows its signals and wires, since the player must reckon with them. */
void puzzle_draw(const Stage *stage, const View *view)
{
    const Puzzle *puzzle = stage->state;
    picture_draw_layer(view, LAYER_MARKS);
    picture_draw_layer(view, LAYER_GUIDES);
    picture_draw_notes(view, &puzzle->contraption.solution, &(History){0});
    if (!puzzle->is_running) {
        draw_hints(puzzle, *view);
        mark_parts(stage, view);
    }
    if (!puzzle->is_running && puzzle->has_cursor) {
        figure_glyph(view->canvas, view_pixel(view, puzzle->point), '+', RGB_TEXT);
    }
    if (stage->options.screensaver) {
        write_task(stage, (Pen){view->canvas, 0, 0});
    } else {
        draw_bar(stage, view->canvas);
    }
}
