#include "editor/tools/tool.h"

static void add_ball(Editor *editor)
{
    Body ball = editor->pouring.ball;
    ball.position = editor->point;
    world_add(editor->world, &ball);
}

static void grab(Editor *editor)
{
    if (!hand_grab(&editor->hand, editor->world, editor->point, editor_pixel(editor))) {
        editor_play(editor, add_ball);
        hand_grab(&editor->hand, editor->world, editor->point, editor_pixel(editor));
    }
}

static void carry(Editor *editor)
{
    editor->hand.point = editor->point;
}

static void let_go(Editor *editor)
{
    editor->hand.holding = false;
}

static void light_up(const Editor *editor, const View *view)
{
    Hand hand = {0};
    if (!editor->pressed &&
        hand_grab(&hand, editor->world, editor_aim(editor), editor_pixel(editor))) {
        highlight_thing(view, body_thing(hand.body), HOVER_COLOR);
    }
}

const Tool grab_tool = {.name = "grab",
                        .sign = "☞>",
                        .group = TOOLS_HAND,
                        .light_up = light_up,
                        .hint = "drag a body to carry or throw it; the empty sky gives a ball",
                        .digit = 1,
                        .press = grab,
                        .move = carry,
                        .release = let_go};
