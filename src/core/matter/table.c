#include "core/matter/table.h"

#include "base/text.h"

/* A row names only what sets it apart, and so overrides some of these. */
#pragma GCC diagnostic ignored "-Woverride-init"
#define ROW(its_name, its_summary, its_state, its_color, ...)                                      \
    {                                                                                              \
        .name = {its_name}, .summary = (its_summary), .state = (its_state), .color = (its_color),  \
        .density = 1, .viscosity = 1, .capacity = 1, .friction = 0.5F, .temperature = NAN,         \
        .melts = INFINITY, .freezes = -INFINITY, .boils = INFINITY, .ignites = INFINITY,           \
        .burns = 10, .fumes_to = MATERIAL_SMOKE, __VA_ARGS__                                       \
    }

const Material built_in_materials[BUILT_IN_MATERIALS] = {
    [MATERIAL_NONE] =
        ROW("", "", STATE_SOLID, 0xaf87d7, .conducts = 0.1F, .flame = 0.9F, .smoke = 1),
    [MATERIAL_WATER] =
        ROW("water", "pours, levels out, freezes at 0 and boils at 100", STATE_LIQUID, 0x0087ff,
            .density = 1, .capacity = 1, .conducts = 2, .freezes = 0, .freezes_to = MATERIAL_ICE,
            .boils = 100, .boils_to = MATERIAL_STEAM, .latent = 540),
    [MATERIAL_ICE] = ROW("ice", "slippery and brittle; floats, and melts", STATE_SOLID, 0xafffff,
                         .density = 0.92F, .capacity = 0.5F, .conducts = 1, .friction = 0.02F,
                         .strength = 7, .toughness = 4e4F, .temperature = -10, .melts = 0,
                         .melts_to = MATERIAL_WATER, .latent = 80),
    [MATERIAL_SNOW] = ROW("snow", "heaps, and soon melts", STATE_GRAINS, 0xeeeeee, .density = 0.3F,
                          .capacity = 0.5F, .conducts = 0.1F, .friction = 1, .temperature = -5,
                          .melts = 0, .melts_to = MATERIAL_WATER, .latent = 80),
    [MATERIAL_STEAM] = ROW("steam", "rises, and condenses on cold things", STATE_GAS, 0xd7d7ff,
                           .freezes = 100, .freezes_to = MATERIAL_WATER, .temperature = 100),
    [MATERIAL_OIL] = ROW("oil", "floats on water, and burns there", STATE_LIQUID, 0xaf8700,
                         .density = 0.8F, .viscosity = 2, .capacity = 0.4F, .conducts = 0.015F,
                         .ignites = 250, .burns = 9, .flame = 1, .smoke = 3),
    [MATERIAL_HONEY] = ROW("honey", "heavy, and creeps", STATE_LIQUID, 0xffaf00, .density = 1.4F,
                           .viscosity = 150, .capacity = 0.6F, .conducts = 0.3F),
    [MATERIAL_ACID] =
        ROW("acid", "eats all but glass, and is used up", STATE_LIQUID, 0x87ff00, .density = 1.2F,
            .capacity = 0.8F, .conducts = 1, .eats = 1.2F, .smoke = 1),
    [MATERIAL_WOOD] =
        ROW("wood", "floats, and burns for a minute", STATE_SOLID, 0xaf5f00, .density = 0.6F,
            .capacity = 0.4F, .conducts = 0.012F, .friction = 0.6F, .toughness = 3e5F,
            .ignites = 300, .burns = 55, .flame = 0.95F, .smoke = 1, .burns_to = MATERIAL_ASH),
    [MATERIAL_PAPER] =
        ROW("paper", "burns in a moment", STATE_SOLID, 0xd7d7af, .density = 0.8F, .capacity = 0.15F,
            .conducts = 0.02F, .ignites = 250, .burns = 5, .flame = 1, .smoke = 1),
    [MATERIAL_HEMP] = ROW("hemp", "for ropes that burn through", STATE_SOLID, 0xd7af87,
                          .density = 0.9F, .capacity = 0.25F, .conducts = 0.02F, .friction = 0.7F,
                          .ignites = 280, .burns = 12, .flame = 0.8F, .smoke = 1),
    [MATERIAL_CORK] =
        ROW("cork", "floats high, and smoulders", STATE_SOLID, 0xd7875f, .density = 0.25F,
            .capacity = 0.5F, .conducts = 0.005F, .bounce = 0.2F, .toughness = 4e4F, .ignites = 310,
            .burns = 30, .flame = 0.65F, .smoke = 2, .burns_to = MATERIAL_ASH),
    [MATERIAL_COAL] =
        ROW("coal", "slow to catch; burns long and hot", STATE_SOLID, 0x585858, .density = 1.4F,
            .capacity = 0.25F, .conducts = 0.04F, .friction = 0.7F, .toughness = 6e4F,
            .ignites = 340, .burns = 150, .flame = 1.35F, .smoke = 1.5F, .burns_to = MATERIAL_ASH),
    [MATERIAL_ASH] = ROW("ash", "what a fire leaves", STATE_GRAINS, 0x8a8a8a, .density = 0.5F,
                         .capacity = 0.2F, .conducts = 0.02F, .friction = 0.9F),
    [MATERIAL_SMOKE] = ROW("smoke", "rises from what burns", STATE_GAS, 0x6c6c6c, ),
    [MATERIAL_WAX] = ROW("wax", "melts at 60, runs, and sets again", STATE_SOLID, 0xffd7af,
                         .density = 0.9F, .capacity = 0.5F, .conducts = 0.15F, .toughness = 4e4F,
                         .melts = 60, .melts_to = MATERIAL_MOLTEN_WAX, .latent = 45),
    [MATERIAL_MOLTEN_WAX] =
        ROW("molten-wax", "sets to wax", STATE_LIQUID, 0xffaf87, .density = 0.9F, .viscosity = 4,
            .capacity = 0.5F, .conducts = 0.15F, .temperature = 70, .freezes = 60,
            .freezes_to = MATERIAL_WAX),
    [MATERIAL_STONE] = ROW("stone", "melts to lava at 1200", STATE_SOLID, 0x808080, .density = 2.5F,
                           .capacity = 0.2F, .conducts = 0.2F, .friction = 0.8F, .toughness = 2e5F,
                           .melts = 1200, .melts_to = MATERIAL_LAVA, .latent = 100),
    [MATERIAL_LAVA] =
        ROW("lava", "lights what it touches, and sets to stone", STATE_LIQUID, 0xff5f00,
            .density = 2.5F, .viscosity = 7, .capacity = 0.2F, .conducts = 0.2F,
            .temperature = 1450, .freezes = 1200, .freezes_to = MATERIAL_STONE),
    /* Round grains that cannot roll interlock, so this low friction gives dry sand's slope of 32
     * degrees. */
    [MATERIAL_SAND] = ROW("sand", "heaps, and melts to glass", STATE_GRAINS, 0xd7af5f,
                          .density = 1.6F, .capacity = 0.2F, .conducts = 0.1F, .friction = 0.15F,
                          .melts = 1300, .melts_to = MATERIAL_MOLTEN_GLASS, .latent = 30),
    [MATERIAL_GLASS] = ROW("glass", "shatters, and bears acid", STATE_SOLID, 0x87d7d7,
                           .density = 2.5F, .capacity = 0.2F, .conducts = 0.3F, .friction = 0.3F,
                           .strength = 5, .toughness = 1.5e5F, .melts = 1100,
                           .melts_to = MATERIAL_MOLTEN_GLASS, .latent = 30, .resists = true),
    [MATERIAL_MOLTEN_GLASS] =
        ROW("molten-glass", "sets to glass", STATE_LIQUID, 0xffaf5f, .density = 2.5F,
            .viscosity = 30, .capacity = 0.2F, .conducts = 0.2F, .temperature = 1350,
            .freezes = 1100, .freezes_to = MATERIAL_GLASS),
    [MATERIAL_IRON] =
        ROW("iron", "heavy; conducts, glows, and melts at 1500", STATE_SOLID, 0x8787af,
            .density = 7.8F, .capacity = 0.11F, .conducts = 3, .friction = 0.4F, .toughness = 4e6F,
            .melts = 1500, .melts_to = MATERIAL_MOLTEN_IRON, .latent = 60),
    [MATERIAL_MOLTEN_IRON] = ROW("molten-iron", "sets to iron", STATE_LIQUID, 0xffd75f,
                                 .density = 7.8F, .viscosity = 2, .capacity = 0.11F, .conducts = 1,
                                 .temperature = 1750, .freezes = 1500, .freezes_to = MATERIAL_IRON),
    [MATERIAL_RUBBER] =
        ROW("rubber", "bounces, and burns with thick smoke", STATE_SOLID, 0xd7005f, .density = 1.1F,
            .capacity = 0.4F, .conducts = 0.01F, .friction = 1, .bounce = 0.85F, .ignites = 350,
            .burns = 40, .flame = 0.7F, .smoke = 4),
    [MATERIAL_BALLOON] = ROW("balloon", "rises, and bursts in flame", STATE_SOLID, 0xff5f87,
                             .density = 0.02F, .capacity = 1, .conducts = 0.01F, .bounce = 0.4F,
                             .ignites = 150, .burns = 0.01F, .flame = 1, .blast = 12),
    [MATERIAL_GUNPOWDER] =
        ROW("gunpowder", "a trail burns along itself, and a keg blows up", STATE_GRAINS, 0x5f5f87,
            .density = 1.7F, .capacity = 0.1F, .conducts = 0.03F, .friction = 0.8F, .ignites = 250,
            .burns = 0.3F, .flame = 0.9F, .smoke = 2, .blast = 12),
    [MATERIAL_DYNAMITE] = ROW("dynamite", "blows up, and sets off more", STATE_SOLID, 0xd70000,
                              .density = 1.6F, .capacity = 0.15F, .conducts = 0.05F, .ignites = 250,
                              .burns = 0.3F, .flame = 0.8F, .smoke = 2, .blast = 45),
};

int32_t materials_find(const Materials *materials, const char *name)
{
    int32_t found = NO_MATERIAL;
    for (int32_t row = NO_MATERIAL + 1; row < materials->count; row++) {
        const TextMatch match = text_match(materials->items[row].name, name);
        if (match == TEXT_MATCHES_CLOSELY) {
            return row;
        }
        if (match == TEXT_MATCHES) {
            found = row;
        }
    }
    return found;
}

int32_t materials_share(Materials *materials, const Material *material)
{
    const int32_t row = materials_find(materials, material->name);
    if (row != NO_MATERIAL) {
        return row;
    }
    *ARRAY_ADD(*materials) = *material;
    return materials->count - 1;
}
