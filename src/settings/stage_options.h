/* What the user asked for at the start. */
#ifndef KINETTY_SETTINGS_STAGE_OPTIONS_H
#define KINETTY_SETTINGS_STAGE_OPTIONS_H

#include "base/interrupt.h"
#include "settings/world_keys.h"

enum { COUNT_UNSET = -1, MAX_COUNT = 1000000 };

typedef struct StageOptions {
    uint64_t seed;
    int32_t count; /* of balls, or COUNT_UNSET */
    int32_t threads;
    Overrides overrides;
    const Interrupt *interrupt; /* for steps and pictures; or NULL */
    bool autoplay;
    bool screensaver;
    bool rewinds;    /* the past is kept, for stepping back */
    bool tour;       /* scenes take turns */
    bool text_piped; /* standard input will bring text */
} StageOptions;

#endif
