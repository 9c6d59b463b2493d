#include "base/field.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t color;
} color_names[] = {
    {"red", 0xff0000},  {"orange", 0xff8700}, {"yellow", 0xffd700},       {"green", 0x00af00},
    {"cyan", 0x00d7d7}, {"blue", 0x0087ff},   {"purple", 0x875fff},       {"magenta", 0xff00ff},
    {"pink", 0xff87af}, {"brown", 0x875f00},  {"white", 0xffffff},        {"grey", 0x8a8a8a},
    {"gray", 0x8a8a8a}, {"black", 0x000000},  {"text", FIELD_TEXT_COLOR},
};

static const size_t sizes[] = {
    [FIELD_FLOAT] = sizeof(float),       [FIELD_INT] = sizeof(int32_t),
    [FIELD_BIG] = sizeof(int64_t),       [FIELD_SEED] = sizeof(uint64_t),
    [FIELD_BOOL] = sizeof(bool),         [FIELD_CHOICE] = sizeof(int32_t),
    [FIELD_COLOR] = sizeof(uint32_t),    [FIELD_GLYPH] = sizeof(uint32_t),
    [FIELD_TEXT] = sizeof(const char *),
};

typedef union Value {
    float real;
    int32_t whole;
    int64_t big;
    uint64_t seed;
    bool truth;
    uint32_t code;
    const char *text;
} Value;

static bool is_made_of(const char *text, const char *characters)
{
    return text[0] != '\0' && text[strspn(text, characters)] == '\0';
}

static bool parse_float(const Field *field, const char *text, Value *value)
{
    char *end = NULL;
    value->real = strtof(text, &end);
    return is_made_of(text, "0123456789+-.eE") && *end == '\0' &&
           value->real >= (float)field->low && value->real <= (float)field->high;
}

static bool parse_whole(const Field *field, const char *text, Value *value)
{
    char *end = NULL;
    const int64_t number = strtoll(text, &end, 10);
    *value = field->type == FIELD_BIG ? (Value){.big = number} : (Value){.whole = (int32_t)number};
    return is_made_of(text, "0123456789+-") && *end == '\0' && (double)number >= field->low &&
           (double)number <= field->high;
}

static bool parse_seed(const Field *field, const char *text, Value *value)
{
    errno = 0;
    value->seed = strtoull(text, NULL, 10);
    return is_made_of(text, "0123456789") && errno == 0;
}

static bool parse_bool(const Field *field, const char *text, Value *value)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    const int32_t index = text_index(words, text);
    value->truth = index % 2 == 1;
    return index >= 0;
}

static bool parse_choice(const Field *field, const char *text, Value *value)
{
    value->whole = text_index(field->choices, text);
    return value->whole >= 0;
}

static bool parse_color(const Field *field, const char *text, Value *value)
{
    for (int32_t i = 0; i < COUNT_OF(color_names); i++) {
        if (text_matches(color_names[i].name, text)) {
            value->code = color_names[i].color;
            return true;
        }
    }
    if (text[0] != '#' || !is_made_of(text + 1, "0123456789abcdefABCDEF")) {
        return false;
    }
    const uint32_t digits = (uint32_t)strtoul(text + 1, NULL, 16);
    const uint32_t doubled = 0x11 * ((digits & 0xf00) << 8 | (digits & 0xf0) << 4 | (digits & 0xf));
    value->code = strlen(text) == 4 ? doubled : digits;
    return strlen(text) == 4 || strlen(text) == 7;
}

static bool parse_glyph(const Field *field, const char *text, Value *value)
{
    if ((text[0] == 'U' || text[0] == 'u') && text[1] == '+' &&
        is_made_of(text + 2, "0123456789abcdefABCDEF")) {
        value->code = strlen(text) <= 8 ? (uint32_t)strtoul(text + 2, NULL, 16) : 0;
        return text_character_width(value->code) > 0;
    }
    value->code = text[0] != '\0' ? text_next(&text) : 0;
    return text_character_width(value->code) > 0 && text[0] == '\0';
}

static bool parse_text(const Field *field, const char *text, Value *value)
{
    value->text = text;
    return text[0] != '\0';
}

static void add_allowed(const Field *field, Message *error)
{
    static const char *const phrases[] = {
        [FIELD_SEED] = "a whole number from 0 to 18446744073709551615",
        [FIELD_BOOL] = "yes or no",
        [FIELD_COLOR] = "#rrggbb or a colour's name, such as red",
        [FIELD_GLYPH] = "one printable character, or its code such as U+0023",
        [FIELD_TEXT] = "a name",
    };
    if (field->type == FIELD_CHOICE) {
        for (int32_t i = 0; field->choices[i] != NULL; i++) {
            const char *joint = field->choices[i + 1] == NULL ? " or " : ", ";
            message_add(error, "%s%s", i > 0 ? joint : "", field->choices[i]);
        }
    } else if (phrases[field->type] != NULL) {
        message_add(error, "%s", phrases[field->type]);
    } else {
        message_add(error, "a %snumber from %.16g to %.16g",
                    field->type == FIELD_FLOAT ? "" : "whole ", field->low, field->high);
    }
}

static bool is_quoted(const char *text)
{
    const uint32_t first = text_next(&text);
    return first == '"' || first == '\'' || (first >= U'‘' && first <= U'‟') || first == U'«';
}

/* What is wrong with a number that people would take for one. */
static const char *slip_in_number(const Field *field, const char *text)
{
    char *rest = NULL;
    (void)strtod(text, &rest);
    if (text_has_typographic_dash(text) ||
        text_has_typographic_dash(rest + (*rest == 'e' && rest != text))) {
        return "that dash is a typographic one; type a plain -";
    }
    if (rest == text || *rest == '\0') {
        return NULL;
    }
    if (*rest == ',') {
        return field->type == FIELD_FLOAT
                   ? "use a decimal point, not a comma, and no thousands separator"
                   : "leave out the comma";
    }
    rest += *rest == ' ';
    if (*rest == '%') {
        return "write a share, such as 0.5, not a percentage";
    }
    return text_begins_with_letter(rest) || (*rest & 0x80) != 0
               ? "leave out the unit; all is in metres, kilograms and seconds"
               : NULL;
}

static const char *slip_in(const Field *field, const char *text)
{
    if (is_quoted(text)) {
        return "leave out the quotes";
    }
    const bool is_number = field->type == FIELD_FLOAT || field->type == FIELD_INT ||
                           field->type == FIELD_BIG || field->type == FIELD_SEED;
    return is_number ? slip_in_number(field, text) : NULL;
}

bool field_parse(const Field *field, const char *text, void *record, Message *error)
{
    static bool (*const parsers[])(const Field *, const char *, Value *) = {
        [FIELD_FLOAT] = parse_float, [FIELD_INT] = parse_whole,   [FIELD_BIG] = parse_whole,
        [FIELD_SEED] = parse_seed,   [FIELD_BOOL] = parse_bool,   [FIELD_CHOICE] = parse_choice,
        [FIELD_COLOR] = parse_color, [FIELD_GLYPH] = parse_glyph, [FIELD_TEXT] = parse_text,
    };
    Value value = {0};
    if (parsers[field->type](field, text, &value)) {
        memcpy((char *)record + field->offset, &value, sizes[field->type]);
        return true;
    }
    message_set(error, "%s must be ", field->name);
    add_allowed(field, error);
    message_add(error, ", not '%.60s'", text);
    const char *slip = slip_in(field, text);
    return slip != NULL && message_add(error, " (%s)", slip);
}

void field_format_float(float value, Message *text)
{
    for (int32_t digits = 6; digits <= 9; digits++) {
        message_set(text, "%.*g", digits, (double)value);
        if (strtof(text->text, NULL) == value) {
            break;
        }
    }
}

static void format_glyph(uint32_t glyph, Message *text)
{
    /* Spaces would be trimmed, and the other two begin comments. */
    if (glyph == ' ' || glyph == U'\u00a0' || glyph == '#' || glyph == ';') {
        message_set(text, "U+%04" PRIX32, glyph);
    } else {
        text_encode(glyph, text->text);
    }
}

static Value value_in(const Field *field, const void *record)
{
    Value value = {0};
    memcpy(&value, (const char *)record + field->offset, sizes[field->type]);
    return value;
}

const char *field_format(const Field *field, const void *record, Message *text)
{
    const Value value = value_in(field, record);
    switch (field->type) {
    case FIELD_FLOAT:
        field_format_float(value.real, text);
        break;
    case FIELD_INT:
        message_set(text, "%" PRId32, value.whole);
        break;
    case FIELD_BIG:
    case FIELD_SEED:
        message_set(text, "%" PRIu64, value.seed);
        break;
    case FIELD_BOOL:
        message_set(text, "%s", value.truth ? "yes" : "no");
        break;
    case FIELD_CHOICE:
        message_set(text, "%s", field->choices[value.whole]);
        break;
    case FIELD_COLOR:
        if (value.code == FIELD_TEXT_COLOR) {
            message_set(text, "text");
        } else {
            message_set(text, "#%06" PRIx32, value.code);
        }
        break;
    case FIELD_GLYPH:
        format_glyph(value.code, text);
        break;
    case FIELD_TEXT:
        return value.text;
    }
    return text->text;
}

bool field_is_in_range(const Field *field, const void *record)
{
    const Value value = value_in(field, record);
    switch (field->type) {
    case FIELD_FLOAT:
        return value.real >= (float)field->low && value.real <= (float)field->high;
    case FIELD_INT:
        return value.whole >= field->low && value.whole <= field->high;
    case FIELD_BIG:
        return (double)value.big >= field->low && (double)value.big <= field->high;
    case FIELD_COLOR:
        return value.code <= FIELD_TEXT_COLOR;
    case FIELD_GLYPH:
        return text_character_width(value.code) > 0;
    default:
        return true;
    }
}

bool field_clamp(const Field *field, void *record)
{
    Value value = value_in(field, record);
    if (field->type == FIELD_FLOAT && !isnan(value.real)) {
        value.real = clamp_float(value.real, (float)field->low, (float)field->high);
    } else if (field->type == FIELD_INT) {
        value.whole = clamp_int(value.whole, (int32_t)field->low, (int32_t)field->high);
    }
    memcpy((char *)record + field->offset, &value, sizes[field->type]);
    return field_is_in_range(field, record);
}

void field_copy(const Field *field, void *record, const void *from)
{
    memcpy((char *)record + field->offset, (const char *)from + field->offset, sizes[field->type]);
}

bool field_is_same(const Field *field, const void *record, const void *other)
{
    return memcmp((const char *)record + field->offset, (const char *)other + field->offset,
                  sizes[field->type]) == 0;
}

const Field *field_find(const Field *table, const char *name)
{
    for (const Field *field = table; field->name != NULL; field++) {
        if (text_matches(field->name, name)) {
            return field;
        }
    }
    return NULL;
}

int32_t field_parse_list(const Field *field, const char *text, void *values, int32_t most,
                         Message *error)
{
    Message list;
    if (strlen(text) >= sizeof list.text) {
        message_set(error, "%s is longer than the limit of %zu bytes", field->name,
                    sizeof list.text - 1);
        return -1;
    }
    message_set(&list, "%s", text);
    char *rest = NULL;
    int32_t count = 0;
    for (const char *word = strtok_r(list.text, ",; \t", &rest); word != NULL;
         word = strtok_r(NULL, ",; \t", &rest)) {
        if (count == most) {
            message_set(error, "%s has more than %d words", field->name, most);
            return -1;
        }
        if (!field_parse(field, word, (char *)values + sizes[field->type] * (size_t)count++,
                         error)) {
            return -1;
        }
    }
    return count;
}

const char *field_color_name(int32_t number)
{
    return number < COUNT_OF(color_names) ? color_names[number].name : NULL;
}
