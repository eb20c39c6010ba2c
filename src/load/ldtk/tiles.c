// Places the tiles in two passes, those that may collide before the decorative ones. The tiles that
// overflow are then sorted by offset and cell, and dealt out to overflow layers.
#include "load/ldtk/tiles.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/ldtk/definitions.h"
#include "load/ldtk/palettes.h"
#include "load/parse/json_values.h"
#include "load/parse/number_attributes.h"
#include "load/solid/user_rules.h"
#include "load/solid/what_is_solid.h"

typedef struct placed_tile {
    abut_cell shift; // The tile's offset in pixels from the top-left corner of its cell.
    abut_cell cell;
    uint32_t value; // The palette id, with flip flags.
    uint32_t order; // The tile's index in the file's list.
} placed_tile;

typedef struct tile_reader {
    ldtk_reader *reader;
    const model_layer *model;
    const ldtk_definition *tileset;
    uint32_t *cells;
    bool layer_is_solid;
    load_buffer overflow; // An array of placed_tile.
} tile_reader;

// Works out a tile's id from `source`, its pixel position in the tileset's image. Early files give
// only that position. Returns whether the id is valid.
static bool id_from_source(load_state *load, const doc_node *tileset, const json_t *source,
                           int32_t *id) {
    double padding = ab_doc_integer(load, tileset, "padding", 0, 0);
    double pitch = ab_doc_integer(load, tileset, "tileGridSize", 16, 1);
    pitch += ab_doc_integer(load, tileset, "spacing", 0, 0);
    double columns = ceil((ab_doc_integer(load, tileset, "pxWid", 0, 0) - 2 * padding) / pitch);
    double index =
        floor((json_number_value(json_array_get(source, 0)) - padding) / pitch) +
        floor((json_number_value(json_array_get(source, 1)) - padding) / pitch) * columns;
    bool good = tileset && json_array_size(source) == 2 && index >= 0 && index < ABUT_CELL_ID;
    *id = good ? (int32_t)index : 0;
    return good;
}

static bool read_tile(tile_reader *self, const json_t *list, size_t index, placed_tile *tile) {
    load_state *load = self->reader->load;
    const json_t *entry = json_array_get(list, index), *at = json_object_get(entry, "px");
    const json_t *given = json_object_get(entry, "t"), *flipped = json_object_get(entry, "f");
    int32_t x = 0, y = 0, id = 0, flips = 0, side = (int32_t)self->model->grid.cell_size.x;
    if (!json_to_int32(json_array_get(at, 0), -ABUT_MAX_CELL, ABUT_MAX_CELL, &x) ||
        !json_to_int32(json_array_get(at, 1), -ABUT_MAX_CELL, ABUT_MAX_CELL, &y) ||
        (flipped && !json_to_int32(flipped, 0, 3, &flips)) ||
        !(given ? json_to_int32(given, 0, ABUT_CELL_ID - 1, &id)
                : id_from_source(load, self->tileset->node, json_object_get(entry, "src"), &id))) {
        ab_load_fail(load, self->model->location, ABUT_BAD_DATA,
                     "tile %zu of its list has a bad \"px\", \"t\" or \"f\"", index + 1);
        return false;
    }
    tile->cell = (abut_cell){(int32_t)floor((double)x / side), (int32_t)floor((double)y / side)};
    tile->shift = (abut_cell){(x % side + side) % side, (y % side + side) % side};
    tile->value = (uint32_t)id + 1;
    if (tile->value > self->model->palette->highest_id) {
        self->model->palette->highest_id = tile->value;
    }
    tile->value |= (flips & 1 ? ABUT_CELL_FLIP_X : 0) | (flips & 2 ? ABUT_CELL_FLIP_Y : 0);
    tile->order = (uint32_t)index;
    return true;
}

// Whether a tile might collide: its layer is solid, it has a tag or custom data, or one of the
// user's rules puts its id in the map.
static bool may_collide(const tile_reader *self, uint32_t id) {
    const abut_load_desc *desc = &self->reader->load->desc;
    bool may = self->layer_is_solid || ab_ldtk_describes_tile(self->tileset, id);
    for (size_t i = 0; i < desc->rule_count && !may; i++) {
        const abut_load_rule *rule = &desc->rules[i];
        may =
            (!rule->tile.passable || rule->tile.category) &&
            ab_rule_selects_by_id(rule, self->model) &&
            (!rule->first || (id >= rule->first && id <= (rule->last ? rule->last : rule->first)));
    }
    return may;
}

// Stores `value` in the cell if the cell is inside the layer and empty. Returns whether it did.
static bool put_if_free(tile_reader *self, abut_cell cell, uint32_t value) {
    const abut_layer_desc *grid = &self->model->grid;
    if (cell.x < 0 || cell.y < 0 || cell.x >= grid->width || cell.y >= grid->height) {
        return false;
    }
    uint32_t *slot = &self->cells[(size_t)cell.y * (size_t)grid->width + (size_t)cell.x];
    bool is_free = *slot == 0;
    *slot = is_free ? value : *slot;
    return is_free;
}

// Places either the tiles that may collide or the decorative tiles. The list is read backwards,
// because its last tile is drawn on top and so has priority for a cell.
static void place_tiles(tile_reader *self, const json_t *list, bool colliding) {
    load_state *load = self->reader->load;
    int32_t side = (int32_t)self->model->grid.cell_size.x;
    placed_tile tile;
    for (size_t i = json_array_size(list);
         i-- > 0 && load_ok(load) && read_tile(self, list, i, &tile);) {
        if (may_collide(self, tile.value & ABUT_CELL_ID) != colliding) {
            continue;
        }
        if (!colliding) {
            abut_cell nearest = {tile.cell.x + (tile.shift.x > side / 2),
                                 tile.cell.y + (tile.shift.y > side / 2)};
            put_if_free(self, nearest, tile.value);
        } else if (tile.shift.x || tile.shift.y || !put_if_free(self, tile.cell, tile.value)) {
            ab_buffer_add(load, &self->overflow, &tile, sizeof tile);
        }
    }
}

// Orders tiles by offset, then by cell, and then from the top of a stack downwards.
static int compare_placed_tiles(const void *left, const void *right) {
    const placed_tile *a = left, *b = right;
    const int64_t differences[] = {(int64_t)a->shift.y - b->shift.y,
                                   (int64_t)a->shift.x - b->shift.x, (int64_t)a->cell.y - b->cell.y,
                                   (int64_t)a->cell.x - b->cell.x, (int64_t)b->order - a->order};
    size_t i = 0;
    while (i + 1 < sizeof differences / sizeof *differences && differences[i] == 0) {
        i++;
    }
    return (differences[i] > 0) - (differences[i] < 0);
}

static bool same_cell(abut_cell a, abut_cell b) { return a.x == b.x && a.y == b.y; }

// Puts the tiles that did not fit into overflow layers. Each distinct offset gets consecutive
// layers, as many as its tallest stack of tiles needs. Each tile is a chunk of one cell.
static void add_overflow_layers(tile_reader *self, placed_tile *tiles, size_t count) {
    load_state *load = self->reader->load;
    qsort(tiles, count, sizeof *tiles, compare_placed_tiles);
    // `first` is the link to the current offset's first layer, and `next` is the link to the layer
    // for the current tile.
    model_layer **first = NULL, **next = NULL;
    for (size_t i = 0; i < count && ab_count_cells(load, self->model->location, 1, 1); i++) {
        if (i == 0 || !same_cell(tiles[i].shift, tiles[i - 1].shift)) {
            first = next = self->reader->end;
        } else if (!same_cell(tiles[i].cell, tiles[i - 1].cell)) {
            next = first;
        }
        model_layer *layer = *next;
        if (!layer) {
            model_layer extra = *self->model;
            extra.grid.width = extra.grid.height = 0;
            extra.grid.offset = vec_add(extra.grid.offset, vec(tiles[i].shift.x, tiles[i].shift.y));
            layer = ab_ldtk_add_layer(self->reader, &extra);
        }
        uint32_t *cell = ab_ldtk_add_cells(
            load, layer, (abut_cell_range){tiles[i].cell.x, tiles[i].cell.y, 1, 1});
        if (!cell) {
            return;
        }
        *cell = tiles[i].value;
        next = &layer->next;
    }
}

// Sets where the layer's tiles are drawn, if they differ in size from its cells. LDtk puts the
// layer's tile pivot, a fraction of the tile, on the same fraction of the cell.
static void place_image(load_state *load, const doc_node *definition, const doc_node *tileset,
                        model_layer *layer) {
    double cell = layer->grid.cell_size.x;
    double side = ab_doc_integer(load, tileset, "tileGridSize", cell, 1);
    abut_vec pivot;
    pivot.x = ab_doc_number(load, definition, "tilePivotX", 0);
    pivot.y = ab_doc_number(load, definition, "tilePivotY", 0);
    if (side != cell) {
        abut_vec corner = vec_scale(pivot, cell - side);
        layer->image = (abut_bounds){corner, vec_add(corner, vec(side, side))};
    }
}

void ab_ldtk_read_tiles(ldtk_reader *reader, model_layer model, json_t *tiles) {
    load_state *load = reader->load;
    const doc_node *definition =
        ab_ldtk_definition_of(reader, reader->layers, model.location, "layerDefUid")->node;
    ldtk_definition *tileset =
        ab_ldtk_definition_of(reader, reader->tilesets, model.location, "__tilesetDefUid");
    if (!tileset->node) { // Early files name the tileset only in the layer's definition.
        const char *key =
            ab_doc_text(definition, "tilesetDefUid", NULL) ? "tilesetDefUid" : "autoTilesetDefUid";
        tileset =
            definition ? ab_ldtk_definition_of(reader, reader->tilesets, definition, key) : tileset;
    }
    place_image(load, definition, tileset->node, &model);
    model.palette = ab_ldtk_tile_palette(load, tileset);
    model_layer *layer = ab_ldtk_add_layer(reader, &model);
    if (!layer || json_array_size(tiles) == 0) {
        return;
    }
    tile_reader self = {.reader = reader, .model = &model, .tileset = tileset};
    self.cells = ab_ldtk_add_cells(load, layer,
                                   (abut_cell_range){0, 0, model.grid.width, model.grid.height});
    const layer_verdict *verdict = ab_judge_layer(load, layer);
    self.layer_is_solid = verdict && verdict->decision.solid;
    place_tiles(&self, tiles, true);
    place_tiles(&self, tiles, false);
    if (self.overflow.size > 0) {
        add_overflow_layers(&self, (placed_tile *)(void *)self.overflow.data,
                            self.overflow.size / sizeof(placed_tile));
    }
    ab_buffer_free(&load->desc.allocator, &self.overflow);
}
