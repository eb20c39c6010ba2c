// What is inside an abut_map.
#ifndef ABUT_TILES_MAP_H
#define ABUT_TILES_MAP_H

#include "tiles/storage/chunks.h"
#include "tiles/storage/layer_index.h"
#include "tiles/tile_kind.h"

typedef struct ab_layer {
    abut_bounds bounds; // Holds all its solids, with room for rounding.
    abut_layer number;
    bool finite, hex_turns;
    bool overhangs;    // Some tile reaches outside its cell.
    bool awaits_flips; // No cell is flipped, and `reach` leaves out the flips of sprawling tiles.
    uint32_t max_id, solid_beyond;
    uint32_t categories; // Of every kind that was ever defined.
    ab_span limits;      // Where cells may be.
    ab_span extent;      // Where cells have been.
    abut_bounds reach;   // Holds every tile, flipped or not, from its cell's origin.
    // What those two were before restores narrowed them. Only reports of changes need this.
    ab_span past_extent;
    abut_bounds past_reach;
    uint64_t cell_count, solid_count, full_count;
    uint64_t revision;     // The latest of its chunks'.
    size_t emptied_chunks; // Since the empty ones were last dropped.
    ab_chunks chunks;
    ab_array runs;
    ab_lattice grid;
} ab_layer;

// A change that no chunk is left to tell of.
typedef struct ab_note {
    uint64_t revision;
    abut_change change;
} ab_note;

enum { MOST_NOTES = 32, SPRAWL_IN_CELLS = 6 };

// Up to this many layers, testing the bounds of each is as quick as searching an index.
enum { FEW_LAYERS = 16 };

struct abut_map {
    abut_allocator allocator;
    ab_array layers;      // In the order of their numbers.
    ab_layer_index index; // From the first time that there are more than a few.
    double grain;         // The longest side of any layer's cells.
    abut_layer last_number;
    uint64_t revision;
    uint32_t note_count;
    ab_note notes[MOST_NOTES]; // The oldest first.
};

AB_INLINE ab_layer *map_layers(const abut_map *map) { return map->layers.items; }

AB_INLINE bool has_index(const abut_map *map) { return map->index.words > 0; }

// Makes room for `count` layers in all, in the index too. False if memory ran out.
bool ab_reserve_layers(abut_map *map, size_t count);

// Enters the layers at the end of the map that its index does not have yet.
void ab_index_new_layers(abut_map *map);

// What a layer's `bounds` should be.
abut_bounds ab_layer_bounds(const ab_layer *layer);

// For a layer of the map whose extent or reach may have changed.
void ab_update_bounds(abut_map *map, ab_layer *layer);

// Null if there is no such map or layer.
ab_layer *ab_find_layer(const abut_map *map, abut_layer number);

// For one that exists. Unless one before it was removed, its number tells its place.
AB_INLINE const ab_layer *layer_numbered(const abut_map *map, abut_layer number) {
    const ab_layer *layers = map_layers(map);
    return number <= map->layers.count && layers[number - 1].number == number
               ? &layers[number - 1]
               : ab_find_layer(map, number);
}

// As ab_find_layer(), with an error.
ab_layer *ab_require_layer(const abut_map *map, abut_layer number, abut_error *error);

// A status for what ab_find_layer() did not find.
AB_INLINE abut_status missing_layer(const abut_map *map) {
    return map ? ABUT_STALE_HANDLE : ABUT_BAD_ARGUMENT;
}

AB_INLINE ab_span chunk_span(int32_t x, int32_t y) {
    abut_cell first = {x * CHUNK_SIDE, y * CHUNK_SIDE};
    return (ab_span){first, {first.x + CHUNK_MASK, first.y + CHUNK_MASK}};
}

AB_INLINE uint32_t layer_cell(const ab_layer *layer, abut_cell cell) {
    const ab_chunk *chunk = chunk_find(&layer->chunks, chunk_of(cell.x), chunk_of(cell.y));
    return chunk ? chunk_cell(chunk, within_chunk(cell.y), within_chunk(cell.x)) : 0;
}

AB_INLINE bool holds_solids(const ab_layer *layer) {
    return layer->solid_count > 0 || layer->solid_beyond;
}

// Whether every solid cell is full, so that the chunks' `full` bitsets need not be read.
AB_INLINE bool solids_are_full(const ab_layer *layer) {
    return layer->full_count == layer->solid_count;
}

// For a value that is not empty.
AB_INLINE const ab_run *layer_run(const ab_layer *layer, uint32_t value) {
    return (const ab_run *)layer->runs.items + run_index(&layer->runs, value & ABUT_CELL_ID);
}

AB_INLINE bool is_solid(const ab_run *run, uint32_t value) {
    return run->kind->has_shape && !(value & ABUT_CELL_PASSABLE) &&
           (run->solid || (value & ABUT_CELL_SOLID));
}

// Works out afresh which of a chunk's cells are solid and full.
void ab_classify_chunk(ab_layer *layer, ab_chunk *chunk);

// Widens a layer's categories and reach to hold a kind.
void ab_admit_kind(ab_layer *layer, const ab_kind *kind);

// Widens the reach of a layer that awaits flips to hold them all.
void ab_admit_flips(ab_layer *layer);

// Whether a reach is so wide that the cells near a place say little about what is there.
AB_INLINE bool reach_sprawls(const ab_layer *layer, abut_bounds reach) {
    return bounds_size(reach) > SPRAWL_IN_CELLS * vec_largest(layer->grid.size);
}

AB_INLINE bool layer_sprawls(const ab_layer *layer) {
    return layer->overhangs && !layer->solid_beyond && reach_sprawls(layer, layer->reach);
}

void ab_layer_free(ab_layer *layer, const abut_allocator *allocator);

// Notes that the chunks in a span are gone.
void ab_note_span(abut_map *map, const ab_layer *layer, ab_span span);

// Notes that a layer came or went, as far as its chunks cannot tell.
void ab_note_layer(abut_map *map, const ab_layer *layer, bool removed);

// Drops a layer's empty chunks, and notes where they were.
void ab_drop_empty_chunks(abut_map *map, ab_layer *layer);

// abut_map_set_cells() for a layer that is at hand. The caller updates its bounds.
abut_status ab_write_cells(abut_map *map, ab_layer *layer, abut_cell_range range,
                           const uint32_t *values, abut_error *error);

#endif
