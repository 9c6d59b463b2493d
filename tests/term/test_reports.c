#include "support/test.h"
#include "term/reports.h"

static const struct {
    const char *sequence;
    InputKind kind;
    int32_t key;
} keys[] = {
    {"D", INPUT_PRESS, INPUT_LEFT},         {"1;1:2A", INPUT_REPEAT, INPUT_UP},
    {"1;1:3C", INPUT_RELEASE, INPUT_RIGHT}, {"97;1:3u", INPUT_RELEASE, 'a'},
    {"47:63;2;63u", INPUT_PRESS, '?'},      {"56;1;91u", INPUT_PRESS, '['},
    {"9;2u", INPUT_PRESS, INPUT_BACK_TAB},  {"13u", INPUT_PRESS, INPUT_ENTER},
    {"108;5u", INPUT_PRESS, INPUT_REDRAW},  {"113;3u", INPUT_PRESS, INPUT_OTHER},
    {"32;129u", INPUT_PRESS, ' '},          {"99999999999999;;;;;u", INPUT_PRESS, INPUT_OTHER},
};

TEST_EACH(kitty_keys_are_decoded, COUNT_OF(keys))
{
    const Report report = report_decode(keys[i].sequence);
    ck_assert(report.kind == REPORT_INPUT && report.input.kind == keys[i].kind);
    ck_assert_int_eq(report.input.key, keys[i].key);
}

TEST(shift_alone_is_no_input_and_the_wheel_no_click)
{
    ck_assert_int_eq(report_decode("57441;2u").kind, REPORT_NOTHING);
    ck_assert_int_eq(report_decode("<64;3;4M").input.kind, INPUT_WHEEL);
}

TEST(both_mouse_encodings_count_from_0)
{
    const Input drag = report_decode("<34;300;41M").input;
    ck_assert(drag.kind == INPUT_MOUSE_DRAG && drag.column == 299 && drag.row == 40 &&
              drag.other_button);
    const Input release = report_decode_old_mouse((const int32_t[]){32 + 3, 32 + 5, 32 + 1}).input;
    ck_assert(release.kind == INPUT_MOUSE_UP && release.column == 4 && release.row == 0);
}
