#include "app/text_feed.h"

#include "base/descriptor.h"

#include <errno.h>
#include <unistd.h>

int text_feed_fd(const TextFeed *feed, const Stage *stage)
{
    return stage->scene->on_text != NULL && stage->options.text_piped && !feed->ended &&
                   !stage->paused
               ? STDIN_FILENO
               : -1;
}

static void read_more(TextFeed *feed, int patience_ms)
{
    if (!descriptor_await(STDIN_FILENO, READY_TO_READ, patience_ms)) {
        return;
    }
    if (feed->count == TEXT_FEED_SIZE) {
        feed->count = feed->taken = 0;
    }
    const ssize_t count =
        read(STDIN_FILENO, feed->bytes + feed->count, TEXT_FEED_SIZE - feed->count);
    feed->count += count > 0 ? (size_t)count : 0;
    feed->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

void text_feed_step(TextFeed *feed, Stage *stage, int patience_ms)
{
    if (stage->scene->on_text == NULL || !stage->options.text_piped) {
        return;
    }
    if (feed->world_number != stage->world_number) {
        feed->world_number = stage->world_number;
        feed->taken = 0;
    }
    if (feed->taken == feed->count && !feed->ended) {
        read_more(feed, patience_ms);
    }
    if (feed->taken < feed->count) {
        feed->taken +=
            stage->scene->on_text(stage, feed->bytes + feed->taken, feed->count - feed->taken);
    }
}
