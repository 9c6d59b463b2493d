/* A scene file as it was read. The scenes that run it make copies of its world. */
#ifndef KINETTY_SCENES_STAGE_LOADED_FILE_H
#define KINETTY_SCENES_STAGE_LOADED_FILE_H

#include "editor/document.h"

typedef struct LoadedFile {
    World world; /* zeroed if there is no file */
    Message title;
    BuildFile file;
} LoadedFile;

#endif
