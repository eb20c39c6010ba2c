// The inside of an abut_map, which is a list of layers (layer.h), and how to find a layer by its
// number. A layer's "position" is its index in that list.
#ifndef ABUT_TILES_MAP_H
#define ABUT_TILES_MAP_H

#include "tiles/layer.h"
#include "tiles/storage/layer_index.h"

// A change that cannot be reported from a chunk's revision, such as the removal of a chunk or of a
// layer. See storage/changed_regions.h.
typedef struct ab_change_record {
    uint64_t revision;
    abut_change change;
} ab_change_record;

enum { MOST_CHANGE_RECORDS = 32 };

// Up to this many layers, testing the bounds of each layer is as quick as searching an index.
enum { FEW_LAYERS = 16 };

struct abut_map {
    abut_allocator allocator;
    ab_array layers;      // Of ab_layer, sorted by number.
    ab_layer_index index; // Built once the map has had more than FEW_LAYERS layers.
    double grain;         // The longest side of any layer's cells.
    // The highest layer number that has been given out.
    abut_layer last_number;
    uint64_t revision;
    uint32_t record_count;
    ab_change_record records[MOST_CHANGE_RECORDS]; // The oldest comes first.
};

AB_INLINE ab_layer *map_layers(const abut_map *map) { return map->layers.items; }

AB_INLINE bool has_layer_index(const abut_map *map) { return map->index.words > 0; }

// Returns null if the map is null or has no layer with this number.
ab_layer *ab_find_layer(const abut_map *map, abut_layer number);

// Finds a layer that is known to exist. Layer n is at position n - 1 unless an earlier layer was
// removed, so that position is tried first.
AB_INLINE const ab_layer *layer_numbered(const abut_map *map, abut_layer number) {
    const ab_layer *layers = map_layers(map);
    return number <= map->layers.count && layers[number - 1].number == number
               ? &layers[number - 1]
               : ab_find_layer(map, number);
}

// Calls ab_find_layer(), and fills in `error` if no layer is found.
ab_layer *ab_require_layer(const abut_map *map, abut_layer number, abut_error *error);

// The status to report when ab_find_layer() returns null.
AB_INLINE abut_status missing_layer_status(const abut_map *map) {
    return map ? ABUT_STALE_HANDLE : ABUT_BAD_ARGUMENT;
}

void ab_layer_free(ab_layer *layer, const abut_allocator *allocator);

#endif
