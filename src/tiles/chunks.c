#include "tiles/chunks.h"

#include <string.h>

// How many chunks come before (x, y).
static size_t rank(const ab_chunks *chunks, int32_t x, int32_t y) {
    size_t low = 0, high = chunks->sorted.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const ab_chunk *chunk = chunk_at(chunks, middle);
        if (chunk->y < y || (chunk->y == y && chunk->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

ab_chunk *ab_chunk_seek(const ab_chunks *chunks, int32_t x, int32_t y, int32_t step) {
    size_t index = step > 0 ? rank(chunks, x, y) : rank(chunks, x + 1, y) - 1;
    return index < chunks->sorted.count ? chunk_at(chunks, index) : NULL;
}

static void fill_slots(ab_chunks *chunks) {
    memset(chunks->slots, 0, chunks->slot_count * sizeof *chunks->slots);
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_chunk *chunk = chunk_at(chunks, i);
        *chunk_slot(chunks, chunk->x, chunk->y) = (ab_chunk_slot){chunk->x, chunk->y, chunk};
    }
}

static bool make_room(ab_chunks *chunks, const abut_allocator *allocator) {
    size_t count = chunks->sorted.count + 1;
    if (!ab_array_reserve(allocator, &chunks->sorted, count, sizeof(ab_chunk *))) {
        return false;
    }
    if (4 * count <= chunks->slot_count) {
        return true;
    }
    uint32_t slot_count = chunks->slot_count > 0 ? 2 * chunks->slot_count : 8;
    ab_chunk_slot *slots = ab_allocate(allocator, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    ab_release(allocator, chunks->slots, chunks->slot_count, sizeof *slots);
    chunks->slots = slots;
    chunks->slot_count = slot_count;
    fill_slots(chunks);
    return true;
}

ab_chunk *ab_chunk_add(ab_chunks *chunks, const abut_allocator *allocator, int32_t x, int32_t y) {
    ab_chunk *chunk =
        make_room(chunks, allocator) ? ab_allocate(allocator, 1, sizeof *chunk) : NULL;
    if (!chunk) {
        return NULL;
    }
    memset(chunk, 0, sizeof *chunk);
    chunk->x = x;
    chunk->y = y;
    size_t index = rank(chunks, x, y);
    ab_chunk **sorted = chunks->sorted.items;
    memmove(sorted + index + 1, sorted + index,
            (chunks->sorted.count++ - index) * sizeof(ab_chunk *));
    sorted[index] = chunk;
    *chunk_slot(chunks, x, y) = (ab_chunk_slot){x, y, chunk};
    return chunk;
}

void ab_chunks_drop_empty(ab_chunks *chunks, const abut_allocator *allocator) {
    ab_chunk **sorted = chunks->sorted.items;
    size_t kept = 0;
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        if (chunk_is_empty(sorted[i])) {
            ab_release(allocator, sorted[i], 1, sizeof(ab_chunk));
        } else {
            sorted[kept++] = sorted[i];
        }
    }
    if (kept < chunks->sorted.count) {
        chunks->sorted.count = kept;
        fill_slots(chunks);
    }
}

void ab_chunks_free(ab_chunks *chunks, const abut_allocator *allocator) {
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_release(allocator, chunk_at(chunks, i), 1, sizeof(ab_chunk));
    }
    ab_release(allocator, chunks->slots, chunks->slot_count, sizeof *chunks->slots);
    ab_array_free(allocator, &chunks->sorted, sizeof(ab_chunk *));
    *chunks = (ab_chunks){0};
}
