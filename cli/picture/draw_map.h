// Draws a map's tiles and exposed faces into a panel.
#ifndef CLI_PICTURE_DRAW_MAP_H
#define CLI_PICTURE_DRAW_MAP_H

#include "cli/picture/panel.h"

// The opacity of passable tiles.
#define PASSABLE_OPACITY 0.3

// Fills the passable, one-way and solid tiles. In a panel with no pen, small tiles are drawn as an
// image instead of as paths.
bool draw_tiles(panel *area, const abut_map *map);

// Draws the exposed faces, with ticks under the one-way faces. A panel with no pen gets no faces.
bool draw_faces(panel *area, const abut_canvas *canvas, const abut_map *map);

#endif
