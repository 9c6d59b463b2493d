/* The command line. */
#ifndef KINETTY_APP_OPTIONS_H
#define KINETTY_APP_OPTIONS_H

#include "settings/stage_options.h"
#include "term/abilities.h"

#include <stdio.h>

enum { EXIT_USAGE = 2, NO_LIMIT = -1 };

typedef struct Options {
    const char *scene; /* a name or a file; NULL for the default */
    StageOptions stage;
    TerminalWishes terminal;
    int32_t fps;
    int64_t frames, steps; /* or NO_LIMIT */
    float duration;        /* s, or NO_LIMIT */
    float skip;            /* s */
    const char *playlist;
    int32_t columns, rows; /* when headless */
    const char *trace, *save, *record;
    int64_t every;
    bool headless, stats, list, examples, materials, recover, share, help, version;
} Options;

typedef struct Option Option;

/* The table ends with an option that has no name. */
struct Option {
    char letter;          /* or 0 */
    Field field;          /* of Options; its name has the dashes */
    const char *argument; /* what the help calls it; NULL for a switch */
    const char *help;
    /* For what is no plain field. */
    bool (*parse)(Options *options, const char *text, Message *error);
};

extern const Option option_table[];

bool options_parse(Options *options, int argc, char **argv, Message *error);
/* Whether the run will end by itself. */
bool options_set_a_limit(const Options *options);
void options_print_help(FILE *file);

#endif
