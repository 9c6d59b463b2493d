#include "app/clashes.h"

#include "files/known_builds.h"

#include <unistd.h>

typedef struct Output {
    const char *flag, *name;
    bool is_found; /* one that is not gets its own error when it is opened */
    Destination destination;
} Output;

bool clashes_find_output(const Options *options, const char *name, Destination *destination)
{
    return name == options->trace && strcmp(name, "-") == 0
               ? destination_of_descriptor(destination, STDOUT_FILENO)
               : destination_find(destination, name);
}

static bool refuse(const Output *output, const char *other, Message *error)
{
    return message_set(error, "%s %.600s is the same file as %s; choose another", output->flag,
                       output->name, other);
}

static bool is_open_as(const Output *output, int descriptor)
{
    struct stat file;
    return fstat(descriptor, &file) == 0 && destination_is_file(&output->destination, &file);
}

static bool check_alone(const Output *output, const Options *options, const char *scene_path,
                        Message *error)
{
    const Destination *destination = &output->destination;
    const bool is_save = output->name == options->save;
    if (!is_save && !options->headless && isatty(STDOUT_FILENO) &&
        is_open_as(output, STDOUT_FILENO)) {
        return refuse(output, "the screen", error);
    }
    if (!S_ISREG(destination->status.st_mode)) {
        return true;
    }
    struct stat scene;
    const bool is_scene = stat(scene_path, &scene) == 0 && destination_is_file(destination, &scene);
    if (is_scene) { /* to save a world over its own file is the way to edit it */
        return (is_save && !destination_is_stream(destination)) ||
               refuse(output, "the scene file", error);
    }
    if (!is_save && !destination_is_stream(destination) && known_builds_have(destination->path)) {
        return message_set(error, "%s %.600s would replace a build; choose another name",
                           output->flag, output->name);
    }
    if (is_open_as(output, STDIN_FILENO)) {
        return refuse(output, "standard input", error);
    }
    return destination_is_stream(destination) || !is_open_as(output, STDERR_FILENO) ||
           refuse(output, "standard error", error);
}

bool clashes_check(const Options *options, const char *scene_path, Message *error)
{
    Output outputs[] = {{.flag = "--trace", .name = options->trace},
                        {.flag = "--record", .name = options->record},
                        {.flag = "--save", .name = options->save}};
    for (Output *output = outputs; output < outputs + COUNT_OF(outputs); output++) {
        output->is_found = output->name != NULL &&
                           clashes_find_output(options, output->name, &output->destination);
        if (output->is_found && !check_alone(output, options, scene_path, error)) {
            return false;
        }
        /* A terminal or /dev/null holds nothing that could be spoilt. */
        const bool can_spoil = output->is_found && !S_ISCHR(output->destination.status.st_mode);
        for (const Output *earlier = outputs; can_spoil && earlier < output; earlier++) {
            if (earlier->is_found &&
                destination_is_same(&earlier->destination, &output->destination)) {
                return refuse(output, earlier->flag, error);
            }
        }
    }
    return true;
}
