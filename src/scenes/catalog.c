#include "scenes/catalog.h"

#include "base/text.h"
#include "kinds/goal.h"

extern const Scene bonfire_scene, balls_scene, fire_scene, smoke_scene, waterfall_scene;
extern const Scene fireworks_scene, candle_scene, cradle_scene, galton_scene, gas_scene;
extern const Scene billiards_scene, breakout_scene, lander_scene, artillery_scene, platform_scene;
extern const Scene water_scene, campfire_scene, alchemy_scene, siege_scene, drive_scene;
extern const Scene cloth_scene, chaos_scene, orbits_scene, text_scene, learn_scene, pinball_scene;
extern const Scene steam_scene, puzzles_scene;

const Scene *const catalog[] = {
    &bonfire_scene,   &balls_scene,    &fire_scene,      &smoke_scene,    &waterfall_scene,
    &fireworks_scene, &candle_scene,   &billiards_scene, &breakout_scene, &lander_scene,
    &artillery_scene, &platform_scene, &siege_scene,     &drive_scene,    &pinball_scene,
    &puzzles_scene,   &cradle_scene,   &galton_scene,    &gas_scene,      &cloth_scene,
    &chaos_scene,     &orbits_scene,   &water_scene,     &campfire_scene, &steam_scene,
    &alchemy_scene,   &workshop_scene, &text_scene,      &learn_scene,
};

const int32_t catalog_count = COUNT_OF(catalog);

const Scene *scene_for_file(const World *world)
{
    if (goals_have_parts(world)) {
        return &puzzle_scene;
    }
    return devices_count(&world->devices, &goal_type) > 0 ? &level_scene : &file_scene;
}

const char *const menu_group_names[] = {
    [MENU_WATCH] = "watch", [MENU_PLAY] = "play", [MENU_BUILD] = "build",
    [MENU_LEARN] = "learn", [MENU_MINE] = "mine", NULL};

MenuGroup catalog_group(const Scene *scene)
{
    static const Scene *const teaching[] = {&learn_scene, &cradle_scene, &galton_scene,
                                            &gas_scene,   &chaos_scene,  &orbits_scene};
    for (int32_t i = 0; i < COUNT_OF(teaching); i++) {
        if (scene == teaching[i]) {
            return MENU_LEARN;
        }
    }
    if (scene->goal != NULL) {
        return MENU_PLAY;
    }
    return scene->has_editor || scene == &alchemy_scene ? MENU_BUILD : MENU_WATCH;
}

const Scene *catalog_find(const char *name)
{
    for (int32_t i = 0; i < catalog_count; i++) {
        if (text_matches(catalog[i]->name, name)) {
            return catalog[i];
        }
    }
    return NULL;
}

int32_t catalog_index(const Scene *scene)
{
    for (int32_t i = 0; i < catalog_count; i++) {
        if (catalog[i] == scene) {
            return i;
        }
    }
    return -1;
}
