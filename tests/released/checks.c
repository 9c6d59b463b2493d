#include "released/checks.h"

#include "draw/encoder.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"
#include "support/command.h"

void assert_save_is_whole(const char *release, const char *name, const char *may_go)
{
    const Result result =
        command("set -e; rm -f new.ini* again.ini*; old='%s/saves/%s.ini';"
                "$K \"$old\" --headless --steps 0 --save new.ini;"
                "facts() { awk -f \"$SOURCE/tests/released/facts.awk\" \"$1\" | sort; };"
                "facts \"$old\" >said; facts new.ini >says; test -s said;"
                "comm -23 said says | grep -vE '%s' || true;"
                "run() { $K \"$1\" -s 1 --headless --steps 30 --every 30 --trace - --save "
                "again.ini; cat again.ini; rm again.ini; };"
                "run \"$old\" >before; run new.ini >after; cmp before after",
                release, name, may_go);
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(result.out, "");
    ck_assert_int_eq(result.status, 0);
}

void assert_names_run(const char *release, int count)
{
    const Result result =
        command("export KINETTY_EXAMPLES=$SOURCE/data/examples; while read -r name; do "
                "$K $name --headless --steps 1 </dev/null && echo; done <'%s/names.txt'",
                release);
    ck_assert_str_eq(result.err, "");
    ck_assert_int_eq(count_lines(result.out), count);
}

static void list_keys(Bytes *list, const char *scene, const KeyBinding *table)
{
    for (; table != NULL && table->keys != NULL; table++) {
        for (const char *key = table->keys; *key != '\0'; key++) {
            Message name;
            Message line;
            keys_name((const char[]){*key, '\0'}, &name);
            message_set(&line, "%s\t%s\t%s\n", scene, name.text, table->label);
            bytes_append(list, line.text);
        }
    }
}

void assert_keys_keep_their_meaning(const char *release)
{
    Bytes list = {0};
    list_keys(&list, "*", common_keys);
    for (int32_t k = 0; k <= catalog_count; k++) {
        const Scene *scene = k < catalog_count ? catalog[k] : &file_scene;
        list_keys(&list, scene->name, scene->keys);
        list_keys(&list, scene->name, scene->more_keys);
    }
    test_write("keys.tsv", list.items);
    ARRAY_FREE(list);
    const Result missing = command("grep -vxFf keys.tsv '%s/keys.tsv'", release);
    ck_assert_str_eq(missing.out, "");
    ck_assert_int_eq(missing.status, 1);
}

void assert_script_succeeds(const char *script)
{
    const Result result = command(
        "rm -f s.ini*; run() { $K --headless --steps 20 --stats \"$@\" 2>&1; }; %s", script);
    ck_assert_msg(result.status == 0, "%s\n%s", script, result.err);
}

void use_state_of(const char *release)
{
    ck_assert_int_eq(
        command("rm -rf old; cp -R '%s/state' old && chmod -R u+w old", release).status, 0);
    setenv("XDG_STATE_HOME", test_path("old"), 1);
}
