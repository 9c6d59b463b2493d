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
        smallest =
            coverage_count(patchwork->patches[i]) < coverage_count(patchwork->patches[smallest])
                ? i
                : smallest;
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

Block patchwork_best_block(const Patchwork *patchwork)
{
    int32_t totals[MOST_PATCHES];
    Coverage empty = 0;
    for (int32_t i = 0; i < patchwork->count; i++) {
        totals[i] = worth_of(patchwork, i, COVERS_ALL);
        empty |= patchwork->inks[i] == INK_DEFAULT ? patchwork->patches[i] : 0;
    }
    Block best = {0};
    int32_t best_worth = -1;
    for (int32_t k = 0; k < COUNT_OF(blocks); k++) {
        /* An outline matters more than the tones within it, so any ink is partly right for another.
         */
        const int32_t filled[] = {coverage_count(~empty & blocks[k].coverage),
                                  coverage_count(~empty & ~blocks[k].coverage)};
        Choice sides[2] = {{INK_DEFAULT, -1}, {INK_DEFAULT, -1}};
        for (int32_t i = 0; i < patchwork->count; i++) {
            const int32_t inside = worth_of(patchwork, i, blocks[k].coverage);
            const int32_t worths[] = {inside, totals[i] - inside};
            const Ink ink = patchwork->inks[i];
            for (int32_t side = 0; side < 2; side++) {
                sides[side] = better(sides[side], ink,
                                     ink == INK_DEFAULT ? 3 * worths[side]
                                                        : worths[side] + 10 * filled[side]);
            }
        }
        if (sides[0].worth + sides[1].worth > best_worth) {
            best_worth = sides[0].worth + sides[1].worth;
            best = (Block){blocks[k].glyph, sides[0].ink, k == 0 ? sides[0].ink : sides[1].ink};
        }
    }
    return best;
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
