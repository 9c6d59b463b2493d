/* How much a neighbour or a solid adds to a drop's density. Distances are in spacings. These are
 * macros so that they serve for one number and for a vector of them alike. */
#ifndef KINETTY_CORE_LIQUID_KERNEL_H
#define KINETTY_CORE_LIQUID_KERNEL_H

/* A neighbour counts by Wendland's C2 kernel, (1 - q)^4 (1 + 4 q), where q is its distance over
 * KERNEL_RADIUS. With a sharper or shorter kernel, drops under pressure lock like a crystal. Its
 * macros take the closeness, 1 - q. The slope is divided by the distance, so that it needs only to
 * be multiplied by the offset. */
#define KERNEL_RADIUS 2.4F
#define KERNEL(closeness)                                                                          \
    (((closeness) * (closeness)) * ((closeness) * (closeness)) * (5 - 4 * (closeness)))
#define KERNEL_SLOPE(closeness) ((closeness) * (closeness) * (closeness))
#define KERNEL_SLOPE_FACTOR (20 / (KERNEL_RADIUS * KERNEL_RADIUS))
/* Drops are listed as neighbours within this distance, beyond which one adds less than 1e-4 to the
 * density. Any shorter, and those that come and go would keep the liquid astir. */
#define LISTED_RADIUS 2.2F
/* The kernel's sum over the square lattice that a pool is filled with, the drop itself included. */
#define KERNEL_SUM_AT_REST 2.6315F

/* A solid counts as if it were filled with drops. Both macros take the closeness, 1 - distance /
 * SOLID_RADIUS. */
#define SOLID_RADIUS 1.0F
#define SOLID_DENSITY(closeness) (0.9F * (closeness) * (closeness))
#define SOLID_SLOPE(closeness) (2 * 0.9F / SOLID_RADIUS * (closeness))
/* A drop's solids together count for less than their sum, x, since those at a corner overlap. For
 * one wall at half a spacing this gives 0.195, as the lattice would. It is tuned so that a film of
 * drops between two solids gives way until it is 0.9 spacings thick, and a sunken box settles. */
#define SOLIDS_TOGETHER(x) ((x) * (1 - 0.6F * (x) + 0.4F * (x) * (x) * (x)))
#define SOLIDS_TOGETHER_SLOPE(x) (1 - 2 * 0.6F * (x) + 4 * 0.4F * (x) * (x) * (x))
#define MOST_SOLIDS 1.1F /* of that sum; beyond it, the push would be too stiff for a substep */
/* Where the pressure does not keep a drop off a solid, a hard contact does, at this distance. */
#define CONTACT_DISTANCE 0.25F

#endif
