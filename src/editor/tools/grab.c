#include "editor/tools/tool.h"

static void grab(Editor *editor)
{
    World *world = editor->world;
    if (!hand_grab(&editor->hand, world, editor->point, editor_pixel(editor))) {
        Body ball = editor->pouring.ball;
        ball.position = editor->point;
        editor_note(editor, CHANGE_PLAY);
        world_add(world, &ball);
        hand_grab(&editor->hand, world, editor->point, editor_pixel(editor));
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

const Tool grab_tool = {"grab", "drag a body to carry or throw it; the empty sky gives a ball",
                        .press = grab, .move = carry, .release = let_go};
