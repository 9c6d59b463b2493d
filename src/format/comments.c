#include "format/comments.h"

#include "kinds/support/quantities.h"

/* The state of a search for a value's end. Below, a mark is a # or a ;. */
typedef struct Scan {
    const Key *key;
    char *value;
    const Names *known;
    Message *error;
} Scan;

bool comment_is_possible(const char *value)
{
    return value[0] != '\0' && strpbrk(value + 1, "#;") != NULL;
}

/* Returns the distance to the next mark that could begin a comment, or else to the end. The first
 * character never begins one, and nor does the # of a number, as in "ball #2". */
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
    return value[to_next_mark(value)] == '\0' && text_has_plain_blanks(value);
}

static bool names_signal(const Scan *scan, const char *text)
{
    const Name *found = names_find(scan->known, text);
    return found != NULL && found->number == NAMES_SIGNAL;
}

static bool names_something(const Scan *scan, const char *text)
{
    Message body;
    if (scan->key->syntax == SYNTAX_QUANTITY || scan->key->syntax == SYNTAX_QUANTITIES) {
        return names_signal(scan, text) ||
               (quantity_is_well_formed(text, &body) && names_find(scan->known, body.text) != NULL);
    }
    if (scan->key->syntax == SYNTAX_NAMES && names_find(scan->known, text) == NULL) {
        return names_find(scan->known, name_before_number(text).text) != NULL;
    }
    return names_find(scan->known, text) != NULL;
}

/* A name may end at any mark before `limit`. The longest candidate that names something in the file
 * wins. If none does, the shortest wins. */
static char *end_of_name(const Scan *scan, char *start, char *limit)
{
    char *best = NULL;
    for (char *end = start; end < limit && (best == NULL || end - scan->value <= LONGEST_NAME);) {
        end += to_next_mark(end);
        if (end > limit) {
            end = limit;
        }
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

static char *refuse_as_ambiguous(const Scan *scan, const char *mark)
{
    message_set(scan->error,
                "'%.30s' could be a comment or part of %s: put a space after the %c to make it a "
                "comment, or write %s := \"...\"",
                mark, scan->key->field.name, *mark, scan->key->field.name);
    return NULL;
}

/* Finds the end of a text or a group's name. In a text, a mark with no space before it is part of
 * the word, as in "C# is next; wait". After a group's name it begins a comment, as it does after a
 * number. */
static char *end_of_words(const Scan *scan, bool is_text)
{
    char *mark = scan->value;
    for (mark += to_next_mark(mark); *mark != '\0'; mark += to_next_mark(mark)) {
        const bool follows_space = mark[-1] == ' ';
        const bool precedes_space = mark[1] == '\0' || mark[1] == ' ' || mark[1] == *mark;
        if (is_text && (!follows_space || is_in_braces(scan->value, mark))) {
            continue;
        }
        if (precedes_space || !follows_space ||
            (*mark == ';' && (!is_text || text_begins_with_letter(mark + 1)))) {
            return mark;
        }
        return refuse_as_ambiguous(scan, mark);
    }
    return mark;
}

static char *end_of_entry(const Scan *scan, char *start)
{
    if (scan->key->syntax == SYNTAX_QUANTITIES || scan->key->syntax == SYNTAX_NAMES) {
        return end_of_name(scan, start, start + strcspn(start, ","));
    }
    return start + strcspn(start, ",#;");
}

/* A typing error such as "bob.yy" counts too, so that it is reported and not taken for a
 * comment. */
static bool looks_like_quantity(const Scan *scan, Message entry)
{
    Message body;
    if (quantity_is_well_formed(entry.text, &body) || names_signal(scan, entry.text)) {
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
    if (scan->key->syntax == SYNTAX_QUANTITIES) {
        return looks_like_quantity(scan, *entry);
    }
    if (scan->key->syntax == SYNTAX_NAMES) {
        return names_something(scan, text);
    }
    if (scan->key->syntax == SYNTAX_CHOICES) {
        const Field choice = {
            .name = "", .type = FIELD_CHOICE, .choices = scan->key->field.choices};
        int32_t choices[sizeof entry->text / 2]; /* A word and a space take two bytes. */
        Message cause;
        return field_parse_list(&choice, text, choices, COUNT_OF(choices), &cause) > 0;
    }
    return strpbrk(text, "0123456789") != NULL && text[strspn(text, "0123456789+-.eE ()")] == '\0';
}

static bool begins_like_entry(const Scan *scan, Message entry)
{
    entry.text[strcspn(entry.text, " ")] = '\0';
    return looks_like_entry(scan, &entry);
}

/* A semicolon is a separator if an entry follows it. But people also begin comments with " ;", so
 * that is ambiguous, unless the list's last separator was the same, or it has only one point so
 * far. */
static char *end_of_list(const Scan *scan)
{
    bool has_semicolons = false;
    bool has_spaces = false; /* before its semicolons */
    char *const first_end = end_of_entry(scan, scan->value);
    char *end = first_end;
    while (*end == ',' || (*end == ';' && end > scan->value)) {
        char *next = end_of_entry(scan, end + 1);
        if (*end == ';') {
            const Message entry = message_trimmed(end + 1, next);
            const bool follows_space = end[-1] == ' ';
            const bool keeps_style = has_semicolons && follows_space == has_spaces;
            if (!looks_like_entry(scan, &entry) &&
                !(keeps_style && begins_like_entry(scan, entry))) {
                break;
            }
            const bool is_one_point = end == first_end && scan->key->syntax == SYNTAX_POINTS;
            if (follows_space && !keeps_style && !is_one_point) {
                message_set(scan->error,
                            "'; %.30s' could be a comment or more of %s: use # for a comment, or a "
                            "comma to go on",
                            entry.text, scan->key->field.name);
                return NULL;
            }
            has_semicolons = true;
            has_spaces = follows_space;
            *end = ',';
        }
        end = next;
    }
    return end;
}

/* Returns NULL, and sets the error, if the value is ambiguous. */
static char *end_of_value(const Scan *scan)
{
    switch (scan->key->syntax) {
    case SYNTAX_GROUP:
    case SYNTAX_PROSE:
        return end_of_words(scan, scan->key->syntax == SYNTAX_PROSE);
    case SYNTAX_NAME:
    case SYNTAX_QUANTITY:
        return end_of_name(scan, scan->value, strchr(scan->value, '\0'));
    default:
        return end_of_list(scan);
    }
}

bool comment_remove(const Key *key, char *value, const Names *known, Message *error)
{
    char *end = end_of_value(&(Scan){.key = key, .value = value, .known = known, .error = error});
    if (end == NULL) {
        return false;
    }
    const char *second_quote = value[0] == '"' ? strchr(value + 1, '"') : NULL;
    if (second_quote != NULL && second_quote > end) {
        return message_set(error, "quotes do not hide a %c; for that, write %s := \"...\"", *end,
                           key->field.name);
    }
    /* A list that is only a comment is left whole, so that its parser reports it. */
    if (end > value) {
        end -= end[-1] == ' ';
        *end = '\0';
    }
    return true;
}
