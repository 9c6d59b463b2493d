#include "soak/soak.h"

TEST_PARTLY_LONG(no_energy_comes_from_nowhere, (soak_count() + 1) / 2, true)
{
    soak_run(2 * i);
}
