#include "format/shared_line.h"

#include "format/ini.h"

#include <netinet/in.h>
#include <resolv.h>
#include <zlib.h>

#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define WRAPPING " \t\r\n>" /* what a mail or a chat may put into a long word */
enum { GROUP_LETTERS = 4, GROUP_BYTES = 3, WINDOW_BYTES = 1 << 16 };

char *base64_of(const void *bytes, size_t count)
{
    const size_t size = (count / GROUP_BYTES + 1) * GROUP_LETTERS + 1;
    char *letters = memory_zeroed(1, size);
    b64_ntop(bytes, count, letters, size);
    return letters;
}

/* The padding is left off, since the compressed stream knows its own end. */
char *shared_line_of(SceneText text)
{
    uLongf size = compressBound(text.size);
    Bytef *packed = memory_zeroed(1, size);
    if (compress2(packed, &size, (const Bytef *)text.bytes, text.size, Z_BEST_COMPRESSION) !=
        Z_OK) {
        memory_exhausted();
    }
    char *letters = base64_of(packed, size);
    const size_t length = strcspn(letters, "=");
    char *line = memory_zeroed(1, sizeof SHARED_LINE_MARK + length);
    memcpy(stpcpy(line, SHARED_LINE_MARK), letters, length);
    free(letters);
    free(packed);
    return line;
}

char *shared_line_of_world(const World *world)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = memory_required(open_memstream(&bytes, &size));
    scene_write(file, world);
    fclose(file);
    char *line = shared_line_of((SceneText){bytes, size});
    free(bytes);
    return line;
}

static bool is_among(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte) != NULL;
}

/* Returns what follows the mark, or NULL if that does not begin here. */
static const char *after_mark(const char *next, const char *end)
{
    for (const char *mark = SHARED_LINE_MARK; *mark != '\0'; mark++, next++) {
        while (next < end && is_among(*next, WRAPPING)) {
            next++;
        }
        if (next == end || (*next | ' ') != *mark) {
            return NULL;
        }
    }
    return next;
}

/* A scene file may quote a shared line. It is known by a line that is only a heading. */
static const char *find_letters(SceneText text)
{
    const char *end = text.bytes + text.size;
    char first = '\0'; /* of this line, but for blanks */
    char last = '\0';
    for (const char *next = text.bytes; next < end; next++) {
        if (is_among(*next, "\r\n")) {
            if (first == '[' && last == ']') {
                return NULL;
            }
            first = '\0';
        } else if (*next > ' ' && *next < 0x7f) {
            first = (char)(first != '\0' ? first : *next);
            last = *next;
            if ((*next | ' ') == SHARED_LINE_MARK[0] && !is_among(first, "#;") &&
                after_mark(next, end) != NULL) {
                return after_mark(next, end);
            }
        }
    }
    return NULL;
}

bool shared_line_is_in(SceneText text)
{
    return find_letters(text) != NULL;
}

/* All that is not of the alphabet is passed over: the stream's checksum tells whether what is left
 * is right. Words after the line become bytes after the stream's end, which are never read. */
static Bytef *decode(const char *next, const char *end, uInt *size)
{
    char *letters = memory_zeroed(1, (size_t)(end - next) + GROUP_LETTERS);
    size_t count = 0;
    for (; next < end; next++) {
        if (is_among(*next, ALPHABET)) {
            letters[count++] = *next;
        }
    }
    while (count % GROUP_LETTERS != 0) {
        letters[count++] = ALPHABET[0];
    }
    Bytef *packed = memory_zeroed(1, count + 1);
    *size = (uInt)max_int(b64_pton(letters, packed, count + 1), 0);
    free(letters);
    return packed;
}

/* A trial that keeps nothing, so that a line of any unpacked size takes no memory to refuse. */
static bool measure(Bytef *packed, uInt packed_size, uLongf *size, Message *error)
{
    Bytef window[WINDOW_BYTES];
    z_stream stream = {.next_in = packed, .avail_in = packed_size};
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= INI_MOST_BYTES) {
        stream.next_out = window;
        stream.avail_out = sizeof window;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    *size = stream.total_out;
    inflateEnd(&stream);
    if (*size > INI_MOST_BYTES) {
        return message_set(error, "the shared line unpacks to more than a file's %d MiB",
                           INI_MOST_BYTES >> 20);
    }
    return status == Z_STREAM_END ||
           message_set(error, "the shared line is %s; copy all of it again",
                       status == Z_BUF_ERROR ? "cut short" : "damaged");
}

bool scene_read_any(SceneText text, const char *title, const Overrides *overrides, uint64_t seed,
                    World *world, Message *error)
{
    const char *letters = find_letters(text);
    if (letters == NULL) {
        return scene_read_text(text, title, overrides, seed, world, error);
    }
    uInt packed_size = 0;
    uLongf size = 0;
    Bytef *packed = decode(letters, text.bytes + text.size, &packed_size);
    bool is_read = measure(packed, packed_size, &size, error);
    if (is_read) {
        Bytef *bytes = memory_zeroed(1, size + 1);
        uncompress(bytes, &size, packed, packed_size);
        is_read = scene_read_text((SceneText){(const char *)bytes, size}, title, overrides, seed,
                                  world, error);
        free(bytes);
    }
    free(packed);
    return is_read;
}
