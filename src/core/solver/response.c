#include "core/solver/response.h"

void response_find(Mechanisms *mechanisms, const Equation along[2], Vec2 impulses)
{
    System *system = &mechanisms->system;
    for (int32_t i = 0; i < system->members.count; i++) {
        memset(system->members.items[i].before, 0, sizeof system->members.items[i].before);
        memset(system->members.items[i].after, 0, sizeof system->members.items[i].after);
    }
    for (int32_t end = 0; end < 2; end++) {
        const int32_t number = mechanisms_member(mechanisms, along[0].terms[end].index);
        for (int32_t k = 0; k < FREEDOMS && number != NO_MEMBER; k++) {
            Member *member = &system->members.items[number];
            member->before[k] = (double)(impulses.x * along[0].terms[end].jacobian[k] +
                                         impulses.y * along[1].terms[end].jacobian[k]) /
                                member->mass;
        }
    }
    direct_solve(system);
}

float response_along(const Mechanisms *mechanisms, const Equation *equation)
{
    double change = 0;
    for (const Term *term = equation->terms; term < equation->terms + 2; term++) {
        const int32_t member = mechanisms_member(mechanisms, term->index);
        for (int32_t k = 0; k < FREEDOMS && member != NO_MEMBER; k++) {
            change += (double)term->jacobian[k] * mechanisms->system.members.items[member].after[k];
        }
    }
    return (float)change;
}
