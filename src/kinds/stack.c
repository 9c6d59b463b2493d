#include "core/structures/stack.h"
#include "kinds/support/body_section.h"

#define BRICK_SIZE 4.0F /* pixels, of those that the tool lays */
enum { USUAL_ROWS = 5 };

typedef struct StackSection {
    BodySection brick;
    Vec2 size;
    int32_t rows, columns; /* 0 if not given */
    int32_t shape;
} StackSection;

#define AT(member) offsetof(StackSection, member)

static const Key keys[] = {
    COUNT_KEY("rows", AT(rows), 1, MOST_IN_A_ROW, "how many bricks high"),
    COUNT_KEY("columns", AT(columns), 1, MOST_IN_A_ROW, "how many bricks wide"),
    CHOICE_KEY("shape", AT(shape), stack_shape_names, "how the bricks are laid"),
    LENGTH_KEY("width", AT(size.x), "of one brick"),
    LENGTH_KEY("height", AT(size.y), "of one brick"),
    BODY_KEYS("the middle of its base"),
    PULL_KEY,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(StackSection *)record = (StackSection){usual_box_section(), .size = {1, 1}};
}

/* A pyramid is as wide as it is high, unless both are given. */
static Stack stack_of(const StackSection *values)
{
    const bool is_pyramid = values->shape == STACK_PYRAMID;
    Stack stack = {.brick = values->brick.body,
                   .rows = values->rows,
                   .columns = values->columns,
                   .shape = values->shape};
    if (stack.rows == 0) {
        stack.rows = is_pyramid && stack.columns > 0 ? stack.columns : USUAL_ROWS;
    }
    if (stack.columns == 0) {
        stack.columns = is_pyramid ? stack.rows : 1;
    }
    return stack;
}

static void count(const Section *section, Census *census)
{
    const Stack stack = stack_of(section_values(section));
    body_section_count(section_values(section), stack_count(&stack), census);
}

static bool build(Builder *builder, Section *section)
{
    StackSection *values = section_record(section);
    default_to(&values->brick.body.position.y, 0);
    values->brick.body.half = vec_scale(values->size, 0.5F);
    if (!body_section_complete(builder, section, USE_FOR_BODY)) {
        return false;
    }
    const Stack stack = stack_of(values);
    if (builder_is_strict(builder) && stack.shape == STACK_PYRAMID && stack.rows > stack.columns) {
        return message_set(builder->error, "rows is %d, but a pyramid of %d columns has at most %d",
                           stack.rows, stack.columns, stack.columns);
    }
    assembly_begin(builder, section,
                   (Assembly){.form = FORM_STACK,
                              .rows = (int16_t)stack.rows,
                              .columns = (int16_t)stack.columns,
                              .style = (uint8_t)stack.shape});
    stack_add(builder->world, &stack);
    assembly_end(builder);
    return true;
}

static bool describe_assembly(Describer *describer, const Members *members, Blueprint *blueprint)
{
    StackSection *values = section_record(&blueprint->section);
    const Assembly assembly = assembly_of(&describer->world->assemblies, members->items[0]);
    const Body *brick = world_body(describer->world, members->items[0]);
    const Bounds span = assembly_span(describer->world, members, body_rotation(brick));
    body_section_describe_member(describer, brick, &blueprint->section);
    values->brick.body.position = vec_rotate(
        vec((span.low.x + span.high.x) / 2, span.low.y - brick->half.y), body_rotation(brick));
    values->size = vec_scale(brick->half, 2);
    values->rows = assembly.rows;
    values->columns = assembly.columns;
    values->shape = assembly.style;
    return brick->shape == SHAPE_BOX;
}

static int32_t bricks_along(int32_t given, float length, const Sketch *sketch)
{
    return given > 0 ? given : max_int(round_int(length / (BRICK_SIZE * sketch->pixel)), 1);
}

static void place(Section *section, const Sketch *sketch)
{
    StackSection *stack = section_record(section);
    const Vec2 area = sketch_size(sketch, USUAL_AREA);
    body_section_place(&stack->brick, sketch, vec_sub(sketch_centre(sketch), vec(0, area.y / 2)),
                       BRICK_COLOR);
    stack->columns = bricks_along(stack->columns, area.x, sketch);
    stack->rows = bricks_along(stack->rows, area.y, sketch);
    stack->size = vec(area.x / (float)stack->columns, area.y / (float)stack->rows);
}

const Kind stack_kind = {
    .name = "stack",
    .summary = "Bricks, laid as a wall or a pyramid",
    .keys = keys,
    .main_keys = "rows columns shape material color",
    .set_defaults = set_defaults,
    .store = &body_store,
    .build = build,
    .count = count,
    .form = FORM_STACK,
    .describe_assembly = describe_assembly,
    .layout_keys = "rows columns shape width height",
    .placements = {{"stack", "drag out a wall of bricks", DRAG_AN_AREA, place, TOOLS_SHAPES,
                    .sign = "▤="}},
};
