/* A shared line is a scene file that can travel through a chat: a mark, and then the file's text,
 * compressed with zlib and spelt in Base64. */
#ifndef KINETTY_FORMAT_SHARED_LINE_H
#define KINETTY_FORMAT_SHARED_LINE_H

#include "format/scene_text.h"

#define SHARED_LINE_MARK "kinetty1:"

/* The caller frees these. */
char *shared_line_of(SceneText text);
char *shared_line_of_world(const World *world);
/* Returns only the Base64 of some bytes. */
char *base64_of(const void *bytes, size_t count);

/* Tells whether a text has the mark anywhere. */
bool shared_line_is_in(SceneText text);

/* As scene_read_text, for either a scene file or a shared line. */
bool scene_read_any(SceneText text, const char *title, const Overrides *overrides, uint64_t seed,
                    World *world, Message *error);

#endif
