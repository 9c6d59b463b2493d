/* How a mechanism responds to an impulse at one point, at the instant of a bounce. */
#ifndef KINETTY_CORE_SOLVER_RESPONSE_H
#define KINETTY_CORE_SOLVER_RESPONSE_H

#include "core/solver/mechanisms.h"

/* Finds each member's change of motion, as its `after`, for these impulses along two equations. The
 * system must have been gathered from their bodies. */
void response_find(Mechanisms *mechanisms, const Equation along[2], Vec2 impulses);
/* How much the last response changes an equation's rate. */
float response_along(const Mechanisms *mechanisms, const Equation *equation);

#endif
