#include "format/shared_line.h"

#include "format/ini.h"

#include <netinet/in.h>
#include <resolv.h>
#include <zlib.h>

#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define WRAPPING " \t\r\n>" /* what a mail or a chat may put into a long word */
enum { MOST_MARKS = 16 };   /* that are tried in one text */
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

/* Returns what follows the next mark, or NULL. */
static const char *find_letters(const char *next, const char *end)
{
    for (; next < end; next++) {
        const char *letters = (*next | ' ') == SHARED_LINE_MARK[0] ? after_mark(next, end) : NULL;
        if (letters != NULL) {
            return letters;
        }
    }
    return NULL;
}

bool shared_line_is_in(SceneText text)
{
    return find_letters(text.bytes, text.bytes + text.size) != NULL;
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

/* Returns NULL if it does not unpack. The caller frees the bytes. */
static char *unpack(const char *letters, const char *end, size_t *size, Message *error)
{
    uInt packed_size = 0;
    uLongf unpacked_size = 0;
    Bytef *packed = decode(letters, end, &packed_size);
    Bytef *bytes = NULL;
    if (measure(packed, packed_size, &unpacked_size, error)) {
        bytes = memory_zeroed(1, unpacked_size + 1);
        uncompress(bytes, &unpacked_size, packed, packed_size);
    }
    free(packed);
    *size = unpacked_size;
    return (char *)bytes;
}

/* A scene file may quote a shared line, and a chat may speak of the mark before the line comes. So
 * the text is first tried as a file, and then each mark in turn: the checksum decides. */
bool scene_read_any(SceneText text, const char *title, const Overrides *overrides, uint64_t seed,
                    World *world, Message *error)
{
    const char *end = text.bytes + text.size;
    const char *letters = text.bytes;
    if (scene_read_text(text, title, overrides, seed, world, error)) {
        return true;
    }
    const bool is_of_a_file =
        memchr(text.bytes, '=', text.size) != NULL && memchr(text.bytes, ']', text.size) != NULL;
    for (int32_t tried = 0; tried < MOST_MARKS && (letters = find_letters(letters, end)) != NULL;
         tried++) {
        Message cause;
        size_t size = 0;
        char *bytes = unpack(letters, end, &size, &cause);
        if (bytes != NULL) {
            const bool is_read =
                scene_read_text((SceneText){bytes, size}, title, overrides, seed, world, error);
            free(bytes);
            return is_read;
        }
        *error = is_of_a_file ? *error : cause;
        if (size > INI_MOST_BYTES) {
            break;
        }
    }
    return false;
}
