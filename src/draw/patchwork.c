#include "draw/patchwork.h"

#include "base/memory.h"

#define LOWER(eighths) (COVERS_ALL << SAMPLES * (SAMPLES - (eighths)))
#define LEFT(eighths) (0x0101010101010101U * ((1U << (eighths)) - 1))
#define LOWER_LEFT (LOWER(4) & LEFT(4))
#define LOWER_RIGHT (LOWER(4) & ~LEFT(4))
#define UPPER_LEFT (COVERS_TOP & LEFT(4))
#define UPPER_RIGHT (COVERS_TOP & ~LEFT(4))

/* With the two inks changed over, these are all that there are. The plainest come first. */
static const struct {
    Coverage coverage;
    uint32_t glyph, opposite;
} blocks[] = {
    {COVERS_ALL, U'█', ' '},   {LOWER(4), U'▄', U'▀'},
    {LEFT(4), U'▌', U'▐'},     {LOWER(1), U'▁', 0},
    {LOWER(2), U'▂', 0},       {LOWER(3), U'▃', 0},
    {LOWER(5), U'▅', 0},       {LOWER(6), U'▆', 0},
    {LOWER(7), U'▇', 0},       {LEFT(1), U'▏', 0},
    {LEFT(2), U'▎', 0},        {LEFT(3), U'▍', 0},
    {LEFT(5), U'▋', 0},        {LEFT(6), U'▊', 0},
    {LEFT(7), U'▉', 0},        {LOWER_LEFT, U'▖', U'▜'},
    {LOWER_RIGHT, U'▗', U'▛'}, {UPPER_LEFT, U'▘', U'▟'},
    {UPPER_RIGHT, U'▝', U'▙'}, {UPPER_LEFT | LOWER_RIGHT, U'▚', U'▞'},
};

void patchwork_paint(Patchwork *patchwork, Coverage coverage, Ink ink)
{
    int32_t count = 0;
    int32_t smallest = 0;
    for (int32_t i = 0; i < patchwork->count; i++) {
        const Coverage left = patchwork->patches[i] & ~coverage;
        if (patchwork->inks[i] == ink) {
            coverage |= left;
        } else if (left != 0) {
            patchwork->inks[count] = patchwork->inks[i];
            patchwork->patches[count++] = left;
        }
    }
    for (int32_t i = 1; count == MOST_PATCHES && i < count; i++) {
        if (coverage_count(patchwork->patches[i]) < coverage_count(patchwork->patches[smallest])) {
            smallest = i;
        }
    }
    const int32_t place = count < MOST_PATCHES ? count++ : smallest;
    patchwork->patches[place] = coverage;
    patchwork->inks[place] = ink;
    patchwork->count = count;
}

/* A sample of something counts for a little more than one of nothing, so that thin things show. */
static int32_t worth_of(const Patchwork *patchwork, int32_t i, Coverage part)
{
    return (patchwork->inks[i] == INK_DEFAULT ? 4 : 5) *
           coverage_count(patchwork->patches[i] & part);
}

typedef struct Choice {
    Ink ink;
    int32_t worth;
} Choice;

static Choice better(Choice best, Ink ink, int32_t worth)
{
    return worth > best.worth ? (Choice){ink, worth} : best;
}

Ink patchwork_ink(const Patchwork *patchwork, Coverage part)
{
    Choice best = {INK_DEFAULT, 0};
    for (int32_t i = 0; i < patchwork->count; i++) {
        best = better(best, patchwork->inks[i], worth_of(patchwork, i, part));
    }
    return best.ink;
}

enum { PADDED_BLOCKS = 24, VOTE = 8 };
_Static_assert((int)MOST_PATCHES <= (int)VOTE && COUNT_OF(blocks) <= PADDED_BLOCKS,
               "a vote has room");

static int16_t greater(int16_t a, int16_t b)
{
    return (int16_t)(a > b ? a : b);
}

/* For each block, how many of the samples lie inside it. */
typedef struct Counts {
    int16_t inside[PADDED_BLOCKS];
} Counts;

/* The bytes of the result hold the counts of the first row, of the first two, and so on. */
static uint64_t running_counts(Coverage rows)
{
    rows -= rows >> 1 & 0x5555555555555555U;
    rows = (rows & 0x3333333333333333U) + (rows >> 2 & 0x3333333333333333U);
    return ((rows + (rows >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U;
}

static int32_t in_first(uint64_t running, int32_t rows)
{
    return (int32_t)(running >> SAMPLES * (rows - 1) & 0xff);
}

static int32_t in_column(Coverage coverage, int32_t column)
{
    return in_first((coverage >> column & 0x0101010101010101U) * 0x0101010101010101U, SAMPLES);
}

/* In the order of `blocks`. */
static Counts counts_of(Coverage coverage)
{
    const uint64_t rows = running_counts(coverage);
    const uint64_t left_rows = running_counts(coverage & LEFT(4));
    const int32_t all = in_first(rows, SAMPLES);
    const int32_t upper = in_first(rows, 4);
    const int32_t left = in_first(left_rows, SAMPLES);
    const int32_t upper_left = in_first(left_rows, 4);
    const int32_t lower_right = all - upper - left + upper_left;
    const int32_t left_2 = in_column(coverage, 0) + in_column(coverage, 1);
    const int32_t left_6 = left + in_column(coverage, 4) + in_column(coverage, 5);
    const int32_t inside[COUNT_OF(blocks)] = {all,
                                              all - upper,
                                              left,
                                              all - in_first(rows, 7),
                                              all - in_first(rows, 6),
                                              all - in_first(rows, 5),
                                              all - in_first(rows, 3),
                                              all - in_first(rows, 2),
                                              all - in_first(rows, 1),
                                              in_column(coverage, 0),
                                              left_2,
                                              left_2 + in_column(coverage, 2),
                                              left + in_column(coverage, 4),
                                              left_6,
                                              left_6 + in_column(coverage, 6),
                                              left - upper_left,
                                              lower_right,
                                              upper_left,
                                              upper - upper_left,
                                              upper_left + lower_right};
    Counts counts = {{0}};
    for (int32_t k = 0; k < COUNT_OF(blocks); k++) {
        counts.inside[k] = (int16_t)inside[k];
    }
    return counts;
}

/* A vote is a worth with its patch in the low bits, so that the greatest vote names the best ink,
 * and the loops over the blocks become vector code. An outline matters more than the tones within
 * it, so any ink is partly right for another. */
Block patchwork_best_block(const Patchwork *patchwork)
{
    Counts counts[MOST_PATCHES];
    Counts filled = {{0}};
    for (int32_t i = 0; i < patchwork->count; i++) {
        counts[i] = counts_of(patchwork->patches[i]);
        const int16_t is_ink = (int16_t)(patchwork->inks[i] != INK_DEFAULT);
        for (int32_t k = 0; k < PADDED_BLOCKS; k++) {
            filled.inside[k] = (int16_t)(filled.inside[k] + is_ink * counts[i].inside[k]);
        }
    }
    int16_t inner[PADDED_BLOCKS] = {0};
    int16_t outer[PADDED_BLOCKS] = {0};
    for (int32_t i = 0; i < patchwork->count; i++) {
        const int16_t own = (int16_t)(VOTE * (patchwork->inks[i] == INK_DEFAULT ? 12 : 5));
        const int16_t shared = (int16_t)(VOTE * (patchwork->inks[i] == INK_DEFAULT ? 0 : 10));
        const int16_t mark = (int16_t)(VOTE - 1 - i);
        const int16_t whole =
            (int16_t)(own * counts[i].inside[0] + shared * filled.inside[0] + 2 * mark);
        for (int32_t k = 0; k < PADDED_BLOCKS; k++) {
            const int16_t vote =
                (int16_t)(own * counts[i].inside[k] + shared * filled.inside[k] + mark);
            inner[k] = greater(inner[k], vote);
            outer[k] = greater(outer[k], (int16_t)(whole - vote));
        }
    }
    int32_t best = 0;
    for (int32_t k = 0, best_worth = -1; k < COUNT_OF(blocks); k++) {
        const int32_t worth = (int32_t)((uint32_t)inner[k] / VOTE + (uint32_t)outer[k] / VOTE);
        best = worth > best_worth ? k : best;
        best_worth = worth > best_worth ? worth : best_worth;
    }
    const Ink inside = patchwork->inks[VOTE - 1 - inner[best] % VOTE];
    return (Block){blocks[best].glyph, inside,
                   best == 0 ? inside : patchwork->inks[VOTE - 1 - outer[best] % VOTE]};
}

Coverage block_coverage(uint32_t glyph)
{
    for (int32_t k = 0; k < COUNT_OF(blocks) && glyph > ' '; k++) {
        if (blocks[k].glyph == glyph || blocks[k].opposite == glyph) {
            return blocks[k].glyph == glyph ? blocks[k].coverage : ~blocks[k].coverage;
        }
    }
    return 0;
}

uint32_t block_opposite(uint32_t glyph)
{
    int32_t k = 0;
    while (blocks[k].glyph != glyph) {
        k++;
    }
    return blocks[k].opposite;
}
