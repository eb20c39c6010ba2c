// Maps for Tiled to draw, written into the current folder. Each tile's shapes are just the opaque
// part of its image.
#ifndef TESTS_TILED_SAMPLES_H
#define TESTS_TILED_SAMPLES_H

typedef enum sample_content {
    SAMPLE_CELLS,        // Every tileset under every flip, in an offset layer of an offset group.
    SAMPLE_CHUNKS,       // The same in an infinite map, with no offsets.
    SAMPLE_TILE_OBJECTS, // Every alignment, flipped, scaled and turned, some from a template.
    SAMPLE_SHAPES        // Rectangles, ellipses and polygons, turned.
} sample_content;

// The total offset of the layer, but for SAMPLE_CHUNKS.
enum { SAMPLE_OFFSET_X = 7, SAMPLE_OFFSET_Y = -5 };

void write_tilesets(void);

// `grid` is the map's attributes for its orientation and cell size.
void write_sample(const char *path, const char *grid, sample_content content);

#endif
