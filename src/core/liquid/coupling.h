/* Two-way coupling of drops and solids in a substep. docs/matter.md explains the method. */
#ifndef KINETTY_CORE_LIQUID_COUPLING_H
#define KINETTY_CORE_LIQUID_COUPLING_H

#include "core/bending.h"
#include "core/liquid/boundary.h"

/* Before find_pressures: measures each contact, and adds the solids to the drops' densities. */
void coupling_add_densities(const Boundary *boundary, const Sph *sph, Share drops);
/* After push_and_move: lets drops and solids push each other, and moves the solids. */
void coupling_push(Boundary *boundary, const Sph *sph, bool backwards);
/* After that: takes out any of these drops that has been squeezed into a solid. */
void coupling_project(const Boundary *boundary, const Sph *sph, Share drops);
/* After a turn: reports where the drops have pressed on beams. */
void coupling_bend_beams(const Boundary *boundary, const Bodies *bodies, Bending *bending);

#endif
