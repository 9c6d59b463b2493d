/* What happens when a molecule hits something: the two trade momentum and heat, and steam may
 * condense. */
#ifndef KINETTY_CORE_GAS_BOUNCING_H
#define KINETTY_CORE_GAS_BOUNCING_H

#include "core/gas/casting.h"
#include "core/gas/state.h"

/* `share_done` is the share of all molecules that have had their turn. */
void bounce_molecule(const GasStep *step, Molecule *molecule, const MoleculeHit *hit,
                     float share_done);
/* Gives the drops the impulses of this turn's hits. */
void push_drops(const GasStep *step);

#endif
