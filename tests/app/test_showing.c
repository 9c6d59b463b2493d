/* Themes, colours, the playlist and what a recording leaves out. */
#include "draw/palette.h"
#include "support/command.h"
#include "support/screen.h"
#include "support/stages.h"
#include "term/decoder.h"

TEST_EACH(on_white_a_ramp_begins_pale_and_has_no_holes, PALETTE_COUNT)
{
    const Ramp ramp = palette_ramp(i, true);
    ck_assert_int_ge(ramp.count, 3);
    ck_assert_float_gt(rgb_brightness(ramp.colors[0]), 0.85F);
    for (int32_t k = ramp.count / 3; k < ramp.count; k++) {
        ck_assert_float_lt(rgb_brightness(ramp.colors[k]), 0.85F);
    }
}

TEST(a_list_of_colours_rises_from_the_paper_and_ends_on_its_last)
{
    const Ramp ramp = ramp_spread(&(Ramp){.colors = {0x0000ff, 0x00ff00}, .count = 2}, RGB_WHITE);
    ck_assert_float_gt(rgb_brightness(ramp_color(&ramp, 0, false)), 0.6F);
    ck_assert_uint_eq(ramp.colors[3], 0x0000ff);
    ck_assert_uint_eq(ramp_color(&ramp, 1, false), 0x00ff00);
    const char *cast =
        command(
            "$K fire --headless -d 1 -f 1 -p '#0000ff, #00ff00' --record r.cast && tail -2 r.cast")
            .out;
    ck_assert(strstr(cast, ";5;21") != NULL && strstr(cast, ";5;208") == NULL);
}

static const struct {
    const char *bytes;
    int32_t lightness; /* -1 for no answer */
} answers[] = {{"\033]11;rgb:ffff/ffff/dddd\033\\", 1}, {"\033]11;rgb:00/2b/36\a", 0},
               {"\033]11;rgba:f/f/f/f\a", 1},           {"\033]10;rgb:ffff/ffff/ffff\a", -1},
               {"\033]11;rgb:ffff/ff\a", -1},           {"\033]11;?\033\\", -1}};

TEST_EACH(the_background_is_read_from_the_answer_and_no_key_is, COUNT_OF(answers))
{
    Decoder decoder = {0};
    int32_t lightness = -1;
    for (const char *byte = answers[i].bytes; *byte != '\0'; byte++) {
        Report report;
        ck_assert(decoder_take(&decoder, *byte, 1, &report) && report.kind != REPORT_INPUT);
        lightness = report.kind == REPORT_BACKGROUND ? report.is_light : lightness;
    }
    ck_assert(lightness == answers[i].lightness && decoder.reading == READING_KEYS);
}

TEST(a_dense_heap_of_tiny_balls_is_solid)
{
    StageOptions options = SEEDED(1);
    options.count = 3000;
    Stage *stage = test_stage("balls", options, USUAL_DISPLAY);
    play_for(stage, 6);
    const Cell *cells = canvas_row(picture_of(stage), 21);
    for (int32_t column = 5; column < 75; column++) {
        ck_assert_uint_ne(cells[column].bg, INK_DEFAULT);
    }
}

TEST(a_tiny_ball_alone_stays_a_dot)
{
    StageOptions options = SEEDED(1);
    options.count = 0;
    Stage *stage = test_stage("balls", options, USUAL_DISPLAY);
    const Body ball =
        body_ball(camera_cell_point(&stage->camera, 40, 10), 0.6F * stage_pixel(stage));
    world_add(&stage->world, &ball);
    ck_assert_uint_eq(canvas_row(picture_of(stage), 10)[40].glyph >> 8, GLYPH_BRAILLE >> 8);
}

TEST(every_letter_of_a_heap_shows)
{
    StageOptions options = SEEDED(1);
    options.text_piped = true;
    Stage *stage = test_stage("text", options, USUAL_DISPLAY);
    for (int32_t line = 0; line < 12; line++) {
        stage->scene->on_text(stage, "ZZZZZZ\n", 7);
    }
    play_for(stage, 12);
    int32_t shown = 0;
    for (const char *text = text_of(stage); *text != '\0'; text++) {
        shown += *text == 'Z';
    }
    ck_assert_int_eq(shown, 72);
}

TEST(skipping_runs_the_same_steps_unseen)
{
    const char *run = "$K $SOURCE/data/examples/pendulums.ini --headless --trace -";
    const Result result = command(
        "%s --skip 2 --steps 30 | tail -1 | cut -d, -f3-; %s --steps 150 | tail -1 | cut -d, -f3-",
        run, run);
    const size_t half = strlen(result.out) / 2;
    ck_assert(half > 20 && strncmp(result.out, result.out + half, half) == 0);
}

TEST(a_recording_can_leave_out_the_status_line)
{
    ck_assert_str_eq(command("for o in '' --no-status; do $K fire --headless --frames 1 $o "
                             "--record r.cast && grep -c quit r.cast; done")
                         .out,
                     "1\n0\n");
}

TEST(a_playlist_takes_turns_of_scenes_examples_and_files)
{
    const Result result =
        command("export KINETTY_EXAMPLES=$SOURCE/data/examples; printf '[ball only]\\nx = 1\\ny = "
                "1\\n' >m.ini; for d in 24 26 51 76; do "
                "$K --playlist 'm.ini, cradle,seesaw' --headless -d $d --stats 2>stats && grep -c "
                "'^bodies=1$' stats; done");
    ck_assert_str_eq(result.out, "1\n0\n0\n1\n");
}

TEST(a_picture_fades_to_nothing)
{
    Stage *stage = test_stage("fire", SEEDED(1), USUAL_DISPLAY);
    play_for(stage, 2);
    Canvas canvas = {0};
    canvas_copy(&canvas, picture_of(stage));
    const Cell *cell = &canvas_row(&canvas, 22)[40];
    const float before = rgb_brightness(ink_to_rgb(cell->bg));
    ck_assert_float_gt(before, 0.3F); /* so that the tolerance tells a half from all or none */
    canvas_fade(&canvas, 0.5F);
    ck_assert_float_eq_tol(rgb_brightness(ink_to_rgb(cell->bg)), before / 2, 0.1F);
    canvas_fade(&canvas, 1);
    for (int32_t k = 0; k < canvas.cells.count; k++) {
        require(cell_equals(&canvas.cells.items[k], &(Cell){.glyph = ' '}));
    }
    canvas_free(&canvas);
}

static const char *const mistakes[][2] = {
    {"--playlist fire,nonesuch", "unknown scene 'nonesuch'"},
    {"--playlist ,", "is empty"},
    {"fire --playlist smoke", "leave out 'fire'"},
    {"-p red,mauve", "not 'mauve'"},
    {"fire --level 2", "is for games"},
    {"lander --level 11", "from 1 to 10"},
    {"--theme pink", "dark"},
};

TEST_EACH(a_mistake_in_these_options_is_named, COUNT_OF(mistakes))
{
    const Result result = command("$K %s --headless --steps 1", mistakes[i][0]);
    assert_contains(result.err, mistakes[i][1]);
    ck_assert_int_eq(result.status, 2);
}

TEST(a_game_is_taken_up_as_it_was_left_and_keeps_its_old_score)
{
    Screen *screen = screen_start((Launch){
        .command = "export XDG_STATE_HOME=$PWD; mkdir kinetty; echo 4321 >kinetty/lander.best; "
                   "printf '\\357\\273\\277 Level = 4\\r\\n\\r\\nDIFFICULTY=Easy\\r\\n' "
                   ">kinetty/lander.progress; exec $K lander"});
    screen_await_text(screen, "Space starts level 4, easy");
    screen_await_text(screen, "best 4321");
    screen_type(screen, "v");
    screen_await_text(screen, "level 4, normal");
    screen_quit(screen);
    ck_assert_str_eq(command("cat kinetty/lander.progress kinetty/lander.best").out,
                     "level = 4\ndifficulty = normal\nstars = 0 0 0 0\n4321\n");
}
