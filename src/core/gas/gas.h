/* Moves a world's molecules, in turns with its bodies and drops. */
#ifndef KINETTY_CORE_GAS_GAS_H
#define KINETTY_CORE_GAS_GAS_H

#include "core/gas/state.h"

void gas_free(Gas *gas);

/* Returns into how many turns a step must be divided. */
int32_t gas_count_turns(const Gas *gas, const WorldDef *def);
/* Before the bodies move: notes where they are, and appends the gas's forces on them. */
void gas_begin_turn(const GasStep *step, Loads *loads);
/* Moves the molecules through the time in which the bodies and the drops have just moved. */
void gas_take_turn(const GasStep *step);

/* Includes what the bodies have yet to get. */
Vec2 gas_momentum(const Gas *gas);

static inline bool gas_is_there(const Gas *gas)
{
    return gas->molecules.count > 0 || gas->surfaces.count > 0;
}

#endif
