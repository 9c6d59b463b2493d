/* Gives keys to the scene, whether a person or autoplay presses them. */
#include "scenes/stage/stage.h"

bool keys_dispatch(const KeyBinding *table, Stage *stage, int32_t key)
{
    for (const KeyBinding *binding = table; binding != NULL && binding->keys != NULL; binding++) {
        const char *match = key > 0 ? strchr(binding->keys, key) : NULL;
        if (match != NULL) {
            if (binding->act != NULL) {
                binding->act(stage, (int32_t)(match - binding->keys));
            }
            return true;
        }
    }
    return false;
}

void stage_press_scene_key(Stage *stage, int32_t key, bool will_release)
{
    stage->needs_snapshot = true;
    if (game_takes_key(stage, key)) {
        return;
    }
    steering_press(&stage->steering, key, will_release);
    if (!keys_dispatch(stage->keys, stage, key)) {
        keys_dispatch(stage->scene->more_keys, stage, key);
    }
}

void stage_hold(Stage *stage, int32_t key, bool down)
{
    if (down == steering_is_down(&stage->steering, key)) {
        return;
    }
    if (down) {
        const Overlay overlay = stage->overlay; /* A new round must not close the help. */
        stage_press_scene_key(stage, input_plain_key(key), true);
        stage->overlay = overlay;
    } else {
        steering_release(&stage->steering, input_plain_key(key));
    }
}

void stage_tap(Stage *stage, int32_t key)
{
    stage_hold(stage, key, false);
    stage_hold(stage, key, true);
    stage_hold(stage, key, false);
}

void game_tap_for_side(Stage *stage, int32_t key)
{
    stage->game.computer_is_typing = true;
    stage_tap(stage, key);
    stage->game.computer_is_typing = false;
}
