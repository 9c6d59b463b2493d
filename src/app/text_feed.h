/* Brings standard input to a scene that reads it, no faster than the scene takes it. */
#ifndef KINETTY_APP_TEXT_FEED_H
#define KINETTY_APP_TEXT_FEED_H

#include "scenes/stage/stage.h"

enum { TEXT_FEED_SIZE = 1 << 16 };

/* Text stays until the buffer is full, so that a restart can show it again. */
typedef struct TextFeed {
    char bytes[TEXT_FEED_SIZE];
    size_t count, taken;
    uint64_t world_number; /* of the stage, when it last took some */
    bool ended;
} TextFeed;

/* Waits at most `patience_ms` for the writer. */
void text_feed_step(TextFeed *feed, Stage *stage, int patience_ms);
/* The descriptor to wait on for more, or -1. */
int text_feed_fd(const TextFeed *feed, const Stage *stage);

#endif
