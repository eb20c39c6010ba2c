// The layers of a map whose bounds meet a region, in the order of their numbers. Queries go
// through this, so the layers that are far from them cost nothing.
#ifndef ABUT_TILES_STORAGE_NEAR_LAYERS_H
#define ABUT_TILES_STORAGE_NEAR_LAYERS_H

#include "base/bits.h"
#include "base/hints.h"
#include "base/region.h"
#include "base/simd/duo.h"
#include "tiles/map.h"

typedef struct ab_near_layers {
    abut_bounds box;
    const abut_map *map;
    uint64_t waiting; // The candidates of one word that are still to be tested.
    uint32_t word, words;
    ab_candidates candidates; // Only for a map that is searched by its index.
} ab_near_layers;

// Up to this many layers, the busiest loops take them all: testing costs more than it saves.
enum { UNTESTED_LAYERS = 4 };

// Goes on to the next word that has a candidate. False if there is none.
bool ab_near_layers_refill(ab_near_layers *near);

// Starts on a box, which needs no padding. A null map has no layers.
AB_INLINE void layers_in_box(ab_near_layers *near, const abut_map *map, duo min, duo max) {
    size_t count = map ? map->layers.count : 0;
    duo_store(&near->box.min, min);
    duo_store(&near->box.max, max);
    near->map = map;
    near->word = near->words = 0;
    if (AB_RARELY(count > FEW_LAYERS)) {
        ab_index_search(&map->index, &near->box, &near->candidates);
        near->words = (uint32_t)(count + LAYERS_A_WORD - 1) / LAYERS_A_WORD;
        near->waiting = candidates_in_word(&near->candidates, 0);
    } else {
        near->waiting = ((uint64_t)1 << count) - 1;
    }
}

// Null after the last.
AB_INLINE const ab_layer *next_layer_in_box(ab_near_layers *near) {
    while (near->waiting || (AB_RARELY(near->words) && ab_near_layers_refill(near))) {
        const ab_layer *layer = map_layers(near->map) + (size_t)near->word * LAYERS_A_WORD +
                                lowest_bit_64(near->waiting);
        near->waiting &= near->waiting - 1;
        if ((duo_at_most(duo_load(&layer->bounds.min), duo_load(&near->box.max)) &
             duo_at_most(duo_load(&near->box.min), duo_load(&layer->bounds.max))) == DUO_BOTH) {
            return layer;
        }
    }
    return NULL;
}

// Starts on the box round a ray's stretch from time `begin` to `end`.
AB_INLINE void layers_on_ray(ab_near_layers *near, const abut_map *map, duo from, duo delta,
                             double begin, double end) {
    duo a = duo_add(from, duo_scale(delta, begin)), b = duo_add(from, duo_scale(delta, end));
    duo rounding = duo_scale(duo_add(duo_abs(from), duo_abs(delta)), 4 * DBL_EPSILON);
    layers_in_box(near, map, duo_sub(duo_min(a, b), rounding), duo_add(duo_max(a, b), rounding));
}

// Starts on a region, which may be swept.
AB_INLINE void layers_in_region(ab_near_layers *near, const abut_map *map,
                                const ab_region *region) {
    const ab_reach *reach = region->reach;
    duo way = duo_scale(duo_load(&reach->delta), reach->limit), margin = duo_all(reach->margin);
    layers_in_box(
        near, map,
        duo_add(duo_sub(duo_load(&region->bounds.min), margin), duo_min(way, duo_all(0))),
        duo_add(duo_add(duo_load(&region->bounds.max), margin), duo_max(way, duo_all(0))));
}

// Null after the last. It leaves out what a slanted sweep passes by, or no longer reaches.
AB_INLINE const ab_layer *next_layer_in_region(ab_near_layers *near, const ab_region *region) {
    const ab_layer *layer = next_layer_in_box(near);
    while (layer && AB_RARELY(near->words) && !region_meets(region, layer->bounds)) {
        layer = next_layer_in_box(near);
    }
    return layer;
}

#endif
