#include "editor/prompt.h"

enum { LONGEST_ANSWER = 1000 }; /* bytes */

void ask(Editor *editor, const char *question, const char *offer, Answer *answer)
{
    editor->prompt = (Prompt){.answer = answer, .is_fresh = true};
    message_set(&editor->prompt.question, "%s", question);
    message_set(&editor->prompt.text, "%s", offer);
}

void ask_yes_or_no(Editor *editor, const char *question, const char *subject, Answer *agreement,
                   Answer *refusal)
{
    ask(editor, question, subject, agreement);
    editor->prompt.refusal = refusal;
}

void offer_choice(Editor *editor, const char *choice)
{
    Choices *choices = &editor->choices;
    if (!editor->prompt.has_choices) {
        editor->prompt.has_choices = true;
        choices->count = 0;
        choices->chosen = -1;
    }
    if (choices->count < MOST_CHOICES && strlen(choice) < LONGEST_CHOICE) {
        if (text_matches(choice, editor->prompt.text.text)) {
            choices->chosen = choices->count;
        }
        memcpy(choices->items[choices->count++], choice, strlen(choice) + 1);
    }
}

/* Chooses the one that was typed, or else the first that begins so. */
static void follow_typing(Editor *editor)
{
    Choices *choices = &editor->choices;
    const char *typed = editor->prompt.text.text;
    choices->chosen = -1;
    for (int32_t i = 0; i < choices->count && editor->prompt.has_choices; i++) {
        const char *choice = choices->items[i];
        const bool begins_so = typed[0] != '\0' && text_begins_with(choice, typed);
        if (text_matches(choice, typed) || (begins_so && choices->chosen < 0)) {
            choices->chosen = i;
        }
    }
}

void prompt_choose(Editor *editor, int32_t choice)
{
    editor->choices.chosen = choice;
    editor->prompt.is_fresh = true;
    message_set(&editor->prompt.text, "%s", editor->choices.items[choice]);
}

/* The prompt closes first, so that the answer may ask another question. */
static void give_answer(Editor *editor, Answer *answer)
{
    if (editor->prompt.has_choices && editor->choices.chosen >= 0) {
        prompt_choose(editor, editor->choices.chosen);
    }
    Prompt asked = editor->prompt;
    const Message text = message_trimmed(asked.text.text, strchr(asked.text.text, '\0'));
    editor->prompt.answer = NULL;
    if (!answer(editor, text.text, &asked.error)) {
        editor->prompt = asked;
        editor->prompt.is_fresh = true;
    }
}

/* In UTF-8, the bytes of a character after its first have the bits 10xxxxxx. */
static void erase_character(Prompt *prompt)
{
    char *text = prompt->text.text;
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xc0) == 0x80) {
    }
    text[length] = '\0';
    prompt->is_fresh = prompt->is_pointing = false;
}

static void add_character(Prompt *prompt, uint32_t character)
{
    char bytes[TEXT_CHARACTER_SIZE];
    const size_t length = (size_t)text_encode(character, bytes);
    if (prompt->is_fresh) {
        prompt->text.text[0] = '\0';
    }
    if (strlen(prompt->text.text) + length <= LONGEST_ANSWER) {
        message_add(&prompt->text, "%s", bytes);
    }
    prompt->is_fresh = prompt->is_pointing = false;
}

void prompt_key(Editor *editor, const Input *input)
{
    Prompt *prompt = &editor->prompt;
    const int32_t key = input_plain_key(input->key);
    prompt->error.text[0] = '\0';
    if (prompt->refusal != NULL) {
        if (key == 'y' || key == 'n' || key == INPUT_ENTER) {
            give_answer(editor, key == 'y' ? prompt->answer : prompt->refusal);
        }
    } else if (key == INPUT_ENTER) {
        give_answer(editor, prompt->answer);
    } else if (key == INPUT_BACKSPACE) {
        erase_character(prompt);
        follow_typing(editor);
    } else if (text_character_width(input->character) >= 0) {
        add_character(prompt, input->character);
        follow_typing(editor);
    } else if (prompt->has_choices && (key == INPUT_UP || key == INPUT_DOWN)) {
        const Choices *choices = &editor->choices;
        prompt_choose(editor, key == INPUT_UP
                                  ? wrap_int(max_int(choices->chosen, 0) - 1, choices->count)
                                  : (choices->chosen + 1) % choices->count);
    }
}

void prompt_paste(Editor *editor, const char *text)
{
    while (*text != '\0' && *text != '\n' && editor->prompt.refusal == NULL) {
        const uint32_t character = text_next(&text);
        if (text_character_width(character) >= 0) {
            add_character(&editor->prompt, character);
        }
    }
    follow_typing(editor);
}

/* A line that is too long is cut off at its start, since typing goes on at its end. */
void prompt_write(const Prompt *prompt, Pen *pen)
{
    const int32_t columns = pen->canvas->display.columns;
    const char *text = prompt->refusal != NULL ? "y or n " : prompt->text.text;
    if (prompt->error.text[0] != '\0') {
        lettering_clear(pen->canvas, (Area){0, pen->row - 2, columns, 2});
        lettering_paragraph(
            pen->canvas,
            (Area){0, pen->row - 1 - (text_width(prompt->error.text) > columns), columns, 2},
            RGB_BAD, prompt->error.text);
    }
    lettering_clear(pen->canvas, (Area){0, pen->row, columns, 1});
    pen->column = min_int(columns - text_width(prompt->question.text) - text_width(text) - 3, 0);
    pen_print(pen, prompt->refusal != NULL ? RGB_BAD : RGB_ACCENT, "%s ", prompt->question.text);
    pen_write(pen, prompt->is_fresh ? RGB_INFO : RGB_TEXT, text);
    pen_write(pen, RGB_TEXT, "█");
}
