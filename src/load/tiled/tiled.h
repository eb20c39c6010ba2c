// Reading the tree of a Tiled map into the model.
#ifndef ABUT_LOAD_TILED_TILED_H
#define ABUT_LOAD_TILED_TILED_H

#include "load/model.h"

// Leaves the cells packed, until every layer of every room is known to fit the limit.
void ab_tiled_read_map(load_state *load, const doc_node *map, model_level *level);
void ab_tiled_unpack(load_state *load, model_level *level);

// tiled_grid.c

// From the coordinates that objects are saved in to pixels.
typedef struct tiled_projection {
    ab_frame slant;
    abut_vec origin;
} tiled_projection;

typedef struct tiled_grid {
    abut_orientation orientation;
    bool infinite;
    abut_vec tile_size;
    abut_layer_desc lattice;
    abut_vec image_shift; // From the bottom-left corner of a cell's box to that of its image.
    tiled_projection projection;
    abut_bounds bounds; // Zero if the map has no size.
} tiled_grid;

tiled_grid ab_tiled_read_grid(load_state *load, const doc_node *map);
tiled_projection ab_tiled_isometric(abut_vec tile_size, double rows);

// tiled_cells.c

// Decodes the text at the chunk's place into its cells, and raises the palette's highest id.
void ab_tiled_read_cells(load_state *load, const tiled_grid *grid, model_palette *palette,
                         model_chunk *chunk);

// tiled_files.c

// Makes something of a file's root. Null on failure.
typedef void *tiled_file_reader(load_state *load, const doc_node *root);

// What `read` made of the file that a node refers to, the first time that the load met it.
void *ab_tiled_open(load_state *load, const doc_node *from, const char *reference, const char *kind,
                    tiled_file_reader *read);

// tiled_tileset.c

// A tileset apart from any map.
typedef struct tiled_tileset {
    abut_vec tile_size, offset;
    bool fit_cell, keep_aspect;
    bool aligned;    // It says where its tile objects are anchored,
    abut_vec anchor; // and this is where.
    uint32_t claimed_count;
    model_tile *tiles; // Sorted by their local ids, and not placed in a cell.
    size_t tile_count;
    const model_palette *palette; // Of the last map that has it,
    uint32_t first_id;            // and its first global id there.
} tiled_tileset;

// The tilesets of a map or a template, in the order of their ids.
typedef struct tiled_tilesets {
    struct tileset_entry *entries;
    size_t count;
} tiled_tilesets;

// A tile of a tileset, with flips.
typedef struct tiled_cell {
    const tiled_tileset *tileset; // Null if no tileset has the id.
    uint32_t local_id, flags;
    const model_tile *tile; // Null if the tileset does not describe it.
} tiled_cell;

tiled_tilesets ab_tiled_read_tilesets(load_state *load, const doc_node *owner);
tiled_cell ab_tiled_find_cell(tiled_tilesets tilesets, uint32_t gid);

// Fills the palette's tiles and its range of ids.
void ab_tiled_fill_palette(load_state *load, tiled_tilesets tilesets, const tiled_grid *grid,
                           model_palette *palette);

// tiled_object.c

// Where some objects are: in a map, or else on a tile, which has only the projection.
typedef struct tiled_scene {
    tiled_projection projection;
    const tiled_grid *grid;
    tiled_tilesets tilesets;
    const model_palette *palette;
    bool hidden;
} tiled_scene;

// A bad value is the object's fault, and does not fail the load.
model_object *ab_tiled_read_objects(load_state *load, const doc_node *group,
                                    const tiled_scene *scene, size_t *count);

// What a copy of a tile's shapes costs.
uint64_t ab_tiled_shapes_cost(const model_tile *tile);

// tiled_properties.c

// Of a tile or an object. Null if it has none.
const char *ab_tiled_class(const doc_node *node);

model_properties ab_tiled_read_properties(load_state *load, const doc_node *owner);

// `own`, and then those of `base` that it does not replace.
model_properties ab_tiled_inherit(load_state *load, const doc_node *owner, model_properties own,
                                  model_properties base);

// A small file can use one large thing many times, so each use is counted before it is made.
void ab_tiled_count_copies(load_state *load, const doc_node *place, uint64_t copies);
uint64_t ab_tiled_text_cost(const char *text);
uint64_t ab_tiled_properties_cost(model_properties properties);

#endif
