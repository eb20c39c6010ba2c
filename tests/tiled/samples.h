// Writes sample maps for Tiled to draw, into the current folder. Each tile's collision shapes cover
// exactly the opaque part of its image, so Tiled's picture shows what should be solid.
#ifndef TESTS_TILED_SAMPLES_H
#define TESTS_TILED_SAMPLES_H

typedef enum sample_content {
    SAMPLE_CELLS,        // Every tileset with every flip, in a layer and group with offsets.
    SAMPLE_CHUNKS,       // Every tileset with every flip, in an infinite map with no offsets.
    SAMPLE_TILE_OBJECTS, // Tile objects in every alignment, flipped, scaled and turned.
    SAMPLE_SHAPES        // Rectangles, ellipses and polygons, turned.
} sample_content;

// The sum of the layer's and the group's offsets, in every sample except SAMPLE_CHUNKS.
enum { SAMPLE_OFFSET_X = 7, SAMPLE_OFFSET_Y = -5 };

// Writes the tilesets, images and template that the samples use. Call it before write_sample().
void write_tilesets(void);

// Writes a TMX map. `grid` is the text of the map's attributes for its orientation and cell size.
void write_sample(const char *path, const char *grid, sample_content content);

#endif
