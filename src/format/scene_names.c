#include "format/scene_names.h"

#include <strings.h>

static int by_text_then_item(const void *first, const void *second)
{
    const Name *a = first;
    const Name *b = second;
    const int order = strcasecmp(a->text, b->text);
    return order != 0 ? order : a->item - b->item;
}

void names_sort(Names *names)
{
    if (names->count > 1) {
        qsort(names->items, (size_t)names->count, sizeof(Name), by_text_then_item);
    }
}

const Name *names_find(const Names *names, const char *text)
{
    int32_t low = 0;
    for (int32_t high = names->count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (strcasecmp(names->items[middle].text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < names->count && strcasecmp(names->items[low].text, text) == 0 ? &names->items[low]
                                                                               : NULL;
}
