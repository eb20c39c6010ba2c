// Wraps the arenas of level/arena.h so that a failed allocation fails the load. A buffer grows by
// at least doubling its capacity.
#include "load/common/memory.h"

#include "load/common/errors.h"

#include <string.h>

static void *fail_if_null(load_state *load, void *block) {
    if (!block) {
        ab_load_out_of_memory(load);
    }
    return block;
}

void *ab_arena_take(load_state *load, ab_arena *arena, size_t count, size_t item_size) {
    return fail_if_null(load, arena_take(&load->desc.allocator, arena, count, item_size));
}

char *ab_arena_copy_text(load_state *load, ab_arena *arena, const char *text, size_t size) {
    char *copy = ab_arena_take(load, arena, size + 1, 1);
    if (copy) {
        memcpy(copy, text, size);
        copy[size] = '\0';
    }
    return copy;
}

void *ab_scratch_new(load_state *load, size_t count, size_t item_size) {
    void *items = ab_arena_take(load, &load->scratch, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

bool ab_buffer_reserve(load_state *load, load_buffer *buffer, size_t more) {
    size_t needed = buffer->size + more + 1;
    if (buffer->data && needed <= buffer->capacity) {
        return true;
    }
    size_t grown = 2 * buffer->capacity + 256;
    load_buffer larger = {.size = buffer->size, .capacity = needed > grown ? needed : grown};
    larger.data = fail_if_null(load, block_take(&load->desc.allocator, larger.capacity));
    if (!larger.data) {
        return false;
    }
    if (buffer->data) {
        memcpy(larger.data, buffer->data, buffer->size);
    }
    larger.data[larger.size] = '\0';
    ab_buffer_free(&load->desc.allocator, buffer);
    *buffer = larger;
    return true;
}

bool ab_buffer_add(load_state *load, load_buffer *buffer, const void *data, size_t size) {
    if (!ab_buffer_reserve(load, buffer, size)) {
        return false;
    }
    if (size > 0) {
        memcpy(buffer->data + buffer->size, data, size);
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return true;
}

bool ab_buffer_add_text(load_state *load, load_buffer *buffer, const char *text) {
    return ab_buffer_add(load, buffer, text, strlen(text));
}

void ab_buffer_free(const abut_allocator *allocator, load_buffer *buffer) {
    block_free(allocator, buffer->data, buffer->capacity);
    *buffer = (load_buffer){0};
}
