/* A button is a signal that is on while a key is held. Its `when` tells autoplay when to hold it.
 */
#ifndef KINETTY_CORE_DEVICES_BUTTON_H
#define KINETTY_CORE_DEVICES_BUTTON_H

#include "core/devices/signal.h"

typedef struct PushButton {
    Signal signal;
    int32_t key; /* as in base/input.h */
} PushButton;

extern const DeviceType button_type;

/* It acts at once, so that a key moves things in the very next step. Returns whether it changed. */
bool button_hold(PushButton *button, bool is_held);

#endif
