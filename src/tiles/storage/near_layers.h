// An iterator over the layers of a map whose bounds meet a region, in the order of their numbers. A
// map of many layers is searched through its index (layer_index.h), so far layers cost a query
// almost nothing.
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
    uint64_t waiting; // A bit for each candidate in the current word that is not yet tested.
    // The current word of the candidates' bitset, and its length, which is 0 if no index is used.
    uint32_t word, words;
    ab_layer_candidates candidates; // Set only if the map's index is used.
} ab_near_layers;

// Up to this many layers, the hottest loops search every layer and skip this iterator, because
// testing the layers' bounds costs more than it saves.
enum { UNTESTED_LAYERS = 4 };

// Advances to the next word of the bitset that has a candidate. Returns false if there is none.
bool ab_near_layers_refill(ab_near_layers *nearby);

// Starts an iteration over the layers that meet a box. The box needs no padding, since the layers'
// bounds are padded. A null map has no layers.
AB_INLINE void layers_in_box(ab_near_layers *nearby, const abut_map *map, duo min, duo max) {
    size_t count = map ? map->layers.count : 0;
    duo_store(&nearby->box.min, min);
    duo_store(&nearby->box.max, max);
    nearby->map = map;
    nearby->word = nearby->words = 0;
    if (AB_RARELY(count > FEW_LAYERS)) {
        ab_layer_index_search(&map->index, &nearby->box, &nearby->candidates);
        nearby->words = (uint32_t)(count + LAYERS_PER_WORD - 1) / LAYERS_PER_WORD;
        nearby->waiting = candidates_in_word(&nearby->candidates, 0);
    } else {
        nearby->waiting = ((uint64_t)1 << count) - 1;
    }
}

// Returns the next layer whose bounds meet the box, or null after the last.
AB_INLINE const ab_layer *next_layer_in_box(ab_near_layers *nearby) {
    while (nearby->waiting || (AB_RARELY(nearby->words) && ab_near_layers_refill(nearby))) {
        const ab_layer *layer = map_layers(nearby->map) + (size_t)nearby->word * LAYERS_PER_WORD +
                                lowest_bit_64(nearby->waiting);
        nearby->waiting &= nearby->waiting - 1;
        if ((duo_at_most(duo_load(&layer->bounds.min), duo_load(&nearby->box.max)) &
             duo_at_most(duo_load(&nearby->box.min), duo_load(&layer->bounds.max))) == DUO_BOTH) {
            return layer;
        }
    }
    return NULL;
}

// Starts an iteration over the box around the part of a ray from time `begin` to time `end`.
AB_INLINE void layers_on_ray(ab_near_layers *nearby, const abut_map *map, duo from, duo delta,
                             double begin, double end) {
    duo a = duo_add(from, duo_scale(delta, begin)), b = duo_add(from, duo_scale(delta, end));
    duo rounding = duo_scale(duo_add(duo_abs(from), duo_abs(delta)), 4 * DBL_EPSILON);
    layers_in_box(nearby, map, duo_sub(duo_min(a, b), rounding), duo_add(duo_max(a, b), rounding));
}

// Starts an iteration over the box around a region, including the region's sweep and margin.
AB_INLINE void layers_in_region(ab_near_layers *nearby, const abut_map *map,
                                const ab_region *region) {
    const ab_reach *reach = region->reach;
    duo displacement = duo_scale(duo_load(&reach->delta), reach->limit),
        margin = duo_all(reach->margin);
    layers_in_box(
        nearby, map,
        duo_add(duo_sub(duo_load(&region->bounds.min), margin), duo_min(displacement, duo_all(0))),
        duo_add(duo_add(duo_load(&region->bounds.max), margin), duo_max(displacement, duo_all(0))));
}

// As next_layer_in_box(). If the map's index is used, this also skips layers that a diagonal sweep
// passes by, and layers that the region has shrunk away from.
AB_INLINE const ab_layer *next_layer_in_region(ab_near_layers *nearby, const ab_region *region) {
    const ab_layer *layer = next_layer_in_box(nearby);
    while (layer && AB_RARELY(nearby->words) && !region_meets(region, layer->bounds)) {
        layer = next_layer_in_box(nearby);
    }
    return layer;
}

#endif
