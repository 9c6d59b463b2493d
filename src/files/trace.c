#include "files/trace.h"

#include "base/field.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

void trace_write_header(const Outlet *outlet)
{
    fputs("step,time,id,x,y,vx,vy,spin,heat,angle,temperature,material\n", outlet->file);
}

/* An apostrophe keeps a spreadsheet from running a name as a formula. A name that has one
 * there already gets another, so that the two stay different. */
static void write_name(FILE *file, const char *name, const char *suffix)
{
    const bool quoted = strpbrk(name, ",;\"") != NULL;
    fputs(quoted ? "\"" : "", file);
    fputs(strspn(name + strspn(name, "'"), "=+-@") > 0 ? "'" : "", file);
    for (const char *character = name; *character != '\0'; character++) {
        if (*character == '"') {
            fputc('"', file);
        }
        fputc(*character, file);
    }
    fputs(suffix, file);
    fputs(quoted ? "\"" : "", file);
}

/* For each body's number, whether some name reads as the same number. The caller frees it. */
static bool *find_taken_numbers(const World *world)
{
    bool *taken = memory_zeroed((size_t)world->bodies.count, sizeof *taken);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body_is_movable(body) && body->name != 0) {
            char *end = NULL;
            const double number = strtod(world_name(world, body->name), &end);
            if (*end == '\0' && number >= 0 && number < world->bodies.count &&
                number == floor(number)) {
                taken[(int32_t)number] = true;
            }
        }
    }
    return taken;
}

static void write_values(FILE *file, const World *world, const Body *body)
{
    const float values[] = {body->position.x,
                            body->position.y,
                            body->velocity.x,
                            body->velocity.y,
                            body->spin,
                            body->heat,
                            degrees_of(body_angle(body)),
                            temperature_of(body->heat)};
    for (int32_t i = 0; i < COUNT_OF(values); i++) {
        Message number;
        field_format_float(values[i] + 0.0F, &number); /* adding 0 turns -0 into 0 */
        fputc(',', file);
        fputs(number.text, file);
    }
    fprintf(file, ",%s\n", world_material(world, body->material)->name);
}

static void write_row(FILE *file, const World *world, BodyId id, bool number_is_taken)
{
    const Body *body = world_body(world, id);
    if (body->name != 0) {
        write_name(file, world_name(world, body->name), "");
    } else {
        fprintf(file, number_is_taken ? "[%" PRId32 "]" : "%" PRId32,
                body_number(id)); /* no name holds a ']' */
    }
    write_values(file, world, body);
}

/* Returns 0, or the cause of a failure. */
static int write_drops(Outlet *outlet, const World *world, const char *start)
{
    bool may_clash = false;
    FOR_EACH_BODY (id, &world->bodies) {
        may_clash |= strchr(world_name(world, world_body(world, id)->name), '/') != NULL;
    }
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Drop *drop = &world->liquid.drops.items[i];
        Message suffix;
        message_set(&suffix, may_clash ? "/[%" PRId32 "]" : "/%" PRId32, drop->serial);
        fputs(start, outlet->file);
        write_name(outlet->file, drop->name != 0 ? world_name(world, drop->name) : "drop",
                   suffix.text);
        write_values(outlet->file, world,
                     &(Body){.position = drop->position,
                             .velocity = drop->velocity,
                             .heat = drop->heat,
                             .material = (uint8_t)drop->material});
        if (interrupt_ends_loop(outlet->interrupt, i)) {
            return ECANCELED;
        }
        if (!outlet_pass_on(outlet)) {
            return errno;
        }
    }
    return 0;
}

bool trace_write_step(Outlet *outlet, const World *world, int64_t step, double time)
{
    Message start;
    message_set(&start, "%.15g", time);
    const int digits = strtod(start.text, NULL) == time ? 15 : 17;
    message_set(&start, "%" PRId64 ",%.*g,", step, digits, time);
    bool *taken = find_taken_numbers(world);
    int failure = 0;
    for (int32_t number = 0; number < world->bodies.count && failure == 0; number++) {
        const BodyId id = bodies_id(&world->bodies, number);
        if (interrupt_ends_loop(outlet->interrupt, number)) {
            failure = ECANCELED;
        } else if (body_is_movable(world_body(world, id))) {
            fputs(start.text, outlet->file);
            write_row(outlet->file, world, id, taken[body_number(id)]);
            failure = outlet_pass_on(outlet) ? 0 : errno;
        }
    }
    free(taken);
    if (failure == 0 && world->liquid.drops.count > 0) {
        failure = write_drops(outlet, world, start.text);
    }
    errno = failure;
    return failure == 0;
}
