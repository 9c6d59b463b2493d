#include "base/text.h"
#include "support/test.h"
#include "term/decoder.h"

static void note(Message *heard, Report report)
{
    static const char *const kinds[] = {[INPUT_FOCUS_LOST] = "blur",
                                        [INPUT_PASTE] = "paste",
                                        [INPUT_REPEAT] = "repeat",
                                        [INPUT_RELEASE] = "release"};
    const Input input = report.input;
    if (report.kind == REPORT_STATUS) {
        message_add(heard, "<status>");
    } else if (report.kind == REPORT_INPUT && input_is_mouse(&input)) {
        message_add(heard, "<mouse %d>", input.column);
    } else if (report.kind == REPORT_INPUT) {
        message_add(heard, input.kind == INPUT_PRESS ? "%s" : "<%s>",
                    input.kind == INPUT_PRESS ? (const char[]){(char)input.key, '\0'}
                                              : kinds[input.kind]);
    }
}

/* A second of silence follows the last byte. */
static Message hear(const char *bytes, size_t cut, Nanoseconds gap, bool expected)
{
    Decoder decoder = {0};
    Message heard = {""};
    Nanoseconds now = 0;
    for (size_t i = 0; i <= strlen(bytes); i++) {
        const Nanoseconds due = now + (bytes[i] == '\0' ? SECOND : (i == cut ? gap : 0));
        for (; now < due; now += MILLISECOND) {
            note(&heard, decoder_wait(&decoder, now, expected));
        }
        for (bool taken = bytes[i] == '\0'; !taken;) {
            Report report;
            taken = decoder_take(&decoder, (uint8_t)bytes[i], now, &report);
            note(&heard, report);
        }
    }
    return heard;
}

static const char *const streams[][2] = {
    {"a\033[0nb", "a<status>b"},
    {"\033\033[0n", "\033<status>"},
    {"\033", "\033"},
    {"\033[C\033OD\033Ok\033OM", "\x12\x11+\n"},
    {"\033[<0;250;20Mx", "<mouse 249>x"},
    {"\033[M \x7f!\033[M \xff!", "<mouse 94><mouse 222>"},
    {"\033[200~q\r\033[A\033[0no\033[201~p", "<paste><status>p"},
    {"\033]11;rgb:0/0/0\a\033P>|quux\033\\\033[?62;4cx", "x"},
    {"\033[O\033[I", "<blur>"},
    {"\033[57417u\033[57418u\033[57419u\033[57420u\033[57400u", "\x11\x12\x14\x13"
                                                                "1"},
};

TEST_EACH(bytes_mean_the_same_wherever_they_are_cut, COUNT_OF(streams))
{
    for (size_t cut = 0; cut < strlen(streams[i][0]); cut++) {
        const Message idle = hear(streams[i][0], cut, 40 * MILLISECOND, false);
        const Message asked = hear(streams[i][0], cut, 400 * MILLISECOND, true);
        ck_assert_str_eq(idle.text, streams[i][1]);
        ck_assert_str_eq(asked.text, streams[i][1]);
    }
}

TEST(what_never_ends_does_not_swallow_later_keys)
{
    const Message heard[] = {hear("\033[q", 2, SECOND, false), hear("\033]q", 2, SECOND, false),
                             hear("\033[200~q", 6, 3 * SECOND, false),
                             hear("\033q", 1, 50 * MILLISECOND, false)};
    ck_assert_str_eq(heard[0].text, "q");
    ck_assert_str_eq(heard[1].text, "q");
    ck_assert_str_eq(heard[2].text, "<paste>q");
    ck_assert_str_eq(heard[3].text, "\033q");
}
