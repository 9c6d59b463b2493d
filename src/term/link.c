#include "term/link.h"

#include "base/descriptor.h"
#include "base/scalar.h"
#include "term/signals.h"

#include <errno.h>
#include <unistd.h>

#define STATUS_REQUEST "\033[5n"
#define LONGEST_WRITE (25 * MILLISECOND)
#define TOLERATED_DELAY (60 * MILLISECOND)     /* that our own output may add to a round trip */
#define FIRST_ANSWER_TIME (1500 * MILLISECOND) /* after which a terminal counts as mute */
#define LOST_ANSWER_TIME (2 * SECOND)          /* beyond the quickest round trip */
enum {
    SMALLEST_WINDOW = 6000,
    LARGEST_WINDOW = 1 << 22,
    REQUEST_LENGTH = sizeof STATUS_REQUEST - 1
};

void link_free(Link *link)
{
    ARRAY_FREE(link->queue);
}

bool link_is_answering(const Link *link)
{
    return link->window > 0;
}

bool link_awaits_answer(const Link *link)
{
    const Nanoseconds patience =
        link_is_answering(link) ? link->quickest + LOST_ANSWER_TIME : FIRST_ANSWER_TIME;
    return link->answered < link->asked &&
           clock_now() - link->awaited[link->answered % LINK_RECEIPTS].sent < patience;
}

/* Like TCP: the window grows while answers come promptly, and shrinks when they queue up. */
void link_note_answer(Link *link)
{
    if (link->answered == link->asked) {
        return;
    }
    const Receipt receipt = link->awaited[link->answered++ % LINK_RECEIPTS];
    const Nanoseconds round_trip = clock_now() - receipt.sent;
    if (!link_is_answering(link) || round_trip < link->quickest) {
        link->quickest = round_trip;
    }
    const bool prompt = round_trip < link->quickest + TOLERATED_DELAY;
    const bool limiting = 2 * link->under_way >= link->window;
    link->window += prompt ? limiting * receipt.size : -receipt.size / 2;
    link->window = clamp_int(link->window, SMALLEST_WINDOW, LARGEST_WINDOW);
    link->under_way -= receipt.size;
}

static int32_t room(const Link *link)
{
    if (!link_is_answering(link)) {
        return INT32_MAX;
    }
    if (!link_awaits_answer(link)) {
        return link->window;
    }
    const int32_t free = link->window - link->under_way;
    return link->asked - link->answered < LINK_RECEIPTS - 2 && free > link->window / 4 ? free : 0;
}

bool link_is_clear(const Link *link)
{
    return link->queue.count == 0 && room(link) > 0;
}

static void expect_answer(Link *link, int32_t size)
{
    if (!link_awaits_answer(link) && link_is_answering(link)) {
        link->answered = link->asked;
        link->under_way = 0;
    }
    if (link->asked - link->answered < LINK_RECEIPTS) {
        link->awaited[link->asked++ % LINK_RECEIPTS] = (Receipt){clock_now(), size};
        link->under_way += size;
    }
}

/* A piece may end only where no sequence or character is cut in two. */
static int32_t next_boundary(const Link *link, int32_t from)
{
    while (from < link->queue.count && link->queue.items[from] != '\033') {
        from++;
    }
    return from;
}

/* The request is spliced into the queue, so that a piece is one run of bytes and one write. */
static void begin_piece(Link *link, int32_t size, bool ask)
{
    link->piece_end =
        next_boundary(link, link->written + min_int(size, link->queue.count - link->written));
    if (ask) {
        const int32_t rest = link->queue.count - link->piece_end;
        ARRAY_RESIZE(link->queue, link->queue.count + REQUEST_LENGTH);
        char *end = link->queue.items + link->piece_end;
        memmove(end + REQUEST_LENGTH, end, (size_t)rest);
        memcpy(end, STATUS_REQUEST, REQUEST_LENGTH);
        link->piece_end += REQUEST_LENGTH;
        expect_answer(link, link->piece_end - link->written);
    }
    link->piece_asks = ask;
}

static void write_piece(Link *link)
{
    signals_set_timeout(LONGEST_WRITE);
    const ssize_t count = write(STDOUT_FILENO, link->queue.items + link->written,
                                (size_t)(link->piece_end - link->written));
    const int failure = count < 0 ? errno : 0;
    signals_set_timeout(0);
    if (failure == EAGAIN) {
        descriptor_await(STDOUT_FILENO, READY_TO_WRITE, (int32_t)(LONGEST_WRITE / MILLISECOND));
    }
    link->broken |= failure != 0 && failure != EINTR && failure != EAGAIN;
    link->written += count > 0 ? (int32_t)count : 0;
    if (link->written == link->queue.count || link->broken) {
        link->written = link->piece_end = link->queue.count = 0;
    }
}

bool link_flush(Link *link)
{
    if (link->written == link->piece_end && link->queue.count > 0 && room(link) > 0) {
        begin_piece(link, room(link), link_is_answering(link));
    }
    if (link->written < link->piece_end) {
        write_piece(link);
    }
    return link->queue.count == 0;
}

void link_send_now(Link *link, const char *text, bool ask)
{
    const int32_t cut = link->written == 0 ? 0 : next_boundary(link, link->written);
    if (link->piece_asks && cut < link->piece_end && link->asked > link->answered) {
        link->under_way -= link->awaited[--link->asked % LINK_RECEIPTS].size;
    }
    link->queue.count = cut;
    bytes_append(&link->queue, text);
    begin_piece(link, INT32_MAX, ask);
    signals_begin_wait();
    while (link->queue.count > 0) {
        const int32_t before = link->written;
        write_piece(link);
        if (link->written > before) {
            signals_renew_patience();
        }
    }
    signals_end_wait();
}
