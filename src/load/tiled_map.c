// A Tiled map's grid, layers and groups.
#include "load/tiled.h"

#include "base/vec.h"
#include "load/text.h"

// A map stores cells in blocks, so a sliver of a chunk costs about as much as a square of this
// side.
enum { COUNTED_SIDE = 16 };

typedef struct map_reader {
    load_state *load;
    const doc_node *map;
    model_level *level;
    model_palette *palette;
    model_layer **next_layer;
    bool infinite;
    uint64_t cells;
} map_reader;

static abut_orientation read_orientation(load_state *load, const doc_node *map) {
    const char *name = ab_doc_text(map, "orientation", "orthogonal");
    abut_orientation found = ABUT_ORTHOGONAL;
    while (abut_orientation_name(found) && !ab_text_spells(name, abut_orientation_name(found))) {
        found++;
    }
    if (!abut_orientation_name(found)) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "unknown orientation \"%.40s\"", name);
    } else if (found != ABUT_ORTHOGONAL) {
        ab_load_fail(load, map, ABUT_UNSUPPORTED, "%s maps are not supported, only orthogonal ones",
                     abut_orientation_name(found));
    }
    return found;
}

static uint64_t counted(int32_t side) {
    return ((uint64_t)side + COUNTED_SIDE - 1) / COUNTED_SIDE * COUNTED_SIDE;
}

static model_chunk *new_chunk(map_reader *reader, const doc_node *place, abut_cell_range range) {
    reader->cells += counted(range.width) * counted(range.height);
    if (reader->cells > ABUT_LOAD_MAX_CELLS) {
        ab_load_fail(reader->load, place, ABUT_OVER_LIMIT,
                     "%d x %d cells take the level past the limit of %d", (int)range.width,
                     (int)range.height, ABUT_LOAD_MAX_CELLS);
    }
    model_chunk *chunk = load_ok(reader->load) ? ab_load_new(reader->load, 1, sizeof *chunk) : NULL;
    if (chunk) {
        *chunk = (model_chunk){.place = place, .range = range};
    }
    return chunk;
}

static void read_chunks(map_reader *reader, const doc_node *node, model_layer *layer) {
    load_state *load = reader->load;
    for (model_chunk **next = &layer->chunks; node; node = ab_doc_next(node)) {
        abut_cell_range range = {0};
        range.x = ab_doc_whole(load, node, "x", NAN, -ABUT_MAX_CELL);
        range.y = ab_doc_whole(load, node, "y", NAN, -ABUT_MAX_CELL);
        range.width = ab_doc_whole(load, node, "width", NAN, 1);
        range.height = ab_doc_whole(load, node, "height", NAN, 1);
        *next = new_chunk(reader, node, range);
        if (!*next) {
            return;
        }
        next = &(*next)->next;
    }
}

static int32_t read_side(const map_reader *reader, const doc_node *layer, const char *name) {
    const doc_node *owner = ab_doc_text(layer, name, NULL) ? layer : reader->map;
    return ab_doc_whole(reader->load, owner, name, NAN, 1);
}

static void read_grid(map_reader *reader, const doc_node *node, model_layer *layer) {
    // Early versions of Tiled could move a layer by whole cells.
    layer->grid.offset.x += ab_doc_number(reader->load, node, "x", 0) * reader->level->cell_size.x;
    layer->grid.offset.y += ab_doc_number(reader->load, node, "y", 0) * reader->level->cell_size.y;

    const doc_node *data = ab_doc_child(node, "data");
    const doc_node *chunk = ab_doc_child(data, "chunk");
    bool has_text = data && data->content && *text_skip_space(data->content);
    if (chunk || (reader->infinite && !has_text)) {
        read_chunks(reader, chunk, layer);
        return;
    }
    if (!data) {
        ab_load_fail(reader->load, node, ABUT_BAD_DATA, "\"data\" is missing");
    }
    abut_cell_range range = {0};
    range.width = read_side(reader, node, "width");
    range.height = read_side(reader, node, "height");
    layer->chunks = new_chunk(reader, data, range);
    if (!reader->infinite) {
        layer->grid.width = range.width;
        layer->grid.height = range.height;
    }
}

static void read_layers(map_reader *reader, const doc_node *owner, const model_layer *group) {
    load_state *load = reader->load;
    for (const doc_node *node = owner->first; node && load_ok(load); node = node->next) {
        if (!doc_is(node, "layer") && !doc_is(node, "objectgroup") && !doc_is(node, "group")) {
            continue;
        }
        model_layer *layer = ab_load_new(load, 1, sizeof *layer);
        if (!layer) {
            return;
        }
        *layer =
            (model_layer){.place = node, .name = ab_doc_text(node, "name", ""), .group = group};
        layer->grid.offset = group ? group->grid.offset : vec(0, 0);
        layer->grid.offset.x += ab_doc_number(load, node, "offsetx", 0);
        layer->grid.offset.y += ab_doc_number(load, node, "offsety", 0);
        layer->grid.cell_size = reader->level->cell_size;
        layer->palette = reader->palette;
        layer->properties = ab_tiled_read_properties(load, node);
        if (doc_is(node, "group")) {
            read_layers(reader, node, layer);
            continue;
        }
        if (doc_is(node, "layer")) {
            read_grid(reader, node, layer);
        } else {
            layer->kind = ABUT_LAYER_OBJECTS;
            layer->objects = ab_tiled_read_objects(load, node, &layer->object_count);
        }
        *reader->next_layer = layer;
        reader->next_layer = &layer->next;
        if (++reader->level->layer_count > ABUT_MAX_LAYERS) {
            ab_load_fail(load, node, ABUT_OVER_LIMIT, "past the limit of %d layers",
                         ABUT_MAX_LAYERS);
        }
    }
}

void ab_tiled_read_map(load_state *load, const doc_node *map, model_level *level) {
    map_reader reader = {.load = load, .map = map, .level = level, .next_layer = &level->layers};
    level->orientation = read_orientation(load, map);
    level->cell_size.x = ab_doc_whole(load, map, "tilewidth", NAN, 1);
    level->cell_size.y = ab_doc_whole(load, map, "tileheight", NAN, 1);
    reader.infinite = ab_text_truth(ab_doc_text(map, "infinite", NULL)) == TRUTH_YES;
    level->properties = ab_tiled_read_properties(load, map);
    reader.palette = ab_load_new(load, 1, sizeof *reader.palette);
    if (!reader.palette) {
        return;
    }
    read_layers(&reader, map, NULL);
    ab_tiled_read_tilesets(load, map, level->cell_size, reader.palette);

    // Nothing is unpacked until every layer is known to fit the limit.
    for (model_layer *layer = level->layers; layer; layer = layer->next) {
        for (model_chunk *chunk = layer->chunks; chunk && load_ok(load); chunk = chunk->next) {
            ab_tiled_read_cells(load, reader.palette, chunk);
        }
    }
}
