// Reads a map's grid and tilesets, then visits its tree of groups and layers depth first. A group
// passes its offset, its parallax and its visibility down to its layers.
#include "load/tiled/map.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/parse/number_attributes.h"
#include "load/tiled/cells.h"
#include "load/tiled/objects.h"
#include "load/tiled/orientations.h"
#include "load/tiled/palette.h"
#include "load/tiled/project_file.h"
#include "load/tiled/properties.h"
#include "load/tiled/read_tilesets.h"
#include "load/tiled/tileset.h"

typedef struct map_reader {
    load_state *load;
    const doc_node *map;
    model_level *level;
    model_palette *palette;
    model_layer **next_layer;
    tiled_grid grid;
    tiled_tilesets tilesets;
} map_reader;

static model_chunk *new_chunk(map_reader *reader, const doc_node *location, abut_cell_range range) {
    ab_count_cells(reader->load, location, range.width, range.height);
    model_chunk *chunk =
        load_ok(reader->load) ? ab_scratch_new(reader->load, 1, sizeof *chunk) : NULL;
    if (chunk) {
        *chunk = (model_chunk){.location = location, .range = range};
    }
    return chunk;
}

static void read_chunks(map_reader *reader, const doc_node *node, model_layer *layer) {
    load_state *load = reader->load;
    for (model_chunk **next = &layer->chunks; node; node = ab_doc_next(node)) {
        abut_cell_range range = {0};
        range.x = ab_doc_integer(load, node, "x", NAN, -ABUT_MAX_CELL);
        range.y = ab_doc_integer(load, node, "y", NAN, -ABUT_MAX_CELL);
        range.width = ab_doc_integer(load, node, "width", NAN, 1);
        range.height = ab_doc_integer(load, node, "height", NAN, 1);
        *next = new_chunk(reader, node, range);
        if (!*next) {
            return;
        }
        next = &(*next)->next;
    }
}

// Reads a layer's "width" or "height". A layer that lacks the attribute takes the map's.
static int32_t read_layer_size(const map_reader *reader, const doc_node *layer, const char *name) {
    const doc_node *owner = ab_doc_text(layer, name, NULL) ? layer : reader->map;
    return ab_doc_integer(reader->load, owner, name, NAN, 1);
}

// Applies a layer's "x" and "y", an offset in cells that early versions of Tiled could write.
static void move_by_cells(load_state *load, const doc_node *node, abut_layer_desc *grid) {
    abut_vec cells;
    cells.x = ab_doc_number(load, node, "x", 0);
    cells.y = ab_doc_number(load, node, "y", 0);
    ab_basis basis = {grid->basis_x, grid->basis_y};
    if (vec_is_zero(basis.x)) {
        basis = (ab_basis){{grid->cell_size.x, 0}, {0, grid->cell_size.y}};
    }
    grid->offset = vec_add(grid->offset, basis_apply(&basis, cells));
    // Moving a staggered layer by an odd number of rows or columns swaps the odd and even ones.
    static const abut_stagger opposite_stagger[] = {
        ABUT_STAGGER_NONE, ABUT_STAGGER_EVEN_ROWS, ABUT_STAGGER_ODD_ROWS, ABUT_STAGGER_EVEN_COLUMNS,
        ABUT_STAGGER_ODD_COLUMNS};
    if (fmod(grid->stagger < ABUT_STAGGER_ODD_COLUMNS ? cells.y : cells.x, 2) != 0) {
        grid->stagger = opposite_stagger[grid->stagger];
    }
}

static void read_tile_layer(map_reader *reader, const doc_node *node, model_layer *layer) {
    abut_vec offset = vec_add(layer->grid.offset, reader->grid.transform.offset);
    layer->grid = reader->grid.transform;
    layer->grid.offset = offset;
    move_by_cells(reader->load, node, &layer->grid);

    const doc_node *data = ab_doc_child(node, "data");
    const doc_node *chunk = ab_doc_child(data, "chunk");
    bool has_text = data && data->content && *text_skip_space(data->content);
    if (chunk || (reader->grid.infinite && !has_text)) {
        read_chunks(reader, chunk, layer);
        return;
    }
    if (!data) {
        ab_load_fail(reader->load, node, ABUT_BAD_DATA, "\"data\" is missing");
    }
    abut_cell_range range = {0};
    range.width = read_layer_size(reader, node, "width");
    range.height = read_layer_size(reader, node, "height");
    layer->chunks = new_chunk(reader, data, range);
    if (!reader->grid.infinite) {
        layer->grid.width = range.width;
        layer->grid.height = range.height;
    }
}

// Reads the layers inside `owner`, which is the map or a group. Image layers are ignored.
static void read_layers(map_reader *reader, const doc_node *owner, model_layer *group,
                        bool group_hidden, abut_vec group_parallax) {
    load_state *load = reader->load;
    for (const doc_node *node = owner->first; node && load_ok(load); node = node->next) {
        if (!doc_is(node, "layer") && !doc_is(node, "objectgroup") && !doc_is(node, "group")) {
            continue;
        }
        model_layer *layer = ab_scratch_new(load, 1, sizeof *layer);
        if (!layer) {
            return;
        }
        *layer =
            (model_layer){.location = node, .name = ab_doc_text(node, "name", ""), .group = group};
        layer->grid.offset = group ? group->grid.offset : vec(0, 0);
        layer->grid.offset.x += ab_doc_number(load, node, "offsetx", 0);
        layer->grid.offset.y += ab_doc_number(load, node, "offsety", 0);
        layer->grid.cell_size = reader->level->cell_size;
        layer->class_name = ab_doc_text(node, "class", NULL);
        layer->palette = reader->palette;
        bool hidden = group_hidden || ab_text_truth(ab_doc_text(node, "visible", NULL)) == TRUTH_NO;
        abut_vec parallax = group_parallax;
        parallax.x *= ab_doc_number(load, node, "parallaxx", 1);
        parallax.y *= ab_doc_number(load, node, "parallaxy", 1);
        layer->has_parallax = !vec_equal(parallax, vec(1, 1));
        layer->properties = ab_tiled_add_defaults(load, node, layer->class_name, "layer",
                                                  ab_tiled_read_properties(load, node));
        if (doc_is(node, "group")) {
            read_layers(reader, node, layer, hidden, parallax);
            continue;
        }
        if (doc_is(node, "layer")) {
            read_tile_layer(reader, node, layer);
        } else {
            layer->kind = ABUT_LAYER_OBJECTS;
            tiled_object_context context = {reader->grid.projection, &reader->grid,
                                            reader->tilesets, reader->palette, hidden};
            layer->objects = ab_tiled_read_objects(load, node, &context, &layer->object_count);
        }
        ab_append_layer(load, reader->level, &reader->next_layer, layer);
    }
}

void ab_tiled_read_map(load_state *load, const doc_node *map, model_level *level) {
    map_reader reader = {.load = load, .map = map, .level = level, .next_layer = &level->layers};
    reader.grid = ab_tiled_read_grid(load, map);
    level->orientation = reader.grid.orientation;
    level->cell_size = reader.grid.tile_size;
    level->bounds = reader.grid.bounds;
    level->properties = ab_tiled_add_defaults(load, map, ab_doc_text(map, "class", NULL), "map",
                                              ab_tiled_read_properties(load, map));
    reader.palette = ab_scratch_new(load, 1, sizeof *reader.palette);
    if (!reader.palette) {
        return;
    }
    reader.tilesets = ab_tiled_read_tilesets(load, map);
    ab_tiled_fill_palette(load, reader.tilesets, &reader.grid, reader.palette);
    read_layers(&reader, map, NULL, false, vec(1, 1));
    tiled_grid *grid = ab_scratch_new(load, 1, sizeof *grid);
    for (model_layer *layer = level->layers; layer && grid; layer = layer->next) {
        *grid = reader.grid;
        layer->tiled_grid = grid;
    }
}

void ab_tiled_decode_cells(load_state *load, model_level *level) {
    for (model_layer *layer = level->layers; layer; layer = layer->next) {
        for (model_chunk *chunk = layer->chunks; chunk && load_ok(load); chunk = chunk->next) {
            ab_tiled_decode_chunk(load, layer->tiled_grid, layer->palette, chunk);
        }
    }
}
