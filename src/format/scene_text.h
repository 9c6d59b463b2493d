/* The text of scene files, as kinetty(5) describes it. */
#ifndef KINETTY_FORMAT_SCENE_TEXT_H
#define KINETTY_FORMAT_SCENE_TEXT_H

#include "core/world.h"
#include "format/overrides.h"

#include <stdio.h>

/* How the last line of a save begins. */
#define SCENE_SIGNATURE "# saved by kinetty, "

/* In scene_read.c. Fills `world`, which the caller frees. On failure it leaves `world` alone, and
 * the error is "TITLE:LINE: cause", or "--set: cause" if an override is at fault. */
bool scene_read(FILE *file, const char *title, const Overrides *overrides, uint64_t seed,
                World *world, Message *error);

/* The bytes of a scene file, held in memory. */
typedef struct SceneText {
    const char *bytes;
    size_t size;
} SceneText;

bool scene_read_text(SceneText text, const char *title, const Overrides *overrides, uint64_t seed,
                     World *world, Message *error);

/* In summary.c. A file says what it is in the first paragraph of its first comment. */
Message scene_summary(SceneText text);

/* In scene_write.c. The last line that it writes is a checksum. `scene_is_untouched` checks that,
 * and so tells whether a file is still just as it was saved. */
void scene_write(FILE *file, const World *world);
bool scene_is_untouched(FILE *file);

#endif
