#include "support/building.h"

#include "editor/tools/tool.h"

#include "editor/commands.h"
#include "editor/tools/toolbox.h"

Stage *workshop(void)
{
    return test_stage("workshop", SEEDED(1), USUAL_DISPLAY);
}

void take_tool(Stage *stage, const char *name)
{
    static const char *const groups[] = {"hand",   "shapes",  "joints",
                                         "matter", "devices", "measure"};
    const Editor *editor = stage_editor(stage);
    const Tool *tool = editor->tools.items;
    while (strcmp(tool->name, name) != 0) {
        tool++;
    }
    if (!tool_is_in_group(tool, editor->group) || tool_places_part(editor->tool)) {
        click_on(stage, groups[tool->group]);
    }
    Message label = text_fitted(tool->sign, 1);
    message_add(&label, "%s%s", stage->display.columns >= 120 ? " " : "", name);
    click_on(stage, label.text);
    ck_assert_ptr_eq(editor->chosen_tool, tool);
}

void use(Stage *stage, const char *tool, int32_t column, int32_t row, int32_t to_column,
         int32_t to_row)
{
    take_tool(stage, tool);
    drag_mouse(stage, column, row, to_column, to_row);
}

void hover(Stage *stage, int32_t column, int32_t row)
{
    stage_input(stage, &(Input){.kind = INPUT_MOUSE_MOVE, .column = column, .row = row});
}

void set_in_sheet(Stage *stage, const char *key, const char *value)
{
    Message row;
    message_set(&row, "→%s ", key);
    for (int32_t left = MOST_KEYS; left > 0 && strstr(text_of(stage), row.text) == NULL; left--) {
        type_keys(stage, "j");
    }
    type_keys(stage, "\n");
    type_keys(stage, value);
    type_keys(stage, value[0] != '\0' ? "\n" : "");
}

void edit_at_random(Stage *stage, Random *random)
{
    static const char *const phrases[] = {"y",        "n",       "x",
                                          "(",        "}",       "{",
                                          "u",        KEYS_REDO, "r",
                                          "p",        "z",       ",",
                                          "*",        "/",       " ",
                                          "v>",       "t",       "e",
                                          "b",        "#",       "#jjj\n",
                                          "@",        "h",       "j",
                                          "jjjjj",    "l",       "\n",
                                          "\n",       "\n2\n",   "\n0.5\n",
                                          "\nwood\n", "\nbob\n", "\n\177\177\177\177\177\177\n"};
    const int32_t column = random_int(random, 0, 79);
    const int32_t row = random_int(random, 3, 22);
    const float choice = random_float(random, 0, 1);
    hover(stage, column, row);
    if (choice < 0.25F) {
        choose_tool(stage->state,
                    random_chance(random, 0.3F)
                        ? TOOL_SELECT
                        : random_int(random, 0, stage_editor(stage)->tools.count - 2));
    }
    if (choice < 0.4F) {
        drag_mouse(stage, column, row, column + random_int(random, -15, 15),
                   row + random_int(random, -5, 5));
    } else if (choice < 0.44F) {
        for (int32_t clicks = random_int(random, 1, 3); clicks > 0; clicks--) {
            drag_mouse(stage, column, row, column, row);
        }
    } else if (choice < 0.5F) {
        const int32_t button_row = random_int(random, 0, 2);
        drag_mouse(stage, column, button_row, column, button_row);
    } else if (choice < 0.9F) {
        type_keys(stage, phrases[random_int(random, 0, COUNT_OF(phrases) - 1)]);
    } else if (!editor_halts_time(stage->state)) {
        play_for(stage, 0.1F);
    }
    if (stage_editor(stage)->prompt.answer != NULL && random_chance(random, 0.7F)) {
        type_keys(stage, "\033");
    }
    picture_of(stage);
}
