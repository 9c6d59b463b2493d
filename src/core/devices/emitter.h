/* An emitter is a source of balls, particles or drops. Its width is that of its mouth. */
#ifndef KINETTY_CORE_DEVICES_EMITTER_H
#define KINETTY_CORE_DEVICES_EMITTER_H

#include "core/body.h"
#include "core/devices/device.h"

/* Balls, one kind of particle, or drops of the ball's material. */
typedef enum Emission {
    EMIT_BALLS,
    EMIT_SPARKS,
    EMIT_EMBERS,
    EMIT_FLAME,
    EMIT_SMOKE,
    EMIT_LIQUID
} Emission;

typedef struct Emitter {
    Device device;
    Body ball; /* what it emits is like this, but for the position */
    Emission emits;
    float rate;    /* 1/s */
    float spread;  /* m/s added in any direction, at most */
    float due;     /* the fraction of an emission carried over from the last step */
    int32_t burst; /* how many it emits each time that its `when` rises, in place of a flow; or 0 */
    int32_t owed;  /* of those, that have found no room yet */
    int32_t lane;  /* the place in its mouth where the last drop left */
} Emitter;

enum { MOST_OWED = 1000000 };

extern const DeviceType emitter_type;

/* With default values, to adjust and then pass to world_add_device. */
Emitter emitter_at(Vec2 position);

#endif
