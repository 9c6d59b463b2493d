/* Snaps the beams that are overloaded. docs/strength.md explains the rules. */
#ifndef KINETTY_CORE_MATTER_SNAPPING_H
#define KINETTY_CORE_MATTER_SNAPPING_H

#include "core/matter/matter.h"

/* Call it once in each step, after the bodies and the drops have moved. Char grows slowly and
 * is costly to look up, so most steps need not look for it. */
void snap_overloaded_beams(const MatterStep *step, bool looks_for_char);

#endif
