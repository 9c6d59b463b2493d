/* The joints' constraints, in batches. A pin is a point-to-point constraint, solved as a 2 x 2
 * block. A row is a scalar constraint, with one row of the Jacobian. A coupling is a
 * row with a Jacobian of its own, and is solved by couplings.c. */
#ifndef KINETTY_CORE_SOLVER_JOINT_BATCHES_H
#define KINETTY_CORE_SOLVER_JOINT_BATCHES_H

#include "core/joints/constraint.h"
#include "core/joints/coupling.h"
#include "core/solver/bands.h"
#include "core/solver/coloring.h"
#include "core/solver/motors.h"

/* Joints are soft constraints, as in contact_solver.c. JOINT_BIAS is the share of the error that a
 * substep corrects, and JOINT_SOFTNESS the constraint force mixing, as a share of the inverse
 * effective mass. They are tuned: the first must stay below the second, or a long chain rings ever
 * louder. They amount to a seventh of the substep rate, with a damping ratio of 11. */
#define JOINT_BIAS 0.04F
#define JOINT_SOFTNESS 0.05F
#define JOINT_PUSH_LIMIT 4.5F /* natural speeds: the fastest that an error is corrected */
/* In natural speeds. A joint whose strain is above this needs the direct solver (mechanisms.h). */
#define STRAIN_LIMIT 0.02F

typedef struct JointEnds {
    int32_t index[BATCH_SIZE];
    float arm_x[BATCH_SIZE], arm_y[BATCH_SIZE]; /* from the centre to the anchor */
    float angle[BATCH_SIZE];                    /* by which the arm has been rotated in this step */
    float inverse_gyration[BATCH_SIZE];
    float angular_impulse[BATCH_SIZE]; /* the last one applied */
} JointEnds;

/* All that a batch of pins needs, and the part of a batch of rows that describes its bodies. */
typedef struct AnchorBatch {
    JointEnds a, b;
    float offset_x[BATCH_SIZE], offset_y[BATCH_SIZE];   /* a's centre minus b's, at the start */
    float impulse_x[BATCH_SIZE], impulse_y[BATCH_SIZE]; /* last applied to a; b got minus this */
    float total_x[BATCH_SIZE], total_y[BATCH_SIZE]; /* of the whole step; see joint_batches_total */
    /* m/s: how fast the joint was giving way in this substep, or how fast its error is corrected.
     */
    float strain[BATCH_SIZE];
    float size[BATCH_SIZE], natural_speed[BATCH_SIZE]; /* the joint's Scale */
    float most_change[BATCH_SIZE]; /* of a body's motion by one impulse; 0 once it has snapped */
} AnchorBatch;

/* A row's impulse j, clamped between `low` and `high`, satisfies
 *
 *     (spring + softness * w) j + stiffness * error + damping * (rate - speed) = 0
 *
 * where w is the inverse effective mass, error = measure - rest, and rate is the error's
 * derivative. `spring` is 1 for a spring and 0 for any other row. */
typedef struct RowBatch {
    AnchorBatch anchors;
    /* A row measures along its axis, or else the axis is zero and one of the two flags is 1. */
    float axis_x[BATCH_SIZE], axis_y[BATCH_SIZE];
    float of_distance[BATCH_SIZE], of_angle[BATCH_SIZE];
    float rest[BATCH_SIZE], speed[BATCH_SIZE];
    float spring[BATCH_SIZE], softness[BATCH_SIZE], stiffness[BATCH_SIZE], damping[BATCH_SIZE];
    float low[BATCH_SIZE], high[BATCH_SIZE];
    float impulse[BATCH_SIZE];
} RowBatch;

/* What a coupling needs beyond its row. */
typedef struct PackedCoupling {
    Coupling coupling;
    Motion applied[2]; /* the impulse that each body last got, laid out as a Motion */
} PackedCoupling;

/* Where one constraint is in the batches, and which of its joint's `forces` it uses. */
typedef struct Packed {
    int32_t joint, force;
    int32_t number; /* its lane, counted through all pins, all rows or all couplings */
    float bearable; /* N s or N m s: the total impulse in this slice that would break the joint */
    bool is_pin, is_coupling;
    bool is_angular;  /* it measures an angle, so its impulse is in N m s */
    bool is_ample;    /* it is a motor with no stated strength */
    bool has_snapped; /* its joint has broken in this slice */
    bool is_in_net;   /* as in Joint */
} Packed;

enum { OF_ROWS, OF_PINS }; /* the same as `is_pin` */

/* The batches that one band solves, of rows and of pins. */
typedef struct BandBatches {
    ARRAY(int32_t) numbers[2];
    Coloring colorings[2];
} BandBatches;

/* What the joints of one body all need to know of it. */
typedef struct JointedBody {
    const Body *body;
    int32_t index;
    bool is_awake;
    Vec2 rotation;
    float inverse_gyration, inverse_mass;
    Scale scale; /* of the geometric mean of its size and radius; all 0 unless it is awake */
} JointedBody;

typedef struct JointBatches {
    ARRAY(AnchorBatch) pins;
    ARRAY(RowBatch) rows;
    ARRAY(RowBatch) coupled_rows;
    ARRAY(PackedCoupling) couplings;
    ARRAY(Packed) packed;
    ARRAY(BandBatches) bands;

    /* Private. */
    Linkages linkages;
    ARRAY(uint32_t) colors[2];
    ARRAY(JointedBody) jointed; /* the first stands for the world */
    ARRAY(int32_t) places;      /* by body: in `jointed`, or 0 until it is needed */
} JointBatches;

/* Packs the joints that have an awake body. `gravity` is that of the natural units. */
void joint_batches_pack(JointBatches *batches, const Joints *joints, const Bodies *bodies,
                        const States *states, const Bands *bands, float gravity, float dt, float h);
/* Stores each joint's forces for warm starting, updates its load, and breaks it if overloaded. */
void joint_batches_unpack(const JointBatches *batches, Joints *joints, const States *states,
                          float dt, float h);

/* How far a coupling's bodies have moved in this slice. */
CouplingPose joint_batches_coupling_pose(const JointBatches *batches, int32_t number,
                                         const States *states);

/* These three take a place in `packed`. The first returns the share of a further impulse that its
 * joint bears before it breaks. */
float joint_batches_share_borne(const JointBatches *batches, int32_t place, Vec2 impulse);
void joint_batches_add_load(const JointBatches *batches, int32_t place, Vec2 impulse);
/* Breaks the joint at once, so that none of its constraints acts in the rest of the slice. */
void joint_batches_snap(const JointBatches *batches, int32_t place);

void joint_batches_free(JointBatches *batches);

static inline RowBatch *joint_batches_rows(const JointBatches *batches, Packed packed)
{
    return &(packed.is_coupling ? batches->coupled_rows.items
                                : batches->rows.items)[packed.number / BATCH_SIZE];
}

static inline AnchorBatch *joint_batches_anchors(const JointBatches *batches, Packed packed)
{
    return packed.is_pin ? &batches->pins.items[packed.number / BATCH_SIZE]
                         : &joint_batches_rows(batches, packed)->anchors;
}

/* The impulse on body a so far in this slice. That of a coupling or an angle is a number, in x. */
static inline Vec2 joint_batches_total(const JointBatches *batches, Packed packed)
{
    const AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    return vec(anchors->total_x[packed.number % BATCH_SIZE],
               anchors->total_y[packed.number % BATCH_SIZE]);
}

/* Defined in joint_solver.c. Without `correct`, it only warm starts. */
DECLARE_WIDE(solve_joints, const JointBatches *batches, int32_t band, const States *states, float h,
             bool correct);

#endif
