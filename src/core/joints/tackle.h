/* A rope that is threaded over sheaves, which are round bodies.
 *
 * It slides freely over a fixed sheave. Any other it grips while it is taut, so each run of rope
 * between two bodies that can move is one coupling. An end that is a sheave itself is a winch: its
 * drum winds the rope in or pays it out, and the joint's length is what is not on the drum. */
#ifndef KINETTY_CORE_JOINTS_TACKLE_H
#define KINETTY_CORE_JOINTS_TACKLE_H

#include "core/joints/coupling.h"

enum { MOST_SHEAVES = 32, MOST_STOPS = MOST_SHEAVES + 2 };

/* A stop as it is now. */
typedef struct RouteStop {
    BodyId body;
    int32_t place;  /* among the joint's stops */
    Vec2 centre;    /* of the sheave; for an end that is tied, the knot */
    float radius;   /* with the sign of its side */
    float wrap;     /* rad; 0 for an end */
    Tangent onward; /* to the next stop */
} RouteStop;

/* The way that a rope takes when it is taut. Sheaves that have gone are left out. */
typedef struct Route {
    RouteStop items[MOST_STOPS];
    int32_t count;
    float length;
} Route;

/* Threads a rope that is not yet in the world. It passes the sheaves in order, from a to b. The
 * first may be a, and the last b. Where a side is 0, the rope takes the one that its way suggests.
 */
void tackle_thread(Joints *joints, const Bodies *bodies, Joint *rope, const RopeStop *sheaves,
                   int32_t count);

/* Lists what would thread it as it is, and returns how many sheaves those are. */
int32_t tackle_list_sheaves(const Joints *joints, const Bodies *bodies, const Joint *rope,
                            RopeStop *sheaves);

void tackle_route(const Joints *joints, const Bodies *bodies, const Joint *rope, Route *route);

/* The length that would leave the rope as slack as it is, were it threaded anew. */
float tackle_length_anew(const Joints *joints, const Bodies *bodies, const Joint *rope);

/* Where the rope touches this stop, while it runs in this direction. */
static inline Vec2 route_stop_point(const RouteStop *stop, Vec2 direction)
{
    return vec_along(stop->centre, vec_left(direction), -stop->radius);
}

/* The point that is this share of the way along a joint, which may be of any kind. */
Vec2 tackle_point(const Joints *joints, const Bodies *bodies, const Joint *joint, float share);

/* Lists the couplings for a slice, and returns how many there are. It notes the rope's wraps. */
int32_t tackle_couplings(const Joints *joints, const Bodies *bodies, const Joint *rope,
                         Coupling *couplings);

/* Keeps the state of one of those at the end of the slice. */
void tackle_keep(const Joints *joints, Joint *rope, const Coupling *coupling,
                 const CouplingPose *pose, float force);

#endif
