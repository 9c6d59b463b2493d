#include "kinds/support/assembly_section.h"

#include "core/structures/net.h"
#include "core/structures/stack.h"
#include "kinds/support/keys.h"

enum { HIGHEST_NUMBER = 1000000000 };

const char *const form_names[] = {
    [FORM_NONE] = "none",   [FORM_CHAIN] = "chain", [FORM_NET] = "net",
    [FORM_STACK] = "stack", [FORM_JELLY] = "jelly", NULL};
const char *const hanging_names[] = {
    [HANGS_TOP] = "top",     [HANGS_CORNERS] = "corners", [HANGS_LEFT] = "left",
    [HANGS_SIDES] = "sides", [HANGS_NONE] = "none",       NULL};
const char *const stack_shape_names[] = {[STACK_WALL] = "wall", [STACK_PYRAMID] = "pyramid", NULL};

/* In a file, its line will do, and needs no search. */
void assembly_begin(Builder *builder, const Section *section, Assembly assembly)
{
    Assemblies *all = &builder->world->assemblies;
    assembly.number = section->line != 0 ? section->line : assemblies_last_number(all) + 1;
    all->open = assembly;
}

void assembly_end(Builder *builder)
{
    builder->world->assemblies.open = (Assembly){0};
}

/* NULL for a form that has no rows and columns. */
static const char *const *styles_of(int32_t form)
{
    return form == FORM_NET ? hanging_names : (form == FORM_STACK ? stack_shape_names : NULL);
}

const char *assembly_text(Describer *describer, BodyId id)
{
    const Assembly assembly = assembly_of(&describer->world->assemblies, id);
    if (assembly.form == FORM_NONE || describer->purpose == TO_CHECK) {
        return NULL;
    }
    Message text;
    message_set(&text, "%s %d", form_names[assembly.form], assembly.number);
    if (styles_of(assembly.form) != NULL) {
        message_add(&text, " %dx%d %s", assembly.rows, assembly.columns,
                    styles_of(assembly.form)[assembly.style]);
    }
    return describer_keep(describer, strdup(text.text));
}

static Message next_word(const char **text, const char *separators)
{
    const char *start = *text;
    const char *end = start + strcspn(start, separators);
    *text = end + (*end != '\0');
    return message_trimmed(start, end);
}

/* Returns 0 for a word that is no such number. */
static int32_t next_count(const char **text, int32_t most)
{
    int32_t count = 0;
    Message unused;
    const Field field = {.name = "", .type = FIELD_INT, .low = 1, .high = most};
    return field_parse(&field, next_word(text, " xX").text, &count, &unused) ? count : 0;
}

bool assembly_parse(const char *text, Assembly *assembly, Message *error)
{
    const int32_t form = max_int(text_index(form_names, next_word(&text, " ").text), FORM_NONE);
    *assembly = (Assembly){.form = (uint8_t)form, .number = next_count(&text, HIGHEST_NUMBER)};
    bool is_sound = form != FORM_NONE && assembly->number > 0;
    if (styles_of(form) != NULL) {
        assembly->rows = (int16_t)next_count(&text, MOST_IN_A_ROW);
        assembly->columns = (int16_t)next_count(&text, MOST_IN_A_ROW);
        const int32_t style = text_index(styles_of(form), next_word(&text, " ").text);
        assembly->style = (uint8_t)max_int(style, 0);
        is_sound &= assembly->rows > 0 && assembly->columns > 0 && style >= 0;
    }
    return (is_sound && *text == '\0') ||
           message_set(
               error,
               "part_of must be like 'chain 1', 'jelly 2', 'net 3 4x6 top' or 'stack 4 5x2 wall'");
}

bool is_end_pin(const World *world, const Joint *joint)
{
    const Assembly chain = assembly_of(&world->assemblies, joint->a);
    return chain.form == FORM_CHAIN && joint->kind == JOINT_HINGE && joint->hidden &&
           joint_holds(&world->bodies, joint) &&
           !assembly_is_same(chain, assembly_of(&world->assemblies, joint->b));
}

Bounds assembly_span(const World *world, const Members *members, Vec2 rotation)
{
    Bounds span = NO_BOUNDS;
    for (int32_t i = 0; i < members->count; i++) {
        const Vec2 centre = world_body(world, members->items[i])->position;
        span = bounds_union(span, bounds_of_point(vec_unrotate(centre, rotation)));
    }
    return span;
}
