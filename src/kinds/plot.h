/* A live plot. The editor draws it, in a panel beside the world. */
#ifndef KINETTY_KINDS_PLOT_H
#define KINETTY_KINDS_PLOT_H

#include "kinds/kind.h"

enum { MOST_CURVES = 4 };

typedef struct Plot {
    Device device;
    int32_t show, against; /* lists of quantities; see world_name */
} Plot;

extern const DeviceType plot_type;
extern const Kind plot_kind;

#endif
