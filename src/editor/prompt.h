/* Questions in the status line: for a text, for one of a list, or for a yes or no. */
#ifndef KINETTY_EDITOR_PROMPT_H
#define KINETTY_EDITOR_PROMPT_H

#include "editor/editor.h"

void ask(Editor *editor, const char *question, const char *offer, Answer *answer);
/* Whichever function is called gets `subject` as its text. Only y means yes, so that a held Enter
 * cannot agree by accident. */
void ask_yes_or_no(Editor *editor, const char *question, const char *subject, Answer *agreement,
                   Answer *refusal);

/* Adds an answer to the list of the prompt that has just been opened. Others can still be typed. */
void offer_choice(Editor *editor, const char *choice);

void prompt_choose(Editor *editor, int32_t choice);
void prompt_key(Editor *editor, const Input *input);
/* It takes the first line. */
void prompt_paste(Editor *editor, const char *text);
void prompt_write(const Prompt *prompt, Pen *pen);

#endif
