/* No value that the loader accepts may crash or hang a world, or bring it to a state that is not
 * finite. Each case is a small world in which some keys stand at the ends of their ranges.
 * EXTREME_ROUNDS=20000 makes a long search of it, which is worth most under the sanitizers. */
#include "core/solver/solver.h"
#include "draw/encoder.h"
#include "draw/view.h"
#include "files/scene_file.h"
#include "kinds/picture.h"
#include "support/worlds.h"

#include <float.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STEPS = 24,
    STEPS_FOR_A_TRAP = 300,
    SLICES_FOR_A_STEP = 8, /* a world that needs more takes fewer steps */
    STEPS_BETWEEN_PICTURES = 8,
    MOST_THINGS = 1000, /* a larger world is expected to be slow, and takes one step at most */
    CPU_SECONDS = 60,   /* after which a case has hung, even under a sanitizer */
    USUAL_ROUNDS = 400,
    MOST_CHANGES = 6,
    REFUSED = 77, /* an exit status */
};

/* The sections of a sound world. Those that are always there give the others something to meet. */
typedef struct Part {
    const char *kind, *name, *keys;
    bool is_always_there;
} Part;

static const Part parts[] = {
    {"world", "", "format=2\n", true},
    {"flame", "", "", true},
    {"material", "solid", "like=wood\nstrength=3\n", true},
    {"material", "melting", "like=ice\n", true},
    {"material", "fluid", "like=oil\n", true},
    {"ball", "a", "x=19\ny=1\n", true},
    {"box", "b", "x=20\ny=0.6\n", true},
    {"polygon", "c", "x=20\ny=1.2\nmaterial=solid\n", true},
    {"fire", "", "", true},
    {"liquid", "", "x=21\nwidth=2\nheight=1\nmaterial=fluid\n", false},
    {"box", "", "x=21\ny=0.5\nmaterial=melting\n", false},
    {"polygon", "", "x=19\ny=2\n", false},
    {"wall", "", "x1=17\ny1=0\nx2=22\ny2=3\n", false},
    {"crowd", "", "y=2\ncount=3\nwidth=4\nheight=4\n", false},
    {"emitter", "", "y=2\nrate=20\n", false},
    {"stack", "", "x=21\nrows=2\n", false},
    {"net", "", "y=3\nrows=2\ncolumns=2\n", false},
    {"jelly", "", "y=4\n", false},
    {"drop", "", "y=1\n", false},
    {"drain", "", "", false},
    {"hinge", "", "a=a\nb=b\n", false},
    {"slider", "", "a=b\nb=c\n", false},
    {"weld", "", "a=a\nb=b\n", false},
    {"wheel", "", "a=a\nb=c\n", false},
    {"spring", "", "a=a\nb=b\n", false},
    {"rod", "", "a=b\nx2=22\ny2=3\n", false},
    {"rope", "", "a=c\nb=a\nmaterial=hemp\n", false},
    {"ball", "", "x=21\ny=2\nradius=1\nhole=0.7\n", false},
    {"arc", "", "x=20\ny=3\nradius=3\n", false},
    {"gear", "", "a=a\nb=c\n", false},
    {"belt", "", "a=a\nb=b\n", false},
    {"rope", "", "a=b\nb=c\nover=a\n", false},
    {"thruster", "", "on=b\n", false},
    {"sensor", "", "", false},
    {"sensor", "", "touch=a\n", false},
    {"meter", "", "of=a.speed\n", false},
    {"timer", "", "every=0.1\n", false},
};
enum { PARTS = COUNT_OF(parts) };

typedef struct Change {
    int32_t part;
    const Field *key;
    int32_t value; /* which of its extremes */
} Change;

typedef struct Case {
    Change changes[MOST_CHANGES];
    int32_t count;
    bool has_part[PARTS];
} Case;

static const Key *keys_of(int32_t part)
{
    return kind_named(parts[part].kind, NULL)->keys;
}

static const char *const *words_for(const Field *key)
{
    static const char *const none[] = {NULL};
    static const char *const truths[] = {"yes", "no", NULL};
    static const char *const materials[] = {"solid",    "melting", "fluid", "glass",
                                            "dynamite", "lava",    "acid",  NULL};
    static const char *const emissions[] = {"sparks", "embers", "flame", "smoke", "fluid", NULL};
    static const char *const outlines[] = {"-1e6 -1e6, 1e6 -1e6, 0 1e6",
                                           "0 0, 1e-6 0, 0 1e-6",
                                           "0 0, 1e-20 0, 0 1e-20",
                                           "0 0, 1e6 0, 0 10",
                                           "999999 999999, 1e6 999999, 1e6 1e6",
                                           "0 0, 9 0, 9 1e-30, 1 1e-30, 0 1",
                                           NULL};
    if (key->type == FIELD_CHOICE || key->type == FIELD_BOOL) {
        return key->type == FIELD_CHOICE ? key->choices : truths;
    }
    if (strcmp(key->name, "material") == 0) {
        return materials;
    }
    if (strcmp(key->name, "emits") == 0) {
        return emissions;
    }
    return strcmp(key->name, "points") == 0 ? outlines : none;
}

/* The ends of its range, and the numbers in it at which single precision gives out. Returns false
 * once there are no more. */
static bool find_extreme(const Field *key, int32_t number, Message *text)
{
    if (key->type == FIELD_FLOAT || key->type == FIELD_INT) {
        const double values[] = {key->low, key->high, 0, FLT_TRUE_MIN, 1e-19, 1e7};
        const int32_t count = key->type == FIELD_FLOAT ? COUNT_OF(values) : 2;
        for (int32_t i = 0; i < count; i++) {
            if ((i < 2 || (values[i] > key->low && values[i] < key->high)) && number-- == 0) {
                message_set(text, "%.10g", values[i]);
                return true;
            }
        }
        return false;
    }
    for (const char *const *word = words_for(key); *word != NULL; word++) {
        if (number-- == 0) {
            message_set(text, "%s", *word);
            return true;
        }
    }
    return false;
}

static bool is_changed(const Case *test, int32_t count, int32_t part, const char *key)
{
    for (int32_t i = 0; i < count; i++) {
        const size_t length = strlen(test->changes[i].key->name);
        if (test->changes[i].part == part && strcspn(key, "=") == length &&
            strncmp(key, test->changes[i].key->name, length) == 0) {
            return true;
        }
    }
    return false;
}

static void write_part(const Case *test, int32_t part, Bytes *text)
{
    Message line;
    message_set(&line, "[%s %s]\n", parts[part].kind, parts[part].name);
    bytes_append(text, line.text);
    for (const char *key = parts[part].keys; *key != '\0'; key = strchr(key, '\n') + 1) {
        message_set(&line, "%.*s\n", (int)strcspn(key, "\n"), key);
        bytes_append(text, is_changed(test, test->count, part, key) ? "" : line.text);
    }
    for (const Change *change = test->changes; change < test->changes + test->count; change++) {
        Message value;
        if (change->part == part && find_extreme(change->key, change->value, &value)) {
            message_set(&line, "%s = %s\n", change->key->name, value.text);
            bytes_append(text, line.text);
        }
    }
}

static void expect_finite(const char *what, double sum)
{
    if (!isfinite(sum)) {
        fprintf(stderr, "not finite: %s\n", what);
        _exit(EXIT_FAILURE);
    }
}

static double sum_of(Vec2 a, Vec2 b)
{
    return (double)a.x + (double)a.y + (double)b.x + (double)b.y;
}

static void expect_all_finite(const World *world)
{
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        expect_finite("a body's motion", sum_of(body->position, body->velocity) + body_angle(body) +
                                             (double)body->spin);
        expect_finite("a body's matter",
                      sum_of(vec(body->heat, body->progress), vec(body->mass, body->radius)));
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        const Joint *joint = &world->joints.items[i];
        expect_finite("a joint",
                      sum_of(vec(joint->heat, joint->progress), vec(joint->load, joint->length)));
    }
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Drop *drop = &world->liquid.drops.items[i];
        expect_finite("a drop's motion", sum_of(drop->position, drop->velocity));
        expect_finite("a drop's matter",
                      sum_of(vec(drop->heat, drop->progress), vec(drop->mass, 0)));
    }
    for (int32_t i = 0; i < world->particles.count; i++) {
        const Particle *particle = &world->particles.items[i];
        expect_finite("a particle", sum_of(particle->position, particle->velocity));
    }
    for (int32_t i = 0; i < world->haze.cells.count; i++) {
        const float *amounts = world->haze.cells.items[i].amounts;
        expect_finite("the haze", (double)amounts[HAZE_SMOKE] + (double)amounts[HAZE_STEAM]);
    }
    for (int32_t row = 0; world->fire.burning && row < world->fire.rows; row++) {
        const float *heat = fire_row(&world->fire, row);
        for (int32_t column = 0; column < world->fire.columns; column++) {
            expect_finite("the fire", (double)heat[column]);
        }
    }
    for (int32_t row = 0; row < MOST_MATERIALS; row++) {
        expect_finite("a gas", world->matter.airborne[row]);
    }
    expect_finite("the energy", world_energy(world).kinetic + world_energy(world).potential);
}

static void draw(const World *world)
{
    static Canvas canvas;
    const Camera camera = camera_fit(world_size(world), (Area){0, 0, 80, 24});
    canvas_begin(&canvas, (Display){.columns = 80, .rows = 24, .depth = DEPTH_256});
    picture_draw_world(&(View){&canvas, &camera, world, 0.5F, NULL});
    canvas_finish(&canvas);
}

/* Returns an exit status. */
static int run(const char *path, int32_t steps)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
    World world;
    Message error;
    if (!scene_file_load(path, &(Overrides){0}, 1, &world, &error)) {
        return REFUSED;
    }
    expect_all_finite(&world);
    int32_t slices = 0;
    for (int32_t step = 0; step < steps && slices < SLICES_FOR_A_STEP * steps; step++) {
        const int32_t things = world.bodies.count + world.liquid.drops.count;
        if (step % STEPS_BETWEEN_PICTURES == 1) {
            draw(&world);
        }
        if (things > MOST_THINGS && (step > 0 || things > 5 * MOST_THINGS)) {
            break;
        }
        world_step(&world);
        slices += solver_counts(world.solver).slices;
        expect_all_finite(&world);
    }
    return EXIT_SUCCESS;
}

typedef struct Tally {
    int32_t tried, refused, failed;
} Tally;

/* In a process of its own, so that the search goes on after a crash and can show the file. */
static void try_text(const char *text, int32_t steps, Tally *tally)
{
    const char *path = test_write("extreme.ini", text);
    const pid_t child = fork();
    if (child == 0) {
        _exit(run(path, steps));
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child);
    tally->tried++;
    if (WIFEXITED(status) && WEXITSTATUS(status) == REFUSED) {
        tally->refused++;
    } else if (status != 0) {
        tally->failed++;
        fprintf(stderr, "# This world ended with status %#x:\n%s\n", (unsigned)status, text);
    }
}

static void try_case(const Case *test, Tally *tally)
{
    Bytes text = {0};
    for (int32_t part = 0; part < PARTS; part++) {
        if (parts[part].is_always_there || test->has_part[part]) {
            write_part(test, part, &text);
        }
    }
    try_text(text.items, STEPS, tally);
    ARRAY_FREE(text);
}

static void assert_all_passed(Tally tally)
{
    ck_assert_int_eq(tally.failed, 0);
    ck_assert_msg(2 * tally.refused < tally.tried, "%d of %d were refused", tally.refused,
                  tally.tried);
}

/* Worlds that each need a guard of their own, which the quick search would not always find. */
static const char *const known_traps[] = {
    "[fire]\n[ball a]\nx=10\n[box b]\nx=13\n[weld]\na=a\nb=b\ny=1e12\n",
    "[ball a]\nvy=-20000\n[box b]\nx=21\n[wheel]\na=a\nb=b\ntorque=1e24\nspin=-20000\n",
    "[world]\nformat=2\n[ball a]\npull=1e12\n[box b]\nx=21\n[slider]\na=a\nb=b\n",
    "[ball a]\nx=19\ny=1\n[polygon c]\ny=1.2\n[wheel]\na=a\nb=c\nmax=0\nspin=-20000\n",
    "[jelly]\nwidth=1e6\nspin=10\n",
    "[world]\ndrop=1e4\n[drop]\ny=1\n[crowd]\ny=2\nwidth=4\nheight=4\nradius=1e-6\n",
};

TEST_EACH(worlds_that_strain_a_solver_stay_finite, COUNT_OF(known_traps))
{
    Tally tally = {0};
    try_text(known_traps[i], STEPS_FOR_A_TRAP, &tally);
    assert_all_passed(tally);
}

TEST(an_outline_too_small_to_weigh_is_refused)
{
    Outlines outlines = {0};
    const Vec2 speck[] = {{0, 0}, {1e-20F, 0}, {0, 1e-20F}};
    ck_assert_int_eq(outlines_add(&outlines, speck, 3), OUTLINE_HAS_NO_AREA);
}

TEST(the_parts_of_the_smallest_things_are_no_smaller_than_a_file_may_say)
{
    const World *world = test_scene("[jelly] width=1e-6 height=1e-6 mass=1e-13");
    ck_assert(world_body(world, 0)->mass == 1e-13F && world_body(world, 0)->radius == 1e-6F);
}

static int32_t rounds(void)
{
    const char *asked = getenv("EXTREME_ROUNDS");
    return asked != NULL ? (int32_t)strtol(asked, NULL, 10) : USUAL_ROUNDS;
}

/* The quick search takes every seventh. */
TEST_EACH(any_key_may_stand_at_an_extreme, PARTS)
{
    const int32_t stride = rounds() == USUAL_ROUNDS ? 7 : 1;
    Tally tally = {0};
    int32_t turn = 0;
    Message unused;
    FOR_EACH_KEY (own, keys_of(i)) {
        const Field *key = &own->field;
        for (int32_t value = 0; find_extreme(key, value, &unused); value++) {
            Case test = {.changes = {{i, key, value}}, .count = 1};
            test.has_part[i] = true;
            if (turn++ % stride == 0) {
                try_case(&test, &tally);
            }
        }
    }
    assert_all_passed(tally);
}

static int32_t pick(Random *random, int32_t count)
{
    return random_int(random, 0, count - 1);
}

/* Keys of one section, or of the world and a section, are the likeliest to clash. */
static Case random_case(Random *random)
{
    Case test = {0};
    const int32_t wanted = random_chance(random, 0.5F) ? 2 : 3 + pick(random, MOST_CHANGES - 2);
    int32_t part = pick(random, PARTS);
    test.has_part[pick(random, PARTS)] = true;
    test.has_part[pick(random, PARTS)] = true;
    while (test.count < wanted) {
        const Key *keys = keys_of(part);
        int32_t key_count = 0;
        while (keys[key_count].field.name != NULL) {
            key_count++;
        }
        Change change = {part, &keys[pick(random, key_count)].field, 0};
        Message unused;
        while (find_extreme(change.key, change.value, &unused)) {
            change.value++;
        }
        if (change.value > 0 && !is_changed(&test, test.count, part, change.key->name)) {
            change.value = pick(random, change.value);
            test.changes[test.count++] = change;
            test.has_part[part] = true;
        }
        if (random_chance(random, 0.5F)) {
            part = random_chance(random, 0.25F) ? 0 : pick(random, PARTS);
        }
    }
    return test;
}

enum { SHARES = 8 };

/* All runs draw the same cases, and each tries its share of them. */
TEST_PARTLY_LONG(several_keys_may_stand_at_extremes_together, SHARES, i > 0)
{
    Random random = {(uint64_t)rounds()};
    Tally tally = {0};
    for (int32_t round = rounds(); round > 0; round--) {
        const Case test = random_case(&random);
        if (round % SHARES == i) {
            try_case(&test, &tally);
        }
    }
    assert_all_passed(tally);
}
