#include "kinds/support/census.h"

void census_add(Census *census, const Limit *limit, int64_t count)
{
    int32_t i = 0;
    while (census->limits[i] != NULL && census->limits[i] != limit) {
        i++;
    }
    census->limits[i] = limit;
    census->counts[i] += count;
}

bool census_check(const Census *census, Message *error)
{
    for (int32_t i = 0; census->limits[i] != NULL; i++) {
        const Limit *limit = census->limits[i];
        if (census->counts[i] > limit->most) {
            return message_set(error, "a world holds at most %d %s", limit->most, limit->what);
        }
    }
    return true;
}
