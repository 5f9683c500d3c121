#include "check/walls.h"

const char *ndl_part_name(ndl_part part)
{
    static const char *const names[NDL_PART_COUNT] = {"upper", "middle", "lower"};
    return names[part];
}

const char *ndl_part_texture(const ndl_side *side, ndl_part part)
{
    return part == NDL_UPPER ? side->upper : part == NDL_MIDDLE ? side->middle : side->lower;
}

ndl_strip ndl_part_strip(ndl_part part, const ndl_pose *near, const ndl_pose *far)
{
    ndl_strip strip = {ndl_to_units(near->ceiling), ndl_to_units(near->floor)};
    if ((part == NDL_MIDDLE) == (far != NULL))
        return (ndl_strip){0};
    if (part == NDL_UPPER)
        strip.bottom = NDL_MAX(strip.bottom, ndl_to_units(far->ceiling));
    if (part == NDL_LOWER)
        strip.top = NDL_MIN(strip.top, ndl_to_units(far->floor));
    return strip;
}

bool ndl_has_sky(const ndl_inspection *in, uint32_t sector)
{
    static const char *const skies[] = {"F_SKY1", "F_SKY", "F_SKY001"}; // Doom, Hexen, Strife.
    const char *flat = in->map->sectors[sector].ceiling_flat;
    for (size_t i = 0; i < NDL_COUNT(skies) && flat[0] == 'F'; i++)
        if (!strcmp(flat, skies[i]))
            return true;
    return false;
}
