/* kinetty: a physics toy for the terminal. */
#include "app/session.h"
#include "scenes/catalog.h"
#include "term/signals.h"

#include <errno.h>

static int complain(Message *error, int status)
{
    text_make_printable(error->text);
    fprintf(stderr, "kinetty: %s\n", error->text);
    return status;
}

static int inform(const Options *options)
{
    if (options->help) {
        options_print_help(stdout);
    } else if (options->version) {
        puts(PACKAGE_STRING);
    } else {
        for (int32_t i = 0; i < catalog_count; i++) {
            printf("%s\t%s\n", catalog[i]->name, catalog[i]->summary);
        }
    }
    if (fflush(stdout) == 0) {
        return EXIT_SUCCESS;
    }
    Message error;
    message_set(&error, "cannot write to standard output: %s", strerror(errno));
    return complain(&error, EXIT_FAILURE);
}

static int play(const Options *options)
{
    Session session = {.options = options};
    int status = EXIT_FAILURE;
    const Scene *scene = session_choose_scene(&session, &status);
    if (scene != NULL) {
        signals_catch_endings();
        (options->headless ? run_headless : run_live)(&session, scene);
    }
    session_end(&session);
    if (scene != NULL && !session.failed) {
        status = EXIT_SUCCESS;
    } else if (signals_ending() == 0) {
        complain(&session.error, status);
    }
    signals_end_if_asked();
    return status;
}

int main(int argc, char **argv)
{
    const bool utf8 = text_use_utf8();
    Options options;
    Message error;
    if (!options_parse(&options, argc, argv, &error)) {
        return complain(&error, EXIT_USAGE);
    }
    options.terminal.ascii |= !utf8 && !options.headless;
    return options.help || options.version || options.list ? inform(&options) : play(&options);
}
