#include "kinds/support/filter_section.h"

#include "core/matter/table.h"

bool filter_build(Builder *builder, FilterSection *section)
{
    World *world = builder->world;
    Filter *filter = &section->filter;
    const char *name = section->what.name;
    if (name == NULL) {
        *filter = section->what.has_id ? *filter : (Filter){.body = NO_BODY};
        return true;
    }
    filter->body = roster_body(&builder->roster, name);
    filter->material = materials_find(&world->matter.materials, name);
    const bool is_group =
        names_find(&builder->groups, name) != NULL || group_find(world, name) != 0;
    const bool may_be_gone = section->references.are_gone && builder->sections != NULL;
    if (filter->body == NO_BODY && filter->material == NO_MATERIAL && !is_group && !may_be_gone) {
        message_set(builder->error, "what must name a body, a group or a material, not '%.60s'",
                    name);
        return builder_blame(builder, name);
    }
    filter->group = 0;
    return builder_text(builder, name, &filter->text) &&
           (!is_group || builder_group(builder, name, &filter->group));
}

/* It follows its body through a change of name. */
FilterSection filter_describe(Describer *describer, const Filter *filter)
{
    const World *world = describer->world;
    FilterSection section = {.what.has_id = true, .filter = *filter};
    if (filter->text == 0 || describer->purpose == TO_EDIT) {
        return section;
    }
    const bool has_body = bodies_has(&world->bodies, filter->body);
    section.what.name = has_body ? describer_body_name(describer, filter->body)
                                 : describer_text(describer, filter->text);
    section.references.are_gone = describer->purpose == TO_SAVE && !has_body &&
                                  filter->material == NO_MATERIAL &&
                                  group_find(world, section.what.name) == 0;
    return section;
}

Filter filter_copy_from(World *world, const World *from, Filter filter)
{
    filter.text = world_store_name(world, world_name(from, filter.text));
    filter.group = group_named(world, world_name(from, filter.group));
    filter.material = material_like(world, from, filter.material);
    return filter;
}
