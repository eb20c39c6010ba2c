// The state of one load: its memory, its budgets, its warnings and its first failure.
//
//   source.c      xml.c, json.c      tiled_*.c       geometry.c, solid.c, build*.c
//   bytes    ->   document.h    ->   model.h    ->   abut_map
#ifndef ABUT_LOAD_LOADER_H
#define ABUT_LOAD_LOADER_H

#include "level/arena.h"

#include <abut/load.h>

struct doc_node;

// Bytes that grow, with a NUL after them once there are any. Zero is empty.
typedef struct load_buffer {
    char *data;
    size_t size, capacity;
} load_buffer;

typedef struct load_state {
    abut_load_desc desc;
    const char *path;
    bool use_disk;
    size_t bytes_read;
    uint64_t copies;                         // Towards ABUT_LOAD_MAX_COPIES.
    uint64_t room_copies;                    // Those of them that are tilesets shared between maps.
    uint64_t cells_counted, objects_counted; // In all rooms.
    const char *real_folder;  // desc.folder with its links resolved, once it is needed.
    struct json_t *held_json; // A list of the values that nodes point into.
    struct tiled_files *tiled_files;
    ab_arena scratch;     // Lives until the load ends.
    ab_arena kept;        // Passes to the level.
    load_buffer warnings; // Of abut_warning, with their text in `kept`.
    abut_warning subject; // Whose shapes are being made, for a warning about one.
    abut_level *baked;    // The whole result, if the file was a baked level.
    abut_error error;
} load_state;

// A failure sticks and later ones are dropped, so a run of steps needs one check at its end.
static inline bool load_ok(const load_state *load) { return load->error.status == ABUT_OK; }

// These report "<file>:<line>: <what `place` is>: <cause>". A null place is the level's file.
void ab_load_fail(load_state *load, const struct doc_node *place, abut_status status,
                  const char *format, ...) AB_PRINTF(4, 5);
void ab_load_warn(load_state *load, const struct doc_node *place, const char *format, ...)
    AB_PRINTF(3, 4);
// Warns that a shape of the load's `subject` is left out.
void ab_load_bad_shape(load_state *load, const struct doc_node *place, const char *cause);
void ab_load_out_of_memory(load_state *load);

// Whether the level's own file is a baked one. If so, this frees it, and sets `baked` or fails.
bool ab_load_if_baked(load_state *load, load_buffer *file);

// Whatever allocates fails the load when memory runs out, and returns null or false.
void *ab_arena_take(load_state *load, ab_arena *arena, size_t count, size_t item_size);
char *ab_arena_text(load_state *load, ab_arena *arena, const char *text, size_t size);

// Cleared items in the scratch arena.
void *ab_load_new(load_state *load, size_t count, size_t item_size);

bool ab_buffer_reserve(load_state *load, load_buffer *buffer, size_t more);
bool ab_buffer_add(load_state *load, load_buffer *buffer, const void *data, size_t size);
bool ab_buffer_add_text(load_state *load, load_buffer *buffer, const char *text);
void ab_buffer_free(const abut_allocator *allocator, load_buffer *buffer);

#endif
