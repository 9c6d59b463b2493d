#include "core/sources.h"

#define PARTICLE_LIFETIME 1.5F        /* s, where the emitter names none */
#define BURNER_FADE_TIME 1.5F         /* s */
enum { MAX_EMITTED_BODIES = 100000 }; /* emitters of balls pause in a world this full */

Emitter emitter_at(Vec2 position)
{
    Emitter emitter = {.ball = body_ball(position, 0.25F), .rate = 5, .spread = 0.5F};
    emitter.ball.life = 20;
    return emitter;
}

static Body next_ball(const Emitter *emitter, Random *random, float dt)
{
    Body ball = emitter->ball;
    ball.name = 0;
    ball.velocity = vec_add(ball.velocity, random_in_disc(random, emitter->spread));
    ball.position.x += emitter->width * random_float(random, -0.5F, 0.5F);
    /* Each leaves at its own moment of the step, or they would come in clumps. */
    ball.position = vec_along(ball.position, ball.velocity, random_float(random, 0, dt));
    return ball;
}

static Particle next_particle(const Emitter *emitter, Random *random, float dt)
{
    static const ParticleKind kinds[] = {[EMIT_SPARKS] = PARTICLE_SPARK,
                                         [EMIT_EMBERS] = PARTICLE_EMBER,
                                         [EMIT_FLAME] = PARTICLE_FLAME,
                                         [EMIT_SMOKE] = PARTICLE_SMOKE};
    const Body ball = next_ball(emitter, random, dt);
    const float lifetime =
        (ball.life > 0 ? ball.life : PARTICLE_LIFETIME) * random_float(random, 0.6F, 1);
    return (Particle){ball.position,
                      ball.velocity,
                      0,
                      lifetime,
                      ball.color == BODY_ANY_COLOR ? PARTICLE_GLOWS : ball.color,
                      (int32_t)kinds[emitter->emits]};
}

void emitters_step(Emitters *emitters, Bodies *bodies, Particles *particles, Fire *fire,
                   Random *random, float dt)
{
    for (int32_t i = 0; i < emitters->count; i++) {
        Emitter *emitter = &emitters->items[i];
        emitter->due += emitter->rate * dt;
        const int32_t room = emitter->emits == EMIT_BALLS ? MAX_EMITTED_BODIES - bodies->alive_count
                                                          : PARTICLES_MAX - particles->count;
        for (int32_t left = min_int(floor_int(emitter->due), room); left > 0; left--) {
            if (emitter->emits == EMIT_BALLS) {
                const Body ball = next_ball(emitter, random, dt);
                bodies_add(bodies, &ball);
            } else {
                const Particle particle = next_particle(emitter, random, dt);
                particles_add(particles, &particle);
            }
        }
        if (emitter->emits == EMIT_BALLS && emitter->ball.heat > 0) {
            fire_kindle(fire);
        }
        emitter->due -= floorf(emitter->due);
    }
}

/* Returns false once it has burnt out. */
static bool burn(Burner *burner, Fire *fire, float dt)
{
    const bool mortal = burner->life > 0;
    const float strength = mortal ? min_float(burner->life / BURNER_FADE_TIME + 0.3F, 1) : 1;
    fire_feed_strip(fire, burner->position, burner->width, burner->heat * strength);
    burner->life -= mortal ? dt : 0;
    return !mortal || burner->life > 0;
}

void burners_step(Burners *burners, Fire *fire, float dt, const Interrupt *interrupt)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < burners->count; i++) {
        if (interrupt_is_asked(interrupt) || burn(&burners->items[i], fire, dt)) {
            burners->items[kept++] = burners->items[i];
        }
    }
    burners->count = kept;
}
