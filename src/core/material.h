/* A material: a row of values that any body or drop may be made of. The rules in matter/ and
 * liquid/ read these rows, and name no material. */
#ifndef KINETTY_CORE_MATERIAL_H
#define KINETTY_CORE_MATERIAL_H

#include "core/shapes.h"

typedef enum MaterialState { STATE_SOLID, STATE_GRAINS, STATE_LIQUID, STATE_GAS } MaterialState;

/* A material is known by its row in the world's table. Row 0 stands for no material. */
enum { NO_MATERIAL = 0, MOST_MATERIALS = 256, LONGEST_MATERIAL_NAME = 31 };

/* Temperatures are in degrees Celsius, and are infinite for a change that never happens. An amount
 * of heat is given as the degrees by which it would warm the same mass of water. */
typedef struct Material {
    char name[LONGEST_MATERIAL_NAME + 1];
    const char *summary;
    int32_t state; /* a MaterialState */
    uint32_t color;
    float density; /* relative to water, as are the next two */
    float viscosity;
    float capacity; /* specific heat */
    float friction, bounce;
    float strength;  /* m/s: the impact speed that shatters it; 0 for never */
    float toughness; /* N/m: the stress at which a beam of it snaps; 0 for never */

    float temperature; /* at which things of it start; NaN for that of the air */
    float conducts;    /* kg/(m s): conductance of 1 m of contact, over water's specific heat */
    float expands;     /* the share of its weight that a liquid loses with each degree */
    float melts, freezes, boils;            /* temperatures */
    int32_t melts_to, freezes_to, boils_to; /* the rows that it becomes there */
    float latent;                           /* the latent heat of melting or boiling */

    float ignites; /* the temperature above which it burns */
    float burns;   /* s that a piece a metre thick takes to burn */
    float flame;   /* the heat that it gives the fire grid */
    float smoke;   /* the opacity of its smoke */
    float blast;   /* m/s of its explosion once it has burnt; 0 if it is no explosive */
    int32_t burns_to, fumes_to; /* the rows of its ash and its smoke */

    float eats;   /* the mass of a body that it dissolves each second, as a share of its own */
    bool resists; /* nothing dissolves it */
} Material;

typedef ARRAY(Material) Materials;

/* The density of air, relative to water. It is far above the real one, so that a balloon can lift
 * its string. */
#define AIR_DENSITY 0.05F

/* Bodies and drops store their temperature as `heat`, on the fire grid's scale: 0 is room
 * temperature, and 1 is white hot. */
#define ROOM_TEMPERATURE 20.0F  /* degrees Celsius */
#define DEGREES_OF_HEAT 1480.0F /* from heat 0 to heat 1 */

static inline float heat_of(float temperature)
{
    return (temperature - ROOM_TEMPERATURE) / DEGREES_OF_HEAT;
}

static inline float temperature_of(float heat)
{
    return ROOM_TEMPERATURE + DEGREES_OF_HEAT * heat;
}

/* Only what is hotter than both a room and the air can give off flame without burning. */
static inline float background_heat(float air)
{
    return max_float(heat_of(air), 0);
}

static inline float material_first_heat(const Material *material, float air)
{
    return heat_of(isnan(material->temperature) ? air : material->temperature);
}

/* A material that melts or boils below its ignition point never burns. */
static inline bool material_is_fuel(const Material *material)
{
    return material->ignites < min_float(material->melts, material->boils);
}

/* Bodies are made of solid materials only, and grains count as solid. */
static inline bool material_is_solid(const Material *material)
{
    return material->state == STATE_SOLID || material->state == STATE_GRAINS;
}

/* A gas that condenses is drawn as steam, and any other as smoke. */
static inline bool material_condenses(const Material *material)
{
    return material->freezes_to != NO_MATERIAL;
}

/* How fast a gas condenses on something of this heat, from 0 or less at its dew point up to 1. */
static inline float material_dew_rate(const Material *gas, float heat)
{
    const float full_rate = 80; /* degrees below the dew point */
    return min_float((gas->freezes - temperature_of(heat)) / full_rate, 1);
}

static inline bool material_is_alight(const Material *material, float heat)
{
    return heat >= heat_of(material->ignites) && material_is_fuel(material);
}

/* A fixed body with no material is scenery: like the bounds, it keeps its temperature. */
static inline bool body_takes_heat(const Body *body)
{
    return body->material != NO_MATERIAL || !body->fixed;
}

/* Gives a body the mass, friction, bounce, colour and temperature of the material in this row. Set
 * its shape first, since the mass depends on that. */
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
    if (material->state == STATE_GRAINS && body->shape == SHAPE_BALL) {
        body->turns = false; /* Real grains are too rough to roll, which is why they heap. */
    }
}

#endif
