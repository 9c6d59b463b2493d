#include "editor/nudging.h"

#define SHARE_STEP 0.05F /* for a number that runs from 0 to 1 or 2 */
#define DEGREE_STEP 5.0F /* of angle or of temperature */
#define GROWTH 0.1F      /* of its size, for any other number */
#define FIRST_STEP 0.1F  /* away from 0 */
#define JUST_UNDER 0.999F

/* Returns 0 for a key whose steps grow with its value. */
static float even_step(const Key *key, float pixel)
{
    const Field *field = &key->field;
    if (field->high - field->low <= 2) {
        return field->type == FIELD_INT ? 1 : SHARE_STEP;
    }
    if (strcmp(key->unit, "°") == 0) {
        return DEGREE_STEP;
    }
    return strcmp(key->unit, "m") == 0 && field->low < 0 ? round_up_nicely(pixel * JUST_UNDER) : 0;
}

/* Without a least step, a number could come near 0 for ever and not reach it. */
static float least_step(const Key *key, float first_value)
{
    if (key->field.type == FIELD_INT || strcmp(key->unit, "°C") == 0) {
        return key->field.type == FIELD_INT ? 1 : DEGREE_STEP;
    }
    if (key->field.low > 0) {
        return (float)key->field.low;
    }
    return first_value != 0 ? min_float(FIRST_STEP, 2 * fabsf(first_value) * GROWTH) : FIRST_STEP;
}

float nudged(const Key *key, float value, int32_t steps, float pixel)
{
    const float low = (float)key->field.low;
    const float high = (float)key->field.high;
    const float direction = steps < 0 ? -1 : 1;
    value = isfinite(value) && value >= low ? value : clamp_float(low > 0 ? 1 : 0, low, high);
    const float least = least_step(key, value);
    for (int32_t i = 0; i < abs(steps); i++) {
        const float even = even_step(key, pixel);
        const float step =
            even > 0 ? even : round_up_nicely(JUST_UNDER * max_float(GROWTH * fabsf(value), least));
        value = clamp_float(round_to_step(value + direction * step, step), low, high);
    }
    return value;
}
