// Arenas and buffers on the caller's allocator.
#include "load/loader.h"

#include <stdlib.h>
#include <string.h>

enum { ARENA_BLOCK = 16384 };

typedef struct arena_block {
    struct arena_block *next;
    size_t size;
    max_align_t items[];
} arena_block;

static void *allocate(load_state *load, size_t size) {
    const abut_allocator *allocator = &load->desc.allocator;
    void *block =
        allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    if (!block) {
        ab_load_out_of_memory(load);
    }
    return block;
}

static void release(const abut_allocator *allocator, void *block, size_t size) {
    if (!allocator->release) {
        free(block);
    } else if (block) {
        allocator->release(allocator->context, block, size);
    }
}

void *ab_arena_take(load_state *load, load_arena *arena, size_t count, size_t item_size) {
    if (count > PTRDIFF_MAX / 2 / item_size) {
        ab_load_out_of_memory(load);
        return NULL;
    }
    size_t alignment = _Alignof(max_align_t);
    size_t size = (count * item_size + alignment - 1) / alignment * alignment;
    if (size > arena->room || !arena->next) {
        bool own_block = size > ARENA_BLOCK / 4;
        size_t block_size = sizeof(arena_block) + (own_block ? size : ARENA_BLOCK);
        arena_block *block = allocate(load, block_size);
        if (!block) {
            return NULL;
        }
        block->next = arena->blocks;
        block->size = block_size;
        arena->blocks = block;
        if (own_block) {
            return block->items;
        }
        arena->next = (char *)block->items;
        arena->room = ARENA_BLOCK;
    }
    void *items = arena->next;
    arena->next += size;
    arena->room -= size;
    return items;
}

char *ab_arena_text(load_state *load, load_arena *arena, const char *text, size_t size) {
    char *copy = ab_arena_take(load, arena, size + 1, 1);
    if (copy) {
        memcpy(copy, text, size);
        copy[size] = '\0';
    }
    return copy;
}

void ab_arena_free(const abut_allocator *allocator, load_arena *arena) {
    while (arena->blocks) {
        arena_block *block = arena->blocks;
        arena->blocks = block->next;
        release(allocator, block, block->size);
    }
    *arena = (load_arena){0};
}

void *ab_load_new(load_state *load, size_t count, size_t item_size) {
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
    larger.data = allocate(load, larger.capacity);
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
    release(allocator, buffer->data, buffer->capacity);
    *buffer = (load_buffer){0};
}
