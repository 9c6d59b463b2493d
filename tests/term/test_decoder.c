#include "base/text.h"
#include "support/test.h"
#include "term/decoder.h"

static void note(Message *heard, Report report)
{
    static const char *const kinds[] = {[INPUT_FOCUS_LOST] = "blur",
                                        [INPUT_MOUSE_MOVE] = "move",
                                        [INPUT_REPEAT] = "repeat",
                                        [INPUT_RELEASE] = "release"};
    const Input input = report.input;
    if (report.kind == REPORT_STATUS) {
        message_add(heard, "<status>");
    } else if (report.kind == REPORT_INPUT && input.kind == INPUT_PASTE) {
        message_add(heard, "<paste %s>", input.text != NULL ? input.text : "broken");
        free(input.text);
    } else if (report.kind == REPORT_INPUT && input_is_mouse(&input)) {
        message_add(heard, "<mouse %d>", input.column);
    } else if (report.kind == REPORT_INPUT && input.character != 0) {
        char bytes[TEXT_CHARACTER_SIZE];
        text_encode(input.character, bytes);
        message_add(heard, "%s", bytes);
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
    {"\033[200~q\r\033[A\033[0no\033[201~p", "<status><paste q\no>p"},
    {"\033]11;rgb:0/0/0\a\033P>|quux\033\\\033[?62;4cx", "x"},
    {"\033[<35;5;6Mx", "<move>x"},
    {"\033[O\033[I", "<blur>"},
    {"\033[57417u\033[57418u\033[57419u\033[57420u\033[57400u", "\x11\x12\x14\x13"
                                                                "1"},
    {"Brücke мост 橋🌉 e\u0301", "Brücke мост 橋🌉 e\u0301"},
    {"\033[200~мост\033[201~я", "<paste мост>я"},
    {"\033[101;;101:769ux", "e\u0301x"},
    {"\033[0;;1076:1083:1080:1085:1085:1099:1081:32:1084:1086:1089:1090:32:27211u",
     "длинный мост 橋"},
    /* Characters that are cut short, stray bytes, and a control code of two bytes. */
    {"\xe6\xa9q\xd0\033[C\xd0я", "q\x12я"},
    {"\xbcp\xffq\xc2\x9bя", "\x16p\x16q\x16я"},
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

TEST(the_first_part_of_a_paste_that_stalled_is_not_taken_for_the_whole)
{
    const Message heard = hear("\033[200~x = 12\033[201~", 11, 3 * SECOND, false);
    ck_assert_str_eq(heard.text, "2<paste broken>");
}

TEST(what_never_ends_does_not_swallow_later_keys)
{
    const Message heard[] = {hear("\033[q", 2, SECOND, false), hear("\033]q", 2, SECOND, false),
                             hear("\033[200~q", 6, 3 * SECOND, false),
                             hear("\033q", 1, 50 * MILLISECOND, false)};
    ck_assert_str_eq(heard[0].text, "q");
    ck_assert_str_eq(heard[1].text, "q");
    ck_assert_str_eq(heard[2].text, "q");
    ck_assert_str_eq(heard[3].text, "\033q");
}

/* The last input that the bytes give. */
static Input last_input(const char *bytes)
{
    Decoder decoder = {0};
    Input input = {0};
    while (*bytes != '\0') {
        Report report;
        bytes += decoder_take(&decoder, (uint8_t)*bytes, 0, &report);
        if (report.kind == REPORT_INPUT) {
            input = report.input;
        }
    }
    return input;
}

#define A_TAP "\033[120;;120u\033[120;1:3u"

TEST(a_release_is_promised_only_once_one_has_arrived)
{
    ck_assert(!last_input("\033[?31u\033[D").will_release);
    ck_assert(!last_input("\033[?31u\033[97;;97u\033[97;;97u").will_release);
    ck_assert(last_input(A_TAP "\033[D").will_release);
    ck_assert(last_input(A_TAP "\033[97;;97u").will_release);
    ck_assert(last_input(A_TAP "\033[97;;97u\033[97:65;2:2;65u").will_release);
}

TEST(no_release_is_promised_for_text_without_a_key_or_a_repeat_that_changed_its_meaning)
{
    ck_assert(!last_input(A_TAP "a").will_release);
    ck_assert(!last_input(A_TAP "\033[0;;97u").will_release);
    ck_assert(!last_input(A_TAP "\033[101;;101:97u").will_release);
    ck_assert(!last_input(A_TAP "\033[97;;226u\033[97;1:2;97u").will_release);
}

static const char *const strokes_of_a[] = {
    A_TAP "\033[1092::97;;1092u\033[1092::97;1:3u",
    A_TAP "\033[1092::97;;1092u\033[1092;1:3u",          /* only the press tells the place */
    A_TAP "\033[97::113;;97u\033[113;1:3u",              /* the layout changes meanwhile */
    A_TAP "\033[55;;97u\033[55;1:3u",                    /* on a layout's third level */
    A_TAP "\033[97;;97u\033[97;5:2u\033[97;5:3u",        /* Ctrl goes down meanwhile */
    A_TAP "\033[97::113u\033[113::97u\033[97::113;1:3u", /* each has the other's place */
};

TEST_EACH(a_release_has_the_key_of_its_press, COUNT_OF(strokes_of_a))
{
    const Input release = last_input(strokes_of_a[i]);
    ck_assert(release.kind == INPUT_RELEASE && release.key == 'a');
}

TEST(releases_that_were_lost_with_the_focus_take_up_no_room)
{
    Message bytes = {A_TAP};
    for (int32_t k = 0; k <= MOST_HELD_KEYS; k++) {
        message_add(&bytes, "\033[%du", 'a' + k);
    }
    ck_assert(!last_input(bytes.text).will_release);
    message_add(&bytes, "\033[O\033[D");
    ck_assert(last_input(bytes.text).will_release);
}
