#include "support/puzzling.h"

static void send_mouse(Stage *stage, InputKind kind, int32_t column, int32_t row)
{
    stage_input(stage, &(Input){.kind = kind, .column = column, .row = row});
}

static void click_button(Stage *stage, int32_t choice)
{
    ButtonBar bar;
    puzzle_lay_out_bar(stage, &bar);
    for (const Button *button = bar.buttons; button < bar.buttons + bar.count; button++) {
        if (button->choice == choice) {
            send_mouse(stage, INPUT_MOUSE_DOWN, button->column, button->row);
            send_mouse(stage, INPUT_MOUSE_UP, button->column, button->row);
        }
    }
}

static void send_at(Stage *stage, InputKind kind, Vec2 point, Slip slip)
{
    const Camera camera = stage_camera(stage, 1);
    const Vec2 pixel = camera_pixel(&camera, point);
    send_mouse(stage, kind, floor_int(pixel.x) + slip.columns,
               max_int(floor_int(pixel.y / 2) + slip.rows, PUZZLE_BAR_ROWS));
}

static void place_part(Stage *stage, int32_t part, Slip slip)
{
    const Contraption *contraption = &((const Puzzle *)stage->state)->contraption;
    const Spot spot = part_solution(contraption, part);
    const bool has_two_ends = part_has_two_ends(contraption, part);
    const int32_t turns = round_int(contraption->tray.items[part].turn / (15 * DEGREE));
    click_button(stage, -1 - part);
    for (int32_t i = 0; i < abs(turns); i++) {
        click_button(stage, turns > 0 ? ')' : '(');
    }
    send_at(stage, INPUT_MOUSE_DOWN, spot.at, slip.is_of_second_end ? NO_SLIP : slip);
    send_at(stage, INPUT_MOUSE_UP, spot.to, slip.is_of_second_end == has_two_ends ? slip : NO_SLIP);
}

/* Joints and devices need their bodies to be there first. A part that is left out is put back at
 * the end, since the tray gives parts that are alike only in their order. */
void place_solution(Stage *stage, Slip slip)
{
    Puzzle *puzzle = stage->state;
    const Tray *tray = &puzzle->contraption.tray;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t part = 0; part < tray->count; part++) {
            if ((tray->items[part].things.items[0].store == &body_store) == (pass == 0)) {
                place_part(stage, part, part == slip.part ? slip : NO_SLIP);
            }
        }
    }
    if (slip.is_left_out) {
        puzzle_take(stage, slip.part);
        click_button(stage, 'x');
    }
}

bool run_puzzle(Stage *stage)
{
    click_button(stage, ' ');
    while (stage->game.phase == GAME_PLAYING && !stage->paused) {
        stage_step(stage);
    }
    return stage->game.phase == GAME_WON;
}
