#include "format/census.h"

#include "core/world.h"

void census_add(Census *census, Census more, int64_t times)
{
    census->bodies += times * more.bodies;
    census->joints += times * more.joints;
    census->sources += times * more.sources;
    census->attractors += times * more.attractors;
    census->pools += times * more.pools;
    census->notes += times * more.notes;
    census->drops += times * more.drops;
    census->materials += times * more.materials;
}

static bool check_count(int64_t count, int32_t most, const char *what, Message *error)
{
    return count <= most || message_set(error, "a world holds at most %d %s", most, what);
}

bool census_check(const Census *census, Message *error)
{
    return check_count(census->bodies, MOST_BODIES, "bodies", error) &&
           check_count(census->attractors, MOST_ATTRACTORS, "bodies that pull", error) &&
           check_count(census->joints, MOST_JOINTS, "joints", error) &&
           check_count(census->sources, MOST_SOURCES, "crowds, emitters, fires and drains",
                       error) &&
           check_count(census->pools, MOST_POOLS, "liquids", error) &&
           check_count(census->notes, MOST_NOTES, "plots, labels and goals", error) &&
           check_count(census->drops, MOST_DROPS, "drops", error) &&
           check_count(census->materials, MOST_MATERIALS - 1, "materials", error);
}
