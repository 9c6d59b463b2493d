#include "app/lookout.h"

#include "term/signals.h"

#define LOOK_INTERVAL (50 * MILLISECOND)
/* Work that ends within this is left to end, so that a usual run stops between two steps. */
#define GRACE (250 * MILLISECOND)
#define NO_DEADLINE INT64_MAX
enum { MOST_SET_ASIDE = 4096 };

static bool hears_quit(Lookout *lookout)
{
    lookout->screen_changed |= terminal_attend(lookout->terminal);
    bool quits = terminal_is_gone(lookout->terminal);
    Input input;
    for (int32_t i = 0; i < MOST_SET_ASIDE && terminal_read(lookout->terminal, &input); i++) {
        quits |= stage_would_quit(lookout->stage, &input, lookout->set_aside.count > 0);
        if (lookout->set_aside.count < MOST_SET_ASIDE && input.kind != INPUT_MOUSE_MOVE) {
            *ARRAY_ADD(lookout->set_aside) = input;
        } else {
            free(input.text);
        }
    }
    return quits;
}

static void look(Lookout *lookout, Nanoseconds now)
{
    lookout->next_look = now + LOOK_INTERVAL;
    if (lookout->deadline == NO_DEADLINE && (signals_ending() != 0 || lookout->stage->wants_quit ||
                                             (lookout->terminal != NULL && hears_quit(lookout)))) {
        lookout->deadline = now + GRACE;
    }
    atomic_store(&lookout->has_interrupted, now >= lookout->deadline);
}

static bool is_asked(void *context)
{
    Lookout *lookout = context;
    if (pthread_equal(pthread_self(), lookout->main_thread) && clock_now() >= lookout->next_look) {
        look(lookout, clock_now());
    }
    return lookout_has_interrupted(lookout);
}

void lookout_init(Lookout *lookout, const Stage *stage)
{
    *lookout = (Lookout){.interrupt = {is_asked, lookout},
                         .stage = stage,
                         .main_thread = pthread_self(),
                         .deadline = NO_DEADLINE};
}

void lookout_free(Lookout *lookout)
{
    for (int32_t i = lookout->taken; i < lookout->set_aside.count; i++) {
        free(lookout->set_aside.items[i].text);
    }
    ARRAY_FREE(lookout->set_aside);
}

bool lookout_has_interrupted(const Lookout *lookout)
{
    return atomic_load(&lookout->has_interrupted);
}

bool lookout_attend(Lookout *lookout)
{
    const bool changed = terminal_attend(lookout->terminal) || lookout->screen_changed;
    lookout->screen_changed = false;
    lookout->next_look = clock_now() + LOOK_INTERVAL;
    return changed;
}

bool lookout_read(Lookout *lookout, Input *input)
{
    if (lookout->taken < lookout->set_aside.count) {
        *input = lookout->set_aside.items[lookout->taken++];
        return true;
    }
    lookout->taken = lookout->set_aside.count = 0;
    return terminal_read(lookout->terminal, input);
}
