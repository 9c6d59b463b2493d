#include "files/trace.h"

#include "base/field.h"

#include <inttypes.h>
#include <string.h>

void trace_write_header(FILE *file)
{
    fputs("step,time,id,x,y,vx,vy,spin,heat\n", file);
}

/* An apostrophe keeps a spreadsheet from running a name as a formula. */
static void write_name(FILE *file, const char *name)
{
    const bool quoted = strpbrk(name, ",;\"") != NULL;
    fputs(quoted ? "\"" : "", file);
    fputs(strchr("=+-@", name[0]) != NULL ? "'" : "", file);
    for (const char *character = name; *character != '\0'; character++) {
        if (*character == '"') {
            fputc('"', file);
        }
        fputc(*character, file);
    }
    fputs(quoted ? "\"" : "", file);
}

void trace_write_step(FILE *file, const World *world, int64_t step, double time)
{
    Message start;
    message_set(&start, "%.15g", time);
    const int digits = strtod(start.text, NULL) == time ? 15 : 17;
    message_set(&start, "%" PRId64 ",%.*g,", step, digits, time);
    for (BodyId id = 0; id < world->bodies.count && !ferror(file); id++) {
        const Body *body = world_body(world, id);
        if (!body_is_movable(body)) {
            continue;
        }
        fputs(start.text, file);
        if (body->name != 0) {
            write_name(file, world_name(world, body->name));
        } else {
            fprintf(file, "%" PRId32, id);
        }
        const float values[] = {body->position.x, body->position.y, body->velocity.x,
                                body->velocity.y, body->spin,       body->heat};
        for (int32_t i = 0; i < COUNT_OF(values); i++) {
            Message number;
            field_format_float(values[i] + 0.0F, &number); /* adding 0 turns -0 into 0 */
            fputc(',', file);
            fputs(number.text, file);
        }
        fputc('\n', file);
    }
}
