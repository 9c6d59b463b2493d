/* A beam parts where it has burnt or melted through. */
#include "core/matter/rules.h"

/* The tip of a wedge is as slender as the wedge, and could part for ever. */
#define SHORTEST_BEAM 2.0F /* spacings of the drops */

typedef struct Run {
    int32_t first, end; /* the end is one past the last */
} Run;

/* The spent slices that lie together round this one. */
static Run run_round(const Slices *slices, int32_t index, float spent)
{
    Run run = {index, index + 1};
    while (run.first > 0 && slices->progress[run.first - 1] >= spent) {
        run.first--;
    }
    while (run.end < slices->count && slices->progress[run.end] >= spent) {
        run.end++;
    }
    return run;
}

/* Returns how many slices lie before the place at which it parts, or 0 if it holds. A run in the
 * middle stays with the longer piece, from whose end it then falls. */
static int32_t find_parting(const Slices *slices, float spent, float shortest_end)
{
    for (int32_t i = 0; i < slices->count; i++) {
        if (slices->progress[i] < spent) {
            continue;
        }
        const Run run = run_round(slices, i, spent);
        const int32_t before = run.first;
        const int32_t after = slices->count - run.end;
        if (before > 0 && after > 0) {
            return before < after ? run.first : run.end;
        }
        if ((float)(run.end - run.first) * slice_length(slices) >= shortest_end) {
            return before > 0 || after == 0 ? run.first : run.end;
        }
        i = run.end;
    }
    return 0;
}

bool can_part(const MatterStep *step, const Body *body, Beam *beam)
{
    return body->profile != 0 && step->bodies->alive_count < MOST_FRAGMENTS &&
           beam_of(&step->bodies->outlines, body, beam) &&
           beam->length >= SHORTEST_BEAM * drops_spacing(&step->liquid->drops, step->def);
}

bool part_where_spent(const MatterStep *step, BodyId id, float spent, float shortest_end,
                      Pieces *pieces)
{
    const Body *body = bodies_at(step->bodies, id);
    Beam beam;
    if (!can_part(step, body, &beam)) {
        return false;
    }
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    const int32_t before = find_parting(&slices, spent, shortest_end * beam.thickness);
    const Vec2 place = beam_point(&slices.span, (float)before / (float)slices.count);
    return before > 0 &&
           bodies_snap(step->bodies, step->joints, id, beam_share(&beam, place), pieces);
}
