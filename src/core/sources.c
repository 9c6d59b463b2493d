#include "core/sources.h"

#include "core/world.h"

#define ROW_PITCH 0.8660254F          /* of a honeycomb, in ball spacings */
#define PARTICLE_LIFETIME 1.5F        /* s, where the emitter names none */
#define BURNER_FADE_TIME 1.5F         /* s */
enum { MAX_EMITTED_BODIES = 100000 }; /* emitters of balls pause in a world this full */

Emitter emitter_at(Vec2 position)
{
    Emitter emitter = {.ball = body_ball(position, 0.25F), .rate = 5, .spread = 0.5F};
    emitter.ball.life = 20;
    return emitter;
}

/* Rows of evenly spaced places: square, or as a honeycomb with every other row shifted. */
typedef struct Lattice {
    float pitch;
    bool honeycomb;
    int32_t columns, rows;
} Lattice;

static int32_t places_in(float length, float step)
{
    return length < -1e-4F * step ? 0 : min_int(floor_int(length / step + 1e-4F) + 1, 40000);
}

static Lattice best_lattice(const Crowd *crowd, float pitch)
{
    const Vec2 room = {crowd->width - pitch, crowd->height - pitch};
    const Lattice squares = {pitch, false, places_in(room.x, pitch), places_in(room.y, pitch)};
    const Lattice honeycomb = {pitch, true, places_in(room.x - pitch / 2, pitch),
                               places_in(room.y, pitch * ROW_PITCH)};
    return honeycomb.columns * honeycomb.rows > squares.columns * squares.rows ? honeycomb
                                                                               : squares;
}

int32_t crowd_capacity(const Crowd *crowd)
{
    const Lattice lattice = best_lattice(crowd, 2 * crowd->ball.radius);
    return lattice.columns * lattice.rows;
}

static Lattice widest_lattice(const Crowd *crowd)
{
    const bool fits = crowd->count <= crowd_capacity(crowd);
    float narrow = fits ? 2 * crowd->ball.radius : 0;
    float wide = max_float(crowd->width, crowd->height);
    for (int32_t i = 0; i < 32; i++) {
        const Lattice middle = best_lattice(crowd, (narrow + wide) / 2);
        *(middle.columns * middle.rows >= crowd->count ? &narrow : &wide) = middle.pitch;
    }
    return best_lattice(crowd, narrow);
}

void crowd_add(World *world, const Crowd *crowd)
{
    const Lattice lattice = widest_lattice(crowd);
    const Vec2 step = {lattice.pitch, lattice.pitch * (lattice.honeycomb ? ROW_PITCH : 1)};
    const float shift = lattice.honeycomb ? lattice.pitch / 2 : 0;
    const Vec2 span = {step.x * (float)(lattice.columns - 1) + shift,
                       step.y * (float)(lattice.rows - 1)};
    const Vec2 first = vec_along(crowd->ball.position, span, -0.5F);
    const float jitter = max_float(0.98F * (lattice.pitch / 2 - crowd->ball.radius), 0);
    const int32_t places = lattice.columns * lattice.rows;
    int32_t left = crowd->count;
    for (int32_t place = 0; place < places && left > 0; place++) {
        if (random_int(&world->random, 1, places - place) > left) {
            continue;
        }
        const int32_t row = place / lattice.columns;
        const Vec2 spot = {step.x * (float)(place % lattice.columns) + shift * (float)(row % 2),
                           step.y * (float)row};
        Body ball = crowd->ball;
        ball.position = vec_add(vec_add(first, spot), random_in_disc(&world->random, jitter));
        ball.velocity = vec_add(ball.velocity, random_direction(&world->random, crowd->speed));
        world_add(world, &ball);
        left--;
    }
}

static bool has_room(const World *world, const Emitter *emitter)
{
    return emitter->emits == EMIT_BALLS ? world->body_count < MAX_EMITTED_BODIES
                                        : world->particles.count < PARTICLES_MAX;
}

static void emit_one(World *world, const Emitter *emitter)
{
    static const ParticleKind kinds[] = {[EMIT_SPARKS] = PARTICLE_SPARK,
                                         [EMIT_EMBERS] = PARTICLE_EMBER,
                                         [EMIT_FLAME] = PARTICLE_FLAME,
                                         [EMIT_SMOKE] = PARTICLE_SMOKE};
    Random *random = &world->random;
    Body ball = emitter->ball;
    ball.name = 0;
    ball.velocity = vec_add(ball.velocity, random_in_disc(random, emitter->spread));
    ball.position.x += emitter->width * random_float(random, -0.5F, 0.5F);
    /* Each leaves at its own moment of the step, or they would come in clumps. */
    ball.position =
        vec_along(ball.position, ball.velocity, random_float(random, 0, world_dt(world)));
    if (emitter->emits != EMIT_BALLS) {
        const float lifetime = ball.life > 0 ? ball.life : PARTICLE_LIFETIME;
        const uint32_t color = ball.color == BODY_ANY_COLOR ? PARTICLE_GLOWS : ball.color;
        particles_add(world, &(Particle){ball.position, ball.velocity, 0,
                                         lifetime * random_float(random, 0.6F, 1), color,
                                         (int32_t)kinds[emitter->emits]});
    } else {
        world_add(world, &ball);
    }
}

/* Returns false once it has burnt out. */
static bool burn(World *world, Burner *burner)
{
    const bool mortal = burner->life > 0;
    const float strength = mortal ? min_float(burner->life / BURNER_FADE_TIME + 0.3F, 1) : 1;
    fire_feed_strip(&world->fire, burner->position, burner->width, burner->heat * strength);
    burner->life -= mortal ? world_dt(world) : 0;
    return !mortal || burner->life > 0;
}

void sources_step(World *world)
{
    for (int32_t i = 0; i < world->emitters.count; i++) {
        Emitter *emitter = &world->emitters.items[i];
        emitter->due += emitter->rate * world_dt(world);
        for (int32_t count = floor_int(emitter->due); count > 0 && has_room(world, emitter);
             count--) {
            emit_one(world, emitter);
        }
        emitter->due -= floorf(emitter->due);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < world->burners.count; i++) {
        if (interrupt_is_asked(world->interrupt) || burn(world, &world->burners.items[i])) {
            world->burners.items[kept++] = world->burners.items[i];
        }
    }
    world->burners.count = kept;
}
