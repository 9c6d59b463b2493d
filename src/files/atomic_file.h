/* Writes a file whole or not at all: into a temporary file, which then takes its place. */
#ifndef KINETTY_FILES_ATOMIC_FILE_H
#define KINETTY_FILES_ATOMIC_FILE_H

#include "base/interrupt.h"
#include "files/destination.h"

#include <stdio.h>

typedef void FileWriter(FILE *file, const void *content);

/* On failure errno tells why, and the old file is untouched. A stream is simply written to, and
 * only the wait for its reader can be interrupted. */
bool atomic_file_write(const char *path, FileWriter *writer, const void *content,
                       const Interrupt *interrupt);
/* Writes a new file, with permissions as for create_like, or leaves none. */
bool file_create(const char *path, const Destination *model, FileWriter *writer,
                 const void *content);
/* Whether atomic_file_write looks possible; errno tells why not. */
bool atomic_file_check(const Destination *destination);

#endif
