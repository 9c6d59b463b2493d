#include "core/devices/emitter.h"
#include "core/matter/table.h"
#include "draw/figures.h"
#include "kinds/support/body_section.h"
#include "kinds/support/device_section.h"

#define FASTEST_EMISSION 1e6 /* m/s: a drag across the widest world stays below this */
#define TAP_RATE 60.0F       /* drops a second */
#define TAP_SPREAD 0.1F      /* m/s */
#define LAUNCH_RATE 2.5F     /* m/s for each metre of the tool's drag */
#define FLOW 0.06F /* world heights: the radii of the tool's balls of one second, added up */

typedef struct EmitterSection {
    BodySection ball;
    const char *emits;
    float rate, spread, width, due;
    int32_t burst, owed;
    Hookup hookup;
} EmitterSection;
ASSERT_RECORD_FITS(EmitterSection);

#define AT(member) offsetof(EmitterSection, member)

/* It may also emit a material, by name. */
static const char *const emissions[] = {
    [EMIT_BALLS] = "balls", [EMIT_SPARKS] = "sparks", [EMIT_EMBERS] = "embers",
    [EMIT_FLAME] = "flame", [EMIT_SMOKE] = "smoke",   [EMIT_LIQUID] = NULL};

static bool forget_emission(Builder *builder, Section *section, const char *value)
{
    ((EmitterSection *)section_record(section))->emits = NULL;
    return body_forget_material(builder, section, value);
}

static const Key keys[] = {
    KEY("emits", AT(emits), FIELD_TEXT, 0, 0, emissions, "",
        "balls, sparks, embers, flame, smoke or a material", .materials = SOLIDS | LIQUIDS,
        .can_be_empty = true, .before_edit = forget_emission),
    NUMBER_KEY("rate", AT(rate), 0, 100000, "1/s", "how many it emits in each second"),
    NUMBER_KEY("spread", AT(spread), 0, 1e3, "m/s",
               "the most speed that is added in any direction"),
    NUMBER_KEY("width", AT(width), 0, LARGEST, "m", "of its mouth"),
    WHEN_KEY(AT(hookup), "it emits only while this signal is on"),
    COUNT_KEY("burst", AT(burst), 0, MOST_IN_A_ROW,
              "in place of a flow, so many each time that rises"),
    COUNT_KEY("owed", AT(owed), 0, MOST_OWED, "how many of a burst have yet to find room"),
    ON_KEY(AT(hookup)),
    NUMBER_KEY("due", AT(due), 0, 1, "", "how much of the next emission has built up",
               CHANGES(true)),
    BODY_PLACE_KEYS(false, "its mouth"),
    BODY_VELOCITY_KEYS(false, FASTEST_EMISSION),
    BODY_TRAIT_KEYS(false, forget_emission),
    RADIUS_KEY(false, "of each ball"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    const Emitter usual = emitter_at(vec(NAN, NAN));
    *(EmitterSection *)record =
        (EmitterSection){body_section_like(usual.ball), .rate = usual.rate, .spread = usual.spread};
}

/* If `emits` names a material, that becomes the ball's. */
static bool choose_emission(Builder *builder, EmitterSection *values, Emission *emission)
{
    const Materials *materials = &builder->world->matter.materials;
    const int32_t known = values->emits != NULL ? text_index(emissions, values->emits) : EMIT_BALLS;
    if (known < 0 && values->ball.material != NULL) {
        return message_set(builder->error,
                           "give the material either as emits or as material, not both");
    }
    if (known < 0 && materials_find(materials, values->emits) == NO_MATERIAL) {
        return message_set(builder->error,
                           "emits must be balls, sparks, embers, flame, smoke or a material such "
                           "as water, not '%.60s'",
                           values->emits);
    }
    if (known < 0) {
        values->ball.material = values->emits;
    }
    *emission = known < 0 ? EMIT_BALLS : (Emission)known;
    if (*emission == EMIT_BALLS && values->ball.material != NULL &&
        materials->items[materials_find(materials, values->ball.material)].state == STATE_LIQUID) {
        *emission = EMIT_LIQUID;
    }
    return true;
}

static Use use_of(const Emitter *emitter)
{
    return emitter->emits == EMIT_LIQUID ? USE_FOR_DROPS : USE_FOR_BODY;
}

static bool build(Builder *builder, Section *section)
{
    EmitterSection *values = section_record(section);
    Emitter emitter = {.device.size.x = values->width,
                       .due = values->due,
                       .burst = values->burst,
                       .owed = values->burst > 0 ? values->owed : 0};
    if (values->burst > 0 && values->hookup.when.name == NULL && builder_is_strict(builder)) {
        return message_set(builder->error, "a burst needs when = the signal that sets it off");
    }
    if (!device_default_to_carrier(builder, &values->hookup, &values->ball.body.position)) {
        return false;
    }
    if (!choose_emission(builder, values, &emitter.emits)) {
        return builder_blame(builder, values->emits);
    }
    if (!body_section_complete(builder, section, use_of(&emitter))) {
        return false;
    }
    const bool is_tap = emitter.emits == EMIT_LIQUID;
    if (is_tap && builder_is_strict(builder) && section_gives(section, &values->ball.body.radius)) {
        return message_set(builder->error,
                           "drops have no radius; for their size, give drop in [world]");
    }
    emitter.ball = values->ball.body;
    emitter.device.position = emitter.ball.position;
    emitter.rate = is_tap && !section_gives(section, &values->rate) ? TAP_RATE : values->rate;
    emitter.spread =
        is_tap && !section_gives(section, &values->spread) ? TAP_SPREAD : values->spread;
    return device_hook_up(builder, &values->hookup, &emitter.device) &&
           device_put(builder, section, &emitter.device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Emitter *emitter = thing;
    EmitterSection *values = section_record(section);
    Body ball = emitter->ball;
    const float turn = device_turn(&emitter->device, &describer->world->bodies);
    if (turn != 0) {
        ball.velocity = vec_rotate(ball.velocity, vec_polar(1, turn));
    }
    body_section_describe(describer, &ball, section);
    values->hookup = device_describe_hookup(describer, &emitter->device);
    values->burst = emitter->burst;
    values->owed = emitter->owed;
    values->ball.body.position = emitter->device.position;
    values->emits = emitter->emits != EMIT_BALLS ? emissions[emitter->emits] : NULL;
    values->rate = emitter->rate;
    values->spread = emitter->spread;
    values->width = emitter->device.size.x;
    values->due = emitter->due;
    return true;
}

/* With a material, it always gives its rate and spread, whose defaults differ for a liquid. */
static void adjust_defaults(const Describer *describer, const Section *section, void *defaults)
{
    EmitterSection *usual = defaults;
    body_adjust_defaults(describer, section, usual);
    if (((const BodySection *)section_values(section))->body.material != NO_MATERIAL) {
        usual->rate = usual->spread = NAN;
    }
}

static bool check(const World *world, const void *thing, Message *error)
{
    const Emitter *emitter = thing;
    return check_name(world_name(world, emitter->ball.group), error) &&
           material_suits(world, emitter->ball.material, use_of(emitter), error);
}

static void turn_jet(void *device, const Movement *movement)
{
    Body *ball = &((Emitter *)device)->ball;
    ball->velocity = vec_rotate(ball->velocity, vec_polar(1, movement->turn));
}

static int32_t paste(World *world, const World *from, const void *thing)
{
    Emitter emitter = *(const Emitter *)thing;
    emitter.device.name = emitter.device.tag = 0;
    emitter.ball = body_copy_from(world, from, emitter.ball);
    if (emitter.emits == EMIT_LIQUID && emitter.ball.material == NO_MATERIAL) {
        emitter.ball.material = MATERIAL_WATER;
    }
    return world_add_device(world, &emitter.device);
}

/* A source of balls is always marked. The others are seen by what pours from them. */
static void draw(const Drawing *drawing, const void *thing)
{
    const Emitter *emitter = thing;
    if ((emitter->emits == EMIT_BALLS) == (drawing->layer == LAYER_MARKS)) {
        figure_glyph(drawing->view->canvas, view_pixel(drawing->view, emitter->device.position),
                     U'○', RGB_FAINT);
    }
}

static void place(Section *section, const Sketch *sketch)
{
    EmitterSection *values = section_record(section);
    Body *ball = &values->ball.body;
    ball->position = sketch->from;
    if (!sketch_is_click(sketch)) {
        ball->velocity = vec_limit(vec_scale(sketch_drag(sketch), LAUNCH_RATE), BODY_MAX_SPEED);
    }
    if (values->emits == NULL) {
        sketch_give_material(sketch, true, true, &values->ball.material);
    }
    if (!section_gives_any(section) && values->ball.material == NULL) {
        ball->radius = sketch->poured->radius;
        ball->bounce = sketch->poured->bounce;
        ball->friction = sketch->poured->friction;
        values->rate = clamp_float(FLOW * sketch->world->def.height / ball->radius, 1, 30);
    }
}

const Kind emitter_kind = {
    .name = "emitter",
    .summary = "A source of balls, drops or particles",
    .keys = keys,
    .main_keys = "emits rate speed heading spread when burst radius life color",
    .set_defaults = set_defaults,
    DEVICE_KIND(emitter_type, "emitters"),
    .build = build,
    .describe = describe,
    .adjust_defaults = adjust_defaults,
    .check = check,
    .after_move = turn_jet,
    .paste = paste,
    .draw = {[LAYER_MARKS] = draw, [LAYER_GUIDES] = draw},
    .placements = {{"emit", "a source of balls or of the chosen material: drag for its speed",
                    DRAG_AN_ARROW, place, TOOLS_MATTER, .sign = "»>", .digit = 7}},
};
