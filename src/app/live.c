/* The main loop in a terminal: input, then the steps that real time has earned, then a picture. */
#include "app/duty.h"
#include "app/records.h"
#include "app/session.h"
#include "term/signals.h"
#include "term/terminal.h"

#define LONGEST_NAP (20 * MILLISECOND) /* between looks at the keyboard, at any frame rate */
#define IDLE_NAP (250 * MILLISECOND)
#define STEP_BUDGET (30 * MILLISECOND) /* past this, the world slows down instead */
#define INPUT_BUDGET (50 * MILLISECOND)
#define LONGEST_CATCH_UP 0.25 /* s: a longer gap was a stop, and is skipped */
enum { MOST_INPUTS_A_FRAME = 4096 };

typedef struct Loop {
    Session *session;
    Terminal *terminal;
    Limiter limiter;
    Nanoseconds started, last_turn;
    double steps_due;
    Duty duty;
    Records records;
    bool stale; /* the screen does not show the stage as it is */
} Loop;

static double seconds_run(const Loop *loop)
{
    return (double)(clock_now() - loop->started) / SECOND;
}

static bool is_over(const Loop *loop)
{
    return session_is_over(loop->session, seconds_run(loop)) || terminal_is_gone(loop->terminal);
}

static void act_on(Loop *loop, const Input *input)
{
    stage_input(&loop->session->stage, input);
    free(input->text);
    records_tend(&loop->records, &loop->session->stage, false);
    loop->stale = true;
}

/* In a huge world an edit can take longer than the mouse takes to move on. Once input has had its
 * share of the frame, only the last place of a drag counts. */
static void act_on_all(Loop *loop)
{
    const Nanoseconds start = clock_now();
    Session *session = loop->session;
    Input input;
    Input drag = {0};
    bool has_drag = false;
    for (int32_t i = 0; i < MOST_INPUTS_A_FRAME && !session->stage.wants_quit &&
                        lookout_read(&session->lookout, &input);
         i++) {
        const bool is_put_off =
            (input.kind == INPUT_MOUSE_DRAG || input.kind == INPUT_MOUSE_MOVE) &&
            clock_now() - start > INPUT_BUDGET;
        if (has_drag && !is_put_off) {
            act_on(loop, &drag);
        }
        has_drag = is_put_off;
        if (is_put_off) {
            drag = input;
        } else {
            act_on(loop, &input);
        }
    }
    if (has_drag) {
        act_on(loop, &drag);
    }
}

static void take_input(Loop *loop)
{
    Stage *stage = &loop->session->stage;
    Lookout *lookout = &loop->session->lookout;
    if (lookout_attend(lookout)) {
        stage_resize(stage, terminal_display(loop->terminal));
        steering_release_all(&stage->steering);
        loop->stale = true;
    }
    records_tend(&loop->records, stage, false);
    act_on_all(loop);
    loop->stale |= source_watch(&loop->session->source, stage);
    recovery_tend(&loop->session->recovery, stage);
    if (stage->wants_redraw) {
        stage->wants_redraw = false;
        terminal_forget(loop->terminal);
    }
}

static void advance(Loop *loop, bool line_is_free)
{
    Session *session = loop->session;
    Stage *stage = &session->stage;
    const Nanoseconds now = clock_now();
    const double elapsed = fmin((double)(now - loop->last_turn) / SECOND, LONGEST_CATCH_UP);
    loop->last_turn = now;
    loop->stale |= !stage_is_idle(stage);
    if (stage_is_halted(stage)) {
        loop->steps_due = stage->steps_asked;
    } else {
        const double earned =
            session->options->fps == 0 ? line_is_free : elapsed * stage->world.def.rate;
        loop->steps_due += earned * stage_playback(stage);
    }
    stage->steps_asked = 0;
    while (loop->steps_due >= 1 && !is_over(loop)) {
        session_step(session);
        const bool out_of_time = clock_now() - now > STEP_BUDGET && !stage_is_halted(stage);
        loop->steps_due = out_of_time ? 0 : loop->steps_due - 1;
    }
    stage->world.execution.threads =
        duty_choose_threads(&loop->duty, (float)(clock_now() - now) / (float)SECOND, (float)elapsed,
                            stage->options.threads);
    stage_pass_time(stage, (float)elapsed);
}

static void paint(Loop *loop)
{
    Session *session = loop->session;
    const bool exact = stage_is_halted(&session->stage) || stage_is_idle(&session->stage) ||
                       session->options->fps == 0;
    if (!session_draw(session, exact ? 1 : (float)fmin(loop->steps_due, 1), seconds_run(loop))) {
        return;
    }
    if (session->options->record != NULL && !session->options->stage.hides_status) {
        /* On the screen only: the recorder already has this frame. */
        pen_print(&(Pen){&session->canvas, session->canvas.display.columns - 10, 0}, RGB_BAD,
                  " rec %4.0fs", seconds_run(loop));
        canvas_finish(&session->canvas);
    }
    const Nanoseconds start = clock_now();
    const Nanoseconds cpu_start = clock_cpu();
    terminal_paint(loop->terminal, &session->canvas);
    session->costs.painting_cpu += clock_cpu() - cpu_start;
    session->costs.last_painting = clock_now() - start;
    session->costs.painting += session->costs.last_painting;
    loop->stale = false;
}

/* With nothing moving and nothing counting frames or steps, there is no need to wake for them. */
static bool may_doze(const Loop *loop)
{
    const Options *options = loop->session->options;
    const bool counted =
        options->frames != NO_LIMIT || options->steps != NO_LIMIT || options->trace != NULL;
    const bool ends_soon =
        options->duration != NO_LIMIT &&
        (double)options->duration - seconds_run(loop) < (double)IDLE_NAP / SECOND;
    const Stage *stage = &loop->session->stage;
    return !loop->stale && stage_is_idle(stage) && !ends_soon &&
           (!counted || (stage->paused && options->frames == NO_LIMIT));
}

/* Returns whether a frame is due. A busy line is attended to as soon as the terminal answers. */
static bool rest(Loop *loop, bool line_is_free)
{
    if (!line_is_free) {
        terminal_wait(loop->terminal, -1, 2 * MILLISECOND);
        return limiter_wait(&loop->limiter, 0);
    }
    if (may_doze(loop)) {
        terminal_wait(loop->terminal, text_feed_fd(&loop->session->text, &loop->session->stage),
                      IDLE_NAP);
        loop->last_turn = clock_now();
    }
    return limiter_wait(&loop->limiter, LONGEST_NAP);
}

void run_live(Session *session, const Scene *scene)
{
    Terminal *terminal = terminal_open(&session->options->terminal, &session->outputs.error);
    if (terminal == NULL) {
        session->outputs.failed = true;
        return;
    }
    session_begin(session, scene, terminal_display(terminal), terminal);
    Loop loop = {.session = session,
                 .terminal = terminal,
                 .limiter = limiter_start(&monotonic_clock, session->options->fps),
                 .started = clock_now(),
                 .last_turn = clock_now(),
                 .stale = true};
    for (bool frame_due = true; !is_over(&loop);) {
        take_input(&loop);
        if (is_over(&loop)) {
            break;
        }
        const bool line_is_free = terminal_catch_up(terminal);
        terminal_report_hover(terminal, stage_follows_pointer(&session->stage));
        advance(&loop, line_is_free);
        if (frame_due && line_is_free) {
            if (loop.stale) {
                paint(&loop);
            }
            session->frames++;
            frame_due = false;
        }
        frame_due |= rest(&loop, terminal_is_sent(terminal) && line_is_free);
    }
    if (lookout_has_interrupted(&session->lookout) && session->outputs.begun) {
        take_input(&loop); /* an `o` may have come before the `q` */
    }
    const double seconds = seconds_run(&loop);
    if (terminal_is_gone(terminal) && !session->outputs.failed && signals_ending() == 0) {
        session->outputs.failed = true;
        message_set(&session->outputs.error, "the terminal has gone");
    }
    terminal_close(terminal);
    session->lookout.terminal = NULL;
    records_tend(&loop.records, &session->stage, true);
    session_end(session, seconds);
}
