/* What the screensaver shows, in turns that fade into each other. */
#ifndef KINETTY_APP_PLAYLIST_H
#define KINETTY_APP_PLAYLIST_H

#include "app/source.h"

typedef struct Playlist {
    ARRAY(char *) names;
    int32_t playing;
    int64_t turns; /* that are over */
} Playlist;

/* Fills it if the options ask for a tour, and checks that all of it opens. `status` is as in
 * source_open. */
bool playlist_read(Playlist *playlist, const Options *options, int *status, Message *error);
void playlist_free(Playlist *playlist);

/* Opens the next entry, once this one's turn is over. */
void playlist_step(Playlist *playlist, const Options *options, Source *source, Stage *stage);
/* From 0 in the middle of a turn to 1 between two. */
float playlist_fade(const Playlist *playlist, const Stage *stage);

#endif
