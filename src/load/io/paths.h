// Working with paths as text. The file system is never consulted, so these functions also work for
// files in an archive.
#ifndef ABUT_LOAD_IO_PATHS_H
#define ABUT_LOAD_IO_PATHS_H

#include "load/loader.h"

// Turns backslashes into slashes, and resolves `.` and `..` in place, as Tiled does. A `..` with no
// folder before it stays.
void ab_normalise_path(char *path);

// Whether `path` is `folder` or lies inside it. Both must be normalised. An empty `folder` is the
// current folder.
bool ab_path_is_inside(const char *folder, const char *path);

// Returns the normalised path of `reference`, a path written in the file at `owner`. A relative
// reference starts from the owner's folder. Returns null if memory runs out.
const char *ab_resolve_reference(load_state *load, const char *owner, const char *reference);

#endif
