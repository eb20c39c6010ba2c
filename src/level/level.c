// The public calls that look things up in a level: its objects, tiles and properties.
#include "level/level.h"

#include <math.h>
#include <string.h>

const abut_property *abut_property_find(abut_properties properties, const char *name) {
    for (size_t i = 0; name && i < properties.count; i++) {
        if (strcmp(properties.items[i].name, name) == 0) {
            return &properties.items[i];
        }
    }
    return NULL;
}

double abut_property_number(abut_properties properties, const char *name, double fallback) {
    const abut_property *property = abut_property_find(properties, name);
    return property && !isnan(property->number) ? property->number : fallback;
}

const char *abut_orientation_name(abut_orientation orientation) {
    static const char *const names[] = {
        [ABUT_ORTHOGONAL] = "orthogonal", [ABUT_ISOMETRIC] = "isometric",
        [ABUT_STAGGERED] = "staggered",   [ABUT_HEXAGONAL] = "hexagonal",
        [ABUT_OBLIQUE] = "oblique",
    };
    return (size_t)orientation < sizeof names / sizeof *names ? names[orientation] : NULL;
}

abut_level_info abut_level_describe(const abut_level *level) {
    return level ? level->info : (abut_level_info){0};
}

abut_map *abut_level_map(abut_level *level) { return level ? level->map : NULL; }

const abut_object *abut_level_find(const abut_level *level, const abut_object *after,
                                   const char *name, const char *class_name) {
    size_t count = level ? level->info.object_count : 0;
    for (size_t i = count && after ? (size_t)(after - level->info.objects) + 1 : 0; i < count;
         i++) {
        const abut_object *object = &level->info.objects[i];
        if ((!name || strcmp(object->name, name) == 0) &&
            (!class_name || strcmp(object->class_name, class_name) == 0)) {
            return object;
        }
    }
    return NULL;
}

static int compare_object_tiles(const void *left, const void *right) {
    const ab_object_tile *a = left, *b = right;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

const abut_object *abut_level_object_met(const abut_level *level, abut_tile_ref met) {
    if (!level || level->object_tile_count == 0) {
        return NULL;
    }
    const ab_object_tile *tile =
        bsearch(&(ab_object_tile){.layer = met.layer, .id = met.id}, level->object_tiles,
                level->object_tile_count, sizeof *tile, compare_object_tiles);
    return tile && met.part < tile->count ? &level->info.objects[tile->objects[met.part]] : NULL;
}

static int compare_level_tile_ids(const void *left, const void *right) {
    const abut_level_tile *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

const abut_level_tile *abut_level_tile_met(const abut_level *level, abut_tile_ref met) {
    for (size_t i = 0; level && met.layer && i < level->info.layer_count; i++) {
        const abut_level_layer *layer = &level->info.layers[i];
        if (layer->layer == met.layer && layer->tile_count > 0) {
            return bsearch(&(abut_level_tile){.id = met.id}, layer->tiles, layer->tile_count,
                           sizeof *layer->tiles, compare_level_tile_ids);
        }
    }
    return NULL;
}

void abut_level_destroy(abut_level *level) {
    if (level) {
        level_free(*level);
    }
}
