#include "format/ini.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct LineBuffer {
    FILE *file;
    int64_t bytes_read;
    char line[INI_LONGEST_LINE + 1];
} LineBuffer;

static bool check_size(int64_t bytes, Message *error)
{
    return bytes <= INI_MOST_BYTES ||
           message_set(error, "the file is larger than the limit of %d MiB", INI_MOST_BYTES >> 20);
}

/* UTF-16 text begins with the byte order mark FE FF or FF FE, or with a letter and a zero byte. */
static bool starts_like_utf16(int first, int second)
{
    return ((first & 0xfe) == 0xfe && (second & 0xfe) == 0xfe) || second == '\0';
}

/* Reads the line that begins with `byte`. It ends at LF, CRLF or CR. */
static bool read_line(LineBuffer *input, int byte, Message *error)
{
    int32_t length = 0;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(input->file)) {
        if (input->bytes_read == 0 && length == 1 && starts_like_utf16(input->line[0], byte)) {
            return message_set(error, "the file is UTF-16; save it as UTF-8");
        }
        if (byte == '\0') {
            return message_set(error, "this is a binary file, not UTF-8 text");
        }
        if (length == INI_LONGEST_LINE) {
            return message_set(error, "the line is longer than the limit of %d bytes",
                               INI_LONGEST_LINE);
        }
        input->line[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc_unlocked(input->file)) != '\n') {
        ungetc(byte, input->file);
    }
    input->line[length] = '\0';
    input->bytes_read += length + 1;
    return check_size(input->bytes_read, error);
}

/* Leaves single spaces between words, and none at the ends. */
static void squeeze_blanks(char *line)
{
    char *end = line;
    bool gap = false;
    for (const char *next = line; *next != '\0';) {
        const size_t blank = text_blank_length(next);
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

static bool is_comment_or_end(const char *text)
{
    return *text == '\0' || *text == '#' || *text == ';';
}

static bool take_heading(IniReader *reader, char *line)
{
    char *close = strchr(line, ']');
    if (close == NULL) {
        return message_set(&reader->error, "this section's heading has no ']'");
    }
    if (!is_comment_or_end(close + 1 + (close[1] == ' '))) {
        return message_set(&reader->error, "only a comment may follow a section's heading");
    }
    *close = '\0';
    squeeze_blanks(line + 1);
    return reader->on_section(reader, line + 1);
}

/* In key := "value", the value is everything between the line's first and last quote, unchanged. */
static bool take_exact_pair(IniReader *reader, char *line, char *sign)
{
    char *open = strchr(sign, '"');
    char *close = strrchr(sign, '"');
    if (open == close) {
        return message_set(&reader->error, "after :=, put the value between double quotes");
    }
    *sign = *open = *close = '\0';
    squeeze_blanks(line);
    squeeze_blanks(sign + 2);
    squeeze_blanks(close + 1);
    if (sign[2] != '\0' || !is_comment_or_end(close + 1)) {
        return message_set(&reader->error, "after :=, put the whole value between double quotes");
    }
    return reader->on_pair(reader, &(IniPair){.key = line, .value = open + 1, .is_exact = true});
}

static bool take_pair(IniReader *reader, char *line)
{
    char *sign = line + strcspn(line, "=:#;");
    if (sign == line || (*sign != '=' && *sign != ':')) {
        return message_set(&reader->error, "expected 'key = value' or '[section]', not '%.60s'",
                           line);
    }
    char *value = sign + 1 + (sign[1] == ' ');
    char *key_end = sign[-1] == ' ' ? sign - 1 : sign;
    *key_end = '\0';
    return reader->on_pair(reader, &(IniPair){.key = line, .value = value});
}

static bool take_line(IniReader *reader, char *line)
{
    char *sign = line + strcspn(line, "=:#;[");
    if (strncmp(sign, ":=", 2) == 0) {
        return take_exact_pair(reader, line, sign);
    }
    squeeze_blanks(line);
    if (is_comment_or_end(line)) {
        reader->on_comment(reader, line);
        return true;
    }
    return line[0] == '[' ? take_heading(reader, line) : take_pair(reader, line);
}

bool ini_read(IniReader *reader, FILE *file)
{
    LineBuffer input = {.file = file};
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && !check_size(status.st_size, &reader->error)) {
        return false;
    }
    for (int byte = 0; (byte = getc_unlocked(file)) != EOF;) {
        reader->line++;
        if (!read_line(&input, byte, &reader->error) || !take_line(reader, input.line)) {
            return false;
        }
    }
    return !ferror(file) || message_set(&reader->error, "%s", strerror(errno));
}

void ini_cut_comment(const IniPair *pair)
{
    char *value = pair->value;
    if (!pair->is_exact && value[0] != '\0') {
        char *end = value + 1 + strcspn(value + 1, "#;");
        *(end[-1] == ' ' ? end - 1 : end) = '\0';
    }
}
