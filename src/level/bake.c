// Writing a baked level, in the format of docs/reference/stored-formats.md. Pointers and layer
// numbers are stored as links (1 plus an index, or 0 for none), so the bytes do not depend on the
// map that the level is in.
#include "level/baked.h"

#include "shape/shape_bytes.h"
#include "tiles/map.h"
#include "tiles/serialize/map_bytes.h"

// Machines produce different bits for NaN, so every NaN is written as this one.
#define CANONICAL_NAN_BITS 0x7FF8000000000000U

typedef struct level_to_bake {
    const abut_level *level;
    // For each layer of the map, a link to the level's layer that owns it, or 0 if none does.
    uint32_t *owners;
    size_t owned_count;
} level_to_bake;

// Writes a double that may be infinite or NaN.
static void put_any_number(ab_writer *out, double number) {
    if (isnan(number)) {
        put_u64(out, CANONICAL_NAN_BITS);
    } else {
        put_f64(out, number);
    }
}

static void put_any_vec(ab_writer *out, abut_vec v) {
    put_any_number(out, v.x);
    put_any_number(out, v.y);
}

static void put_level_bounds(ab_writer *out, abut_bounds bounds) {
    put_vec(out, bounds.min);
    put_vec(out, bounds.max);
}

static void put_text(ab_writer *out, const char *text) {
    put_count(out, strlen(text));
    for (; *text; text++) {
        put_u8(out, (uint8_t)*text);
    }
}

static void put_properties(ab_writer *out, abut_properties properties) {
    put_count(out, properties.count);
    for (size_t i = 0; i < properties.count; i++) {
        put_text(out, properties.items[i].name);
        put_text(out, properties.items[i].text);
        put_any_number(out, properties.items[i].number);
    }
}

static void put_room(ab_writer *out, const abut_room *room) {
    put_text(out, room->name);
    put_level_bounds(out, room->bounds);
    put_i32(out, room->depth);
    put_u8(out, room->loaded);
    put_properties(out, room->properties);
}

// Writes the classes and properties of a layer's tiles. Layers that use the same tilesets share one
// list, so a layer may write only a link to an earlier layer.
static void put_described_tiles(ab_writer *out, const abut_level_info *info,
                                const abut_level_layer *layer) {
    for (size_t i = 0; layer->tile_count > 0 && info->layers + i < layer; i++) {
        if (info->layers[i].tiles == layer->tiles &&
            info->layers[i].tile_count == layer->tile_count) {
            put_count(out, i + 1);
            return;
        }
    }
    put_count(out, 0);
    put_count(out, layer->tile_count);
    for (size_t i = 0; i < layer->tile_count; i++) {
        put_u32(out, layer->tiles[i].id);
        put_text(out, layer->tiles[i].class_name);
        put_properties(out, layer->tiles[i].properties);
    }
}

static void put_level_layer(ab_writer *out, const abut_level_info *info,
                            const abut_level_layer *layer) {
    put_u8(out, (uint32_t)layer->kind);
    put_u8(out, layer->solid);
    put_text(out, layer->name);
    put_text(out, layer->class_name);
    put_text(out, layer->why);
    put_count(out, layer->room ? (size_t)(layer->room - info->rooms) + 1 : 0);
    put_u64(out, layer->cell_count);
    put_u64(out, layer->solid_count);
    put_properties(out, layer->properties);
    put_described_tiles(out, info, layer);
}

static void put_layer_link(ab_writer *out, const abut_level_info *info,
                           const abut_level_layer *layer) {
    put_count(out, layer ? (size_t)(layer - info->layers) + 1 : 0);
}

static void put_object(ab_writer *out, const abut_level_info *info, const abut_object *object) {
    put_layer_link(out, info, object->layer);
    put_text(out, object->name);
    put_text(out, object->class_name);
    put_text(out, object->id);
    put_u8(out, (uint32_t)object->form);
    put_u8(out, (uint32_t)object->solid | (uint32_t)object->hidden << 1);
    put_u32(out, object->tile);
    put_vec(out, object->position);
    put_any_vec(out, object->size);
    put_any_number(out, object->angle);
    ab_put_shape(out, &object->shape);
    put_count(out, object->point_count);
    for (size_t i = 0; i < object->point_count; i++) {
        put_any_vec(out, object->points[i]);
    }
    put_properties(out, object->properties);
}

static void put_warning(ab_writer *out, const abut_level_info *info, const abut_warning *warning) {
    put_text(out, warning->message);
    put_u8(out, warning->bad_shape);
    put_count(out, warning->object ? (size_t)(warning->object - info->objects) + 1 : 0);
    put_layer_link(out, info, warning->layer);
    put_u32(out, warning->tile);
}

// Writes the object tiles of one layer, searching from index `first`. Returns the index after them.
static size_t put_object_tiles(ab_writer *out, const abut_level *level, abut_layer layer,
                               size_t first) {
    const ab_object_tile *tiles = level->object_tiles;
    while (first < level->object_tile_count && tiles[first].layer < layer) {
        first++;
    }
    size_t end = first;
    while (end < level->object_tile_count && tiles[end].layer == layer) {
        end++;
    }
    put_count(out, end - first);
    for (size_t i = first; i < end; i++) {
        put_u32(out, tiles[i].id);
        put_count(out, tiles[i].count);
        for (size_t k = 0; k < tiles[i].count; k++) {
            put_u32(out, tiles[i].objects[k]);
        }
    }
    return end;
}

// Writes the map's layers that belong to the level, which the format calls grids.
static void put_map_layers(ab_writer *out, const level_to_bake *source) {
    const abut_map *map = source->level->map;
    put_count(out, source->owned_count);
    for (size_t i = 0, next_tile = 0; i < map->layers.count; i++) {
        if (source->owners[i]) {
            const ab_layer *layer = &map_layers(map)[i];
            put_u32(out, source->owners[i]);
            ab_put_layer(out, layer);
            next_tile = put_object_tiles(out, source->level, layer->number, next_tile);
        }
    }
}

static void put_level(ab_writer *out, const void *context) {
    const level_to_bake *source = context;
    const abut_level_info *info = &source->level->info;
    put_u8(out, (uint32_t)info->orientation);
    put_vec(out, info->tile_size);
    put_level_bounds(out, info->bounds);
    put_f64(out, info->weld);
    put_u64(out, info->welded);
    put_properties(out, info->properties);
    put_count(out, info->room_count);
    for (size_t i = 0; i < info->room_count; i++) {
        put_room(out, &info->rooms[i]);
    }
    put_count(out, info->layer_count);
    for (size_t i = 0; i < info->layer_count; i++) {
        put_level_layer(out, info, &info->layers[i]);
    }
    put_count(out, info->object_count);
    for (size_t i = 0; i < info->object_count; i++) {
        put_object(out, info, &info->objects[i]);
    }
    put_count(out, info->warning_count);
    for (size_t i = 0; i < info->warning_count; i++) {
        put_warning(out, info, &info->warnings[i]);
    }
    put_map_layers(out, source);
    put_count(out, 0); // The list of extras is empty: none is defined.
}

abut_status abut_level_bake(const abut_level *level, void *buffer, size_t capacity, size_t *size,
                            abut_error *error) {
    if (!level) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "level");
    }
    size_t count = level->map->layers.count;
    level_to_bake source = {level, ab_allocate(&level->allocator, count, sizeof(uint32_t)), 0};
    if (!source.owners) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "baking a level");
    }
    memset(source.owners, 0, count * sizeof(uint32_t));
    for (size_t i = 0; i < level->info.layer_count; i++) {
        const ab_layer *layer = ab_find_layer(level->map, level->info.layers[i].layer);
        if (layer) {
            source.owners[layer - map_layers(level->map)] = (uint32_t)i + 1;
            source.owned_count++;
        }
    }
    abut_status status =
        ab_write_file(BAKED_FORMAT, put_level, &source, buffer, capacity, size, error);
    ab_release(&level->allocator, source.owners, count, sizeof(uint32_t));
    return status;
}
