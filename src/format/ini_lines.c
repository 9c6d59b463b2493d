#include "format/ini_lines.h"

#include "base/memory.h"

#include <errno.h>
#include <ini.h>
#include <string.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct Feed {
    IniReader *reader;
    FILE *file;
    int64_t bytes;
    bool failed;
    char line[INI_LONGEST_LINE + 1];
} Feed;

static bool fail(Feed *feed, const char *cause)
{
    feed->failed = true;
    return message_set(&feed->reader->error, "%s", cause);
}

static bool refuse_size(Feed *feed)
{
    feed->failed = true;
    return message_set(&feed->reader->error, "the file is larger than the limit of %d MiB",
                       INI_MOST_BYTES >> 20);
}

/* A line ends at LF, CRLF or CR. Returns false at the end of the file, or on failure. */
static bool read_line(Feed *feed)
{
    int32_t length = 0;
    int byte = getc_unlocked(feed->file);
    if (byte == EOF) {
        return ferror(feed->file) && fail(feed, strerror(errno));
    }
    feed->reader->line++;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(feed->file)) {
        const bool marked = feed->bytes == 0 && length == 1 && (feed->line[0] & 0xfe) == 0xfe &&
                            (byte & 0xfe) == 0xfe;
        if (marked || (byte == '\0' && feed->bytes == 0 && length == 1)) {
            return fail(feed, "the file is UTF-16; save it as UTF-8");
        }
        if (byte == '\0' || length == INI_LONGEST_LINE) {
            return fail(feed, byte == '\0' ? "this is a binary file, not UTF-8 text"
                                           : "the line is longer than the limit of 65536 bytes");
        }
        feed->line[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc_unlocked(feed->file)) != '\n') {
        ungetc(byte, feed->file);
    }
    feed->line[length] = '\0';
    feed->bytes += length + 1;
    return feed->bytes <= INI_MOST_BYTES || refuse_size(feed);
}

static size_t blank_length(const char *text)
{
    if (strncmp(text, BYTE_ORDER_MARK, 3) == 0) {
        return 3;
    }
    return strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2
                                                 : (*text == ' ' || *text == '\t' || *text == '\f');
}

/* Leaves single spaces between words, and none at the ends. */
static void squeeze_blanks(char *line)
{
    char *end = line;
    bool gap = false;
    for (const char *next = line; *next != '\0';) {
        const size_t blank = blank_length(next);
        if (blank == 0 && gap && end > line) {
            *end++ = ' ';
        }
        if (blank == 0) {
            *end++ = *next;
        }
        gap = blank > 0;
        next += blank > 0 ? blank : 1;
    }
    *end = '\0';
}

bool ini_keeps_blanks(const char *text)
{
    for (const char *next = text; *next != '\0'; next++) {
        const bool is_gap = *next == ' ' && next > text && next[1] != ' ' && next[1] != '\0';
        if (!is_gap && blank_length(next) > 0) {
            return false;
        }
    }
    return true;
}

static bool take_heading(Feed *feed)
{
    char *close = strchr(feed->line, ']');
    if (close == NULL) {
        return fail(feed, "this section's heading has no ']'");
    }
    const char after = close[1 + (close[1] == ' ')];
    if (after != '\0' && after != '#' && after != ';') {
        return fail(feed, "only a comment may follow a section's heading");
    }
    *close = '\0';
    squeeze_blanks(feed->line + 1);
    feed->failed = !feed->reader->on_section(feed->reader, feed->line + 1);
    return !feed->failed;
}

/* key := "value" gives all that stands between the line's first and last quote, as it is. */
static void take_exact_pair(Feed *feed, char *sign)
{
    char *open = strchr(sign, '"');
    char *close = strrchr(sign, '"');
    if (open == close) {
        fail(feed, "after :=, put the value between double quotes");
        return;
    }
    *sign = *open = *close = '\0';
    squeeze_blanks(feed->line);
    squeeze_blanks(sign + 2);
    squeeze_blanks(close + 1);
    if (sign[2] != '\0' || (close[1] != '\0' && close[1] != '#' && close[1] != ';')) {
        fail(feed, "after :=, put the whole value between double quotes");
        return;
    }
    feed->reader->whole_value = open + 1;
    feed->failed = !feed->reader->on_key(feed->reader, feed->line, open + 1);
}

/* A value may begin with # or ; (a colour, a glyph); anywhere else they end it. Returns whether
 * inih is to read it. */
static bool tidy_pair(Feed *feed, char *tidied, size_t size)
{
    char *line = feed->line;
    const int key_length = (int)strcspn(line, "=:#;");
    if (key_length == 0 || (line[key_length] != '=' && line[key_length] != ':')) {
        feed->failed = true;
        return message_set(&feed->reader->error,
                           "expected 'key = value' or '[section]', not '%.60s'", line);
    }
    char *value = line + key_length + 1 + (line[key_length + 1] == ' ');
    const int value_length = *value == '\0' ? 0 : 1 + (int)strcspn(value + 1, "#;");
    feed->reader->whole_value = value;
    const bool ends_in_ascii = value_length == 0 || (value[value_length - 1] & 0x80) == 0;
    if (snprintf(tidied, size, "%.*s=%.*s", key_length, line, value_length, value) <
            (int)size - 2 &&
        ends_in_ascii) {
        return true;
    }
    /* These go round inih. An outline's points outgrow its line, and on macOS its isspace would
     * trim the last byte off a letter such as à. */
    char *cut = memory_required(strndup(value, (size_t)value_length));
    squeeze_blanks(cut);
    line[key_length - (line[key_length - 1] == ' ')] = '\0';
    feed->failed = !feed->reader->on_key(feed->reader, line, cut);
    free(cut);
    return false;
}

static char *next_line(char *tidied, int size, void *stream)
{
    Feed *feed = stream;
    while (!feed->failed && read_line(feed)) {
        char *sign = feed->line + strcspn(feed->line, "=:#;[");
        feed->reader->is_exact = strncmp(sign, ":=", 2) == 0;
        if (feed->reader->is_exact) {
            take_exact_pair(feed, sign);
            continue;
        }
        squeeze_blanks(feed->line);
        const char first = feed->line[0];
        if (first == '[') {
            take_heading(feed);
        } else if (first == '#' || first == ';') {
            feed->reader->on_comment(feed->reader, feed->line);
        } else if (first != '\0' && tidy_pair(feed, tidied, (size_t)size)) {
            return tidied;
        }
    }
    return NULL;
}

static int take_pair(void *user, const char *section, const char *key, const char *value)
{
    Feed *feed = user;
    feed->failed = !feed->reader->on_key(feed->reader, key, value);
    return !feed->failed;
}

bool ini_lines_read(IniReader *reader, FILE *file)
{
    Feed feed = {.reader = reader, .file = file};
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size > INI_MOST_BYTES) {
        return refuse_size(&feed);
    }
    if (ini_parse_stream(next_line, &feed, take_pair, &feed) != 0 && !feed.failed) {
        fail(&feed, "inih cannot read this file");
    }
    return !feed.failed;
}
