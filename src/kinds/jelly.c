#include "core/structures/jelly.h"
#include "kinds/support/joint_section.h"

#define USUAL_STIFFNESS 60.0F /* N/m, for each kg of the blob */
#define USUAL_DAMPING 0.006F  /* s: damping over stiffness */
#define USUAL_COLOR 0x5fd75fU

typedef struct JellySection {
    BodySection blob;
    Vec2 size;
    float stiffness, damping, breaks;
} JellySection;

#define AT(member) offsetof(JellySection, member)

static const Key keys[] = {
    SPRING_KEYS(AT(stiffness), AT(damping)),
    NUMBER_KEY("breaks", AT(breaks), 0, STRONGEST, "N", "the load that tears a spring; 0 is never"),
    LENGTH_KEY("width", AT(size.x), "of the whole blob"),
    LENGTH_KEY("height", AT(size.y), "of the whole blob"),
    BODY_KEYS("its centre"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(JellySection *)record = (JellySection){soft_ball_section(USUAL_COLOR), .size = {5, 5},
                                             .stiffness = NAN, .damping = NAN};
}

static void count(const Section *section, Census *census)
{
    body_section_count(section_values(section), JELLY_BALLS, census);
    census_add(census, &joint_limit, JELLY_SPRINGS);
}

static bool build(Builder *builder, Section *section)
{
    JellySection *values = section_record(section);
    Body *blob = &values->blob.body;
    blob->radius =
        sqrtf(values->size.x * values->size.y) / 2; /* a ball of the same area, for its mass */
    if (!body_section_complete(builder, section, USE_FOR_BODY)) {
        return false;
    }
    if (blob->mass == 0) {
        blob->mass = body_mass_at(builder->world, blob, 1);
    }
    default_to(&values->stiffness, USUAL_STIFFNESS * blob->mass);
    default_to(&values->damping, USUAL_DAMPING * values->stiffness);
    assembly_begin(builder, section, (Assembly){.form = FORM_JELLY});
    jelly_add(builder->world, &(Jelly){.ball = *blob,
                                       .width = values->size.x,
                                       .height = values->size.y,
                                       .stiffness = values->stiffness,
                                       .damping = values->damping,
                                       .breaks = values->breaks});
    assembly_end(builder);
    return true;
}

static void place(Section *section, const Sketch *sketch)
{
    JellySection *jelly = section_record(section);
    body_section_place(&jelly->blob, sketch, sketch_centre(sketch), USUAL_COLOR);
    jelly->size = sketch_size(sketch, USUAL_AREA);
}

const Kind jelly_kind = {
    .name = "jelly",
    .summary = "A soft blob of balls, held together by springs",
    .keys = keys,
    .main_keys = "stiffness damping breaks color",
    .set_defaults = set_defaults,
    .store = &body_store,
    .build = build,
    .count = count,
    .form = FORM_JELLY,
    .placements = {{"jelly", "drag out a soft blob", DRAG_AN_AREA, place, TOOLS_SHAPES,
                    .sign = "◍%"}},
};
