#include "kinds/support/describer.h"

#include "core/devices/signal.h"
#include "kinds/support/keys.h"

/* Loading would move a body whose own rod is stretched. */
static bool is_plain_pivot(const World *world, const Joint *joint)
{
    const Body *body = world_body(world, joint->a);
    const float misfit = fabsf(vec_distance(body->position, joint->anchor_b) - joint->length);
    return (body->fixed || misfit <= ROD_MISFIT * joint->length) && joint->kind == JOINT_ROD &&
           joint->b == NO_BODY && vec_length(joint->anchor_a) == 0 &&
           joint->length >= (float)SMALLEST && joint->length <= (float)LARGEST &&
           joint->name == 0 && joint->release == 0 && joint->breaks == 0 &&
           joint->material == NO_MATERIAL && !joint->hidden && joint->thickness == 0 &&
           joint->color == BODY_ANY_COLOR && !body_is_line(body);
}

static Ties *find_ties(const World *world)
{
    Ties *ties = memory_zeroed((size_t)world->bodies.count, sizeof *ties);
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_GRAB || !joint_holds(&world->bodies, joint)) {
            continue;
        }
        Ties *of_a = &ties[body_number(joint->a)];
        if (of_a->pivot == NULL && is_plain_pivot(world, joint)) {
            of_a->pivot = joint;
        } else {
            for (int32_t place = 0; place < joint_body_count(joint); place++) {
                const BodyId id = joint_body_at(&world->joints, &world->bodies, joint, place);
                ties[body_number(id != NO_BODY ? id : joint->a)].needs_name = true;
            }
        }
    }
    return ties;
}

/* A made-up name is like "part 7". If the user has such a name, it is like "part1 7", and so on. */
static int32_t first_free_series(const World *world)
{
    int32_t series = 0;
    for (int32_t name = 0; name < world->names.count;
         name += (int32_t)strlen(world_name(world, name)) + 1) {
        const char *text = world_name(world, name);
        char start[sizeof "part"] = "";
        memcpy(start, text, strnlen(text, sizeof start - 1));
        if (text_matches(start, "part")) {
            const char *rest = text + strlen(start);
            const int64_t used = *rest == ' ' ? 0 : strtoll(rest, NULL, 10);
            if (used >= series && used < INT32_MAX) {
                series = (int32_t)used + 1;
            }
        }
    }
    return series;
}

Describer describer_of(const World *world, Purpose purpose)
{
    Describer describer = {.world = world, .purpose = purpose, .roster.world = world};
    if (purpose == TO_SAVE) {
        describer.ties = find_ties(world);
        describer.series = first_free_series(world);
    }
    return describer;
}

void describer_forget_texts(Describer *describer)
{
    while (describer->texts.count > 0) {
        free(describer->texts.items[--describer->texts.count]);
    }
}

void describer_free(Describer *describer)
{
    describer_forget_texts(describer);
    ARRAY_FREE(describer->texts);
    roster_free(&describer->roster);
    free(describer->ties);
}

const char *describer_keep(Describer *describer, char *text)
{
    return *ARRAY_ADD(describer->texts) = memory_required(text);
}

/* An edit gets a copy, since the world's texts move when it stores another. */
const char *describer_text(Describer *describer, int32_t stored)
{
    if (stored == 0) {
        return NULL;
    }
    const char *text = world_name(describer->world, stored);
    return describer->purpose == TO_EDIT ? describer_keep(describer, strdup(text)) : text;
}

const char *describer_material_name(const Describer *describer, int32_t row)
{
    return row != NO_MATERIAL ? world_material(describer->world, row)->name : NULL;
}

const char *describer_body_name(Describer *describer, BodyId id)
{
    const int32_t name = joint_body(&describer->world->bodies, id)->name;
    if (name != 0 || id == NO_BODY || describer->ties == NULL ||
        !describer->ties[body_number(id)].needs_name) {
        return describer_text(describer, name);
    }
    Message made_up;
    message_set(&made_up, "part%.0d %d", describer->series, body_number(id));
    return describer_keep(describer, strdup(made_up.text));
}

Reference describer_refer_to_body(Describer *describer, BodyId id)
{
    if (!bodies_has(&describer->world->bodies, id)) {
        return (Reference){0};
    }
    return (Reference){describer->purpose != TO_EDIT ? describer_body_name(describer, id) : NULL,
                       id, true};
}

Reference describer_refer_to_signal(Describer *describer, DeviceId id)
{
    const Signal *signal = signals_find(&describer->world->devices, id);
    if (signal == NULL) {
        return (Reference){0};
    }
    return (Reference){
        describer->purpose != TO_EDIT ? describer_text(describer, signal->device.name) : NULL, id,
        true};
}

void describer_require_name(const Describer *describer, BodyId id)
{
    if (describer->ties != NULL && bodies_has(&describer->world->bodies, id)) {
        describer->ties[body_number(id)].needs_name = true;
    }
}

const Joint *describer_pivot(const Describer *describer, BodyId id)
{
    return describer->ties != NULL ? describer->ties[body_number(id)].pivot : NULL;
}
