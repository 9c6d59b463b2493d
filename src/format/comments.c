#include "format/comments.h"

#include "format/goal_texts.h"
#include "format/ini_lines.h"
#include "format/quantities.h"
#include "format/sections.h"

/* A value, while its end is being looked for. */
typedef struct Scan {
    const Field *key;
    char *value;
    const Names *known;
    Message *error;
} Scan;

bool comment_is_possible(const char *value)
{
    return value[0] != '\0' && strpbrk(value + 1, "#;") != NULL;
}

/* How far it is to the next # or ; that could begin a comment, or else to the end. The first
 * character never does, and nor does the # of a number, as in "ball #2". */
static size_t to_next_mark(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0') {
        length += 1 + strcspn(text + length + 1, "#;");
        if (text[length] != '#' || text[length + 1] < '0' || text[length + 1] > '9') {
            break;
        }
    }
    return length;
}

bool value_reads_plainly(const char *value)
{
    return value[to_next_mark(value)] == '\0' && ini_keeps_blanks(value);
}

static bool names_something(const Scan *scan, const char *text)
{
    Message body;
    if (key_is_one_of(scan->key, " show against ")) {
        return quantity_is_well_formed(text, &body) && names_find(scan->known, body.text) != NULL;
    }
    return names_find(scan->known, text) != NULL;
}

/* The longest reading up to `limit` that names something wins, and failing that the shortest. */
static char *end_of_name(const Scan *scan, char *start, char *limit)
{
    char *best = NULL;
    for (char *end = start; end < limit && (best == NULL || end - scan->value <= LONGEST_NAME);) {
        end += to_next_mark(end);
        end = end < limit ? end : limit;
        const Message name = message_trimmed(start, end);
        if (best == NULL || names_something(scan, name.text)) {
            best = end;
        }
    }
    return best != NULL ? best : limit;
}

static bool is_in_braces(const char *text, const char *place)
{
    while (place > text && *place != '{' && *place != '}') {
        place--;
    }
    return *place == '{' && strchr(place, '}') != NULL;
}

static char *refuse_doubt(const Scan *scan, const char *mark)
{
    message_set(scan->error,
                "'%.30s' could be a comment or part of %s: put a space after the %c to make it a "
                "comment, or write %s := \"...\"",
                mark, scan->key->name, *mark, scan->key->name);
    return NULL;
}

/* In a text, a mark belongs to the word before it, as in "C# is next; wait". In a group, as in a
 * number, it need not. */
static char *end_of_words(const Scan *scan, bool is_text)
{
    char *mark = scan->value;
    for (mark += to_next_mark(mark); *mark != '\0'; mark += to_next_mark(mark)) {
        const bool follows_gap = mark[-1] == ' ';
        const bool precedes_gap = mark[1] == '\0' || mark[1] == ' ' || mark[1] == *mark;
        if (is_text && (!follows_gap || is_in_braces(scan->value, mark))) {
            continue;
        }
        if (precedes_gap || !follows_gap ||
            (*mark == ';' && (!is_text || text_begins_with_letter(mark + 1)))) {
            return mark;
        }
        return refuse_doubt(scan, mark);
    }
    return mark;
}

static char *end_of_entry(const Scan *scan, char *start)
{
    if (key_is_one_of(scan->key, " show ")) {
        return end_of_name(scan, start, start + strcspn(start, ","));
    }
    return start + strcspn(start, ",#;");
}

/* A slip such as "bob.yy" counts, so that it is reported rather than taken for a comment. */
static bool looks_like_quantity(const Scan *scan, Message entry)
{
    Message body;
    if (quantity_is_well_formed(entry.text, &body)) {
        return true;
    }
    char *dot = strrchr(entry.text, '.');
    if (dot == NULL || !text_begins_with_letter(dot + 1) || strchr(dot, ' ') != NULL) {
        return false;
    }
    *dot = '\0';
    return strchr(entry.text, ' ') == NULL || names_find(scan->known, entry.text) != NULL;
}

static bool looks_like_entry(const Scan *scan, const Message *entry)
{
    const char *text = entry->text;
    if (key_is_one_of(scan->key, " show ")) {
        return looks_like_quantity(scan, *entry);
    }
    if (key_is_one_of(scan->key, " ammo ")) {
        Ammo ammo;
        Message cause;
        return ammo_parse(text, &ammo, &cause) && ammo.count > 0;
    }
    return strpbrk(text, "0123456789") != NULL && text[strspn(text, "0123456789+-.eE ()")] == '\0';
}

static bool begins_like_entry(const Scan *scan, Message entry)
{
    entry.text[strcspn(entry.text, " ")] = '\0';
    return looks_like_entry(scan, &entry);
}

/* A semicolon separates entries if one follows it. But people also set a comment off with " ;", so
 * that is doubtful, unless the list has done so before or cannot be whole yet. */
static char *end_of_list(const Scan *scan)
{
    bool has_semicolons = false;
    bool has_gaps = false; /* before them */
    char *const first_end = end_of_entry(scan, scan->value);
    char *end = first_end;
    while (*end == ',' || (*end == ';' && end > scan->value)) {
        char *next = end_of_entry(scan, end + 1);
        if (*end == ';') {
            const Message entry = message_trimmed(end + 1, next);
            const bool follows_gap = end[-1] == ' ';
            const bool keeps_style = has_semicolons && follows_gap == has_gaps;
            if (!looks_like_entry(scan, &entry) &&
                !(keeps_style && begins_like_entry(scan, entry))) {
                break;
            }
            const bool is_one_point = end == first_end && key_is_one_of(scan->key, " points ");
            if (follows_gap && !keeps_style && !is_one_point) {
                message_set(scan->error,
                            "'; %.30s' could be a comment or more of %s: use # for a comment, or a "
                            "comma to go on",
                            entry.text, scan->key->name);
                return NULL;
            }
            has_semicolons = true;
            has_gaps = follows_gap;
            *end = ',';
        }
        end = next;
    }
    return end;
}

/* NULL if there is doubt. */
static char *end_of_value(const Scan *scan)
{
    if (key_is_one_of(scan->key, " text group ")) {
        return end_of_words(scan, key_is_one_of(scan->key, " text "));
    }
    if (key_is_one_of(scan->key, " points show ammo solution ")) {
        return end_of_list(scan);
    }
    return end_of_name(scan, scan->value, strchr(scan->value, '\0'));
}

bool comment_remove(const Field *key, char *value, const Names *known, Message *error)
{
    char *end = end_of_value(&(Scan){key, value, known, error});
    if (end == NULL) {
        return false;
    }
    const char *second_quote = value[0] == '"' ? strchr(value + 1, '"') : NULL;
    if (second_quote != NULL && second_quote > end) {
        return message_set(error, "quotes do not hide a %c; for that, write %s := \"...\"", *end,
                           key->name);
    }
    /* A list that is only a comment stays, to be refused as a list. */
    if (end > value) {
        end -= end[-1] == ' ';
        *end = '\0';
    }
    return true;
}
