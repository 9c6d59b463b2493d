/* Fills the menu with the examples and the user's recent files. */
#ifndef KINETTY_APP_LIBRARY_H
#define KINETTY_APP_LIBRARY_H

#include "scenes/stage/stage.h"

void library_list(Menu *menu);

#endif
