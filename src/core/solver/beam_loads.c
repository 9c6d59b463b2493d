#include "core/solver/beam_loads.h"

#include "core/solver/jams.h"

static void report_bounces(Solver *solver, const CollisionList *bounces)
{
    for (int32_t i = 0; i < bounces->count; i++) {
        const Collision *hit = &bounces->items[i];
        const Vec2 on_b = vec_scale(hit->normal, hit->impulse);
        bending_add_impulse(&solver->bending, solver->step.bodies, hit->a, vec_negate(on_b),
                            hit->point);
        bending_add_impulse(&solver->bending, solver->step.bodies, hit->b, on_b, hit->point);
    }
}

/* From a manifold's first point to its second. Their lever arms on a body differ by that much. */
static Vec2 manifold_span(const States *states, const ContactBatch *batch,
                          const AngularBatch *angular, int32_t lane)
{
    const AngularJacobians *levers = angular->normal;
    const float of_a = states_geometry(states, batch->a[lane]).inverse_gyration;
    const float width = of_a > 0 ? (levers[1].a[lane] - levers[0].a[lane]) / of_a
                                 : (levers[1].b[lane] - levers[0].b[lane]) /
                                       states_geometry(states, batch->b[lane]).inverse_gyration;
    return vec_scale(vec_left(vec(batch->normal_x[lane], batch->normal_y[lane])), -width);
}

/* The push on body b. Only the normal impulse is summed over a slice, so the last substep tells how
 * it is shared between two points, and how much friction goes with it. */
static Push push_of_contact(const States *states, const Contacts *contacts, int32_t number)
{
    const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    const AngularBatch *angular = contacts_angular(contacts, number / BATCH_SIZE);
    const int32_t lane = number % BATCH_SIZE;
    const Collision contact = contacts_describe(contacts, states, number);
    const bool has_two = angular != NULL && angular->second.base_gap[lane] < FAR_APART;
    const float on_second = has_two ? angular->second.impulse[lane] : 0;
    const float pressing = batch->first.impulse[lane] + on_second;
    const float grip = pressing > 0 ? batch->tangent_impulse[lane] / pressing : 0;
    Push push = {.point = vec_sub(contact.point, states->deltas[batch->a[lane]].offset),
                 .impulse = vec_scale(vec_along(contact.normal, vec_left(contact.normal), grip),
                                      contact.impulse)};
    if (has_two && pressing > 0) {
        const Vec2 span = manifold_span(states, batch, angular, lane);
        const float share = on_second / pressing;
        const bool is_at_second = angular->second.base_gap[lane] < batch->first.base_gap[lane];
        push.point = vec_along(push.point, span, is_at_second ? share - 1 : share);
        if (share > 0 && share < 1) {
            push.reach[0] = vec_scale(span, -share);
            push.reach[1] = vec_scale(span, 1 - share);
        }
    }
    return push;
}

/* Two beams cannot each be the other's bed, so the one on top bears evenly on the one below. */
static Bearing bearing_of(const Solver *solver, BodyId other, Vec2 impulse)
{
    if (other < 0 || bodies_at(solver->step.bodies, other)->fixed) {
        return BEARING_GROUND;
    }
    const Gauge *gauge = bending_gauge(&solver->bending, other);
    const bool is_on_top = vec_dot(impulse, solver->conditions.acceleration) > 0;
    return gauge != NULL && gauge->can_snap && is_on_top ? BEARING_EVEN : BEARING_FREE;
}

static void report_contacts(Solver *solver, const Contacts *contacts)
{
    const Surface *surfaces = solver->states.surfaces;
    for (int32_t number = 0; number < contacts->count * BATCH_SIZE; number++) {
        const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
        const int32_t lane = number % BATCH_SIZE;
        if (!(batch->total_impulse[lane] > 0)) {
            continue;
        }
        const BodyId a = surfaces[batch->a[lane]].id;
        const BodyId b = surfaces[contacts->info.items[number / BATCH_SIZE].other[lane]].id;
        if (bending_gauge(&solver->bending, a) != NULL ||
            bending_gauge(&solver->bending, b) != NULL) {
            Push push = push_of_contact(&solver->states, contacts, number);
            push.bearing = bearing_of(solver, a, push.impulse);
            bending_add_push(&solver->bending, solver->step.bodies, b, push);
            push.impulse = vec_negate(push.impulse);
            push.bearing = bearing_of(solver, b, push.impulse);
            bending_add_push(&solver->bending, solver->step.bodies, a, push);
        }
    }
}

/* A rack is pushed where its pinion is. */
static void report_coupling(Solver *solver, const Coupling *coupling, float impulse)
{
    const Bodies *bodies = solver->step.bodies;
    for (int32_t end = 0; end < 2; end++) {
        if (bending_gauge(&solver->bending, coupling->bodies[end]) == NULL) {
            continue;
        }
        const CouplingMeasure measure = coupling_measure(coupling, &(CouplingPose){0});
        const int32_t at = coupling->form == COUPLING_RACK ? 0 : end;
        const Vec2 point =
            vec_add(joint_body(bodies, coupling->bodies[at])->position, coupling->arms[at]);
        const Vec2 arm = vec_sub(point, bodies_at(bodies, coupling->bodies[end])->position);
        bending_add_push(
            &solver->bending, bodies, coupling->bodies[end],
            (Push){.point = point,
                   .impulse = vec_scale(measure.linear[end], impulse),
                   .twist =
                       (measure.angular[end] - vec_cross(arm, measure.linear[end])) * impulse});
    }
}

/* A rail is pushed where its carriage is. */
static void report_joint(Solver *solver, const Joint *joint, Vec2 impulse, float twist)
{
    const Bodies *bodies = solver->step.bodies;
    if (bending_gauge(&solver->bending, joint->a) == NULL &&
        bending_gauge(&solver->bending, joint->b) == NULL) {
        return;
    }
    const JointPose pose = joint_pose(bodies, joint);
    const bool has_length = joint_type((JointKind)joint->kind)->has_length;
    bending_add_push(
        &solver->bending, bodies, joint->a,
        (Push){.point = joint_point(bodies, joint, &pose, 0), .impulse = impulse, .twist = twist});
    bending_add_push(&solver->bending, bodies, joint->b,
                     (Push){.point = joint_point(bodies, joint, &pose, has_length ? 1 : 0),
                            .impulse = vec_negate(impulse),
                            .twist = -twist});
}

static void report_joints(Solver *solver)
{
    const JointBatches *batches = &solver->joint_batches;
    for (int32_t i = 0; i < batches->packed.count; i++) {
        const Packed packed = batches->packed.items[i];
        const Joint *joint = &solver->step.joints->items[packed.joint];
        const Vec2 total = joint_batches_total(batches, packed);
        if (packed.is_coupling) {
            report_coupling(solver, &batches->couplings.items[packed.number].coupling, total.x);
        } else if (packed.is_angular) {
            report_joint(solver, joint, vec(0, 0), total.x);
        } else {
            report_joint(solver, joint, total, 0);
        }
    }
}

void report_beam_loads(Solver *solver)
{
    if (solver->bending.count == 0) {
        return;
    }
    excuse_jammed_beams(solver);
    bending_pass_time(&solver->bending, solver->step.bodies, solver->conditions.dt);
    for (const BandWork *work = solver->work; work <= solver->work + solver->bands.count; work++) {
        report_bounces(solver, &work->collisions);
        report_contacts(solver, &work->output.contacts);
    }
    report_joints(solver);
}
