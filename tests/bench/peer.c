#include "bench/peer.h"

#include "core/shapes.h"

#include <chipmunk/chipmunk.h>

struct Peer {
    cpSpace *space;
    cpFloat dt;
    int32_t count;
    cpShape **shapes; /* the bodies, then the bounds */
};

static cpVect to_peer(Vec2 v)
{
    return cpv((cpFloat)v.x, (cpFloat)v.y);
}

static Vec2 from_peer(cpVect v)
{
    return vec((float)v.x, (float)v.y);
}

/* Chipmunk multiplies two shapes' values; for equal shapes that is the square. */
static cpShape *add_shape(Peer *peer, cpShape *shape, const Body *like)
{
    cpShapeSetFriction(shape, sqrt((cpFloat)like->friction));
    cpShapeSetElasticity(shape, sqrt((cpFloat)like->bounce));
    return cpSpaceAddShape(peer->space, shape);
}

static cpShape *add_body(Peer *peer, const Outlines *outlines, const Body *ours)
{
    const cpFloat mass = (cpFloat)ours->mass;
    cpBody *body = cpBodyNew(mass, mass * (cpFloat)square(shape_measures(outlines, ours).gyration));
    cpBodySetPosition(body, to_peer(ours->position));
    cpBodySetVelocity(body, to_peer(ours->velocity));
    cpBodySetAngle(body, body_angle(ours));
    cpSpaceAddBody(peer->space, body);
    if (ours->shape == SHAPE_BALL) {
        return add_shape(peer, cpCircleShapeNew(body, (cpFloat)ours->radius, cpvzero), ours);
    }
    Hull hull;
    shape_part(outlines, ours, 0, vec(1, 0), &hull);
    cpVect corners[HULL_CORNERS];
    for (int32_t i = 0; i < hull.count; i++) {
        corners[i] = to_peer(hull_corner(&hull, i));
    }
    return add_shape(peer, cpPolyShapeNewRaw(body, hull.count, corners, 0), ours);
}

Peer *peer_create(const World *world, bool hashed)
{
    Peer *peer = memory_zeroed(1, sizeof *peer);
    const int32_t count = world->bodies.count;
    *peer = (Peer){cpSpaceNew(), (cpFloat)world_dt(world), count,
                   memory_zeroed((size_t)count + BOUND_COUNT, sizeof(cpShape *))};
    cpSpaceSetGravity(peer->space, to_peer(world_gravity(world)));
    cpSpaceSetIterations(peer->space, 10);
    cpSpaceSetCollisionSlop(peer->space, 0.005);
    if (hashed) {
        cpSpaceUseSpatialHash(peer->space, 1.5, 10 * count);
    }
    for (int32_t i = 0; i < count; i++) {
        peer->shapes[i] = add_body(peer, &world->bodies.outlines, world_body(world, i));
    }
    const cpFloat thickness = 2;
    const cpVect far = cpvadd(to_peer(world_size(world)), cpv(thickness, thickness));
    const cpVect corners[] = {
        {-thickness, -thickness}, {far.x, -thickness}, far, {-thickness, far.y}};
    for (int32_t i = 0; i < BOUND_COUNT; i++) {
        cpShape *wall = cpSegmentShapeNew(cpSpaceGetStaticBody(peer->space), corners[i],
                                          corners[(i + 1) % BOUND_COUNT], thickness);
        peer->shapes[count + i] = add_shape(peer, wall, world_body(world, 0));
    }
    return peer;
}

void peer_step(Peer *peer)
{
    cpSpaceStep(peer->space, peer->dt);
}

void peer_finish(Peer *peer, World *world)
{
    cpSpaceFree(peer->space);
    for (int32_t i = 0; i < peer->count + BOUND_COUNT; i++) {
        if (i < peer->count) {
            cpBody *body = cpShapeGetBody(peer->shapes[i]);
            Body *ours = world_edit(world, i);
            ours->position = from_peer(cpBodyGetPosition(body));
            ours->velocity = from_peer(cpBodyGetVelocity(body));
            ours->angle = (float)cpBodyGetAngle(body);
            ours->spin = (float)cpBodyGetAngularVelocity(body);
            cpBodyFree(body);
        }
        cpShapeFree(peer->shapes[i]);
    }
    free(peer->shapes);
    free(peer);
}
