/* Builds that travel as one line: --share, kinetty -, and pastes. */
#include "format/shared_line.h"
#include "support/building.h"
#include "support/command.h"

#include <zlib.h>

#define CAR "$SOURCE/data/examples/car.ini"
#define TRACE " -s 1 --headless --steps 60 --every 60 --trace -"

static void paste(Stage *stage, const char *text)
{
    char *copy = strdup(text);
    stage_input(stage, &(Input){.kind = INPUT_PASTE, .text = copy});
    free(copy);
}

TEST(the_line_is_the_file_in_zlib_and_base64)
{
    char *file = test_read(SOURCE_DIR "/data/examples/car.ini");
    const Result shared = command("$K " CAR " --share");
    ck_assert(shared.status == 0 && count_lines(shared.out) == 1 &&
              strlen(shared.out) < strlen(file));
    command("($K " CAR
            " --share | cut -d: -f2; echo ==) | tr -d '\\n' | base64 -d >packed 2>/dev/null");
    unsigned char packed[4096];
    char text[16384] = "";
    uLongf size = sizeof text - 1;
    FILE *stream = fopen(test_path("packed"), "r");
    const size_t count = fread(packed, 1, sizeof packed, stream);
    fclose(stream);
    ck_assert_int_eq(uncompress((Bytef *)text, &size, packed, count), Z_OK);
    ck_assert_str_eq(text, file);
    free(file);
}

TEST_EACH(a_line_opens_whatever_was_done_to_it_on_the_way, 11)
{
    static const char *const ways[] = {
        "cat",
        "fold -w 72",
        "fold -w 5 | sed 's/^/    /'",
        "fold -w 60 | sed 's/^/> > /; s/$/\\r/'",
        "sed 's/.*/[12:01] ann: try `&` and tell me/'",
        "fold -w 40 | sed 's/$/\\xe2\\x80\\x8b/; 1s/^k/\\xef\\xbb\\xbfK/'",
        "tr -d '\\n'",
        "echo '[Bob]'; cat",
        "sed 's/^/#physics <bob> /'",
        "echo 'it begins with kinetty1: look'; cat",
        "cat $SOURCE/data/examples/car.ini",
    };
    const char *expected = command("$K " CAR TRACE).out;
    ck_assert_int_gt(count_lines(expected), 5);
    ck_assert_str_eq(command("$K " CAR " --share >line; (%s) <line | $K -" TRACE, ways[i]).out,
                     expected);
}

TEST(what_set_changes_is_shared_and_so_is_a_scene_or_a_piped_line)
{
    assert_contains(command("$K " CAR " --set gravity=1.5 --share | $K - --share | $K - --headless "
                            "--steps 0 --save /dev/stdout")
                        .out,
                    "gravity = 1.5\n");
    ck_assert_double_eq(
        stat_value(command("$K balls -n 7 --share | $K - --headless --steps 0 --stats").err,
                   "bodies"),
        7);
    ck_assert_double_eq(
        stat_value(command("$K puzzles --share | $K - -a --headless -d 8 --stats").err, "wins"), 1);
}

TEST(a_line_also_opens_as_the_argument_or_from_a_file_and_is_shared_on)
{
    const char *expected = command("$K " CAR TRACE).out;
    ck_assert_str_eq(command("$K " CAR " --share >line.txt; $K \"$($K line.txt --share)\" --steps "
                             "0 --headless && $K line.txt" TRACE)
                         .out,
                     expected);
}

TEST(a_file_that_quotes_a_line_is_still_a_file)
{
    test_write("quoting.ini",
               "# from kinetty1:eNqL\n[label] # title\ntext = kinetty1:eNqL\n[ball]\n");
    ck_assert_double_eq(
        stat_value(command("$K - --headless --steps 0 --stats <quoting.ini").err, "bodies"), 1);
}

TEST(bad_input_gets_a_clear_error)
{
    assert_refused(command("$K " CAR " --share | cut -c1-200 | $K - --headless"), 1,
                   "is cut short");
    assert_refused(command("$K " CAR " --share | sed 's/^\\(.\\{99\\}\\)./\\1/' | $K - --headless"),
                   1, "the shared line is");
    assert_refused(command("echo kinetty1:hello | $K - --headless"), 1, "is damaged");
    assert_refused(command("$K - --headless </dev/null"), 1,
                   "standard input:1: the file has no section");
    assert_refused(command("$K " CAR " --share --save x.ini"), 2,
                   "--share prints the build and exits");
    assert_refused(command("$K " CAR " --share >/dev/full"), 1, "cannot write");
}

TEST(no_change_to_one_letter_opens_as_another_build)
{
    static const char text[] = "[ball]\nradius = 2\n[box]\nx = 3\n";
    char *line = shared_line_of((SceneText){text, sizeof text - 1});
    for (char *letter = line + strlen(SHARED_LINE_MARK); *letter != '\0'; letter++) {
        World world;
        Message error;
        const char own = *letter;
        *letter = own == 'Q' ? 'x' : 'Q';
        if (scene_read_any((SceneText){line, strlen(line)}, "line", &(Overrides){0}, 1, &world,
                           &error)) {
            ck_assert(world_body(&world, 0)->radius == 2 && world_body(&world, 1)->position.x == 3);
            world_free(&world);
        } else {
            assert_contains(error.text, "the shared line is");
        }
        *letter = own;
    }
    free(line);
}

/* A block that is flushed in full stands alone, and so can be repeated. This stream has no end, and
 * would give 40 GiB. */
TEST(a_line_that_unpacks_past_the_limit_is_refused_without_being_unpacked)
{
    enum { BLOCK = 1 << 20, BLOCKS = 40 << 10, HEADER = 2 };
    Bytef *blanks = memset(memory_zeroed(1, BLOCK), '\n', BLOCK);
    Bytef first[4096];
    z_stream stream = {
        .next_in = blanks, .avail_in = BLOCK, .next_out = first, .avail_out = sizeof first};
    ck_assert(deflateInit(&stream, Z_BEST_COMPRESSION) == Z_OK &&
              deflate(&stream, Z_FULL_FLUSH) == Z_OK);
    const size_t size = stream.total_out - HEADER;
    Bytef *packed = memcpy(memory_zeroed(1, HEADER + size * BLOCKS), first, HEADER);
    for (size_t k = 0; k < BLOCKS; k++) {
        memcpy(packed + HEADER + k * size, first + HEADER, size);
    }
    char *letters = base64_of(packed, HEADER + size * BLOCKS);
    test_write("letters", letters);
    assert_refused(command("(printf kinetty1:; cat letters) | $K - --headless"), 1,
                   "unpacks to more than a file's 400 MiB");
    deflateEnd(&stream);
    free(letters);
    free(packed);
    free(blanks);
}

TEST(a_paste_opens_in_the_workshop_and_loses_nothing)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 10, 30, 12);
    char *line = shared_line_of((SceneText){"[ball]\n[ball]\nx = 3\n", 20});
    paste(stage, "hello");
    assert_contains(text_of(stage), "that is no build");
    paste(stage, text_fitted(line, 20).text);
    assert_contains(text_of(stage), "cut short");
    ck_assert_int_eq(stage->world.bodies.alive_count, 1);
    paste(stage, line);
    ck_assert(stage->world.bodies.alive_count == 2 && stage->paused);
    type_keys(stage, "u");
    ck_assert(stage->world.bodies.alive_count == 1 &&
              document_is_unsaved(&stage_editor(stage)->document));
    stage = test_stage("bonfire", SEEDED(1), USUAL_DISPLAY);
    paste(stage, line);
    ck_assert(stage->scene == &workshop_scene && stage->world.bodies.alive_count == 2);
    free(line);
}

TEST(a_paste_into_a_question_is_only_text)
{
    Stage *stage = workshop();
    use(stage, "label", 20, 10, 20, 10);
    paste(stage, "50%s \033[2J off\nq");
    type_keys(stage, "\n");
    assert_contains(text_of(stage), "50%s [2J off");
    ck_assert(!stage->wants_quit);
}
