/* A material: a row of values that any body or drop may be made of. The rules in matter/ and
 * liquid/ read these rows, and name no material. */
#ifndef KINETTY_CORE_MATERIAL_H
#define KINETTY_CORE_MATERIAL_H

#include "core/shapes.h"

typedef enum MaterialState { STATE_SOLID, STATE_GRAINS, STATE_LIQUID, STATE_GAS } MaterialState;

/* A material's number is its row. Row 0 stands for none. */
enum { NO_MATERIAL = 0, MOST_MATERIALS = 256, LONGEST_MATERIAL_NAME = 31 };

/* Temperatures are in degrees Celsius, and infinite for what never happens. Amounts of heat are in
 * degrees of as much water. */
typedef struct Material {
    char name[LONGEST_MATERIAL_NAME + 1];
    const char *summary;
    int32_t state; /* a MaterialState */
    uint32_t color;
    float density; /* relative to water, as are the next two */
    float viscosity;
    float capacity; /* for heat */
    float friction, bounce;
    float strength; /* m/s of a blow that shatters it; 0 if none does */

    float temperature; /* that it starts at; NaN for the air's */
    float conducts;    /* kg/s of water that a metre of contact would bring to its temperature */
    float expands;     /* the share of its weight that a liquid loses with each degree */
    float melts, freezes, boils;
    int32_t melts_to, freezes_to, boils_to;
    float latent; /* the heat that it takes to melt or boil it */

    float ignites;
    float burns; /* s, for a piece a metre thick */
    float flame; /* the heat that it gives the fire grid */
    float smoke; /* how thick */
    float blast; /* m/s at which it throws what is beside it, once it has burnt */
    int32_t burns_to, fumes_to;

    float eats;   /* its own mass of a body, each second */
    bool resists; /* being eaten */
} Material;

typedef ARRAY(Material) Materials;

/* The air's, relative to water. It is a toy's, so that a balloon can lift its string. */
#define AIR_DENSITY 0.05F

/* Bodies and drops keep their temperature as `heat`, which is 0 in a room and 1 at white heat. */
#define ROOM_TEMPERATURE 20.0F
#define DEGREES_OF_HEAT 1480.0F

static inline float heat_of(float temperature)
{
    return (temperature - ROOM_TEMPERATURE) / DEGREES_OF_HEAT;
}

static inline float temperature_of(float heat)
{
    return ROOM_TEMPERATURE + DEGREES_OF_HEAT * heat;
}

static inline float material_first_heat(const Material *material, float air)
{
    return heat_of(isnan(material->temperature) ? air : material->temperature);
}

/* What would melt or boil first never gets hot enough. */
static inline bool material_is_fuel(const Material *material)
{
    return material->ignites < min_float(material->melts, material->boils);
}

/* Of a gas: it is then seen as steam, and else as smoke. */
static inline bool material_condenses(const Material *material)
{
    return material->freezes_to != NO_MATERIAL;
}

static inline bool material_is_alight(const Material *material, float heat)
{
    return heat >= heat_of(material->ignites) && material_is_fuel(material);
}

/* Gives a body that has its shape the mass, surface, colour and temperature of this row. */
static inline void body_make_of(Body *body, const Outlines *outlines, const Materials *materials,
                                int32_t row, float air)
{
    const Material *material = &materials->items[row];
    body->material = (uint8_t)row;
    body->mass = clamp_float(material->density * BODY_DENSITY * shape_measures(outlines, body).area,
                             BODY_LEAST_MASS, BODY_MOST_MASS);
    body->friction = material->friction;
    body->bounce = material->bounce;
    body->color = material->color;
    body->heat = material_first_heat(material, air);
    /* Real grains are too rough to roll, which is why they heap. */
    body->turns &= material->state != STATE_GRAINS || body->shape != SHAPE_BALL;
}

#endif
