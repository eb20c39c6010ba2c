// Writes a sheet as a Tiled tileset, in which each frame is a tile with collision shapes.
#ifndef CLI_TRACE_TILED_TILESET_H
#define CLI_TRACE_TILED_TILESET_H

#include "cli/trace/sheet.h"

// Writes XML if `path` ends in .tsx, and else JSON.
bool write_tiled_tileset(const sheet *self, const char *path);

#endif
