/* Brings a shared line to the user. */
#ifndef KINETTY_APP_SHARING_H
#define KINETTY_APP_SHARING_H

#include "app/source.h"
#include "term/terminal.h"

/* For --share: prints the line for the stage's build. */
bool share_print(const Stage *stage, const Source *source, Message *error);
/* For the key: offers the line to the clipboard, and keeps it in a file. */
void share_hand_over(Terminal *terminal, const char *line, Message *report);

#endif
