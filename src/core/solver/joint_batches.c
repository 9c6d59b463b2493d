#include "core/solver/joint_batches.h"

#include "core/joints/tackle.h"
#include "core/solver/pace.h"

/* In m/s or rad/s: no impulse changes a body's motion by more. Only a joint that cannot keep up
 * with its bodies gets near this, and its impulses would otherwise grow until they overflow. */
#define MOST_SPEED_CHANGE (10 * BODY_MAX_SPEED)

/* A joint's load is an exponential moving average, so that whether a jolt breaks the joint does not
 * depend on the step rate. */
#define LOAD_TIME 0.22F    /* its time constant, in the joint's natural times */
#define HIGHEST_LOAD 1e30F /* N: it stands for a load whose square overflows */

typedef struct End {
    const JointedBody *jointed;
    int32_t index; /* the ground's, unless it is awake */
    Vec2 arm;
} End;

typedef struct Packing {
    JointBatches *batches;
    const Joints *joints;
    const Bodies *bodies;
    const States *states;
    const Bands *bands;
    int32_t band, ground; /* the joint's */
    float h, gravity;
    const Joint *joint;
    JointPose pose;
    End a, b;
    Scale scale; /* of the smaller body that it moves */
} Packing;

static void describe_body(const Packing *packing, int32_t index, int32_t place)
{
    const States *states = packing->states;
    const Body *body = &packing->bodies->items[index];
    packing->batches->places.items[index] = place;
    JointedBody *jointed = &packing->batches->jointed.items[place];
    *jointed = (JointedBody){.body = body, .index = index, .rotation = body_rotation(body)};
    if (IS_AWAKE(states->starts[index].role)) {
        const Geometry geometry = states_geometry(states, index);
        jointed->is_awake = true;
        jointed->inverse_gyration = geometry.inverse_gyration;
        jointed->inverse_mass = states->motions[index].inverse_mass;
        jointed->scale = scale_at(sqrtf(geometry.size * geometry.radius), packing->gravity);
    }
}

static void describe_bodies(void *packing, Share share)
{
    for (int32_t index = share.first; index < share.end; index++) {
        describe_body(packing, index, index + 1);
    }
}

/* Returns the body's place in `jointed`. */
static inline int32_t place_of(const Packing *packing, BodyId id)
{
    if (id == NO_BODY) {
        return 0;
    }
    const int32_t index = bodies_index(packing->bodies, id);
    if (packing->batches->places.items[index] == 0) {
        (void)ARRAY_ADD(packing->batches->jointed);
        describe_body(packing, index, packing->batches->jointed.count - 1);
    }
    return packing->batches->places.items[index];
}

/* The weight of a slice in the moving average: 1 - exp(-dt / time constant), nearly. */
static float load_weight(float size, float natural_speed, float dt)
{
    const float share = dt * natural_speed / (LOAD_TIME * size);
    return min_float(share / (1 + share / 2), 1);
}

static void add_idle_batch(Packing *packing, bool is_pin)
{
    *ARRAY_ADD(packing->batches->bands.items[packing->band].numbers[is_pin]) =
        is_pin ? packing->batches->pins.count : packing->batches->rows.count;
    RowBatch *rows = is_pin ? NULL : memset(ARRAY_ADD(packing->batches->rows), 0, sizeof(RowBatch));
    AnchorBatch *anchors =
        is_pin ? memset(ARRAY_ADD(packing->batches->pins), 0, sizeof(AnchorBatch)) : &rows->anchors;
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        anchors->a.index[lane] = anchors->b.index[lane] = packing->ground;
        anchors->size[lane] = 1;
    }
}

static inline void set_end(JointEnds *ends, int32_t lane, const End *end)
{
    ends->index[lane] = end->index;
    ends->arm_x[lane] = end->arm.x;
    ends->arm_y[lane] = end->arm.y;
    ends->inverse_gyration[lane] = end->jointed->inverse_gyration;
}

static inline void set_anchors(AnchorBatch *anchors, int32_t lane, const Packing *packing)
{
    set_end(&anchors->a, lane, &packing->a);
    set_end(&anchors->b, lane, &packing->b);
    anchors->size[lane] = packing->scale.size;
    anchors->natural_speed[lane] = packing->scale.speed;
    anchors->most_change[lane] = MOST_SPEED_CHANGE;
}

static Packed claim_lane(Packing *packing, Packed packed)
{
    JointBatches *batches = packing->batches;
    Coloring *coloring = &batches->bands.items[packing->band].colorings[packed.is_pin];
    const int32_t color = coloring_choose(batches->colors[packed.is_pin].items, packing->a.index,
                                          packing->b.index, packing->ground);
    if (coloring_is_full(coloring, color)) {
        for (int32_t left = coloring_open(
                 coloring, color, packed.is_pin ? batches->pins.count : batches->rows.count);
             left > 0; left--) {
            add_idle_batch(packing, packed.is_pin);
        }
    }
    packed.number = coloring->open[color].next++;
    AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    const int32_t lane = packed.number % BATCH_SIZE;
    const Vec2 offset = vec_add(vec_sub(packing->pose.separation, packing->a.arm), packing->b.arm);
    set_anchors(anchors, lane, packing);
    anchors->offset_x[lane] = offset.x;
    anchors->offset_y[lane] = offset.y;
    return *ARRAY_ADD(batches->packed) = packed;
}

/* A spring whose vibration the substeps follow is integrated explicitly, which keeps its energy. A
 * faster one is implicit, which damps it. Returns false if it is even stiffer than a rod's soft
 * constraint, which then replaces it. */
static bool set_spring(RowBatch *rows, int32_t lane, const Packing *packing)
{
    const float h = packing->h;
    const float stiffness = packing->joint->stiffness;
    const float frequency = spring_frequency(packing->joint, packing->bodies, packing->states);
    if (square(frequency * h) > JOINT_BIAS / JOINT_SOFTNESS) {
        return false;
    }
    const bool is_explicit = h <= pace_of_spring(packing->joint, packing->bodies, packing->states);
    rows->spring[lane] = 1;
    rows->stiffness[lane] = h * stiffness;
    rows->damping[lane] = h * (packing->joint->damping + (is_explicit ? 0 : h * stiffness));
    return true;
}

static float strength_of_motor(const Packing *packing)
{
    JointBatches *batches = packing->batches;
    const float stated = packing->joint->motor.strength;
    return stated < MOTOR_AMPLE
               ? stated
               : motor_ample_strength(&batches->linkages, packing->joint, packing->joints,
                                      packing->bodies, packing->states, packing->scale);
}

static void set_row(RowBatch *rows, int32_t lane, Constraint constraint, const Packing *packing)
{
    const Measure measure = constraint.measure;
    const Vec2 axis = measure == MEASURE_ALONG ? packing->pose.axis : vec_left(packing->pose.axis);
    rows->axis_x[lane] = measure == MEASURE_ALONG || measure == MEASURE_ACROSS ? axis.x : 0;
    rows->axis_y[lane] = measure == MEASURE_ALONG || measure == MEASURE_ACROSS ? axis.y : 0;
    rows->of_distance[lane] = measure == MEASURE_DISTANCE;
    rows->of_angle[lane] = measure == MEASURE_ANGLE;
    rows->rest[lane] = constraint.value - (measure == MEASURE_ANGLE ? packing->pose.angle : 0);
    const float most =
        constraint.rule == RULE_MOTOR ? strength_of_motor(packing) * packing->h : INFINITY;
    rows->low[lane] = constraint.rule == RULE_AT_LEAST ? 0 : -most;
    rows->high[lane] = constraint.rule == RULE_AT_MOST ? 0 : most;
    rows->damping[lane] = 1;
    if (constraint.rule == RULE_MOTOR) {
        rows->speed[lane] = constraint.value;
    } else if (constraint.rule != RULE_SPRING || !set_spring(rows, lane, packing)) {
        rows->softness[lane] = JOINT_SOFTNESS;
        rows->stiffness[lane] = JOINT_BIAS / packing->h;
    }
}

/* `breaks` and `load` are both forces, or both torques. */
static float bearable_impulse(const Packing *packing, float breaks, float load, float dt)
{
    if (breaks == 0) {
        return INFINITY;
    }
    const float weight = load_weight(packing->scale.size, packing->scale.speed, dt);
    return max_float(breaks - (1 - weight) * load, 0) * dt / weight;
}

static void pack_joint(Packing *packing, int32_t number, float dt)
{
    Constraints constraints;
    constraints.count = 0;
    joint_type((JointKind)packing->joint->kind)
        ->add_constraints(packing->joint, &packing->pose, dt, &constraints);
    const bool can_turn =
        packing->a.jointed->inverse_mass * packing->a.jointed->inverse_gyration +
            packing->b.jointed->inverse_mass * packing->b.jointed->inverse_gyration >
        0;
    const Joint *joint = packing->joint;
    const float bearable = bearable_impulse(packing, joint->breaks, joint->load, dt);
    const float bearable_twist = bearable_impulse(packing, joint->breaks_torque, joint->torque, dt);
    const float *forces = joint->forces;
    for (int32_t i = 0, force = 0; i < constraints.count; i++) {
        const Constraint constraint = constraints.items[i];
        const bool is_pin = constraint.measure == MEASURE_POINT;
        const bool is_angular = constraint.measure == MEASURE_ANGLE;
        if (!is_angular || can_turn) {
            const Packed packed =
                claim_lane(packing, (Packed){.joint = number,
                                             .force = force,
                                             .bearable = is_angular ? bearable_twist : bearable,
                                             .is_pin = is_pin,
                                             .is_angular = is_angular,
                                             .is_ample = constraint.rule == RULE_MOTOR &&
                                                         joint->motor.strength == MOTOR_AMPLE});
            const int32_t lane = packed.number % BATCH_SIZE;
            if (is_pin) {
                joint_batches_anchors(packing->batches, packed)->impulse_x[lane] =
                    forces[force] * packing->h;
                joint_batches_anchors(packing->batches, packed)->impulse_y[lane] =
                    forces[force + 1] * packing->h;
            } else {
                RowBatch *rows = joint_batches_rows(packing->batches, packed);
                set_row(rows, lane, constraint, packing);
                rows->impulse[lane] =
                    clamp_float(forces[force] * packing->h, rows->low[lane], rows->high[lane]);
            }
        }
        force += 1 + is_pin;
    }
}

/* Returns whether either body can be pushed. It also chooses the band. Only nets are shared out,
 * since a mechanism converges best with all its rows before all its pins. */
static inline bool choose_ends(Packing *packing, BodyId id_a, BodyId id_b)
{
    const int32_t places[] = {place_of(packing, id_a), place_of(packing, id_b)};
    const JointedBody *a = &packing->batches->jointed.items[places[0]];
    const JointedBody *b = &packing->batches->jointed.items[places[1]];
    const Start *starts = packing->states->starts;
    packing->band =
        packing->joint->is_in_net
            ? bands_find_owner(packing->bands, starts[(a->is_awake ? a : b)->index].centre.x,
                               starts[(b->is_awake ? b : a)->index].centre.x)
            : bands_last(packing->bands);
    packing->ground = states_ground(packing->states, packing->band);
    packing->a = (End){.jointed = a, .index = a->is_awake ? a->index : packing->ground};
    packing->b = (End){.jointed = b, .index = b->is_awake ? b->index : packing->ground};
    const bool a_is_smaller = a->is_awake && (!b->is_awake || a->scale.size < b->scale.size);
    packing->scale = a_is_smaller ? a->scale : b->scale;
    return a->inverse_mass + b->inverse_mass > 0;
}

/* Couplings are solved one by one, so they fill their batches with no regard to colours. */
static void pack_coupling(Packing *packing, const Coupling *coupling, int32_t joint, float dt)
{
    JointBatches *batches = packing->batches;
    const Packed packed = {
        .joint = joint,
        .number = batches->couplings.count,
        .bearable = bearable_impulse(packing, packing->joint->breaks, packing->joint->load, dt),
        .is_coupling = true};
    const int32_t lane = packed.number % BATCH_SIZE;
    if (lane == 0) {
        memset(ARRAY_ADD(batches->coupled_rows), 0, sizeof(RowBatch));
    }
    RowBatch *rows = joint_batches_rows(batches, packed);
    const Rule rule = joint_is_threaded(packing->joint) ? RULE_AT_MOST : RULE_LOCK;
    set_anchors(&rows->anchors, lane, packing);
    set_row(rows, lane, (Constraint){MEASURE_DISTANCE, rule, 0}, packing);
    rows->impulse[lane] = coupling->force * packing->h;
    *ARRAY_ADD(batches->couplings) = (PackedCoupling){.coupling = *coupling};
    *ARRAY_ADD(batches->packed) = packed;
}

static void pack_couplings(Packing *packing, int32_t number, float dt)
{
    Coupling couplings[MOST_STOPS];
    int32_t count = 1;
    if (joint_is_threaded(packing->joint)) {
        count = tackle_couplings(packing->joints, packing->bodies, packing->joint, couplings);
    } else {
        couplings[0] = gear_coupling(packing->bodies, packing->joint);
    }
    for (int32_t i = 0; i < count; i++) {
        if (choose_ends(packing, couplings[i].bodies[0], couplings[i].bodies[1])) {
            pack_coupling(packing, &couplings[i], number, dt);
        }
    }
}

static void begin_packing(JointBatches *batches, const Bodies *bodies, const States *states,
                          const Bands *bands)
{
    ARRAY_ZERO(batches->colors[0], states_ground(states, bands->count + 1));
    ARRAY_ZERO(batches->colors[1], states_ground(states, bands->count + 1));
    ARRAY_ZERO(batches->places, states->count);
    ARRAY_RESIZE(batches->jointed, 1);
    batches->jointed.items[0] =
        (JointedBody){.body = joint_body(bodies, NO_BODY), .rotation = {1, 0}};
    while (batches->bands.count <= bands->count) {
        *ARRAY_ADD(batches->bands) = (BandBatches){0};
    }
    for (BandBatches *band = batches->bands.items; band <= batches->bands.items + bands->count;
         band++) {
        band->numbers[OF_ROWS].count = band->numbers[OF_PINS].count = 0;
        memset(band->colorings, 0, sizeof band->colorings);
    }
}

void joint_batches_pack(JointBatches *batches, const Joints *joints, const Bodies *bodies,
                        const States *states, const Bands *bands, float gravity, float dt, float h)
{
    batches->pins.count = batches->rows.count = batches->packed.count = batches->linkages.count = 0;
    batches->coupled_rows.count = batches->couplings.count = 0;
    if (joints->count == 0) {
        return;
    }
    Packing packing = {.batches = batches,
                       .joints = joints,
                       .bodies = bodies,
                       .states = states,
                       .bands = bands,
                       .h = h,
                       .gravity = gravity};
    begin_packing(batches, bodies, states, bands);
    /* With so many joints nearly all bodies will be needed, and memory is quickest in order. */
    if (joints->count >= states->count) {
        ARRAY_RESIZE(batches->jointed, states->count + 1);
        workers_share(bands->workers, describe_bodies, &packing, states->count, BODIES_PER_SHARE);
    }
    for (int32_t number = 0; number < joints->count; number++) {
        const Joint *joint = packing.joint = &joints->items[number];
        if (joint->broken) {
            continue;
        }
        if (joint_is_threaded(joint) || joint_is_gearing(joint)) {
            pack_couplings(&packing, number, dt);
        } else if (choose_ends(&packing, joint->a, joint->b)) {
            const JointedBody *a = packing.a.jointed;
            const JointedBody *b = packing.b.jointed;
            packing.pose = joint_pose_with(joint, a->body, a->rotation, b->body, b->rotation);
            packing.a.arm = a->is_awake ? packing.pose.arm_a : vec(0, 0);
            packing.b.arm = b->is_awake ? packing.pose.arm_b : vec(0, 0);
            pack_joint(&packing, number, dt);
        }
    }
}

CouplingPose joint_batches_coupling_pose(const JointBatches *batches, int32_t number,
                                         const States *states)
{
    const AnchorBatch *anchors = &batches->coupled_rows.items[number / BATCH_SIZE].anchors;
    const int32_t lane = number % BATCH_SIZE;
    const Delta *a = &states->deltas[anchors->a.index[lane]];
    const Delta *b = &states->deltas[anchors->b.index[lane]];
    return (CouplingPose){
        {a->offset, b->offset},
        {a->turn * anchors->a.inverse_gyration[lane], b->turn * anchors->b.inverse_gyration[lane]}};
}

static void keep_coupling(const JointBatches *batches, Packed packed, const Joints *joints,
                          const States *states, float force)
{
    Joint *joint = &joints->items[packed.joint];
    const Coupling *coupling = &batches->couplings.items[packed.number].coupling;
    const CouplingPose pose = joint_batches_coupling_pose(batches, packed.number, states);
    if (joint_is_threaded(joint)) {
        tackle_keep(joints, joint, coupling, &pose, force);
    } else {
        joint->slip = coupling_measure(coupling, &pose).error;
    }
}

void joint_batches_unpack(const JointBatches *batches, Joints *joints, const States *states,
                          float dt, float h)
{
    Vec2 total = {0, 0};
    float twist = 0;
    for (int32_t i = 0; i < batches->packed.count; i++) {
        const Packed packed = batches->packed.items[i];
        const AnchorBatch *anchors = joint_batches_anchors(batches, packed);
        const int32_t lane = packed.number % BATCH_SIZE;
        Joint *joint = &joints->items[packed.joint];
        if (packed.is_pin) {
            joint->forces[packed.force] = anchors->impulse_x[lane] / h;
            joint->forces[packed.force + 1] = anchors->impulse_y[lane] / h;
        } else {
            joint->forces[packed.force] = joint_batches_rows(batches, packed)->impulse[lane] / h;
        }
        if (packed.is_coupling) { /* The load on a rope is that on its tautest run. */
            keep_coupling(batches, packed, joints, states, joint->forces[0]);
            total.x = max_float(total.x, fabsf(anchors->total_x[lane]));
        } else if (packed.is_angular) {
            twist += anchors->total_x[lane];
        } else {
            total = vec_add(total, joint_batches_total(batches, packed));
        }
        if (i + 1 == batches->packed.count || batches->packed.items[i + 1].joint != packed.joint) {
            const float weight = load_weight(anchors->size[lane], anchors->natural_speed[lane], dt);
            joint->load += (min_float(vec_length(total) / dt, HIGHEST_LOAD) - joint->load) * weight;
            joint->torque += (min_float(fabsf(twist) / dt, HIGHEST_LOAD) - joint->torque) * weight;
            joint->broken = packed.has_snapped || joint_utilisation(joint) > 1;
            joint->is_in_net = packed.is_in_net;
            total = vec(0, 0);
            twist = 0;
        }
    }
}

/* It solves |total + share * impulse| = bearable. */
float joint_batches_share_borne(const JointBatches *batches, int32_t place, Vec2 impulse)
{
    const Packed packed = batches->packed.items[place];
    const Vec2 total = joint_batches_total(batches, packed);
    if (packed.has_snapped || !(vec_length(vec_add(total, impulse)) > packed.bearable)) {
        return 1;
    }
    const Vec2 direction = vec_unit(impulse);
    const float across = square(packed.bearable) - square(vec_cross(total, direction));
    const float along = sqrtf(max_float(across, 0)) - vec_dot(total, direction);
    return along > 0 ? min_float(along / vec_length(impulse), 1) : 0;
}

void joint_batches_add_load(const JointBatches *batches, int32_t place, Vec2 impulse)
{
    const Packed packed = batches->packed.items[place];
    AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    anchors->total_x[packed.number % BATCH_SIZE] += impulse.x;
    anchors->total_y[packed.number % BATCH_SIZE] += impulse.y;
}

void joint_batches_snap(const JointBatches *batches, int32_t place)
{
    const int32_t joint = batches->packed.items[place].joint;
    const int32_t end = min_int(place + MOST_STOPS, batches->packed.count);
    for (int32_t i = max_int(place - MOST_STOPS, 0); i < end; i++) {
        Packed *packed = &batches->packed.items[i];
        if (packed->joint == joint) {
            packed->has_snapped = true;
            joint_batches_anchors(batches, *packed)->most_change[packed->number % BATCH_SIZE] = 0;
        }
    }
}

void joint_batches_free(JointBatches *batches)
{
    ARRAY_FREE(batches->pins);
    ARRAY_FREE(batches->rows);
    ARRAY_FREE(batches->coupled_rows);
    ARRAY_FREE(batches->couplings);
    ARRAY_FREE(batches->packed);
    linkages_free(&batches->linkages);
    ARRAY_FREE(batches->colors[0]);
    ARRAY_FREE(batches->colors[1]);
    ARRAY_FREE(batches->jointed);
    ARRAY_FREE(batches->places);
    for (int32_t i = 0; i < batches->bands.count; i++) {
        ARRAY_FREE(batches->bands.items[i].numbers[OF_ROWS]);
        ARRAY_FREE(batches->bands.items[i].numbers[OF_PINS]);
    }
    ARRAY_FREE(batches->bands);
}
