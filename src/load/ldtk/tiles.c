// LDtk's tiles lie at any pixel and may stack, but a cell holds one. So a tile that may collide and
// finds no cell of its own goes to an extra layer, shifted to its place. Plain decoration does not,
// since rules scatter it over dozens of shifts.
#include "load/ldtk/project.h"

#include "base/vec.h"
#include "load/build/user_rules.h"

typedef struct placed_tile {
    abut_cell shift; // In pixels, from its cell's corner.
    abut_cell cell;
    uint32_t value;
    uint32_t order;
} placed_tile;

typedef struct tile_reader {
    ldtk_reader *reader;
    const model_layer *model;
    const ldtk_definition *tileset;
    uint32_t *cells;
    bool all_matter;
    load_buffer spilled; // Of placed_tile.
} tile_reader;

// Early files give only the tile's place in its image.
static bool id_from_source(load_state *load, const doc_node *tileset, const json_t *source,
                           int32_t *id) {
    double padding = ab_doc_whole(load, tileset, "padding", 0, 0);
    double step = ab_doc_whole(load, tileset, "tileGridSize", 16, 1);
    step += ab_doc_whole(load, tileset, "spacing", 0, 0);
    double columns = ceil((ab_doc_whole(load, tileset, "pxWid", 0, 0) - 2 * padding) / step);
    double index = floor((json_number_value(json_array_get(source, 0)) - padding) / step) +
                   floor((json_number_value(json_array_get(source, 1)) - padding) / step) * columns;
    bool good = tileset && json_array_size(source) == 2 && index >= 0 && index < ABUT_CELL_ID;
    *id = good ? (int32_t)index : 0;
    return good;
}

static bool read_tile(tile_reader *self, const json_t *list, size_t index, placed_tile *tile) {
    load_state *load = self->reader->load;
    const json_t *entry = json_array_get(list, index), *at = json_object_get(entry, "px");
    const json_t *given = json_object_get(entry, "t"), *flipped = json_object_get(entry, "f");
    int32_t x = 0, y = 0, id = 0, flips = 0, side = (int32_t)self->model->grid.cell_size.x;
    if (!json_whole(json_array_get(at, 0), -ABUT_MAX_CELL, ABUT_MAX_CELL, &x) ||
        !json_whole(json_array_get(at, 1), -ABUT_MAX_CELL, ABUT_MAX_CELL, &y) ||
        (flipped && !json_whole(flipped, 0, 3, &flips)) ||
        !(given ? json_whole(given, 0, ABUT_CELL_ID - 1, &id)
                : id_from_source(load, self->tileset->node, json_object_get(entry, "src"), &id))) {
        ab_load_fail(load, self->model->place, ABUT_BAD_DATA,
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

static bool may_collide(const tile_reader *self, uint32_t id) {
    const abut_load_desc *desc = &self->reader->load->desc;
    bool matters = self->all_matter || ab_ldtk_describes(self->tileset, id);
    for (size_t i = 0; i < desc->rule_count && !matters; i++) {
        const abut_load_rule *rule = &desc->rules[i];
        matters =
            ab_rule_takes_range(rule, self->model) &&
            (!rule->first || (id >= rule->first && id <= (rule->last ? rule->last : rule->first)));
    }
    return matters;
}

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

// The list ends with the topmost tile, which has the first claim on a cell.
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
            ab_buffer_add(load, &self->spilled, &tile, sizeof tile);
        }
    }
}

static int by_place(const void *left, const void *right) {
    const placed_tile *a = left, *b = right;
    const int64_t steps[] = {(int64_t)a->shift.y - b->shift.y, (int64_t)a->shift.x - b->shift.x,
                             (int64_t)a->cell.y - b->cell.y, (int64_t)a->cell.x - b->cell.x,
                             (int64_t)b->order - a->order};
    size_t i = 0;
    while (i + 1 < sizeof steps / sizeof *steps && steps[i] == 0) {
        i++;
    }
    return (steps[i] > 0) - (steps[i] < 0);
}

static bool same_cell(abut_cell a, abut_cell b) { return a.x == b.x && a.y == b.y; }

// The extra layers of one shift follow each other, one for each depth of its stacks.
static void add_spilled(tile_reader *self, placed_tile *tiles, size_t count) {
    load_state *load = self->reader->load;
    qsort(tiles, count, sizeof *tiles, by_place);
    model_layer **first = NULL, **next = NULL;
    for (size_t i = 0; i < count && ab_count_cells(load, self->model->place, 1, 1); i++) {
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

void ab_ldtk_read_tiles(ldtk_reader *reader, model_layer model, json_t *tiles) {
    load_state *load = reader->load;
    ldtk_definition *tileset =
        ab_ldtk_definition(reader, reader->tilesets, model.place, "__tilesetDefUid");
    if (!tileset->node) { // Early files name it only in the layer's definition.
        const doc_node *kind =
            ab_ldtk_definition(reader, reader->layers, model.place, "layerDefUid")->node;
        const char *key =
            ab_doc_text(kind, "tilesetDefUid", NULL) ? "tilesetDefUid" : "autoTilesetDefUid";
        tileset = kind ? ab_ldtk_definition(reader, reader->tilesets, kind, key) : tileset;
    }
    model.palette = ab_ldtk_tile_palette(load, tileset);
    model_layer *layer = ab_ldtk_add_layer(reader, &model);
    if (!layer || json_array_size(tiles) == 0) {
        return;
    }
    tile_reader self = {.reader = reader, .model = &model, .tileset = tileset};
    self.cells = ab_ldtk_add_cells(load, layer,
                                   (abut_cell_range){0, 0, model.grid.width, model.grid.height});
    self.all_matter = ab_layer_verdict(load, &model).solid;
    place_tiles(&self, tiles, true);
    place_tiles(&self, tiles, false);
    if (self.spilled.size > 0) {
        add_spilled(&self, (placed_tile *)(void *)self.spilled.data,
                    self.spilled.size / sizeof(placed_tile));
    }
    ab_buffer_free(&load->desc.allocator, &self.spilled);
}
