/* What a world says about itself: plots, labels and goals. The core only carries them. */
#ifndef KINETTY_CORE_NOTES_H
#define KINETTY_CORE_NOTES_H

#include "base/memory.h"
#include "core/geometry/vec.h"

typedef enum NoteKind { NOTE_PLOT, NOTE_LABEL, NOTE_GOAL } NoteKind;
typedef enum Duty { MUST_REACH, MUST_LEAVE, MUST_AVOID } Duty;

/* How far the judging of a goal has got, so that a saved moment goes on from there. */
typedef struct GoalProgress {
    float elapsed; /* s since the level began */
    float held;    /* s for which it has been met or, if it is to avoid, broken */
    /* How many of its bodies there were when the level began, and how many of those in its area. */
    int32_t began_with, began_inside;
} GoalProgress;

enum { NOT_COUNTED = -1 };

static inline GoalProgress goal_not_begun(void)
{
    return (GoalProgress){.began_with = NOT_COUNTED, .began_inside = NOT_COUNTED};
}

/* Texts are stored as names are; see world_name. */
typedef struct Note {
    int32_t kind; /* a NoteKind */
    int32_t name, tag;
    int32_t text;           /* what a plot shows, a label says, or a goal asks in words */
    int32_t subject;        /* what a plot is drawn against, or which bodies a goal is about */
    int32_t ammo, solution; /* of a goal; see format/goal_texts.h */
    Vec2 position, size;
    uint32_t color;
    int32_t must;  /* a Duty */
    int32_t count; /* of the bodies that must; 0 for all */
    int32_t shots; /* that it should take */
    float hold;    /* s for which it must be so */
    float time;    /* s allowed; 0 for any */
    GoalProgress progress;
} Note;

typedef ARRAY(Note) Notes;

#endif
