#include "support/test.h"
#include "term/reports.h"

static const struct {
    const char *sequence;
    InputKind kind;
    int32_t key;
    uint32_t character;
} keys[] = {
    {"D", INPUT_PRESS, INPUT_LEFT, 0},
    {"1;1:2A", INPUT_REPEAT, INPUT_UP, 0},
    {"1;1:3C", INPUT_RELEASE, INPUT_RIGHT, 0},
    {"97;1:2;97u", INPUT_REPEAT, 'a', 'a'},
    {"97;1:3u", INPUT_RELEASE, 'a', 0},
    {"47:63;2;63u", INPUT_PRESS, '?', '?'},
    {"56;1;91u", INPUT_PRESS, '[', '['},
    {"9;2u", INPUT_PRESS, INPUT_BACK_TAB, 0},
    {"13u", INPUT_PRESS, INPUT_ENTER, 0},
    {"108;5u", INPUT_PRESS, INPUT_REDRAW, 0},
    {"110;5u", INPUT_PRESS, INPUT_NEW, 0},
    {"114;5u", INPUT_PRESS, INPUT_REDO, 0},
    {"113;3u", INPUT_PRESS, INPUT_OTHER, 0},
    {"57376u", INPUT_PRESS, INPUT_OTHER, 0}, /* F13 */
    {"99999999999999;;;;;u", INPUT_PRESS, INPUT_OTHER, 0},
    /* With Num Lock, Caps Lock or both. */
    {"32;129u", INPUT_PRESS, ' ', ' '},
    {"3;129~", INPUT_PRESS, INPUT_BACKSPACE, 0},
    {"3;65:2~", INPUT_REPEAT, INPUT_BACKSPACE, 0},
    {"57426;65u", INPUT_PRESS, INPUT_BACKSPACE, 0},
    {"1;193D", INPUT_PRESS, INPUT_LEFT, 0},
    {"9;130u", INPUT_PRESS, INPUT_BACK_TAB, 0},
    {"110;197u", INPUT_PRESS, INPUT_NEW, 0},
    {"57400;129u", INPUT_PRESS, '1', '1'},
    {"97;65u", INPUT_PRESS, 'A', 'A'},
    /* On other layouts. */
    {"1081::113u", INPUT_PRESS, 'q', U'й'},
    {"1081:1049:113;2;1049u", INPUT_PRESS, 'q', U'Й'},
    {"1081::113;1:3u", INPUT_RELEASE, 'q', 0},
    {"1090::110;5u", INPUT_PRESS, INPUT_NEW, 0},
    {"1081;;1081u", INPUT_PRESS, INPUT_OTHER, U'й'},
    {"97::113;;97u", INPUT_PRESS, 'a', 'a'},
    {"101;;233u", INPUT_PRESS, INPUT_OTHER, U'é'},
    {"0;;769u", INPUT_PRESS, INPUT_OTHER, 0x301},
    {"0;;8238u", INPUT_PRESS, INPUT_OTHER, 0}, /* it would turn the line round */
};

TEST_EACH(kitty_keys_are_decoded, COUNT_OF(keys))
{
    const Report report = report_decode(keys[i].sequence);
    ck_assert(report.kind == REPORT_INPUT && report.input.kind == keys[i].kind);
    ck_assert_int_eq(report.input.key, keys[i].key);
    ck_assert_uint_eq(report.input.character, keys[i].character);
}

TEST(ctrl_n_is_the_key_for_new_and_ctrl_x_is_not)
{
    ck_assert_int_eq(report_character('N' - '@').input.key, INPUT_NEW);
    ck_assert_int_eq(report_character('X' - '@').input.key, INPUT_OTHER);
}

TEST(lock_keys_are_no_input)
{
    ck_assert_int_eq(report_decode("57358;65u").kind, REPORT_NOTHING);
    ck_assert_int_eq(report_decode("57359u").kind, REPORT_NOTHING);
    ck_assert_int_eq(report_decode("57360;129u").kind, REPORT_NOTHING);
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
