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

const Tool grab_tool = {.name = "grab",
                        .is_on_every_page = true,
                        .hint = "drag a body to carry or throw it; the empty sky gives a ball",
                        .digit = 1,
                        .press = grab,
                        .move = carry,
                        .release = let_go};
