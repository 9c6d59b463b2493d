#include "files/recorder.h"

#include <string.h>

RecorderMaker *recorder_for(const char *path, Message *error)
{
    const char *ending = strrchr(path, '.');
    if (ending != NULL && text_matches(ending, ".cast")) {
        return cast_recorder_create;
    }
    if (ending == NULL || !text_matches(ending, ".gif")) {
        message_set(error, "--record must end in .cast or .gif, not '%.60s'", path);
        return NULL;
    }
#ifdef HAVE_GIF
    return gif_recorder_create;
#else
    message_set(error, "--record: this kinetty was built without cgif, so it records only .cast");
    return NULL;
#endif
}
