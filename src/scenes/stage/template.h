/* A scene file as it was read. The scenes that run it make copies of its world. */
#ifndef KINETTY_SCENES_STAGE_TEMPLATE_H
#define KINETTY_SCENES_STAGE_TEMPLATE_H

#include "editor/document.h"

typedef struct Template {
    World world; /* zeroed if there is no file */
    Message title;
    BuildFile file;
} Template;

#endif
