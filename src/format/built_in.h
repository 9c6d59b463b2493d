/* The scene files that are built into the program: the levels of games, and the parts. */
#ifndef KINETTY_FORMAT_BUILT_IN_H
#define KINETTY_FORMAT_BUILT_IN_H

#include "format/scene_text.h"

typedef struct BuiltIn {
    const char *folder, *name; /* under data/; the name has no ending */
    const unsigned char *text;
    size_t size;
} BuiltIn;

/* By folder, and in order. It ends with {0}. data/embed.sh writes it. */
extern const BuiltIn built_ins[];

static inline SceneText built_in_text(const BuiltIn *file)
{
    return (SceneText){(const char *)file->text, file->size};
}

int32_t built_in_count(const char *folder);
/* Returns the file of that number, from 0, in a folder that has so many. */
const BuiltIn *built_in_at(const char *folder, int32_t number);

#endif
