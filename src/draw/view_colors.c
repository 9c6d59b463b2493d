/* The colour of a body: its own, as heat and burning change it. */
#include "draw/view.h"

#define FIXED_COLOR 0x8a8a8aU
#define SCORCH_COLOR 0x5f0000U
#define CHAR_COLOR 0x3a3a3aU
#define SCORCHED 0.05F /* the progress from which a fuel has those two colours */
#define CHARRED 0.12F
/* The share of its liquid's colour that a body has when it is about to melt. */
#define THAW_TINT 0.6F
#define GOLDEN_RATIO 0.618034F

Rgb view_glowing(Rgb color, float heat)
{
    static const Rgb glow[] = {0xff0000, 0xff5f00, 0xffd700, 0xffffd7};
    const float stage = min_float((heat - 0.25F) * 6, 3.999F);
    if (stage <= 0) {
        return color;
    }
    const int32_t index = (int32_t)stage;
    const Rgb cold = color == RGB_TEXT ? FIXED_COLOR : color;
    return rgb_mix(index == 0 ? cold : glow[index - 1], glow[index], stage - (float)index);
}

static Rgb given_color(const Body *body, BodyId id)
{
    return body->fixed ? FIXED_COLOR : rgb_rainbow(GOLDEN_RATIO * (float)(body_number(id) % 4096));
}

/* Fuel chars, so that it stands out in its own flame, and glows only as it turns to embers. */
Rgb view_body_color(const World *world, const Body *body, BodyId id)
{
    const Rgb own = body->color == BODY_ANY_COLOR ? given_color(body, id) : body->color;
    const Material *material = world_material(world, body->material);
    if (!material_is_fuel(material)) {
        const bool thaws =
            body->progress > 0 && material->melts_to != NO_MATERIAL && own != RGB_TEXT;
        const Rgb wet = thaws ? rgb_mix(own, world_material(world, material->melts_to)->color,
                                        THAW_TINT * min_float(body->progress, 1))
                              : own;
        return view_glowing(wet, body->heat * (body->material != NO_MATERIAL ? MATERIAL_GLOW : 1));
    }
    const Rgb charred =
        body->progress < SCORCHED ? own : (body->progress < CHARRED ? SCORCH_COLOR : CHAR_COLOR);
    return material_is_alight(material, body->heat)
               ? rgb_mix(charred == RGB_TEXT ? FIXED_COLOR : charred, EMBER_COLOR,
                         smooth_step(0.4F, 0.8F, body->progress))
               : charred;
}
