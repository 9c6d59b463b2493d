#include "app/options.h"

#include "core/parallel/workers.h"
#include "files/recorder.h"

#include <getopt.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_LONG_OPTION = 256, USUAL_THREADS = 4, HELP_COLUMN = 26, USUAL_RECORDING = 10 /* s */ };

static const char *const color_modes[] = {"none", "8", "16", "256", "truecolor", "auto", NULL};
static const char *const themes[] = {"auto", "dark", "light", NULL};
static const char *const painters[] = {"auto", "curses", "direct", NULL};

static bool parse_setting(Options *options, const char *text, Message *error)
{
    const size_t length = strcspn(text, "=");
    if (text[length] != '=') {
        return message_set(error, "--set takes KEY=VALUE, such as gravity=1.6, not '%.60s'", text);
    }
    Message cause;
    return overrides_add(&options->stage.overrides, text, text + length + 1, &cause) ||
           message_set(error, "--set: %s", cause.text);
}

static bool parse_colors(Ramp *ramp, const char *text, Message *error)
{
    static const Field color = {"a colour", FIELD_COLOR, 0, 0, 0, NULL};
    Message list;
    message_set(&list, "%s", text);
    char *rest = NULL;
    for (const char *word = strtok_r(list.text, ", ", &rest); word != NULL;
         word = strtok_r(NULL, ", ", &rest)) {
        if (ramp->count == MOST_RAMP_COLORS) {
            return message_set(error, "at most %d colours", MOST_RAMP_COLORS);
        }
        if (!field_parse(&color, word, &ramp->colors[ramp->count], error)) {
            return false;
        }
        if (ramp->colors[ramp->count++] == RGB_TEXT) {
            return message_set(error, "the colour 'text' cannot be blended");
        }
    }
    return ramp->count > 0 || message_set(error, "the list is empty");
}

static bool parse_palette(Options *options, const char *text, Message *error)
{
    Message cause;
    options->stage.own_colors.count = 0;
    if (strpbrk(text, ",#") != NULL) {
        return parse_colors(&options->stage.own_colors, text, &cause) ||
               message_set(error, "--palette: %s", cause.text);
    }
    return overrides_add(&options->stage.overrides, "palette", text, &cause) ||
           message_set(error, "--%s; or list colours, such as blue,cyan,#ffffd7", cause.text);
}

static bool parse_size(Options *options, const char *text, Message *error)
{
    static const Field columns = {"", FIELD_INT,           offsetof(Options, columns),
                                  1,  DISPLAY_MAX_COLUMNS, NULL};
    static const Field rows = {"", FIELD_INT, offsetof(Options, rows), 1, DISPLAY_MAX_ROWS, NULL};
    const size_t length = strcspn(text, "xX");
    Message first;
    message_set(&first, "%.*s", (int)length, text);
    return (text[length] != '\0' && field_parse(&columns, first.text, options, error) &&
            field_parse(&rows, text + length + 1, options, error)) ||
           message_set(error, "--size must be COLSxROWS, from 1x1 to %dx%d, not '%.60s'",
                       DISPLAY_MAX_COLUMNS, DISPLAY_MAX_ROWS, text);
}

#define NUMBER(name, type, member, low, high)                                                      \
    {                                                                                              \
        name, type, offsetof(Options, member), low, high, NULL                                     \
    }
#define PLAIN(name, type, member) NUMBER(name, type, member, 0, 0)
#define CHOICE(name, member, choices)                                                              \
    {                                                                                              \
        name, FIELD_CHOICE, offsetof(Options, member), 0, 0, choices                               \
    }

const Option option_table[] = {
    {'l', PLAIN("--list", FIELD_BOOL, list), NULL, "list the scenes", NULL},
    {0, PLAIN("--examples", FIELD_BOOL, examples), NULL, "list the example scene files", NULL},
    {0, PLAIN("--materials", FIELD_BOOL, materials), NULL, "list the materials", NULL},
    {0, PLAIN("--recover", FIELD_BOOL, recover), NULL,
     "reopen the build that was last left unsaved", NULL},
    {0, PLAIN("--share", FIELD_BOOL, share), NULL, "print the build as one line of text", NULL},
    {'n', NUMBER("--count", FIELD_INT, stage.count, 0, MAX_COUNT), "N", "how many balls", NULL},
    {'s', PLAIN("--seed", FIELD_SEED, stage.seed), "N", "random seed; else from the clock", NULL},
    {'f', NUMBER("--fps", FIELD_INT, fps, 0, 1000), "N",
     "frame rate; 0 is unlimited, one step a frame", NULL},
    {0, NUMBER("--frames", FIELD_BIG, frames, 0, 1e15), "N", "stop after N frames", NULL},
    {'d', NUMBER("--duration", FIELD_FLOAT, duration, 0, 1e9), "SECONDS", "stop after that long",
     NULL},
    {0,
     {.name = "--set"},
     "KEY=VALUE",
     "override a [world] key, or a file's NAME.KEY",
     parse_setting},
    {'p',
     {.name = "--palette"},
     "NAME",
     "fire colours: a palette, or a list of colours",
     parse_palette},
    {0, CHOICE("--theme", terminal.theme, themes), "MODE", "the background: auto, dark or light",
     NULL},
    {0, CHOICE("--colors", terminal.colors, color_modes), "MODE",
     "auto, truecolor, 256, 16, 8 or none", NULL},
    {0, CHOICE("--painter", terminal.painter, painters), "NAME", "auto, curses or direct", NULL},
    {0, PLAIN("--ascii", FIELD_BOOL, terminal.ascii), NULL, "7-bit output only", NULL},
    {'a', PLAIN("--autoplay", FIELD_BOOL, stage.autoplay), NULL, "games play themselves", NULL},
    {0, NUMBER("--level", FIELD_INT, stage.level, 1, MOST_GAME_LEVELS), "N",
     "start a game at that level", NULL},
    {0, CHOICE("--difficulty", stage.difficulty, difficulty_names), "MODE",
     "auto, easy, normal or hard", NULL},
    {'S', PLAIN("--screensaver", FIELD_BOOL, stage.screensaver), NULL,
     "no status line, scenes take turns, any key exits", NULL},
    {0, PLAIN("--playlist", FIELD_TEXT, playlist), "A,B,...",
     "a screensaver of these scenes and files", NULL},
    {0, NUMBER("--skip", FIELD_FLOAT, skip, 0, 1e6), "SECONDS",
     "run that long before the first frame", NULL},
    {0, PLAIN("--no-status", FIELD_BOOL, stage.hides_status), NULL, "leave out the status line",
     NULL},
    {0, PLAIN("--headless", FIELD_BOOL, headless), NULL, "run without a terminal, flat out", NULL},
    {0, NUMBER("--steps", FIELD_BIG, steps, 0, 1e15), "N", "stop after N world steps", NULL},
    {0, {.name = "--size"}, "COLSxROWS", "the screen when headless; default 80x24", parse_size},
    {0, PLAIN("--trace", FIELD_TEXT, trace), "FILE",
     "write the bodies as CSV; - is standard output", NULL},
    {0, NUMBER("--every", FIELD_BIG, every, 1, 1e15), "N", "trace every Nth step", NULL},
    {0, PLAIN("--save", FIELD_TEXT, save), "FILE", "write the world as a scene file at exit", NULL},
    {0, PLAIN("--record", FIELD_TEXT, record), "FILE", "record to a .cast or a .gif", NULL},
    {0, NUMBER("--threads", FIELD_INT, stage.threads, 1, WORKERS_MAX), "N",
     "most threads for a large world", NULL},
    {0, PLAIN("--stats", FIELD_BOOL, stats), NULL, "name=value lines on standard error at exit",
     NULL},
    {'h', PLAIN("--help", FIELD_BOOL, help), NULL, "show this help", NULL},
    {'V', PLAIN("--version", FIELD_BOOL, version), NULL, "show the version", NULL},
    {0},
};

enum { OPTION_COUNT = COUNT_OF(option_table) - 1 };

static Options defaults(void)
{
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_REALTIME, &now);
    const int32_t processors = (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
    return (Options){
        .stage = {.seed = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000,
                  .count = COUNT_UNSET,
                  .threads = clamp_int(processors, 1, USUAL_THREADS)},
        .terminal = {.colors = COLORS_AUTO},
        .fps = 60,
        .frames = NO_LIMIT,
        .steps = NO_LIMIT,
        .duration = NO_LIMIT,
        .columns = 80,
        .rows = 24,
        .every = 1};
}

static const Option *option_for(int code)
{
    for (int32_t i = 0; i < OPTION_COUNT && code != 0; i++) {
        if (code == FIRST_LONG_OPTION + i || code == option_table[i].letter) {
            return &option_table[i];
        }
    }
    return NULL;
}

static bool refuse(const char *word, Message *error)
{
    const Option *known = option_for(optopt);
    if (known != NULL && known->argument != NULL) {
        return message_set(error, "%s needs a value: %s (%s)", known->field.name, known->argument,
                           known->help);
    }
    if (known != NULL) {
        return message_set(error, "%s takes no value", known->field.name);
    }
    const char letter[] = {'-', (char)optopt, '\0'};
    message_set(error, "unknown or ambiguous option '%.60s'; the options are",
                optopt != 0 ? letter : word);
    for (int32_t i = 0; i < OPTION_COUNT; i++) {
        message_add(error, " %s", option_table[i].field.name);
    }
    return false;
}

static bool take(Options *options, int code, const char *word, Message *error)
{
    if (code == 1 && text_has_typographic_dash(optarg) && access(optarg, F_OK) != 0) {
        return message_set(
            error, "'%.60s' begins with a typographic dash; options begin with - or --", optarg);
    }
    if (code == 1) {
        const char *earlier = options->scene;
        options->scene = optarg;
        return earlier == NULL ||
               message_set(error, "one scene at a time, not '%.60s' and '%.60s'", earlier, optarg);
    }
    const Option *option = option_for(code);
    if (option == NULL) {
        return refuse(word, error);
    }
    if (option->parse != NULL) {
        return option->parse(options, optarg, error);
    }
    return field_parse(&option->field, option->argument != NULL ? optarg : "yes", options, error);
}

bool options_set_a_limit(const Options *options)
{
    return options->frames != NO_LIMIT || options->steps != NO_LIMIT ||
           options->duration != NO_LIMIT;
}

static bool settle(Options *options, Message *error)
{
    StageOptions *stage = &options->stage;
    if (options->playlist != NULL && (options->scene != NULL || options->recover)) {
        return message_set(error, "--playlist names the scenes itself, so leave out '%.60s'",
                           options->recover ? "--recover" : options->scene);
    }
    if (options->playlist != NULL && options->save != NULL) {
        return message_set(error, "--save writes one world, so it cannot go with --playlist");
    }
    if (options->share &&
        (options->trace != NULL || options->record != NULL || options->save != NULL ||
         options->playlist != NULL || options->skip > 0)) {
        return message_set(error, "--share prints the build and exits, so it cannot go with "
                                  "--trace, --record, --save, --playlist or --skip");
    }
    options->headless |= options->share;
    stage->screensaver |= options->playlist != NULL;
    stage->hides_status |= stage->screensaver;
    stage->autoplay |= stage->screensaver;
    stage->plays_playlist = stage->screensaver && options->scene == NULL;
    if (options->recover && options->scene != NULL) {
        return message_set(error, "--recover opens a world of its own, so leave out '%.60s'",
                           options->scene);
    }
    stage->plays_playlist &= !options->recover;
    stage->is_interactive = !options->headless && !stage->screensaver;
    if (options->record != NULL && recorder_for(options->record, error) == NULL) {
        return false;
    }
    if (options->headless && options->record != NULL && !options_set_a_limit(options)) {
        options->duration = USUAL_RECORDING; /* flat out and unwatched, it would fill the disk */
    }
    const bool traces_to_screen = options->trace != NULL && strcmp(options->trace, "-") == 0;
    return options->headless || !traces_to_screen ||
           message_set(error, "--trace - needs --headless, as the screen is on standard output");
}

bool options_parse(Options *options, int argc, char **argv, Message *error)
{
    struct option longs[OPTION_COUNT + 1] = {{0}};
    Message shorts = {"-"}; /* operands come in order, as code 1 */
    for (int32_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &option_table[i];
        longs[i] = (struct option){option->field.name + 2, option->argument != NULL, NULL,
                                   FIRST_LONG_OPTION + i};
        if (option->letter != 0) {
            message_add(&shorts, "%c%s", option->letter, option->argument != NULL ? ":" : "");
        }
    }
    *options = defaults();
    opterr = 0;
    for (int code = 0; (code = getopt_long(argc, argv, shorts.text, longs, NULL)) != -1;) {
        if (!take(options, code, argv[optind - 1], error)) {
            return false;
        }
    }
    for (; optind < argc; optind++) { /* after "--" */
        optarg = argv[optind];
        if (!take(options, 1, optarg, error)) {
            return false;
        }
    }
    return settle(options, error);
}

void options_print_help(FILE *file)
{
    fputs("Usage: kinetty [SCENE | FILE | -] [OPTION...]\n"
          "A physics toy for the terminal: fire, water, machines, games and a workshop.\n\n",
          file);
    for (const Option *option = option_table; option->field.name != NULL; option++) {
        const char letter[] = {'-', option->letter, ',', '\0'};
        const int used =
            fprintf(file, "  %3s %s %s", option->letter != 0 ? letter : "", option->field.name,
                    option->argument != NULL ? option->argument : "");
        fprintf(file, "%*s%s\n", HELP_COLUMN - used, "", option->help);
    }
    fputs("\nWhile it runs, ? shows the keys and q quits. The manual is `man kinetty`.\n", file);
}
