#include "editor/tools/tool.h"

#define BLAST_REACH 0.45F /* world heights */
#define BLAST_SPEED 1.6F  /* heights a second, at the centre */
enum { SPARKS = 120 };

static void blast(Editor *editor)
{
    matter_explode(world_matter(editor->world),
                   &(Explosion){.centre = editor->point,
                                .speed = share_of_height(editor, BLAST_SPEED),
                                .reach = share_of_height(editor, BLAST_REACH),
                                .sparks = SPARKS});
}

static void press(Editor *editor)
{
    editor_play(editor, blast);
}

const Tool blast_tool = {.name = "blast",
                         .sign = "✶*",
                         .group = TOOLS_HAND,
                         .hint = "click to throw all that is near",
                         .digit = 3,
                         .press = press};
