// A layer's cells, stored sparsely in chunks of 32 x 32 cells. A chunk exists only where cells have
// been written. Maps and snapshots share chunks, with copy on write.
//
// A "uniform" chunk has only one value besides 0, and stores just that value and its bitsets. A
// "varied" chunk also has an array of every cell's value.
#ifndef ABUT_TILES_STORAGE_CHUNKS_H
#define ABUT_TILES_STORAGE_CHUNKS_H

#include "base/memory.h"

#include <stdatomic.h>

#include <abut/tiles.h>

enum { CHUNK_SHIFT = 5, CHUNK_SIDE = 1 << CHUNK_SHIFT, CHUNK_MASK = CHUNK_SIDE - 1 };

// Each bitset has one word for each row, and in that word one bit for each column.
typedef struct ab_chunk {
    _Atomic uint32_t references;
    _Atomic uint32_t hash; // A hash of the cells, or 0 if none has been computed yet.
    // The chunk's column and row, counted in chunks.
    int32_t x, y;
    // The bits that were ever on, and the bits that were ever off, in any nonzero value written
    // here.
    uint32_t ever_on, ever_off;
    // If this is false, the chunk has no `cells`, and every used cell has the value `ever_on`.
    bool varied;
    uint32_t solid[CHUNK_SIDE]; // Cells whose tile is solid and has a shape.
    uint32_t full[CHUNK_SIDE];  // Solid cells that their tile fills and that are not one-way.
    uint32_t used[CHUNK_SIDE];  // Cells whose id is not 0.
    // The function that frees the chunk, and its context. The chunk keeps its own copy because it
    // may outlive the map that allocated it.
    void (*release)(void *context, void *block, size_t size);
    void *context;
    uint32_t cells[][CHUNK_SIDE];
} ab_chunk;

// An empty chunk, which stands in where a layer has no chunk.
extern const ab_chunk ab_no_chunk;

typedef struct ab_chunk_entry {
    ab_chunk *chunk;
    uint64_t revision; // The map's revision when this chunk last changed.
} ab_chunk_entry;

// A slot in the hash table of chunks. An empty slot has a null `chunk`.
typedef struct ab_chunk_slot {
    int32_t x, y;
    ab_chunk *chunk;
} ab_chunk_slot;

// All of a layer's chunks, held twice. A lookup table finds one chunk in constant time, and a
// sorted list lets a scan skip empty space of any size.
typedef struct ab_chunks {
    // The lookup table is the array `grid` if the layer is finite and is small or well filled.
    // Otherwise it is the hash table `slots`, which uses linear probing.
    ab_chunk **grid;        // Row by row, with null where there is no chunk.
    uint32_t columns, rows; // The size of a finite layer in chunks. Otherwise zero.
    ab_chunk_slot *slots;
    uint32_t slot_count; // About four slots for each chunk.
    ab_array sorted;     // Of ab_chunk_entry, sorted by row and then by column.
} ab_chunks;

// The chunk column or row that holds a cell's column or row. The bias makes the division round down
// without shifting a negative number, which C leaves to the compiler to define.
AB_INLINE int32_t chunk_of(int32_t cell) {
    return (int32_t)(((uint32_t)cell + 0x80000000U) >> CHUNK_SHIFT) - (1 << (31 - CHUNK_SHIFT));
}

AB_INLINE uint32_t within_chunk(int32_t cell) { return (uint32_t)cell & CHUNK_MASK; }

// Returns `1 << column`. Compilers vectorize a loop over columns that reads this table, but not a
// loop that shifts by the column.
AB_INLINE uint32_t column_bit(size_t column) {
    static const uint32_t bits[CHUNK_SIDE] = {
        1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
        1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
        1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
        1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};
    return bits[column];
}

// A bit for each of the columns from `first` to `last` that lie in chunk column `x`. At least one
// of the columns must lie there.
AB_INLINE uint32_t chunk_columns(int32_t x, int32_t first, int32_t last) {
    uint32_t from = chunk_of(first) < x ? 0 : within_chunk(first);
    uint32_t to = chunk_of(last) > x ? CHUNK_MASK : within_chunk(last);
    return (UINT32_MAX << from) & (UINT32_MAX >> (CHUNK_MASK - to));
}

// The hash slot that holds the chunk at (x, y), or the empty slot where that chunk belongs.
AB_INLINE ab_chunk_slot *chunk_slot(const ab_chunks *chunks, int32_t x, int32_t y) {
    uint64_t mixed = (uint32_t)x * 0x9E3779B97F4A7C15U + (uint32_t)y * 0xC13FA9A902A6328FU;
    uint32_t at = (uint32_t)((mixed >> 32) * chunks->slot_count >> 32);
    while (chunks->slots[at].chunk && (chunks->slots[at].x != x || chunks->slots[at].y != y)) {
        at = at + 1 < chunks->slot_count ? at + 1 : 0;
    }
    return &chunks->slots[at];
}

AB_INLINE ab_chunk *chunk_find(const ab_chunks *chunks, int32_t x, int32_t y) {
    if (chunks->grid) {
        return (uint32_t)x < chunks->columns && (uint32_t)y < chunks->rows
                   ? chunks->grid[(size_t)y * chunks->columns + (size_t)x]
                   : NULL;
    }
    return chunks->slot_count > 0 ? chunk_slot(chunks, x, y)->chunk : NULL;
}

// Replaces null with an empty chunk, so that the caller can read bitsets without a branch.
AB_INLINE const ab_chunk *chunk_or_none(const ab_chunk *chunk) {
    return chunk ? chunk : &ab_no_chunk;
}

// Puts a chunk in the lookup table, in place of any chunk with the same coordinates.
AB_INLINE void chunk_table_put(const ab_chunks *chunks, ab_chunk *chunk) {
    if (chunks->grid) {
        chunks->grid[(size_t)chunk->y * chunks->columns + (size_t)chunk->x] = chunk;
    } else {
        *chunk_slot(chunks, chunk->x, chunk->y) = (ab_chunk_slot){chunk->x, chunk->y, chunk};
    }
}

AB_INLINE ab_chunk_entry *chunk_entries(const ab_chunks *chunks) { return chunks->sorted.items; }

AB_INLINE ab_chunk *chunk_at(const ab_chunks *chunks, size_t index) {
    return chunk_entries(chunks)[index].chunk;
}

AB_INLINE bool chunk_before(const ab_chunk *chunk, int32_t x, int32_t y) {
    return chunk->y < y || (chunk->y == y && chunk->x < x);
}

AB_INLINE bool chunk_is_shared(const ab_chunk *chunk) { return chunk->references > 1; }

AB_INLINE uint32_t chunk_cell(const ab_chunk *chunk, uint32_t row, uint32_t column) {
    return chunk->varied ? chunk->cells[row][column]
                         : chunk->ever_on * (chunk->used[row] >> column & 1);
}

// The id in a cell, which must not be empty.
AB_INLINE uint32_t chunk_id(const ab_chunk *chunk, uint32_t row, uint32_t column) {
    return (chunk->varied ? chunk->cells[row][column] : chunk->ever_on) & ABUT_CELL_ID;
}

AB_INLINE bool chunk_is_empty(const ab_chunk *chunk) {
    uint32_t any = 0;
    for (int row = 0; row < CHUNK_SIDE; row++) {
        any |= chunk->used[row];
    }
    return any == 0;
}

bool ab_chunk_cells_equal(const ab_chunk *a, const ab_chunk *b);

// Searches the sorted list. A `direction` of 1 finds the first chunk at or after (x, y), and -1 the
// last chunk at or before (x, y). Returns null if there is no such chunk.
ab_chunk *ab_chunk_seek(const ab_chunks *chunks, int32_t x, int32_t y, int32_t direction);

// Adds an empty chunk at (x, y), where there must be no chunk yet. Call ab_chunks_reserve() first.
// Returns false if memory ran out.
bool ab_chunk_add(ab_chunks *chunks, const abut_allocator *allocator, int32_t x, int32_t y,
                  bool varied);

// Makes a chunk safe to write. A chunk that is shared, or that is uniform when `varied` is asked
// for, is replaced with a copy, so look the chunk up again afterwards. Returns false if memory ran
// out.
bool ab_chunk_make_writable(ab_chunks *chunks, const abut_allocator *allocator, ab_chunk *chunk,
                            bool varied);

// Records the revision at which a chunk was written, and clears the chunk's cached hash.
void ab_chunk_mark_written(ab_chunks *chunks, ab_chunk *chunk, uint64_t revision);

void ab_chunk_release(ab_chunk *chunk);

// Makes room for `count` chunks in all. Returns false if memory ran out.
bool ab_chunks_reserve(ab_chunks *chunks, const abut_allocator *allocator, size_t count);

// Rebuilds the lookup table from the sorted list.
void ab_chunks_rebuild_table(ab_chunks *chunks);

void ab_chunks_drop_empty(ab_chunks *chunks);
void ab_chunks_free(ab_chunks *chunks, const abut_allocator *allocator);

#endif
