// A layer's cells, in square chunks that exist only where something is.
#ifndef ABUT_TILES_STORAGE_CHUNKS_H
#define ABUT_TILES_STORAGE_CHUNKS_H

#include "base/memory.h"

#include <stdatomic.h>

#include <abut/tiles.h>

enum { CHUNK_SHIFT = 5, CHUNK_SIDE = 1 << CHUNK_SHIFT, CHUNK_MASK = CHUNK_SIDE - 1 };

// Maps and snapshots share a chunk until one of them writes to it.
// Each bitset has a word a row, and a bit a column.
typedef struct ab_chunk {
    _Atomic uint32_t references;
    _Atomic uint32_t hash; // Of the cells, or 0 until it is asked for.
    int32_t x, y;
    // The bits that were ever on, and ever off, in the value of a cell that is not zero.
    uint32_t ever_on, ever_off;
    // Without it there are no `cells`: those in use all hold `ever_on`, and the others zero.
    bool varied;
    uint32_t solid[CHUNK_SIDE]; // Solid, and with a filled part.
    uint32_t full[CHUNK_SIDE];  // Solid, filling the cell, and with every face on.
    uint32_t used[CHUNK_SIDE];  // Not empty.
    // The half of its allocator that frees it. It may outlive the map that made it.
    void (*release)(void *context, void *block, size_t size);
    void *context;
    uint32_t cells[][CHUNK_SIDE];
} ab_chunk;

// Empty, to stand in where there is no chunk.
extern const ab_chunk ab_no_chunk;

typedef struct ab_chunk_entry {
    ab_chunk *chunk;
    uint64_t revision; // The map's, at the last change here.
} ab_chunk_entry;

typedef struct ab_chunk_slot {
    int32_t x, y;
    ab_chunk *chunk;
} ab_chunk_slot;

// A table finds one chunk at once. The sorted list skips empty space of any size.
typedef struct ab_chunks {
    // The table is `grid` where a finite layer is small or well filled, and otherwise `slots`.
    ab_chunk **grid;        // Row by row.
    uint32_t columns, rows; // Of a finite layer, in chunks. Otherwise zero.
    ab_chunk_slot *slots;
    uint32_t slot_count; // About four for each chunk.
    ab_array sorted;     // Of ab_chunk_entry, row by row.
} ab_chunks;

// Rounds down, without relying on how a negative number shifts.
AB_INLINE int32_t chunk_of(int32_t cell) {
    return (int32_t)(((uint32_t)cell + 0x80000000U) >> CHUNK_SHIFT) - (1 << (31 - CHUNK_SHIFT));
}

AB_INLINE uint32_t within_chunk(int32_t cell) { return (uint32_t)cell & CHUNK_MASK; }

// A table lets a compiler turn a loop over columns into vector code, where a shift would not.
AB_INLINE uint32_t column_bit(size_t column) {
    static const uint32_t bits[CHUNK_SIDE] = {
        1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
        1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
        1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
        1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};
    return bits[column];
}

// The bits of the columns from `first` to `last` that fall in chunk column `x`, which they must
// reach.
AB_INLINE uint32_t chunk_columns(int32_t x, int32_t first, int32_t last) {
    uint32_t from = chunk_of(first) < x ? 0 : within_chunk(first);
    uint32_t to = chunk_of(last) > x ? CHUNK_MASK : within_chunk(last);
    return (UINT32_MAX << from) & (UINT32_MAX >> (CHUNK_MASK - to));
}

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

// An empty chunk where there is none saves a branch.
AB_INLINE const ab_chunk *chunk_or_none(const ab_chunk *chunk) {
    return chunk ? chunk : &ab_no_chunk;
}

// Puts a chunk in the table, in place of any that is there.
AB_INLINE void chunk_enter(const ab_chunks *chunks, ab_chunk *chunk) {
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

// The id in a cell that is not empty.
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

// The first chunk at or after (x, y), row by row, for a `step` of 1, or at or before it for -1.
ab_chunk *ab_chunk_seek(const ab_chunks *chunks, int32_t x, int32_t y, int32_t step);

// Adds an empty chunk where there is none, in room that was reserved. False if memory ran out.
bool ab_chunk_add(ab_chunks *chunks, const abut_allocator *allocator, int32_t x, int32_t y,
                  bool varied);

// Makes sure that a chunk may be written, by putting a copy in its place if it is shared, or if
// it has to become varied. False if memory ran out.
bool ab_chunk_own(ab_chunks *chunks, const abut_allocator *allocator, ab_chunk *chunk, bool varied);

// Notes that a chunk was written.
void ab_chunk_stamp(ab_chunks *chunks, ab_chunk *chunk, uint64_t revision);

void ab_chunk_release(ab_chunk *chunk);

// Makes room for `count` chunks in all. False if memory ran out.
bool ab_chunks_reserve(ab_chunks *chunks, const abut_allocator *allocator, size_t count);

// Fills the table afresh from the sorted list.
void ab_chunks_index(ab_chunks *chunks);

void ab_chunks_drop_empty(ab_chunks *chunks);
void ab_chunks_free(ab_chunks *chunks, const abut_allocator *allocator);

#endif
