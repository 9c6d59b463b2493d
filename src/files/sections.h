/* The sections of a scene file and their keys. Reading and saving both go by these tables. */
#ifndef KINETTY_FILES_SECTIONS_H
#define KINETTY_FILES_SECTIONS_H

#include "scenes/world_keys.h"

typedef enum SectionKind {
    SECTION_WORLD,
    SECTION_FLAME,
    SECTION_BALL,
    SECTION_BOX,
    SECTION_WALL,
    SECTION_CROWD,
    SECTION_EMITTER,
    SECTION_FIRE,
    SECTION_KINDS,
} SectionKind;

/* All that any section from [ball] on can say. NaN stands for a default that depends on [world]. */
typedef struct Item {
    Body body;
    float width, height; /* a wall's thickness is its width */
    Vec2 pivot;
    float rod;
    int32_t count, emits;
    float speed, rate, spread, due;
    int32_t kind; /* a SectionKind */
    int32_t line;
} Item;

/* Only their names count; the table lets field_find and field_suggest search them. */
extern const Field section_names[SECTION_KINDS + 1];
/* Fields of a WorldSection, of a FireDef, and from there on of an Item. */
extern const Field *const section_keys[SECTION_KINDS];

Item item_defaults(SectionKind kind);

#endif
