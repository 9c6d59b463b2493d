#include "term/decoder.h"

#include "base/memory.h"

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

static Report continue_sequence(Decoder *decoder, int32_t byte)
{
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
        return decoder->reading != READING_KEYS || byte == '\\' ? nothing : report_key(INPUT_OTHER);
    }
    return decoder->reading != READING_KEYS && byte >= ' ' && byte < 0x7f
               ? continue_sequence(decoder, byte)
               : finish(decoder, report_key(byte));
}

Report decoder_filter(Decoder *decoder, Report report, Nanoseconds now)
{
    const bool pasted =
        now < decoder->paste_ends && (report.kind == REPORT_INPUT || report.kind == REPORT_SIGNAL);
    if (report.kind == REPORT_PASTE_BEGINS || pasted) {
        decoder->paste_ends = now + LONGEST_PASTE_GAP;
        return pasted ? nothing : (Report){.kind = REPORT_INPUT, .input = {.kind = INPUT_PASTE}};
    }
    decoder->paste_ends = report.kind == REPORT_PASTE_ENDS ? 0 : decoder->paste_ends;
    return report;
}

bool decoder_take(Decoder *decoder, int32_t byte, Nanoseconds now, Report *report)
{
    const bool stands_alone = byte == INPUT_ESCAPE || now - decoder->last_byte > ALT_DELAY;
    const bool was_the_key = decoder->reading == READING_ESCAPE && stands_alone &&
                             reading_after_escape(byte) == READING_KEYS && byte != '\\';
    decoder->last_byte = now;
    *report = decoder_filter(
        decoder, was_the_key ? finish(decoder, report_key(INPUT_ESCAPE)) : take(decoder, byte),
        now);
    return !was_the_key;
}

Report decoder_wait(Decoder *decoder, Nanoseconds now, bool expected)
{
    const bool is_escape = decoder->reading == READING_ESCAPE;
    if (now - decoder->last_byte < (is_escape && !expected ? ESCAPE_DELAY : LONGEST_GAP)) {
        return nothing;
    }
    return decoder_filter(decoder, finish(decoder, is_escape ? report_key(INPUT_ESCAPE) : nothing),
                          now);
}
