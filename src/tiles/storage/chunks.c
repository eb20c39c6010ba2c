// Allocates, copies and frees chunks, and keeps their lookup table and sorted list in agreement.
#include "tiles/storage/chunks.h"

#include "base/copy.h"

// The lookup table is a plain array if that array needs no more than GRID_ENTRIES_PER_CHUNK entries
// for each chunk, plus SPARE_GRID_ENTRIES.
enum { GRID_ENTRIES_PER_CHUNK = 8, SPARE_GRID_ENTRIES = 256 };

const ab_chunk ab_no_chunk = {0};

// How many chunks come before (x, y) in the sorted list, found by binary search.
static size_t chunk_rank(const ab_chunks *chunks, int32_t x, int32_t y) {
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

ab_chunk *ab_chunk_seek(const ab_chunks *chunks, int32_t x, int32_t y, int32_t direction) {
    size_t index = direction > 0 ? chunk_rank(chunks, x, y) : chunk_rank(chunks, x + 1, y) - 1;
    return index < chunks->sorted.count ? chunk_at(chunks, index) : NULL;
}

static size_t chunk_grid_size(const ab_chunks *chunks) {
    return (size_t)chunks->columns * chunks->rows;
}

void ab_chunks_rebuild_table(ab_chunks *chunks) {
    if (chunks->grid) {
        memset((void *)chunks->grid, 0, chunk_grid_size(chunks) * sizeof(ab_chunk *));
    } else {
        memset(chunks->slots, 0, chunks->slot_count * sizeof *chunks->slots);
    }
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        chunk_table_put(chunks, chunk_at(chunks, i));
    }
}

static void free_chunk_tables(ab_chunks *chunks, const abut_allocator *allocator) {
    ab_release(allocator, (void *)chunks->grid, chunk_grid_size(chunks), sizeof(ab_chunk *));
    ab_release(allocator, chunks->slots, chunks->slot_count, sizeof *chunks->slots);
    ab_array_free(allocator, &chunks->sorted, sizeof(ab_chunk_entry));
}

// The sorted list and the lookup table grow together, by only an eighth at a time. That keeps a
// full layer within 4.5 bytes for each cell.
bool ab_chunks_reserve(ab_chunks *chunks, const abut_allocator *allocator, size_t count) {
    if (count <= chunks->sorted.capacity) {
        return true;
    }
    ab_chunks larger = {.columns = chunks->columns, .rows = chunks->rows};
    uint64_t entries = (uint64_t)larger.columns * larger.rows;
    if (entries > 0 && entries <= GRID_ENTRIES_PER_CHUNK * (uint64_t)count + SPARE_GRID_ENTRIES) {
        larger.grid =
            (ab_chunk **)ab_allocate(allocator, chunk_grid_size(&larger), sizeof(ab_chunk *));
    } else {
        larger.slot_count = (uint32_t)(4 * count + 12);
        larger.slots = ab_allocate(allocator, larger.slot_count, sizeof *larger.slots);
    }
    if (!(larger.grid || larger.slots) ||
        !ab_array_reserve(allocator, &larger.sorted, count + count / 8, sizeof(ab_chunk_entry))) {
        free_chunk_tables(&larger, allocator);
        return false;
    }
    array_copy(&larger.sorted, &chunks->sorted, sizeof(ab_chunk_entry));
    free_chunk_tables(chunks, allocator);
    *chunks = larger;
    ab_chunks_rebuild_table(chunks);
    return true;
}

static size_t chunk_byte_size(bool varied) {
    return sizeof(ab_chunk) + (varied ? sizeof(uint32_t[CHUNK_SIDE][CHUNK_SIDE]) : 0);
}

// Allocates a copy of `original` with one reference. `varied` must be true if the original is
// varied. Returns null if memory ran out.
static ab_chunk *clone_chunk(const abut_allocator *allocator, const ab_chunk *original,
                             bool varied) {
    ab_chunk *chunk = ab_allocate(allocator, 1, chunk_byte_size(varied));
    if (!chunk) {
        return NULL;
    }
    size_t atomics = offsetof(ab_chunk, x);
    memcpy((char *)chunk + atomics, (const char *)original + atomics,
           chunk_byte_size(original->varied) - atomics);
    if (varied && !original->varied) {
        memset(chunk->cells, 0, CHUNK_SIDE * sizeof *chunk->cells);
        for (size_t row = 0; original->ever_on && row < CHUNK_SIDE; row++) {
            uint32_t used = original->used[row], value = original->ever_on;
            for (size_t i = 0; i < CHUNK_SIDE; i++) {
                chunk->cells[row][i] = used & column_bit(i) ? value : 0;
            }
        }
    }
    atomic_init(&chunk->references, 1);
    atomic_init(&chunk->hash, 0);
    chunk->varied = varied;
    chunk->release = allocator->release;
    chunk->context = allocator->context;
    return chunk;
}

void ab_chunk_release(ab_chunk *chunk) {
    if (atomic_fetch_sub(&chunk->references, 1) == 1) {
        ab_release(&(abut_allocator){.release = chunk->release, .context = chunk->context}, chunk,
                   1, chunk_byte_size(chunk->varied));
    }
}

bool ab_chunk_cells_equal(const ab_chunk *a, const ab_chunk *b) {
    if (a->varied && b->varied) {
        return memcmp(a->cells, b->cells, CHUNK_SIDE * sizeof *a->cells) == 0;
    }
    bool equal = memcmp(a->used, b->used, sizeof a->used) == 0;
    if (!a->varied && !b->varied) {
        return equal && (a->ever_on == b->ever_on || chunk_is_empty(a));
    }
    for (uint32_t row = 0; equal && row < CHUNK_SIDE; row++) {
        for (uint32_t column = 0; column < CHUNK_SIDE; column++) {
            equal &= chunk_cell(a, row, column) == chunk_cell(b, row, column);
        }
    }
    return equal;
}

bool ab_chunk_add(ab_chunks *chunks, const abut_allocator *allocator, int32_t x, int32_t y,
                  bool varied) {
    ab_chunk *chunk = clone_chunk(allocator, &ab_no_chunk, varied);
    if (!chunk) {
        return false;
    }
    chunk->x = x;
    chunk->y = y;
    size_t index = chunks->sorted.count;
    ab_chunk_entry *sorted = chunk_entries(chunks);
    if (index > 0 && !chunk_before(sorted[index - 1].chunk, x, y)) {
        index = chunk_rank(chunks, x, y);
        memmove(sorted + index + 1, sorted + index,
                (chunks->sorted.count - index) * sizeof *sorted);
    }
    chunks->sorted.count++;
    sorted[index] = (ab_chunk_entry){.chunk = chunk};
    chunk_table_put(chunks, chunk);
    return true;
}

// Finds a chunk's entry in the sorted list. The first guess assumes that the chunks fill a
// rectangle, and a binary search follows only if the guess is wrong.
static ab_chunk_entry *find_chunk_entry(const ab_chunks *chunks, const ab_chunk *chunk) {
    const ab_chunk *first = chunk_at(chunks, 0), *last = chunk_at(chunks, chunks->sorted.count - 1);
    int64_t guess = (int64_t)(chunk->y - first->y) * (last->x - first->x + 1) + chunk->x - first->x;
    bool right = (uint64_t)guess < chunks->sorted.count && chunk_at(chunks, (size_t)guess) == chunk;
    return chunk_entries(chunks) + (right ? (size_t)guess : chunk_rank(chunks, chunk->x, chunk->y));
}

bool ab_chunk_make_writable(ab_chunks *chunks, const abut_allocator *allocator, ab_chunk *chunk,
                            bool varied) {
    if (!chunk_is_shared(chunk) && (chunk->varied || !varied)) {
        return true;
    }
    ab_chunk *copy = clone_chunk(allocator, chunk, varied || chunk->varied);
    if (!copy) {
        return false;
    }
    find_chunk_entry(chunks, chunk)->chunk = copy;
    chunk_table_put(chunks, copy);
    ab_chunk_release(chunk);
    return true;
}

void ab_chunk_mark_written(ab_chunks *chunks, ab_chunk *chunk, uint64_t revision) {
    atomic_store_explicit(&chunk->hash, 0, memory_order_relaxed);
    find_chunk_entry(chunks, chunk)->revision = revision;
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
        ab_chunks_rebuild_table(chunks);
    }
}

void ab_chunks_free(ab_chunks *chunks, const abut_allocator *allocator) {
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_chunk_release(chunk_at(chunks, i));
    }
    free_chunk_tables(chunks, allocator);
    *chunks = (ab_chunks){0};
}
