/* Questions in the status line: for a text, or for a yes or no. */
#ifndef KINETTY_EDITOR_PROMPT_H
#define KINETTY_EDITOR_PROMPT_H

#include "editor/editor.h"

void ask(Editor *editor, const char *question, const char *offer, Answer *answer);
/* Whichever function is called gets `subject` as its text. Only y means yes, so that a held Enter
 * cannot agree by accident. */
void ask_yes_or_no(Editor *editor, const char *question, const char *subject, Answer *agreement,
                   Answer *refusal);

void prompt_key(Editor *editor, const Input *input);
void prompt_write(const Prompt *prompt, Pen *pen);

#endif
