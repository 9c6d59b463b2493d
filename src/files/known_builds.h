/* The texts that a person has saved or opened, by size and checksum, so that they are known under
 * any name. That tells a build from a script's own output, which the script may replace. */
#ifndef KINETTY_FILES_KNOWN_BUILDS_H
#define KINETTY_FILES_KNOWN_BUILDS_H

#include <stdbool.h>

void known_builds_add(const char *path);
bool known_builds_have(const char *path);

#endif
