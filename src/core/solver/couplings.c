#include "core/solver/couplings.h"

#define FASTEST_TURN 0.5F /* rad a substep, as in joint_solver.c */

/* The rate halfway through the substep is that of the chord which the bodies will take. */
Measured couplings_measure(const JointBatches *batches, int32_t number, const States *states,
                           const Motion *motions, float h)
{
    const AnchorBatch *anchors = &batches->coupled_rows.items[number / BATCH_SIZE].anchors;
    const JointEnds *const ends[] = {&anchors->a, &anchors->b};
    const int32_t lane = number % BATCH_SIZE;
    const Coupling *coupling = &batches->couplings.items[number].coupling;
    CouplingPose pose = joint_batches_coupling_pose(batches, number, states);
    const CouplingMeasure now = coupling_measure(coupling, &pose);
    float spins[2];
    for (int32_t end = 0; end < 2; end++) {
        const Motion *motion = &motions[ends[end]->index[lane]];
        spins[end] = motion->spin * ends[end]->inverse_gyration[lane];
        pose.shifts[end] = vec_along(pose.shifts[end], motion->velocity, h / 2);
        pose.turns[end] += fabsf(spins[end]) * h < FASTEST_TURN ? spins[end] * h / 2 : 0;
    }
    const CouplingMeasure halfway = coupling_measure(coupling, &pose);

    Measured measured = {.equation = {.low = -INFINITY, .high = INFINITY}, .error = now.error};
    for (int32_t end = 0; end < 2; end++) {
        const int32_t index = ends[end]->index[lane];
        const float gain =
            vec_dot(vec_sub(halfway.linear[end], now.linear[end]), motions[index].velocity) +
            (halfway.angular[end] - now.angular[end]) * spins[end];
        measured.curvature += 2 * gain / h;
        measured.equation.terms[end] =
            (Term){index,
                   NO_MEMBER,
                   {now.linear[end].x, now.linear[end].y,
                    now.angular[end] * ends[end]->inverse_gyration[lane]}};
    }
    return measured;
}

/* Replaces the impulse that the bodies have had in this substep, by applying the difference. */
static void set_impulse(PackedCoupling *packed, const Equation *equation, float impulse,
                        const States *states)
{
    for (int32_t end = 0; end < 2; end++) {
        const Term *term = &equation->terms[end];
        const Motion now = {.velocity = {impulse * term->jacobian[0], impulse * term->jacobian[1]},
                            .spin = impulse * term->jacobian[2]};
        Motion *motion = &states->motions[term->index];
        motion->velocity =
            vec_along(motion->velocity, vec_sub(now.velocity, packed->applied[end].velocity),
                      motion->inverse_mass);
        motion->spin += (now.spin - packed->applied[end].spin) * motion->inverse_mass;
        packed->applied[end] = now;
    }
}

/* The equation is that of a RowBatch. This also notes the strain. */
static float corrected_impulse(RowBatch *rows, int32_t lane, const Measured *measured,
                               const States *states, float h)
{
    const float w = equation_inverse_mass(&measured->equation, states->motions);
    if (w == 0) {
        return 0;
    }
    const float rate =
        equation_rate(&measured->equation, states->motions) + measured->curvature * h / 2;
    const bool is_slack = rows->high[lane] == 0 && measured->error < 0;
    const float pull = is_slack ? 0 : rows->stiffness[lane] * measured->error;
    const float fastest = JOINT_PUSH_LIMIT * rows->anchors.natural_speed[lane];
    const float bias = is_slack ? measured->error / h : clamp_float(pull, -fastest, fastest);
    const float compliance = is_slack ? 0 : rows->softness[lane] * w;
    const float impulse = rows->impulse[lane];
    const float wanted = impulse - (compliance * impulse + bias + rate) / (compliance + w);
    const float most = rows->anchors.most_change[lane] / w;
    const float result = clamp_float(wanted, -most, min_float(rows->high[lane], most));
    rows->anchors.strain[lane] = max_float(fabsf(result - impulse) * w, fabsf(pull));
    return result;
}

void couplings_solve(const JointBatches *batches, const States *states, float h, bool correct)
{
    for (int32_t number = 0; number < batches->couplings.count; number++) {
        PackedCoupling *packed = &batches->couplings.items[number];
        RowBatch *rows = &batches->coupled_rows.items[number / BATCH_SIZE];
        const int32_t lane = number % BATCH_SIZE;
        const Measured measured = couplings_measure(batches, number, states, states->motions, h);
        if (!correct) {
            memset(packed->applied, 0, sizeof packed->applied);
        }
        set_impulse(packed, &measured.equation, rows->impulse[lane], states);
        if (correct) {
            rows->impulse[lane] = corrected_impulse(rows, lane, &measured, states, h);
            set_impulse(packed, &measured.equation, rows->impulse[lane], states);
            rows->anchors.total_x[lane] += rows->impulse[lane];
        }
    }
}
