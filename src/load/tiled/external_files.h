// A cache of the files that Tiled files refer to: tilesets, templates, and the maps of a world.
// Each file is read once in a load, however often it is named.
#ifndef ABUT_LOAD_TILED_EXTERNAL_FILES_H
#define ABUT_LOAD_TILED_EXTERNAL_FILES_H

#include "load/document.h"
#include "load/loader.h"

// Converts a file's root node to the value that is cached. Returns null on failure.
typedef void *tiled_file_reader(load_state *load, const doc_node *root);

// Returns the result of `read` for the file at `reference`, a path written in the node `referrer`.
// Only the first call for a file parses it and calls `read`. The file's root must be of the given
// kind. Returns null on failure, which includes a file that leads back to itself.
void *ab_tiled_read_external(load_state *load, const doc_node *referrer, const char *reference,
                             const char *kind, tiled_file_reader *read);

#endif
