#include "term/decoder.h"

#include "base/text.h"

#define ALT_DELAY (20 * MILLISECOND) /* a key that follows Esc sooner was pressed with Alt */
#define ESCAPE_DELAY (90 * MILLISECOND)
#define LONGEST_GAP (500 * MILLISECOND) /* between the pieces of a report */
#define LONGEST_PASTE_GAP (2 * SECOND)

static const Report nothing = {.kind = REPORT_NOTHING};

static Report begin(Decoder *decoder, Reading reading)
{
    decoder->reading = reading;
    decoder->length = 0;
    return nothing;
}

static Report finish(Decoder *decoder, Report report)
{
    decoder->reading = READING_KEYS;
    return report;
}

static Reading reading_after_escape(int32_t byte)
{
    switch (byte) {
    case '[':
        return READING_SEQUENCE;
    case 'O':
        return READING_KEYPAD;
    case ']':
    case 'P':
    case '_':
        return READING_STRING;
    default:
        return READING_KEYS;
    }
}

/* Only a key of the kitty protocol has colons in its third field, between the characters of its
 * text. */
static bool is_in_text(const Decoder *decoder)
{
    int32_t field = 0;
    for (int32_t i = 0; i < decoder->length; i++) {
        field += decoder->sequence[i] == ';';
    }
    return field == 2;
}

/* An input method's text can be of any length. So each character is reported as it ends, and the
 * rest is read as if it were text without a key. */
static Report split_text(Decoder *decoder)
{
    static const char no_key[] = "0;;";
    memcpy(decoder->sequence + decoder->length, "u", sizeof "u");
    const Report report = report_decode(decoder->sequence);
    memcpy(decoder->sequence, no_key, sizeof no_key);
    decoder->length = sizeof no_key - 1;
    return report;
}

static Report continue_sequence(Decoder *decoder, int32_t byte)
{
    if (byte == ':' && is_in_text(decoder)) {
        return split_text(decoder);
    }
    const bool final = byte >= '@';
    if (decoder->length < LONGEST_SEQUENCE || final) {
        decoder->sequence[decoder->length++] = (char)byte;
        decoder->sequence[decoder->length] = '\0';
    }
    if (!final) {
        return nothing;
    }
    if (decoder->reading == READING_KEYPAD) {
        return finish(decoder, report_decode_keypad((char)byte));
    }
    return byte == 'M' && decoder->length == 1 ? begin(decoder, READING_OLD_MOUSE)
                                               : finish(decoder, report_decode(decoder->sequence));
}

/* It ends at a bell, or at an Esc and a backslash. */
static Report continue_string(Decoder *decoder, int32_t byte)
{
    decoder->sequence[decoder->length] = '\0';
    if (byte == '\a' || byte == INPUT_ESCAPE) {
        begin(decoder, byte == '\a' ? READING_KEYS : READING_ESCAPE);
        return report_decode_string(decoder->sequence);
    }
    if (decoder->length < LONGEST_SEQUENCE) {
        decoder->sequence[decoder->length++] = (char)byte;
    }
    return nothing;
}

/* Only a continuation byte adds to a character, so a broken one never swallows the next key. */
static Report take_text(Decoder *decoder, int32_t byte)
{
    const bool continues = decoder->reading == READING_CHARACTER && (byte & 0xc0) == 0x80;
    if (!continues) {
        decoder->character = (mbstate_t){0};
    }
    wchar_t character = 0;
    const size_t length = mbrtowc(&character, &(char){(char)byte}, 1, &decoder->character);
    if (length == (size_t)-2) {
        return begin(decoder, READING_CHARACTER);
    }
    return finish(decoder, length == (size_t)-1 ? report_named_key(INPUT_OTHER)
                                                : report_character((int32_t)character));
}

static Report take(Decoder *decoder, int32_t byte)
{
    if (decoder->reading == READING_OLD_MOUSE) {
        decoder->mouse[decoder->length++] = byte;
        return decoder->length < COUNT_OF(decoder->mouse)
                   ? nothing
                   : finish(decoder, report_decode_old_mouse(decoder->mouse));
    }
    if (decoder->reading == READING_STRING) {
        return continue_string(decoder, byte);
    }
    if (byte == INPUT_ESCAPE) {
        return begin(decoder, READING_ESCAPE);
    }
    if (decoder->reading == READING_ESCAPE) {
        begin(decoder, reading_after_escape(byte));
        return decoder->reading != READING_KEYS || byte == '\\' ? nothing
                                                                : report_named_key(INPUT_OTHER);
    }
    const bool in_sequence =
        decoder->reading == READING_SEQUENCE || decoder->reading == READING_KEYPAD;
    return in_sequence && byte >= ' ' && byte < 0x7f ? continue_sequence(decoder, byte)
                                                     : take_text(decoder, byte);
}

static HeldKey *find_held(Decoder *decoder, KeyIdentity identity)
{
    for (HeldKey *held = decoder->held; held < decoder->held + decoder->held_count; held++) {
        if (held->identity.code == identity.code || held->identity.place == identity.place) {
            return held;
        }
    }
    return NULL;
}

/* A release takes the key of its press, since the modifiers or the layout may have changed in
 * between. None is promised until one has arrived: a terminal may accept the kitty protocol and
 * still never send any. */
static void pair_with_release(Decoder *decoder, KeyIdentity identity, Input *input)
{
    HeldKey *held = find_held(decoder, identity);
    if (input->kind == INPUT_RELEASE) {
        decoder->has_seen_release = true;
        if (held != NULL) {
            input->key = held->key;
            *held = decoder->held[--decoder->held_count];
        }
    } else if (held != NULL) {
        if (input->kind == INPUT_PRESS) {
            *held = (HeldKey){identity, input->key};
        }
        input->will_release = input_plain_key(held->key) == input_plain_key(input->key);
    } else if (decoder->has_seen_release && decoder->held_count < MOST_HELD_KEYS) {
        decoder->held[decoder->held_count++] = (HeldKey){identity, input->key};
        input->will_release = true;
    }
}

/* Of the keys that are no characters, only those that lay a text out are kept. */
static void keep_pasted(Decoder *decoder, const Input *input)
{
    const bool lays_out = input->key == INPUT_ENTER || input->key == INPUT_TAB;
    char bytes[TEXT_CHARACTER_SIZE];
    const int32_t length =
        input->character != 0 || lays_out
            ? text_encode(lays_out ? (uint32_t)input->key : input->character, bytes)
            : 0;
    for (int32_t i = 0; i < length && decoder->pasted.count < LONGEST_PASTE; i++) {
        *ARRAY_ADD(decoder->pasted) = bytes[i];
    }
}

/* A text that is too long, or that stalled, is not given at all, since a part of a scene file may
 * load as well. */
static Report end_paste(Decoder *decoder, Nanoseconds now)
{
    *ARRAY_ADD(decoder->pasted) = '\0';
    if (decoder->pasted.count > LONGEST_PASTE || now >= decoder->paste_ends) {
        ARRAY_FREE(decoder->pasted);
    }
    const Report report = {.kind = REPORT_INPUT,
                           .input = {.kind = INPUT_PASTE, .text = decoder->pasted.items}};
    decoder->pasted.items = NULL;
    ARRAY_FREE(decoder->pasted);
    decoder->paste_ends = 0;
    return report;
}

Report decoder_filter(Decoder *decoder, Report report, Nanoseconds now)
{
    const bool pasted =
        now < decoder->paste_ends && (report.kind == REPORT_INPUT || report.kind == REPORT_SIGNAL);
    if (report.kind == REPORT_PASTE_BEGINS || pasted) {
        decoder->paste_ends = now + LONGEST_PASTE_GAP;
        decoder->pasted.count = pasted ? decoder->pasted.count : 0;
        keep_pasted(decoder, &report.input);
        return nothing;
    }
    if (report.kind == REPORT_PASTE_ENDS) {
        return decoder->paste_ends != 0 ? end_paste(decoder, now) : nothing;
    }
    if (report.kind == REPORT_INPUT && report.input.kind == INPUT_FOCUS_LOST) {
        decoder->held_count = 0;
    } else if (report.kind == REPORT_INPUT && report.identity.code != 0) {
        pair_with_release(decoder, report.identity, &report.input);
    }
    return report;
}

bool decoder_take(Decoder *decoder, int32_t byte, Nanoseconds now, Report *report)
{
    const bool stands_alone = byte == INPUT_ESCAPE || now - decoder->last_byte > ALT_DELAY;
    const bool was_the_key = decoder->reading == READING_ESCAPE && stands_alone &&
                             reading_after_escape(byte) == READING_KEYS && byte != '\\';
    decoder->last_byte = now;
    *report = decoder_filter(
        decoder,
        was_the_key ? finish(decoder, report_named_key(INPUT_ESCAPE)) : take(decoder, byte), now);
    return !was_the_key;
}

Report decoder_wait(Decoder *decoder, Nanoseconds now, bool expected)
{
    const bool is_escape = decoder->reading == READING_ESCAPE;
    if (now - decoder->last_byte < (is_escape && !expected ? ESCAPE_DELAY : LONGEST_GAP)) {
        return nothing;
    }
    return decoder_filter(
        decoder, finish(decoder, is_escape ? report_named_key(INPUT_ESCAPE) : nothing), now);
}
