/* Keeps the man pages and completions in step with the program's tables. */
#include "app/options.h"
#include "draw/palette.h"
#include "kinds/table.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"
#include "support/command.h"

/* The part of a page under a heading, with roff's escapes and quotes taken out. */
static const char *manual_part(const char *page, const char *heading)
{
    return command("sed 's/\\\\[&]//g; s/\\\\-/-/g; s/\"//g; s/$/ /' \"$SOURCE/man/%s\" |"
                   "awk '/^\\.S[HS]/ { inside = index($0, \"%s \") == 1 } inside'",
                   page, heading)
        .out;
}

static int32_t count_entries(const char *part)
{
    int32_t count = 0;
    for (; (part = strstr(part, ".TP")) != NULL; part++) {
        count++;
    }
    return count;
}

static void assert_has_word(const char *part, const char *word)
{
    Message spaced;
    message_set(&spaced, " %s ", word);
    assert_contains(part, spaced.text);
}

static int32_t assert_keys_listed(const char *part, const KeyBinding *table)
{
    int32_t count = 0;
    for (; table != NULL && table[count].keys != NULL; count++) {
        Message name;
        keys_name(table[count].keys, &name);
        const char *entry =
            command("printf '.B %%s \\n' \"$(echo '%s' | sed 's/←/Left /; s/→/Right /; s/↓/Down /; "
                    "s/↑/Up /; s/  / /; s/ $//')\" >key; cat key",
                    name.text)
                .out;
        assert_contains(part, entry);
    }
    return count;
}

static void assert_section_lists(const char *heading, const KeyBinding *keys,
                                 const KeyBinding *more_keys, const KeyBinding *last_keys)
{
    char *part = strdup(manual_part("kinetty.6", heading));
    ck_assert_str_ne(part, "");
    const int32_t count = assert_keys_listed(part, keys) + assert_keys_listed(part, more_keys) +
                          assert_keys_listed(part, last_keys);
    ck_assert_int_eq(count_entries(part), count);
    free(part);
}

TEST_EACH(each_scene_has_a_section_with_exactly_its_keys, catalog_count)
{
    Message heading;
    message_set(&heading, ".SS %s", catalog[i]->name);
    const bool shares_keys = catalog[i]->goal != NULL ||
                             (catalog[i]->has_editor && catalog[i] != catalog_find("workshop"));
    assert_section_lists(heading.text, catalog[i]->keys, shares_keys ? NULL : catalog[i]->more_keys,
                         catalog[i] == &workshop_scene ? build_keys : NULL);
}

TEST(the_common_keys_and_no_other_scenes_are_listed)
{
    assert_section_lists(".SH KEYS", common_keys, NULL, NULL);
    assert_section_lists(".SH GAMES", game_keys, NULL, NULL);
    ck_assert_int_eq(count_lines(command("grep '^.SS' \"$SOURCE/man/kinetty.6\"").out),
                     catalog_count);
}

TEST(exactly_the_options_and_all_palettes_are_listed)
{
    const char *part = manual_part("kinetty.6", ".SH OPTIONS");
    const Option *option = option_table;
    for (; option->field.name != NULL; option++) {
        Message entry;
        message_set(&entry, "-%c ,  %s", option->letter, option->field.name);
        assert_has_word(part, option->letter != 0 ? entry.text : option->field.name);
    }
    ck_assert_int_eq(count_entries(part), option - option_table);
    for (int32_t palette = 0; palette < PALETTE_COUNT; palette++) {
        assert_has_word(part, palette_names[palette]);
    }
}

/* The section of kinetty(5) for a kind. An entry's tag is one line, such as "tag x (m) ,  y (m) ".
 */
static char *section_of_manual(const char *kind)
{
    return strdup(command("sed 's/\\\\(de/°/g; s/\\\\(S2/²/g; s/\\\\(S3/³/g; s/\"//g; s/  */ /g; "
                          "s/$/ /' \"$SOURCE/man/kinetty.5\" |"
                          "awk '/^\\.S[HS]/ { inside = $2 == \"[%s]\" } tag { $1 = \"tag\"; $0 = "
                          "$0 \" \" } inside; { tag = /^\\.TP/ }'",
                          kind)
                      .out);
}

static bool has_tag_for(const char *section, const Key *key)
{
    Message tag;
    message_set(&tag, key->unit[0] != '\0' ? " %s (%s)" : " %s %s", key->field.name, key->unit);
    for (const char *line = section; (line = strstr(line, "\ntag ")) != NULL; line++) {
        const char *found = strstr(line, tag.text);
        if (found != NULL && found < strchr(line + 1, '\n') && found[strlen(tag.text)] != '(') {
            return true;
        }
    }
    return false;
}

static void assert_tags_are_keys(char *section, const Kind *kind)
{
    for (char *line = section; (line = strstr(line, "\ntag ")) != NULL; line++) {
        Message tags = message_trimmed(line + strlen("\ntag "), strchr(line + 1, '\n'));
        char *rest = NULL;
        for (char *tag = strtok_r(tags.text, ",", &rest); tag != NULL;
             tag = strtok_r(NULL, ",", &rest)) {
            tag += strspn(tag, " ");
            tag[strcspn(tag, " ")] = '\0';
            ck_assert_msg(kind_key(kind, tag, NULL) != NULL, "[%s] has no key %s", kind->name, tag);
        }
    }
}

TEST(the_manual_has_exactly_the_kinds_and_their_keys_with_their_units)
{
    char *of_ball = section_of_manual("ball");
    char *of_hinge = section_of_manual("hinge");
    int32_t count = 0;
    for (; all_kinds[count] != NULL; count++) {
        const Kind *kind = all_kinds[count];
        char *own = section_of_manual(kind->name);
        const bool is_like_a_ball = strstr(own, "keys of a ball") != NULL;
        const bool is_a_joint = strstr(own, "keys that are common to all joints") != NULL;
        assert_contains(own, kind->summary);
        assert_tags_are_keys(own, kind);
        FOR_EACH_KEY (key, kind->keys) {
            const bool is_common =
                is_a_joint && kind_key(kind_named("weld", NULL), key->field.name, NULL) != NULL;
            ck_assert_msg(has_tag_for(own, key) || (is_like_a_ball && has_tag_for(of_ball, key)) ||
                              (is_common && has_tag_for(of_hinge, key)),
                          "[%s] lacks %s (%s)", kind->name, key->field.name, key->unit);
        }
        free(own);
    }
    ck_assert_int_eq(count_lines(command("grep '^.SS \\[' \"$SOURCE/man/kinetty.5\"").out), count);
    free(of_ball);
    free(of_hinge);
}

TEST(bash_completes_options_scenes_and_palettes)
{
    const Result result = command(
        "for line in 'x --sc' 'x gal' '-p vi'; do bash -c '. \"$SOURCE/data/completions/kinetty\";"
        "COMP_WORDS=(kinetty $0); COMP_CWORD=2; _kinetty \"$K\"; echo ${COMPREPLY[*]}' \"$line\"; "
        "done");
    ck_assert_str_eq(result.out, "--screensaver\ngalton\nviolet\n");
}

TEST(bash_completes_with_a_program_and_files_under_the_home_folder)
{
    const Result result = command("mkdir home; ln -s \"$K\" home/k; : >home/mine.ini; for word in "
                                  "gal '~/mi'; do HOME=$PWD/home "
                                  "bash -c '. \"$SOURCE/data/completions/kinetty\"; "
                                  "COMP_WORDS=(\"~/k\" \"$0\"); COMP_CWORD=1;"
                                  "_kinetty \"~/k\"; echo \"${COMPREPLY[*]}\"' \"$word\"; done");
    ck_assert_str_eq(result.out, "galton\n~/mine.ini\n");
    ck_assert_str_eq(result.err, "");
}

static const char *const completions[][2] = {
    {"kinetty", NULL}, {"_kinetty", "--"}, {"kinetty.fish", "-l "}};

TEST_EACH(the_completions_name_every_option_and_palette, COUNT_OF(completions))
{
    const char *script = command("cat \"$SOURCE/data/completions/%s\"", completions[i][0]).out;
    Message text = {""};
    for (int32_t palette = 0; palette < PALETTE_COUNT; palette++) {
        message_add(&text, "%s%s", palette > 0 ? " " : "", palette_names[palette]);
    }
    assert_contains(script, text.text);
    for (const Option *option = option_table; option->field.name != NULL; option++) {
        message_set(&text, "%s%s", completions[i][1] != NULL ? completions[i][1] : "--",
                    option->field.name + 2);
        if (completions[i][1] != NULL ||
            option->argument != NULL) { /* bash asks --help for the rest */
            assert_contains(script, text.text);
        }
    }
}
