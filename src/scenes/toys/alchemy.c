/* Pour any material on any other. */
#include "core/matter/table.h"
#include "core/queries.h"
#include "core/structures/brush.h"
#include "draw/figures.h"
#include "scenes/stage/stage.h"

#define SMALLEST_BRUSH 0.25F /* m */
#define LARGEST_BRUSH 5.0F
#define BRUSH_GROWTH 1.35F
#define SPLASH_TIME 0.6F /* s, for a press of Space */
#define SHOW_PAUSE 2.6F  /* s between its own pours, until the user takes over */
#define FULLEST 0.7F     /* of the world, in drops */

/* A jar on the shelf is a material, or one of these. */
enum { JAR_FIRE = BUILT_IN_MATERIALS, JAR_COLD, JAR_ERASER, JARS_END };

typedef struct Alchemy {
    int32_t jar;
    Brush brush;
    bool pressed, other_button, is_taken_over;
    float splash_left, show_time;
    int32_t show_step;
} Alchemy;

/* Molten materials are left off the shelf: the user makes them by melting. */
static bool is_on_shelf(int32_t jar)
{
    return jar >= JAR_FIRE || strncmp(built_in_materials[jar].name, "molten", 6) != 0;
}

static const char *name_of(int32_t jar)
{
    static const char *const others[] = {"fire", "cold", "eraser"};
    return jar < JAR_FIRE ? built_in_materials[jar].name : others[jar - JAR_FIRE];
}

static Rgb color_of(int32_t jar)
{
    static const Rgb others[] = {RGB_ACCENT, 0x5fd7ff, RGB_FAINT};
    return jar < JAR_FIRE ? built_in_materials[jar].color : others[jar - JAR_FIRE];
}

/* Where each jar's name stands on the shelf; with JARS_END, where it ends. */
static Pen place_of(int32_t wanted, int32_t columns)
{
    Pen pen = {0};
    for (int32_t jar = 1; jar < JARS_END; jar++) {
        const int32_t width = is_on_shelf(jar) ? (int32_t)strlen(name_of(jar)) + 2 : 0;
        if (pen.column + width > columns + 1) {
            pen = (Pen){.row = pen.row + 1};
        }
        if (jar == wanted) {
            break;
        }
        pen.column += width;
    }
    return pen;
}

static Area area_under_shelf(Area screen)
{
    const int32_t rows = place_of(JARS_END, screen.columns).row + 1;
    return (Area){0, rows, screen.columns, screen.rows - rows};
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 16;
    def->drop = stage->display.rows < 36 ? 0.46F : 0.34F;
    def->walls = WALLS_BOX;
}

static void start(Stage *stage)
{
    Alchemy *alchemy = stage->state;
    World *world = &stage->world;
    alchemy->jar = MATERIAL_SAND;
    alchemy->brush = (Brush){stage_point(stage, 0.5F, 0.85F), 1.1F};
    alchemy->show_time = SHOW_PAUSE;
    world->fire.def.lift = 2;
    for (int32_t i = 1; i < 3; i++) {
        Body divider =
            body_box(stage_point(stage, (float)i / 3, 0.15F), 0.9F, 0.3F * world->def.height);
        divider.fixed = true;
        world_add(world, &divider);
    }
    world_pour(world, MATERIAL_WATER, stage_point(stage, 0.5F, 0.1F),
               stage_point(stage, 1.0F / 3, 0.2F));
}

/* Until the user takes the brush, it shows a few recipes. */
static void show_off(Stage *stage, Alchemy *alchemy)
{
    static const struct {
        int32_t jar;
        float place;
    } recipes[] = {{MATERIAL_SAND, 0.12F}, {MATERIAL_OIL, 0.45F},  {MATERIAL_WOOD, 0.83F},
                   {MATERIAL_ICE, 0.22F},  {MATERIAL_LAVA, 0.8F},  {MATERIAL_LAVA, 0.55F},
                   {MATERIAL_SNOW, 0.85F}, {MATERIAL_ACID, 0.12F}, {MATERIAL_GUNPOWDER, 0.5F},
                   {MATERIAL_LAVA, 0.2F}};
    alchemy->show_time += world_dt(&stage->world);
    if (alchemy->show_time > SHOW_PAUSE && alchemy->show_step < COUNT_OF(recipes)) {
        alchemy->show_time = 0;
        alchemy->jar = recipes[alchemy->show_step].jar;
        alchemy->brush.centre = stage_point(stage, recipes[alchemy->show_step++].place, 0.85F);
        alchemy->splash_left = 2 * SPLASH_TIME;
    }
    alchemy->is_taken_over = alchemy->show_step == COUNT_OF(recipes);
}

static void step(Stage *stage)
{
    Alchemy *alchemy = stage->state;
    World *world = &stage->world;
    if (!alchemy->is_taken_over) {
        show_off(stage, alchemy);
    }
    alchemy->splash_left = max_float(alchemy->splash_left - world_dt(world), 0);
    const bool pours = alchemy->pressed || alchemy->splash_left > 0;
    const bool is_full =
        drops_total_area(&world->liquid.drops) > FULLEST * world->def.width * world->def.height;
    stage->busy = pours || !alchemy->is_taken_over;
    if (!pours) {
        return;
    }
    if (alchemy->jar == JAR_ERASER) {
        brush_erase(world, alchemy->brush);
    } else if (alchemy->jar >= JAR_FIRE) {
        brush_heat(world, alchemy->brush, alchemy->jar == JAR_FIRE ? BRUSH_HEATING : BRUSH_COOLING);
    } else if (!is_full || world_material(world, alchemy->jar)->state != STATE_LIQUID) {
        brush_pour(world, alchemy->brush, alchemy->jar, alchemy->pressed && alchemy->other_button);
    }
}

static Alchemy *take_over(Stage *stage)
{
    Alchemy *alchemy = stage->state;
    if (!alchemy->is_taken_over) {
        alchemy->splash_left = 0;
    }
    alchemy->is_taken_over = stage->busy = true;
    return alchemy;
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Alchemy *alchemy = take_over(stage);
    const Vec2 pixel = camera_pixel(&stage->camera, mouse->point);
    if (mouse->kind == INPUT_MOUSE_DOWN && mouse->point.y > stage->world.def.height) {
        for (int32_t jar = 1; jar < JARS_END; jar++) {
            const Pen pen = place_of(jar, stage->display.columns);
            const bool is_hit = pen.row == floor_int(pixel.y / 2) && (float)pen.column <= pixel.x;
            if (is_hit && is_on_shelf(jar)) {
                alchemy->jar = jar;
            }
        }
        return;
    }
    alchemy->pressed =
        mouse->kind == INPUT_MOUSE_DOWN || (alchemy->pressed && mouse->kind == INPUT_MOUSE_DRAG);
    alchemy->other_button = mouse->other_button;
    if (alchemy->pressed) {
        alchemy->brush.centre = vec_clamp(mouse->point, vec(0, 0), world_size(&stage->world));
        alchemy->splash_left = 2 * world_dt(&stage->world); /* or a quick click would do nothing */
    }
}

static void move_brush(Stage *stage, int32_t choice)
{
    Brush *brush = &take_over(stage)->brush;
    const float step = 0.05F * stage->world.def.height;
    brush->centre = vec_clamp(vec_along(brush->centre, choice_direction(choice), step), vec(0, 0),
                              world_size(&stage->world));
}

static void splash(Stage *stage, int32_t choice)
{
    take_over(stage)->splash_left = SPLASH_TIME;
}

static void change_jar(Stage *stage, int32_t choice)
{
    Alchemy *alchemy = take_over(stage);
    do {
        alchemy->jar = 1 + wrap_int(alchemy->jar - 1 + (int32_t)choice_sign(choice), JARS_END - 1);
    } while (!is_on_shelf(alchemy->jar));
    if (alchemy->jar < JAR_FIRE) {
        stage_notify(stage, "%s: %s", name_of(alchemy->jar),
                     built_in_materials[alchemy->jar].summary);
    }
}

static void resize_brush(Stage *stage, int32_t choice)
{
    Brush *brush = &take_over(stage)->brush;
    brush->radius = clamp_float(brush->radius * powf(BRUSH_GROWTH, choice_sign(choice)),
                                SMALLEST_BRUSH, LARGEST_BRUSH);
}

static void draw(const Stage *stage, const View *view)
{
    const Alchemy *alchemy = stage->state;
    figure_circle(view->canvas, view_pixel(view, alchemy->brush.centre),
                  alchemy->brush.radius * view->camera->scale, RGB_FAINT);
    for (int32_t jar = 1; jar < JARS_END; jar++) {
        Pen pen = place_of(jar, view->canvas->display.columns);
        pen.canvas = view->canvas;
        if (is_on_shelf(jar)) {
            pen_write(&pen, color_of(jar), jar == alchemy->jar ? "█" : "●");
            pen_write(&pen, jar == alchemy->jar ? RGB_ACCENT : RGB_FAINT, name_of(jar));
        }
    }
}

static const KeyBinding keys[] = {
    {" ", "pour", splash},
    {"zx", "material", change_jar},
    {"-+", "size", resize_brush},
    {KEYS_ARROWS, "move", move_brush},
    {0},
};

const Scene alchemy_scene = {
    .name = "alchemy",
    .summary = "Pour any material on any other",
    .keys = keys,
    .mouse = "choose and pour; right button builds",
    .state_size = sizeof(Alchemy),
    .keeps_shape = true,
    .has_fixed_fire_grid = true,
    .min_columns = 40,
    .min_rows = 14,
    .area = area_under_shelf,
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .draw = draw,
};
