/* A body's profile as text: lists of its slices' temperatures and progress, from end to end. */
#ifndef KINETTY_KINDS_SUPPORT_PROFILE_TEXT_H
#define KINETTY_KINDS_SUPPORT_PROFILE_TEXT_H

#include "kinds/support/builder.h"
#include "kinds/support/describer.h"

/* Each is NULL if the body is the same all along. */
typedef struct ProfileText {
    const char *temperatures, *progresses;
} ProfileText;

/* Gives a body that has its shape and its material this profile, and the means of it. */
bool profile_read(Builder *builder, ProfileText text, Body *body);
ProfileText profile_text(Describer *describer, const Body *body);

#endif
