#include "core/structures/crowd.h"
#include "kinds/support/body_section.h"

#define USUAL_PACKING 0.12F /* balls that the tool puts in a square that is one radius wide */

typedef struct CrowdSection {
    BodySection ball;
    Vec2 size;
    int32_t count;
} CrowdSection;

static const Key keys[] = {
    COUNT_KEY("count", offsetof(CrowdSection, count), 0, MOST_IN_A_CROWD, "how many balls"),
    LENGTH_KEY("width", offsetof(CrowdSection, size.x), "of the area"),
    LENGTH_KEY("height", offsetof(CrowdSection, size.y), "of the area"),
    BODY_PLACE_KEYS(true, "the centre of the area"),
    SIGNED_KEY("vx", BODY_AT(body.velocity.x), FASTEST, "m/s", "velocity to the right"),
    SIGNED_KEY("vy", BODY_AT(body.velocity.y), FASTEST, "m/s", "velocity upwards"),
    NUMBER_KEY("speed", BODY_AT(speed), 0, FASTEST / 2, "m/s",
               "added to each, in a random direction"),
    ANGLE_KEY("heading", BODY_AT(heading), "gives the speed one direction; 90 is up"),
    BODY_TRAIT_KEYS(true, NULL),
    RADIUS_KEY(true, "of each ball"),
    PULL_KEY,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(CrowdSection *)record = (CrowdSection){usual_ball_section(), .size = {NAN, NAN}, .count = 10};
}

static void count(const Section *section, Census *census)
{
    const CrowdSection *crowd = section_values(section);
    body_section_count(&crowd->ball, crowd->count, census);
}

static bool build(Builder *builder, Section *section)
{
    CrowdSection *values = section_record(section);
    World *world = builder->world;
    Crowd crowd = {.count = values->count};
    if (isnan(values->ball.heading) && !isnan(values->ball.speed)) {
        crowd.speed = values->ball.speed;
        values->ball.speed = NAN;
    }
    if (!body_section_complete(builder, section, USE_FOR_BODY)) {
        return false;
    }
    default_vec_to(&values->size, world_size(world));
    const Bounds area = bounds_round(values->ball.body.position, vec_scale(values->size, 0.5F));
    const Bounds limits = def_limits(&world->def);
    const Vec2 low = vec_clamp(area.low, limits.low, limits.high);
    const Vec2 high = vec_clamp(area.high, limits.low, limits.high);
    crowd.ball = values->ball.body;
    crowd.ball.position = vec_mix(low, high, 0.5F);
    crowd.width = high.x - low.x;
    crowd.height = high.y - low.y;
    if (crowd.count > crowd_capacity(&crowd)) {
        return message_set(builder->error,
                           "count is %d, but only %d balls of radius %g fit in the area round x, y",
                           crowd.count, crowd_capacity(&crowd), (double)crowd.ball.radius);
    }
    crowd_add(world, &crowd);
    return true;
}

static void place(Section *section, const Sketch *sketch)
{
    CrowdSection *crowd = section_record(section);
    body_section_place(&crowd->ball, sketch, sketch_centre(sketch), BODY_ANY_COLOR);
    crowd->size = sketch_size(sketch, USUAL_AREA);
    if (!section_gives(section, &crowd->count)) {
        crowd->count = max_int(floor_int(USUAL_PACKING * crowd->size.x * crowd->size.y /
                                         square(crowd->ball.body.radius)),
                               1);
    }
}

const Kind crowd_kind = {
    .name = "crowd",
    .summary = "Balls that do not overlap, spread evenly over an area",
    .keys = keys,
    .main_keys = "count radius material color bounce speed",
    .set_defaults = set_defaults,
    .store = &body_store,
    .build = build,
    .limit = &(const Limit){10000, "crowds"},
    .count = count,
    .placements = {{"crowd", "drag out an area to strew with balls", DRAG_AN_AREA, place,
                    TOOLS_SHAPES, .sign = "∴:"}},
};
