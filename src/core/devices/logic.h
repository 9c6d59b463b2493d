/* The signals that follow from other signals and from time: gates, counters and timers. */
#ifndef KINETTY_CORE_DEVICES_LOGIC_H
#define KINETTY_CORE_DEVICES_LOGIC_H

#include "core/devices/signal.h"

typedef enum Logic {
    LOGIC_AND,
    LOGIC_OR,
    LOGIC_NOT,    /* no input is on */
    LOGIC_XOR,    /* an odd number are */
    LOGIC_LATCH,  /* the first input sets it, and any other resets it */
    LOGIC_TOGGLE, /* it flips whenever an input rises */
} Logic;

typedef struct Gate {
    Signal signal;
    int32_t logic; /* a Logic */
} Gate;

/* For each rise of an input it adds that input's weight, times the value of `times`. */
typedef struct Counter {
    Signal signal;
    float start;     /* to which `reset` takes it back */
    float remainder; /* of its total: what a float is too coarse to show */
} Counter;

#define COUNTER_LIMIT 1e12 /* either way */

/* Its `when` starts it. With none, it runs from the beginning. */
typedef struct Timer {
    Signal signal;
    float after, lasts, every; /* s; the last two are 0 for ever, and for only once */
    double elapsed;            /* s since it started; NaN while it waits for that */
} Timer;

extern const DeviceType gate_type, counter_type, timer_type;

#endif
