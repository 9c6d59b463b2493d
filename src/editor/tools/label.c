#include "editor/prompt.h"
#include "editor/tools/tool.h"

static bool build(Editor *editor, const char *text, Message *error)
{
    Item item = tool_item(editor);
    item.remark.text = text;
    item.remark.note.position = editor->anchor;
    return text[0] == '\0' || tool_build(editor, &item, error);
}

static void ask_for_text(Editor *editor)
{
    ask(editor, "label:", "", build);
}

const Tool label_tool = {"label", "click, and type; {NAME.speed} in the text is measured live",
                         SECTION_LABEL, .release = ask_for_text};
