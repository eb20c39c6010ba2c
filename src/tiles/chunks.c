#include "tiles/chunks.h"

#include "base/copy.h"

// How many chunks come before (x, y).
static size_t rank(const ab_chunks *chunks, int32_t x, int32_t y) {
    size_t low = 0, high = chunks->sorted.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (chunk_before(chunk_at(chunks, middle), x, y)) {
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

void ab_chunks_index(ab_chunks *chunks) {
    memset(chunks->slots, 0, chunks->slot_count * sizeof *chunks->slots);
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_chunk *chunk = chunk_at(chunks, i);
        *chunk_slot(chunks, chunk->x, chunk->y) = (ab_chunk_slot){chunk->x, chunk->y, chunk};
    }
}

// The list and the table grow together in small steps, so a full layer takes 4.5 bytes a cell.
bool ab_chunks_reserve(ab_chunks *chunks, const abut_allocator *allocator, size_t count) {
    if (count <= chunks->sorted.capacity) {
        return true;
    }
    ab_array sorted = {0};
    size_t slot_count = 4 * count + 12;
    ab_chunk_slot *slots = ab_allocate(allocator, slot_count, sizeof *slots);
    if (!slots ||
        !ab_array_reserve(allocator, &sorted, count + count / 8, sizeof(ab_chunk_entry))) {
        ab_release(allocator, slots, slot_count, sizeof *slots);
        return false;
    }
    array_copy(&sorted, &chunks->sorted, sizeof(ab_chunk_entry));
    ab_array_free(allocator, &chunks->sorted, sizeof(ab_chunk_entry));
    ab_release(allocator, chunks->slots, chunks->slot_count, sizeof *slots);
    *chunks = (ab_chunks){slots, (uint32_t)slot_count, sorted};
    ab_chunks_index(chunks);
    return true;
}

// With all zero, or else as `original` is.
static ab_chunk *new_chunk(const abut_allocator *allocator, const ab_chunk *original) {
    ab_chunk *chunk = ab_allocate(allocator, 1, sizeof *chunk);
    if (!chunk) {
        return NULL;
    }
    size_t atomics = offsetof(ab_chunk, x);
    if (original) {
        memcpy((char *)chunk + atomics, (const char *)original + atomics, sizeof *chunk - atomics);
    } else {
        memset(chunk, 0, sizeof *chunk);
    }
    atomic_init(&chunk->references, 1);
    atomic_init(&chunk->hash, 0);
    chunk->release = allocator->release;
    chunk->context = allocator->context;
    return chunk;
}

void ab_chunk_release(ab_chunk *chunk) {
    if (atomic_fetch_sub(&chunk->references, 1) == 1) {
        ab_release(&(abut_allocator){.release = chunk->release, .context = chunk->context}, chunk,
                   1, sizeof *chunk);
    }
}

ab_chunk *ab_chunk_add(ab_chunks *chunks, const abut_allocator *allocator, int32_t x, int32_t y) {
    ab_chunk *chunk = ab_chunks_reserve(chunks, allocator, chunks->sorted.count + 1)
                          ? new_chunk(allocator, NULL)
                          : NULL;
    if (!chunk) {
        return NULL;
    }
    chunk->x = x;
    chunk->y = y;
    size_t index = rank(chunks, x, y);
    ab_chunk_entry *sorted = chunk_entries(chunks);
    memmove(sorted + index + 1, sorted + index, (chunks->sorted.count++ - index) * sizeof *sorted);
    sorted[index] = (ab_chunk_entry){.chunk = chunk};
    *chunk_slot(chunks, x, y) = (ab_chunk_slot){x, y, chunk};
    return chunk;
}

// Where the chunks fill a rectangle, the first guess is right.
static ab_chunk_entry *entry_of(const ab_chunks *chunks, const ab_chunk *chunk) {
    const ab_chunk *first = chunk_at(chunks, 0), *last = chunk_at(chunks, chunks->sorted.count - 1);
    int64_t guess = (int64_t)(chunk->y - first->y) * (last->x - first->x + 1) + chunk->x - first->x;
    bool right = (uint64_t)guess < chunks->sorted.count && chunk_at(chunks, (size_t)guess) == chunk;
    return chunk_entries(chunks) + (right ? (size_t)guess : rank(chunks, chunk->x, chunk->y));
}

bool ab_chunk_own(ab_chunks *chunks, const abut_allocator *allocator, ab_chunk *chunk) {
    if (!chunk_is_shared(chunk)) {
        return true;
    }
    ab_chunk *copy = new_chunk(allocator, chunk);
    if (!copy) {
        return false;
    }
    entry_of(chunks, chunk)->chunk = copy;
    chunk_slot(chunks, chunk->x, chunk->y)->chunk = copy;
    ab_chunk_release(chunk);
    return true;
}

void ab_chunk_stamp(ab_chunks *chunks, ab_chunk *chunk, uint64_t revision) {
    atomic_store_explicit(&chunk->hash, 0, memory_order_relaxed);
    entry_of(chunks, chunk)->revision = revision;
}

void ab_chunks_drop_empty(ab_chunks *chunks) {
    ab_chunk_entry *sorted = chunk_entries(chunks);
    size_t kept = 0;
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        if (chunk_is_empty(sorted[i].chunk)) {
            ab_chunk_release(sorted[i].chunk);
        } else {
            sorted[kept++] = sorted[i];
        }
    }
    if (kept < chunks->sorted.count) {
        chunks->sorted.count = kept;
        ab_chunks_index(chunks);
    }
}

void ab_chunks_free(ab_chunks *chunks, const abut_allocator *allocator) {
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_chunk_release(chunk_at(chunks, i));
    }
    ab_release(allocator, chunks->slots, chunks->slot_count, sizeof *chunks->slots);
    ab_array_free(allocator, &chunks->sorted, sizeof(ab_chunk_entry));
    *chunks = (ab_chunks){0};
}
