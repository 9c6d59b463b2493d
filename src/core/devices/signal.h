/* A signal is a number that a device gives, and is on when that is not 0.
 *
 * All signals get their next values together, at the end of a step, from the world as it then is
 * and from each other's old values. So their order does not matter, and loops are allowed. */
#ifndef KINETTY_CORE_DEVICES_SIGNAL_H
#define KINETTY_CORE_DEVICES_SIGNAL_H

#include "core/devices/device.h"
#include "core/joints/joint.h"

enum { MOST_INPUTS = 32 };

typedef struct Wire {
    DeviceId signal;
    float weight; /* what a counter adds for it */
} Wire;

typedef struct SignalState {
    float value;
    int32_t rises; /* in the last step: how often it came on, or something new arrived */
} SignalState;

typedef struct Signal {
    Device device;
    SignalState now, next;
    bool is_settled;       /* the last step left it as it was */
    bool has_looked;       /* at the world, since it was made */
    bool is_shown;         /* the core only carries this */
    DeviceId reset, times; /* of a counter */
    int32_t input_count;
    Wire inputs[MOST_INPUTS];
} Signal;

/* NULL if there is no such signal. */
static inline Signal *signals_find(const Devices *devices, DeviceId id)
{
    Signal *signal = id != 0 ? devices_find(devices, id) : NULL;
    return signal != NULL && device_is_signal(&signal->device) ? signal : NULL;
}

/* One that does not exist is off. */
static inline SignalState signal_state(const Devices *devices, DeviceId id)
{
    const Signal *signal = signals_find(devices, id);
    return signal != NULL ? signal->now : (SignalState){0};
}

static inline bool signal_is_on(const Devices *devices, DeviceId id)
{
    return signal_state(devices, id).value != 0;
}

/* A device that no signal switches is always on. */
static inline bool device_is_on(const Devices *devices, const Device *device)
{
    return device->when == 0 || signal_is_on(devices, device->when);
}

/* For `evaluate_all`. It rises if it comes on. */
static inline void signal_give(Signal *signal, float value)
{
    signal->next = (SignalState){value, signal->now.value == 0 && value != 0};
}

bool signals_exist(const Devices *devices);

/* For a DeviceType's `is_restless`. */
bool signal_is_restless(const World *world, const Device *device);

/* Finds the next values of the signals with this source. `devices` are the world's. */
void signals_evaluate(World *world, const Devices *devices, SignalSource source);

/* Gives every signal its next value. Those from motion must have been evaluated. */
void signals_step(World *world, Devices *devices);

/* Lets new sensors and meters look at the world before it moves, and the gates of a new world
 * settle. Else a gate that waits for one of them to go off would fire in the first step. */
void signals_prime(World *world, Devices *devices);

/* Switches motors, and lets joints go. */
void signals_drive_joints(const Devices *devices, Joints *joints, Bodies *bodies);

#endif
