/* Copies of files that are about to be replaced. */
#ifndef KINETTY_FILES_BACKUP_H
#define KINETTY_FILES_BACKUP_H

#include "files/destination.h"

typedef struct Backup {
    char path[PATH_MAX]; /* empty if there is none */
    bool is_new;         /* and not an earlier one with the same text */
} Backup;

/* The first is FILE~, and later ones are FILE.~2~ and so on: none replaces another. Fails with
 * errno. */
bool backup_make(const Destination *file, Backup *backup);
/* Whether the file, since replaced, has just the text of its backup. */
bool backup_is_needless(const Backup *backup, const char *path);
/* For when the file was not changed after all. */
void backup_withdraw(Backup *backup);

#endif
