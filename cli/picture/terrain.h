// Draws a map into a panel.
#ifndef CLI_PICTURE_TERRAIN_H
#define CLI_PICTURE_TERRAIN_H

#include "cli/picture/panel.h"

// Of passable tiles.
#define FAINT 0.3

// If the panel has no pen, tiles are specks. They become an image: millions of paths are too heavy.
bool draw_tiles(panel *area, const abut_map *map);

// With ticks under the one-way ones. A panel with no pen gets none.
bool draw_faces(panel *area, const abut_canvas *canvas, const abut_map *map);

#endif
