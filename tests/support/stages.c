#include "support/stages.h"

#include "draw/encoder.h"
#include "files/scene_file.h"

static void keep_name(void *context, Message *name)
{
}

static SaveOutcome refuse_save(void *context, const char *name, bool has_consent, Message *report)
{
    message_set(report, "this stage has no files");
    return SAVE_FAILED;
}

static void list_no_files(MenuFiles *files)
{
}

static void skip_save(void *context)
{
}

static void list_no_parts(PartFiles *files)
{
}

static SaveOutcome refuse_part(const char *name, const World *part, bool has_consent,
                               Message *report)
{
    return refuse_save(NULL, name, has_consent, report);
}

static bool load_part(const char *path, bool is_preview, World *world, Message *error)
{
    return scene_file_load(path, &(Overrides){0}, 1, world, error);
}

static void keep_line(void *context, const char *line, Message *report)
{
    message_set(report, "this stage has no clipboard");
}

static Progress no_progress(const char *game)
{
    return (Progress){0};
}

const StageHost host_without_files = {.find_safe_name = keep_name,
                                      .save_build = refuse_save,
                                      .save_moment = skip_save,
                                      .hand_over = keep_line,
                                      .parts = {list_no_parts, load_part, refuse_part},
                                      .load_progress = no_progress,
                                      .list_files = list_no_files};

Stage *test_stage(const char *scene, StageOptions options, Display display)
{
    static Stage stage;
    stage_free(&stage);
    stage_init(&stage, &options, display);
    stage.host = &host_without_files;
    stage_open(&stage, catalog_find(scene));
    return &stage;
}

Stage *test_stage_of_file(const char *path)
{
    static LoadedFile loaded_file = {.title = {"file"}};
    Message error = {""};
    Stage *stage = test_stage("fire", SEEDED(1), USUAL_DISPLAY);
    world_free(&loaded_file.world);
    ck_assert_msg(scene_file_load(path, &(Overrides){0}, 1, &loaded_file.world, &error), "%s",
                  error.text);
    stage->loaded_file = &loaded_file;
    stage_open_loaded_file(stage);
    return stage;
}

void play_for(Stage *stage, float seconds)
{
    for (int32_t left = round_int(seconds / world_dt(&stage->world)); left > 0; left--) {
        stage_step(stage);
        stage_pass_time(stage, world_dt(&stage->world));
    }
}

void type_keys(Stage *stage, const char *keys)
{
    while (*keys != '\0') {
        const uint32_t typed = text_next(&keys);
        stage_input(stage, &(Input){.kind = INPUT_PRESS,
                                    .key = typed < 0x80 ? (int32_t)typed : INPUT_OTHER,
                                    .character = text_character_width(typed) >= 0 ? typed : 0});
    }
}

void drag_mouse(Stage *stage, int32_t column, int32_t row, int32_t to_column, int32_t to_row)
{
    stage_input(stage, &(Input){.kind = INPUT_MOUSE_DOWN, .column = column, .row = row});
    for (int32_t part = 1; part <= 8; part++) {
        stage_input(stage, &(Input){.kind = INPUT_MOUSE_DRAG,
                                    .column = column + (to_column - column) * part / 8,
                                    .row = row + (to_row - row) * part / 8});
        play_for(stage, stage_is_halted(stage) ? 0 : 0.03F);
    }
    stage_input(stage, &(Input){.kind = INPUT_MOUSE_UP, .column = to_column, .row = to_row});
}

const Canvas *picture_of(const Stage *stage)
{
    static Canvas canvas;
    stage_draw(stage, &canvas, 1);
    return &canvas;
}

const char *text_of(const Stage *stage)
{
    static Bytes text;
    const Canvas *canvas = picture_of(stage);
    text.count = 0;
    for (int32_t i = 0; i < canvas->cells.count; i++) {
        char bytes[TEXT_CHARACTER_SIZE] = "";
        if (canvas->cells.items[i].glyph != GLYPH_WIDE_TAIL) {
            text_encode(canvas->cells.items[i].glyph, bytes);
        }
        bytes_append(&text, bytes);
        bytes_append(&text, (i + 1) % canvas->display.columns == 0 ? "\n" : "");
    }
    return text.items;
}

void find_on_screen(const char *screen, const char *text, int32_t *column, int32_t *row)
{
    assert_contains(screen, text);
    *column = *row = 0;
    for (const char *end = strstr(screen, text); screen < end;) {
        const bool ends_row = text_next(&screen) == '\n';
        *row += ends_row;
        *column = ends_row ? 0 : *column + 1;
    }
}

void click_on(Stage *stage, const char *text)
{
    Input input = {.kind = INPUT_MOUSE_DOWN};
    find_on_screen(text_of(stage), text, &input.column, &input.row);
    stage_input(stage, &input);
    input.kind = INPUT_MOUSE_UP;
    stage_input(stage, &input);
}

char *saved_text(const World *world)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    scene_write(file, world);
    fclose(file);
    return text;
}

void assert_saved_as(const World *world, const char *expected)
{
    char *text = saved_text(world);
    ck_assert_str_eq(text, expected);
    free(text);
}
