/* Finds the bending moment and the tension along a free beam, from the pushes on it. All is in the
 * beam's own frame, with x along it from its middle. */
#ifndef KINETTY_CORE_MOMENTS_H
#define KINETTY_CORE_MOMENTS_H

#include "base/memory.h"
#include "core/geometry/vec.h"

/* The places at which they are found. They are evenly spaced, from one end to the other. */
enum { STATIONS = 33 };

static inline float station_share(int32_t station)
{
    return (float)station / (STATIONS - 1);
}

/* Between rigid faces, only the sum of the pressure is known. This says how it may be spread. */
typedef enum Bearing {
    BEARING_FREE,   /* within the face, in whatever way bends the beam least */
    BEARING_EVEN,   /* over all the face, for a beam that lies on this one and bends with it */
    BEARING_GROUND, /* freely, and also among all the fixed things on that side of the beam */
} Bearing;

enum { NO_PUSH = -1 };

typedef struct Push {
    Vec2 point;    /* of the resultant */
    Vec2 reach[2]; /* from there to the two ends of the face that presses, if it is no point */
    Vec2 impulse;  /* N s */
    float twist;   /* N m s, anticlockwise */
    Bearing bearing;
    int32_t next; /* on the same beam, or NO_PUSH */
} Push;

typedef ARRAY(Push) Pushes;

typedef struct Diagram {
    float moments[STATIONS], tensions[STATIONS];
} Diagram;

/* Follows the list from `first`. As those are impulses, the result is in N m s and N s. */
Diagram diagram_of(const Pushes *pushes, int32_t first, float length);

#endif
