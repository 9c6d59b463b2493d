#include "core/sources.h"

#define PARTICLE_LIFETIME 1.5F /* s, where the emitter names none */
#define BURNER_FADE_TIME 1.5F  /* s */
enum { MOST_ABREAST = 2000 };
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
        if (emitter->emits == EMIT_LIQUID) {
            continue;
        }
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
        if (emitter->emits == EMIT_BALLS && emitter->ball.heat > 0 &&
            emitter->ball.material == NO_MATERIAL) {
            fire_kindle(fire);
        }
        emitter->due -= floorf(emitter->due);
    }
}

/* Drops leave in rows, across a mouth that is wide enough to pass them all. */
static void run_tap(Emitter *tap, Liquid *liquid, const LiquidStep *step, Random *random)
{
    const WorldDef *def = step->def;
    const float spacing = drops_spacing(&liquid->drops, def);
    const Vec2 velocity = tap->ball.velocity;
    const float speed =
        max_float(vec_length(velocity), 0.7F * sqrtf(vec_length(def_gravity(def)) * spacing));
    const float needed = min_float(tap->rate * spacing / max_float(speed, spacing), MOST_ABREAST);
    const int32_t abreast =
        clamp_int(max_int(floor_int(needed) + 1, floor_int(tap->width / spacing)), 1, MOST_ABREAST);
    const float pitch = max_float(tap->width / (float)abreast, spacing);
    const Vec2 across = tap->width > 0 && fabsf(velocity.y) >= fabsf(velocity.x)
                            ? vec(1, 0)
                            : vec_left(vec_unit(velocity));
    const bool is_sparse = (float)abreast > 2 * needed + 1; /* as rain is */
    Drop drop =
        drop_of(&liquid->drops, def, step->materials, tap->ball.material, tap->ball.position);
    drop.heat = tap->ball.heat;
    drop.name = tap->ball.name;
    tap->due += tap->rate * def_dt(def);
    for (int32_t left = floor_int(tap->due); left > 0; left--) {
        tap->due--;
        tap->turn = (tap->turn + 1) % abreast;
        const float place = is_sparse ? random_float(random, 0, (float)abreast - 1)
                                      : (float)tap->turn + random_float(random, -0.02F, 0.02F);
        const Vec2 mouth =
            vec_along(tap->ball.position, across, (place - (float)(abreast - 1) / 2) * pitch);
        drop.position = vec_along(mouth, velocity, (tap->due - 1) / tap->rate);
        drop.velocity = vec_add(velocity, random_in_disc(random, tap->spread));
        if (liquid_has_room_at(liquid, drop.position)) {
            drops_add(&liquid->drops, def, &drop);
        }
    }
}

void taps_step(Emitters *emitters, Liquid *liquid, const LiquidStep *step, Random *random)
{
    for (int32_t i = 0; i < emitters->count && !interrupt_is_asked(step->effort.interrupt); i++) {
        if (emitters->items[i].emits == EMIT_LIQUID) {
            run_tap(&emitters->items[i], liquid, step, random);
        }
    }
}

void drains_step(const Drains *drains, Liquid *liquid)
{
    for (const Drain *drain = drains->items; drain < drains->items + drains->count; drain++) {
        const Bounds area = bounds_round(drain->position, vec_scale(drain->size, 0.5F));
        CellSearch search = cells_search(&liquid->cells, area);
        for (int32_t i = cells_next(&search); i >= 0; i = cells_next(&search)) {
            /* Where it began the step counts too, or a fast one would jump over. */
            const Vec2 began = {liquid->flow.x[i], liquid->flow.y[i]};
            if (bounds_touch(area, bounds_of_point(began)) ||
                bounds_touch(area, bounds_of_point(liquid->drops.items[i].position))) {
                drops_remove(&liquid->drops, &liquid->drops.items[i]);
            }
        }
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
