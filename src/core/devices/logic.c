#include "core/devices/logic.h"

#include "core/world.h"

#define ON_TIME 1e-3 /* steps: a moment this near to the end of a step belongs to that step */

enum { SETTLING_ROUNDS = 64 }; /* the longest row of gates that begins settled */

static bool gate_output(const Devices *devices, const Gate *gate)
{
    const Signal *signal = &gate->signal;
    int32_t on = 0;
    int32_t rises = 0;
    for (int32_t i = 0; i < signal->input_count; i++) {
        const SignalState input = signal_state(devices, signal->inputs[i].signal);
        on += input.value != 0;
        rises += input.rises;
    }
    const bool was_on = signal->now.value != 0;
    switch ((Logic)gate->logic) {
    case LOGIC_AND:
        return on > 0 && on == signal->input_count;
    case LOGIC_OR:
        return on > 0;
    case LOGIC_NOT:
        return on == 0;
    case LOGIC_XOR:
        return on % 2 == 1;
    case LOGIC_LATCH:
        return on == 0 ? was_on : on == 1 && signal_is_on(devices, signal->inputs[0].signal);
    default:
        return was_on != (rises % 2 == 1);
    }
}

static void evaluate_gates(World *world)
{
    FOR_EACH_DEVICE (Gate, gate, &world->devices, &gate_type) {
        signal_give(&gate->signal, gate_output(&world->devices, gate));
    }
}

/* A latch or a toggle would remember what is only on the way, so those wait for the first step. */
static void settle_gates(World *world)
{
    for (int32_t round = 0; round < SETTLING_ROUNDS; round++) {
        evaluate_gates(world);
        FOR_EACH_DEVICE (Gate, gate, &world->devices, &gate_type) {
            const float value = gate->signal.next.value;
            if (gate->logic != LOGIC_LATCH && gate->logic != LOGIC_TOGGLE) {
                gate->signal.now = (SignalState){value, value != 0};
            }
        }
    }
}

static void evaluate_counters(World *world)
{
    const Devices *devices = &world->devices;
    FOR_EACH_DEVICE (Counter, counter, devices, &counter_type) {
        Signal *signal = &counter->signal;
        float sum = 0;
        for (const Wire *input = signal->inputs; input < signal->inputs + signal->input_count;
             input++) {
            sum += input->weight * (float)signal_state(devices, input->signal).rises;
        }
        const float factor = signal->times != 0 ? signal_state(devices, signal->times).value : 1;
        const double exact =
            (double)signal->now.value + (double)counter->remainder + (double)factor * (double)sum;
        const double total = fmax(fmin(exact, COUNTER_LIMIT), -COUNTER_LIMIT);
        const bool is_reset = signal_is_on(devices, signal->reset);
        signal->next =
            (SignalState){is_reset ? counter->start : (float)total, !is_reset && factor * sum > 0};
        counter->remainder = is_reset ? 0 : (float)(total - (double)signal->next.value);
    }
}

/* Whether it will do nothing more, unless it is started again. */
static bool has_run_out(const Timer *timer)
{
    return timer->every == 0 && timer->elapsed > (double)(timer->after + timer->lasts);
}

/* One that repeats and has no `lasts` is on for half of the time. A pulse is never too short to be
 * seen. */
static void advance(Timer *timer, double dt)
{
    timer->elapsed += dt;
    const double since = timer->elapsed - (double)timer->after + ON_TIME * dt;
    const double phase = timer->every > 0 ? fmod(since, (double)timer->every) : since;
    const float lasts =
        timer->lasts > 0 ? timer->lasts : (timer->every > 0 ? timer->every / 2 : INFINITY);
    const bool begins = since >= 0 && phase < dt;
    signal_give(&timer->signal, begins || (since >= 0 && phase < (double)lasts));
    if (begins && timer->every > 0) {
        timer->signal.next.rises = 1;
    }
}

static void evaluate_timers(World *world)
{
    FOR_EACH_DEVICE (Timer, timer, &world->devices, &timer_type) {
        const DeviceId when = timer->signal.device.when;
        const bool is_started = signal_state(&world->devices, when).rises > 0;
        if (isnan(timer->elapsed) ? when == 0 || is_started
                                  : is_started && timer->lasts > 0 && has_run_out(timer)) {
            timer->elapsed = 0;
        }
        advance(timer, 1.0 / world->def.rate);
    }
}

static bool timer_is_restless(const World *world, const Device *device)
{
    const Timer *timer = (const Timer *)device;
    return signal_is_restless(world, device) || (!isnan(timer->elapsed) && !has_run_out(timer));
}

ASSERT_DEVICE_FITS(Timer);

const DeviceType gate_type = {.size = sizeof(Gate),
                              .is_restless = signal_is_restless,
                              .evaluate_all = evaluate_gates,
                              .settle_all = settle_gates};
const DeviceType counter_type = {
    .size = sizeof(Counter), .is_restless = signal_is_restless, .evaluate_all = evaluate_counters};
const DeviceType timer_type = {
    .size = sizeof(Timer), .is_restless = timer_is_restless, .evaluate_all = evaluate_timers};
