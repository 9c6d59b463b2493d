/* The joints' constraints, in batches: pins, which hold a point, and rows, which hold one number.
 */
#ifndef KINETTY_CORE_SOLVER_JOINT_BATCHES_H
#define KINETTY_CORE_SOLVER_JOINT_BATCHES_H

#include "core/joints/constraint.h"
#include "core/solver/coloring.h"
#include "core/solver/states.h"

/* A joint is a very stiff, heavily damped spring too. In each substep it takes back a share of its
 * error, and lets a share of its impulse leak away; the first must stay below the second, or a long
 * chain would ring louder and louder. */
#define JOINT_RATE 0.04F
#define JOINT_GIVE 0.05F
#define JOINT_PUSH_LIMIT 10.0F /* m/s or rad/s: the fastest that an error is taken back */

typedef struct JointEnds {
    int32_t index[BATCH_SIZE];
    float arm_x[BATCH_SIZE], arm_y[BATCH_SIZE]; /* from the centre to the anchor */
    float angle[BATCH_SIZE];                    /* by which the arm has been turned in this step */
    float per_gyration[BATCH_SIZE];
    float twist[BATCH_SIZE]; /* the angular impulse that it last got */
} JointEnds;

typedef struct Linkage {
    JointEnds a, b;
    float offset_x[BATCH_SIZE], offset_y[BATCH_SIZE];   /* of a's centre from b's, at the start */
    float impulse_x[BATCH_SIZE], impulse_y[BATCH_SIZE]; /* that a last got, and b the opposite */
    float total_x[BATCH_SIZE], total_y[BATCH_SIZE];     /* of the whole step */
} Linkage;

/* Its impulse j, between `low` and `high`, is such that
 *
 *     (give + softness * w) j + stiffness * error + damping * (rate - speed) = 0
 *
 * where error = the measure - rest, and rate is how fast that grows. */
typedef struct RowBatch {
    Linkage linkage;
    float axis_x[BATCH_SIZE],
        axis_y[BATCH_SIZE]; /* the measure is along this, unless it is 0 ... */
    float of_distance[BATCH_SIZE], of_angle[BATCH_SIZE]; /* ... and one of these is 1 */
    float rest[BATCH_SIZE], speed[BATCH_SIZE];
    float give[BATCH_SIZE], softness[BATCH_SIZE], stiffness[BATCH_SIZE], damping[BATCH_SIZE];
    float low[BATCH_SIZE], high[BATCH_SIZE];
    float impulse[BATCH_SIZE];
} RowBatch;

/* Where a constraint went. */
typedef struct Packed {
    int32_t joint, force;
    int32_t number; /* its lane, counted through all pins or all rows */
    bool is_pin;
} Packed;

typedef struct JointBatches {
    ARRAY(Linkage) pins;
    ARRAY(RowBatch) rows;

    /* Private. */
    ARRAY(Packed) packed;
    ARRAY(uint32_t) colors[2];
    ARRAY(Vec2) rotations; /* by body; zero until it is needed */
} JointBatches;

/* Takes the joints of which some body is awake. */
void joint_batches_pack(JointBatches *batches, const Joints *joints, const Bodies *bodies,
                        const States *states, float dt, float h);
/* Gives each joint its forces back, and breaks those that bore too much. */
void joint_batches_unpack(const JointBatches *batches, Joints *joints, float dt, float h);
void joint_batches_free(JointBatches *batches);

/* In joint_solver.c. Without `correct`, it only applies the latest impulses. */
DECLARE_WIDE(solve_joints, const JointBatches *batches, const States *states, float h,
             bool correct);

#endif
