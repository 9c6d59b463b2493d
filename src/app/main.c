/* kinetty: a physics toy for the terminal. */
#include "app/clashes.h"
#include "app/complaints.h"
#include "app/session.h"
#include "core/matter/table.h"
#include "files/examples.h"
#include "scenes/catalog.h"
#include "term/signals.h"

#include <errno.h>
#include <unistd.h>

static int fail(const Message *error, int status)
{
    complain("%s", error->text);
    return status;
}

static void print_name(void *file, const char *name)
{
    fprintf(file, "%s\n", name);
}

static int inform(const Options *options)
{
    Message error;
    if (options->help) {
        options_print_help(stdout);
    } else if (options->version) {
        puts(PACKAGE_STRING);
    } else if (options->examples) {
        if (!examples_list(print_name, stdout, &error)) {
            return fail(&error, EXIT_FAILURE);
        }
    } else if (options->materials) {
        for (int32_t row = NO_MATERIAL + 1; row < BUILT_IN_MATERIALS; row++) {
            printf("%s\t%s\n", built_in_materials[row].name, built_in_materials[row].summary);
        }
    } else {
        for (int32_t i = 0; i < catalog_count; i++) {
            printf("%s\t%s\n", catalog[i]->name, catalog[i]->summary);
        }
    }
    if (fflush(stdout) == 0) {
        return EXIT_SUCCESS;
    }
    message_set(&error, "cannot write to standard output: %s", strerror(errno));
    return fail(&error, EXIT_FAILURE);
}

/* No output may be any file that the run reads. */
static bool is_free_of_clashes(Session *session)
{
    bool is_free = clashes_check(session->options, session->source.path, &session->outputs.error);
    for (int32_t i = 0; i < session->playlist.names.count && is_free; i++) {
        const char *name = session->playlist.names.items[i];
        is_free = catalog_find(name) != NULL ||
                  clashes_check(session->options, name, &session->outputs.error);
    }
    return is_free;
}

static int play(const Options *options)
{
    Session *session = memory_zeroed(1, sizeof *session);
    Outputs *outputs = &session->outputs;
    session->options = options;
    int status = EXIT_FAILURE;
    const Scene *scene = session_open(session, &status);
    if (scene != NULL && !is_free_of_clashes(session)) {
        scene = NULL;
        status = EXIT_USAGE;
    }
    if (scene != NULL) {
        signals_catch_endings();
        (options->headless ? run_headless : run_live)(session, scene);
    }
    /* A signal is cause enough for ending, unless a file was lost as well. */
    if (scene != NULL && !outputs->failed) {
        status = EXIT_SUCCESS;
    } else if (signals_ending() == 0 || outputs->options != NULL) {
        fail(&outputs->error, status);
    }
    session_close(session);
    free(session);
    signals_end_if_asked();
    return status;
}

/* It may be called on any thread, halfway through anything: so nothing more is saved. */
static void end_for_lack_of_memory(void)
{
    static const char message[] = "kinetty: out of memory; try fewer bodies or a smaller screen\n";
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_ending)) {
        pause();
    }
    signals_rescue_terminal();
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    memory_on_exhaustion(end_for_lack_of_memory);
    const bool utf8 = text_use_utf8();
    Options options;
    Message error;
    if (!options_parse(&options, argc, argv, &error)) {
        return fail(&error, EXIT_USAGE);
    }
    options.stage.text_piped = !isatty(STDIN_FILENO);
    options.terminal.ascii |= !utf8 && !options.headless;
    return options.help || options.version || options.list || options.examples || options.materials
               ? inform(&options)
               : play(&options);
}
