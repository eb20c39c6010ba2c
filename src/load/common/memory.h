// Allocation from a load's arenas, and growable buffers. All memory comes from the user's
// allocator. When memory runs out, each function fails the load and returns null or false.
#ifndef ABUT_LOAD_COMMON_MEMORY_H
#define ABUT_LOAD_COMMON_MEMORY_H

#include "load/loader.h"

// Allocates `count` uninitialised items.
void *ab_arena_take(load_state *load, ab_arena *arena, size_t count, size_t item_size);

// Copies `size` bytes of text, and adds a NUL.
char *ab_arena_copy_text(load_state *load, ab_arena *arena, const char *text, size_t size);

// Allocates `count` zeroed items in the scratch arena, which is freed when the load ends.
void *ab_scratch_new(load_state *load, size_t count, size_t item_size);

// Makes sure that `more` bytes and a NUL fit after the buffer's content.
bool ab_buffer_reserve(load_state *load, load_buffer *buffer, size_t more);

bool ab_buffer_add(load_state *load, load_buffer *buffer, const void *data, size_t size);
bool ab_buffer_add_text(load_state *load, load_buffer *buffer, const char *text);
void ab_buffer_free(const abut_allocator *allocator, load_buffer *buffer);

#endif
