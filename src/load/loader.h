// The state of one load, and a guide to the loader. A load has these stages:
//
//   Stage                     Folder               Result
//   1. Read a file            io/                  Its bytes
//   2. Parse the file         parse/               A tree of text nodes (document.h)
//   3. Fill the model         tiled/, ldtk/, csv/  Layers, tiles and objects in pixels (model.h)
//   4. Decide what is solid   solid/               A decision for each tile and object
//   5. Weld                   weld/                Outlines with their near misses closed
//   6. Build the level        build/               An abut_level and its abut_map
//
// load.c drives the stages. Stage 3 repeats stages 1 and 2 for each file that the level refers to,
// such as a tileset. Stages 4 and 5 are called from build/, first for tiles and then for objects. A
// baked level needs only stage 1 (baked.h). common/ holds what every stage uses: errors, warnings,
// memory, limits and text.
//
// In the loader's comments, "the user" is the program that calls abut_level_load(), and to "fail
// the load" is to record an error with ab_load_fail().
#ifndef ABUT_LOAD_LOADER_H
#define ABUT_LOAD_LOADER_H

#include "level/arena.h"

#include <abut/load.h>

// A growable array of bytes, also used for arrays of other types. Once `data` is allocated, a NUL
// follows the last byte. A zeroed buffer is empty. Its functions are in common/memory.h.
typedef struct load_buffer {
    char *data;
    size_t size, capacity;
} load_buffer;

typedef struct load_state {
    abut_load_desc desc; // With the rules file's layers and rules added, and a `scale` above zero.
    const char *path;    // Of the level's own file.
    bool use_disk;       // False when the level's own file was given as bytes.

    // Running totals over all files and rooms, for the limits in common/limits.h.
    size_t bytes_read;
    uint64_t copies;
    uint64_t shared_tileset_copies; // The part of `copies` due to maps that share a tileset.
    uint64_t cells_counted, objects_counted;

    const char *resolved_folder;     // desc.folder in canonical form. Null until first needed.
    struct json_t *held_json;        // An array that keeps Jansson values alive for the load.
    struct tiled_files *tiled_files; // The cache of tiled/external_files.c.
    struct tiled_project *project; // The classes of tiled/project_file.c. Null until first needed.
    ab_arena scratch;              // Freed when the load ends.
    ab_arena level_arena;          // Becomes the finished level's memory.
    load_buffer warnings;          // An array of abut_warning, with messages in `level_arena`.
    load_buffer files;             // The paths of the files read, which are in `level_arena`.
    load_buffer rule_shapes;       // An array of abut_shape: those of the rules file.
    abut_warning shape_owner;      // The tile or object that a bad-shape warning will name.
    abut_level *baked;             // The finished level, if the file was a baked level.
    abut_error error;
} load_state;

// Whether the load has not failed. Only the first error is recorded, so code can make several calls
// that may fail and check once after the last.
static inline bool load_ok(const load_state *load) { return load->error.status == ABUT_OK; }

static inline bool load_uses_disk(const load_state *load) {
    return load->use_disk && !load->desc.files.open;
}

#endif
