// Opening a baked level, in the format of docs/reference/stored-formats.md. The bytes are not
// trusted: each count is checked against the bytes that remain before memory is allocated for it,
// and each index against the length of its list.
#include "level/baked.h"

#include "shape/shape_bytes.h"
#include "tiles/map.h"
#include "tiles/serialize/map_bytes.h"

// The fewest bytes that each record takes.
enum {
    MIN_PROPERTY_BYTES = 16,
    MIN_ROOM_BYTES = 45,
    MIN_DESCRIBED_TILE_BYTES = 12,
    MIN_LEVEL_LAYER_BYTES = 42,
    MIN_OBJECT_BYTES = 107,
    MIN_POINT_BYTES = 16,
    MIN_WARNING_BYTES = 17,
    MIN_OBJECT_TILE_BYTES = 8,
    MIN_EXTRA_BYTES = 8
};

typedef struct level_reader {
    ab_reader *in;
    abut_level level;
    abut_level_layer *layers; // `level.info.layers`, but writable.
    ab_array
        object_tiles; // Grows while the map's layers are read, and is then copied to the arena.
} level_reader;

// Allocates zeroed items in the level's arena. Null if `count` is 0 or the reader has failed.
static void *allocate_in_level(level_reader *self, size_t count, size_t item_size) {
    if (count == 0 || !reader_ok(self->in)) {
        return NULL;
    }
    void *items = arena_take(&self->level.allocator, &self->level.memory, count, item_size);
    reader_require_memory(self->in, items != NULL);
    return items ? memset(items, 0, count * item_size) : NULL;
}

// Reads a list's length into `*count`, and allocates its items. `*count` is 0 on failure.
static void *begin_level_list(level_reader *self, size_t *count, size_t least_bytes,
                              size_t item_size) {
    size_t stated = ab_get_count(self->in, UINT32_MAX, least_bytes);
    void *items = allocate_in_level(self, stated, item_size);
    *count = items ? stated : 0;
    return items;
}

// Reads a link: 1 plus an index below `count`, or 0 for none.
static uint32_t get_index_link(ab_reader *in, size_t count) {
    uint32_t link = get_u32(in);
    return reader_require(in, link <= count, "a link leads nowhere") ? link : 0;
}

static uint8_t get_enum_byte(ab_reader *in, uint8_t last, const char *fault) {
    uint8_t choice = get_u8(in);
    return reader_require(in, choice <= last, fault) ? choice : 0;
}

// Reads a double that may be infinite or NaN.
static double get_any_number(ab_reader *in) {
    uint64_t bits = get_u64(in);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static abut_vec get_any_vec(ab_reader *in) {
    double x = get_any_number(in);
    return vec(x, get_any_number(in));
}

static abut_bounds get_level_bounds(ab_reader *in) {
    abut_vec min = ab_get_vec(in);
    return (abut_bounds){min, ab_get_vec(in)};
}

static const char *get_text(level_reader *self) {
    ab_reader *in = self->in;
    size_t size = ab_get_count(in, UINT32_MAX, 1);
    char *text = size > 0 ? allocate_in_level(self, size + 1, 1) : NULL;
    if (!text) {
        return "";
    }
    memcpy(text, in->bytes + in->at, size);
    in->at += size;
    reader_require(in, strlen(text) == size, "a text holds a zero byte");
    return text;
}

static abut_properties get_properties(level_reader *self) {
    size_t count = 0;
    abut_property *items = begin_level_list(self, &count, MIN_PROPERTY_BYTES, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i].name = get_text(self);
        items[i].text = get_text(self);
        items[i].number = get_any_number(self->in);
    }
    return (abut_properties){items, count};
}

static void get_rooms(level_reader *self) {
    abut_level_info *info = &self->level.info;
    abut_room *rooms = begin_level_list(self, &info->room_count, MIN_ROOM_BYTES, sizeof *rooms);
    info->rooms = rooms;
    for (size_t i = 0; i < info->room_count; i++) {
        rooms[i].name = get_text(self);
        rooms[i].bounds = get_level_bounds(self->in);
        uint32_t depth = get_u32(self->in);
        memcpy(&rooms[i].depth, &depth, sizeof depth);
        rooms[i].loaded = ab_get_flags(self->in, 1);
        rooms[i].properties = get_properties(self);
    }
}

static void get_described_tiles(level_reader *self, abut_level_layer *layer) {
    uint32_t shared_with = get_index_link(self->in, (size_t)(layer - self->layers));
    if (shared_with) {
        layer->tiles = self->layers[shared_with - 1].tiles;
        layer->tile_count = self->layers[shared_with - 1].tile_count;
        return;
    }
    abut_level_tile *tiles =
        begin_level_list(self, &layer->tile_count, MIN_DESCRIBED_TILE_BYTES, sizeof *tiles);
    layer->tiles = tiles;
    for (size_t i = 0; i < layer->tile_count; i++) {
        tiles[i].id = get_u32(self->in);
        reader_require(self->in, i == 0 || tiles[i].id > tiles[i - 1].id, "a tile is out of order");
        tiles[i].class_name = get_text(self);
        tiles[i].properties = get_properties(self);
    }
}

static void get_level_layers(level_reader *self) {
    ab_reader *in = self->in;
    abut_level_info *info = &self->level.info;
    info->layers = self->layers =
        begin_level_list(self, &info->layer_count, MIN_LEVEL_LAYER_BYTES, sizeof *self->layers);
    for (size_t i = 0; i < info->layer_count; i++) {
        abut_level_layer *layer = &self->layers[i];
        layer->kind =
            (abut_layer_kind)get_enum_byte(in, ABUT_LAYER_INTGRID, "a layer's kind is unknown");
        layer->solid = ab_get_flags(in, 1);
        layer->name = get_text(self);
        layer->class_name = get_text(self);
        layer->why = get_text(self);
        uint32_t room = get_index_link(in, info->room_count);
        layer->room = room ? &info->rooms[room - 1] : NULL;
        layer->cell_count = get_u64(in);
        layer->solid_count = get_u64(in);
        layer->properties = get_properties(self);
        get_described_tiles(self, layer);
    }
}

static abut_level_layer *get_layer_link(level_reader *self) {
    uint32_t link = get_index_link(self->in, self->level.info.layer_count);
    return link ? &self->layers[link - 1] : NULL;
}

static void get_object(level_reader *self, abut_object *object) {
    ab_reader *in = self->in;
    object->name = get_text(self);
    object->class_name = get_text(self);
    object->id = get_text(self);
    object->form =
        (abut_object_form)get_enum_byte(in, ABUT_OBJECT_TILE, "an object's form is unknown");
    uint8_t flags = ab_get_flags(in, 2);
    object->solid = flags & 1;
    object->hidden = flags & 2;
    object->tile = get_u32(in);
    object->position = ab_get_vec(in);
    object->size = get_any_vec(in);
    object->angle = get_any_number(in);
    object->shape = ab_get_shape(in, &self->level.allocator);
    object->bounds = abut_shape_bounds(&object->shape, (abut_pose){0});
    abut_vec *points =
        begin_level_list(self, &object->point_count, MIN_POINT_BYTES, sizeof *points);
    object->points = points;
    for (size_t i = 0; i < object->point_count; i++) {
        points[i] = get_any_vec(in);
    }
    object->properties = get_properties(self);
}

static void get_objects(level_reader *self) {
    abut_level_info *info = &self->level.info;
    abut_object *objects =
        begin_level_list(self, &info->object_count, MIN_OBJECT_BYTES, sizeof *objects);
    info->objects = objects;
    for (size_t i = 0; i < info->object_count; i++) {
        abut_level_layer *layer = get_layer_link(self);
        if (!reader_require(self->in, layer && (i == 0 || layer >= objects[i - 1].layer),
                            "an object's layer is missing or out of order")) {
            return;
        }
        layer->object_count++;
        objects[i].layer = layer;
        get_object(self, &objects[i]);
    }
}

static void get_warnings(level_reader *self) {
    ab_reader *in = self->in;
    abut_level_info *info = &self->level.info;
    abut_warning *warnings =
        begin_level_list(self, &info->warning_count, MIN_WARNING_BYTES, sizeof *warnings);
    info->warnings = warnings;
    for (size_t i = 0; i < info->warning_count; i++) {
        abut_warning *warning = &warnings[i];
        warning->message = get_text(self);
        warning->bad_shape = ab_get_flags(in, 1);
        uint32_t object = get_index_link(in, info->object_count);
        warning->object = object ? &info->objects[object - 1] : NULL;
        warning->layer = get_layer_link(self);
        warning->tile = get_u32(in);
        reader_require(in, !warning->bad_shape || warning->object || warning->layer,
                       "a bad shape has no owner");
    }
}

static void get_object_tiles(level_reader *self, abut_layer layer) {
    ab_reader *in = self->in;
    uint32_t count = ab_get_count(in, ABUT_CELL_ID, MIN_OBJECT_TILE_BYTES), previous = 0;
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        ab_object_tile tile = {.layer = layer, .id = get_u32(in)};
        reader_require(in, tile.id > previous, "a tile of objects is out of order");
        previous = tile.id;
        uint32_t *objects = begin_level_list(self, &tile.count, sizeof *objects, sizeof *objects);
        tile.objects = objects;
        for (size_t k = 0; k < tile.count; k++) {
            objects[k] = get_u32(in);
            reader_require(in, objects[k] < self->level.info.object_count,
                           "a tile's object is missing");
        }
        ab_object_tile *kept =
            ab_array_push(&self->level.allocator, &self->object_tiles, sizeof tile);
        if (reader_require_memory(in, kept != NULL)) {
            *kept = tile;
        }
    }
}

// Reads the level's layers of cells, which the format calls grids, into the map.
static void get_map_layers(level_reader *self) {
    ab_reader *in = self->in;
    abut_level *level = &self->level;
    uint32_t count = ab_get_count(in, ABUT_MAX_LAYERS, LEAST_LAYER_BYTES);
    if (count > ABUT_MAX_LAYERS - level->map->layers.count) {
        in->status = ab_fail(in->error, ABUT_OVER_LIMIT,
                             "%s: its %u layers would take the map past the limit of %d",
                             in->subject, (unsigned)count, ABUT_MAX_LAYERS);
    }
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        abut_level_layer *owner = get_layer_link(self);
        if (reader_require(in, owner && !owner->layer, "a grid has no layer of its own")) {
            owner->layer = ab_get_layer(in, level->map);
            get_object_tiles(self, owner->layer);
        }
    }
    ab_object_tile *tiles = allocate_in_level(self, self->object_tiles.count, sizeof *tiles);
    if (tiles) {
        level->object_tile_count = self->object_tiles.count;
        level->object_tiles =
            memcpy(tiles, self->object_tiles.items, level->object_tile_count * sizeof *tiles);
    }
    ab_array_free(&level->allocator, &self->object_tiles, sizeof *tiles);
}

// Extras are tagged records in which a later release can add data that changes no query's result,
// without a new version of the format. This reader knows of none.
static void skip_extras(ab_reader *in) {
    for (uint32_t left = ab_get_count(in, UINT32_MAX, MIN_EXTRA_BYTES); left > 0; left--) {
        get_u32(in);
        size_t size = ab_get_count(in, UINT32_MAX, 1);
        in->at += size;
    }
}

static void get_level(level_reader *self) {
    ab_reader *in = self->in;
    abut_level_info *info = &self->level.info;
    info->orientation =
        (abut_orientation)get_enum_byte(in, ABUT_OBLIQUE, "the orientation is unknown");
    info->tile_size = ab_get_vec(in);
    info->bounds = get_level_bounds(in);
    info->weld = ab_get_f64(in);
    info->welded = get_u64(in);
    info->properties = get_properties(self);
    get_rooms(self);
    get_level_layers(self);
    get_objects(self);
    get_warnings(self);
    get_map_layers(self);
    skip_extras(in);
    reader_require(in, in->at == in->end, "bytes are left over");
}

abut_level *abut_level_open(abut_bytes bytes, const abut_open_desc *desc, abut_error *error) {
    abut_open_desc options = desc ? *desc : (abut_open_desc){0};
    if (!bytes.data && bytes.size > 0) {
        ab_blame(error, ABUT_BAD_ARGUMENT, "bytes");
        return NULL;
    }
    if (ab_check_allocator(&options.allocator, error) != ABUT_OK) {
        return NULL;
    }
    ab_reader in = ab_reader_open(BAKED_FORMAT, bytes.data, bytes.size, error);
    level_reader self = {.in = &in,
                         .level = {.map = options.map,
                                   .borrows_map = options.map != NULL,
                                   .allocator = options.allocator}};
    if (!options.map && reader_ok(&in)) {
        self.level.map = abut_map_create(&(abut_map_desc){.allocator = options.allocator}, NULL);
    }
    if (reader_require_memory(&in, self.level.map != NULL)) {
        get_level(&self);
    }
    abut_level *level = allocate_in_level(&self, 1, sizeof *level);
    if (level) {
        *level = self.level;
    } else {
        level_free(self.level);
    }
    return level;
}
