#include "tiles/storage/chunks.h"

#include "base/copy.h"

// A grid is used if it has at most this many places for each chunk, and this many more.
enum { GRID_PLACES_A_CHUNK = 8, SPARE_GRID_PLACES = 256 };

const ab_chunk ab_no_chunk = {0};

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

static size_t grid_size(const ab_chunks *chunks) { return (size_t)chunks->columns * chunks->rows; }

void ab_chunks_index(ab_chunks *chunks) {
    if (chunks->grid) {
        memset((void *)chunks->grid, 0, grid_size(chunks) * sizeof(ab_chunk *));
    } else {
        memset(chunks->slots, 0, chunks->slot_count * sizeof *chunks->slots);
    }
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        chunk_enter(chunks, chunk_at(chunks, i));
    }
}

static void free_tables(ab_chunks *chunks, const abut_allocator *allocator) {
    ab_release(allocator, (void *)chunks->grid, grid_size(chunks), sizeof(ab_chunk *));
    ab_release(allocator, chunks->slots, chunks->slot_count, sizeof *chunks->slots);
    ab_array_free(allocator, &chunks->sorted, sizeof(ab_chunk_entry));
}

// The list and the table grow together in small steps, so a full layer takes 4.5 bytes a cell at
// most.
bool ab_chunks_reserve(ab_chunks *chunks, const abut_allocator *allocator, size_t count) {
    if (count <= chunks->sorted.capacity) {
        return true;
    }
    ab_chunks larger = {.columns = chunks->columns, .rows = chunks->rows};
    uint64_t places = (uint64_t)larger.columns * larger.rows;
    if (places > 0 && places <= GRID_PLACES_A_CHUNK * (uint64_t)count + SPARE_GRID_PLACES) {
        larger.grid = (ab_chunk **)ab_allocate(allocator, grid_size(&larger), sizeof(ab_chunk *));
    } else {
        larger.slot_count = (uint32_t)(4 * count + 12);
        larger.slots = ab_allocate(allocator, larger.slot_count, sizeof *larger.slots);
    }
    if (!(larger.grid || larger.slots) ||
        !ab_array_reserve(allocator, &larger.sorted, count + count / 8, sizeof(ab_chunk_entry))) {
        free_tables(&larger, allocator);
        return false;
    }
    array_copy(&larger.sorted, &chunks->sorted, sizeof(ab_chunk_entry));
    free_tables(chunks, allocator);
    *chunks = larger;
    ab_chunks_index(chunks);
    return true;
}

static size_t chunk_size(bool varied) {
    return sizeof(ab_chunk) + (varied ? sizeof(uint32_t[CHUNK_SIDE][CHUNK_SIDE]) : 0);
}

// With the cells of `original`. It must be varied if that is.
static ab_chunk *new_chunk(const abut_allocator *allocator, const ab_chunk *original, bool varied) {
    ab_chunk *chunk = ab_allocate(allocator, 1, chunk_size(varied));
    if (!chunk) {
        return NULL;
    }
    size_t atomics = offsetof(ab_chunk, x);
    memcpy((char *)chunk + atomics, (const char *)original + atomics,
           chunk_size(original->varied) - atomics);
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
                   1, chunk_size(chunk->varied));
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
    ab_chunk *chunk = new_chunk(allocator, &ab_no_chunk, varied);
    if (!chunk) {
        return false;
    }
    chunk->x = x;
    chunk->y = y;
    size_t index = chunks->sorted.count;
    ab_chunk_entry *sorted = chunk_entries(chunks);
    if (index > 0 && !chunk_before(sorted[index - 1].chunk, x, y)) {
        index = rank(chunks, x, y);
        memmove(sorted + index + 1, sorted + index,
                (chunks->sorted.count - index) * sizeof *sorted);
    }
    chunks->sorted.count++;
    sorted[index] = (ab_chunk_entry){.chunk = chunk};
    chunk_enter(chunks, chunk);
    return true;
}

// Where the chunks fill a rectangle, the first guess is right.
static ab_chunk_entry *entry_of(const ab_chunks *chunks, const ab_chunk *chunk) {
    const ab_chunk *first = chunk_at(chunks, 0), *last = chunk_at(chunks, chunks->sorted.count - 1);
    int64_t guess = (int64_t)(chunk->y - first->y) * (last->x - first->x + 1) + chunk->x - first->x;
    bool right = (uint64_t)guess < chunks->sorted.count && chunk_at(chunks, (size_t)guess) == chunk;
    return chunk_entries(chunks) + (right ? (size_t)guess : rank(chunks, chunk->x, chunk->y));
}

bool ab_chunk_own(ab_chunks *chunks, const abut_allocator *allocator, ab_chunk *chunk,
                  bool varied) {
    if (!chunk_is_shared(chunk) && (chunk->varied || !varied)) {
        return true;
    }
    ab_chunk *copy = new_chunk(allocator, chunk, varied || chunk->varied);
    if (!copy) {
        return false;
    }
    entry_of(chunks, chunk)->chunk = copy;
    chunk_enter(chunks, copy);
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
    free_tables(chunks, allocator);
    *chunks = (ab_chunks){0};
}
