// An arena (bump) allocator: many allocations are cut from large blocks, and all are freed
// together. Everything is inline because the loader, which is a separate library, also fills a
// level's arena.
#ifndef ABUT_LEVEL_ARENA_H
#define ABUT_LEVEL_ARENA_H

#include "base/strict.h"

#include <abut/base.h>
#include <stdlib.h>

// The size of an ordinary block, in bytes.
enum { ARENA_BLOCK = 16384 };

typedef struct ab_arena_block {
    struct ab_arena_block *next;
    size_t size;
    max_align_t items[];
} ab_arena_block;

// An arena that is all zero is empty and ready for use.
typedef struct ab_arena {
    ab_arena_block *blocks;
    char *next;  // The first free byte of the block that is being filled.
    size_t room; // How many bytes are free from `next` on.
} ab_arena;

static inline void *block_take(const abut_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
}

static inline void block_free(const abut_allocator *allocator, void *block, size_t size) {
    if (!allocator->release) {
        free(block);
    } else if (block) {
        allocator->release(allocator->context, block, size);
    }
}

// Allocates `count` items, aligned for any type and not cleared. Returns null if memory runs out.
static inline void *arena_take(const abut_allocator *allocator, ab_arena *arena, size_t count,
                               size_t item_size) {
    if (count > PTRDIFF_MAX / 2 / item_size) {
        return NULL;
    }
    size_t alignment = _Alignof(max_align_t);
    size_t size = (count * item_size + alignment - 1) / alignment * alignment;
    if (size > arena->room || !arena->next) {
        // A large allocation gets a block of its own, so that the current block is not abandoned.
        bool own_block = size > ARENA_BLOCK / 4;
        size_t block_size = sizeof(ab_arena_block) + (own_block ? size : ARENA_BLOCK);
        ab_arena_block *block = block_take(allocator, block_size);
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

static inline void arena_free(const abut_allocator *allocator, ab_arena *arena) {
    while (arena->blocks) {
        ab_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        block_free(allocator, block, block->size);
    }
    *arena = (ab_arena){0};
}

#endif
