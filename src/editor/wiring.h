/* What a wire between two things can mean, and the edits that make and remove one. */
#ifndef KINETTY_EDITOR_WIRING_H
#define KINETTY_EDITOR_WIRING_H

#include "editor/editor.h"

/* Lists the meanings of a drag from one thing to another, the likeliest first. `near` is where the
 * drag ended, which chooses among the joints of a body. Returns how many there are. */
int32_t wiring_list(const World *world, ThingId from, ThingId to, Vec2 near, Socket *sockets);

bool wiring_exists(const World *world, const Socket *socket);

/* Both fill `targets`, which must outlive the edit, as must the socket. Whatever is to be named
 * gets a name. */
Edit edit_wiring(const Socket *socket, Selection *targets);
Edit edit_unwiring(const Socket *socket, Selection *targets);

#endif
