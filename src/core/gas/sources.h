/* The ways in which gas comes to be: by filling, boiling and exploding. */
#ifndef KINETTY_CORE_GAS_SOURCES_H
#define KINETTY_CORE_GAS_SOURCES_H

#include "core/gas/state.h"

/* Fills what bodies and drops leave free of an area, at a pressure in N/m. `like` gives the
 * material and the heat. */
void gas_fill(const GasStep *step, Bounds area, float pressure, Molecule like);

/* Notes a lump of vapour; gas_free_vapours must follow. */
static inline void gas_boil(Gas *gas, Molecule vapour)
{
    *ARRAY_ADD(gas->vapours) = vapour;
}

/* Each lump bubbles up through any liquid. Under the open sky it joins the air, and elsewhere it
 * becomes molecules. */
void gas_free_vapours(const GasStep *step);

/* Turns a lump into molecules that fly apart at this speed, for no more than its range. */
void gas_explode(const GasStep *step, Molecule fumes, float speed);

#endif
