// Creates the map, copies the rooms and layers into the level, builds the tiles and the objects,
// and ends with the level's bounds and warnings.
#include "load/build/build.h"

#include "base/vec.h"
#include "load/build/builder.h"
#include "load/build/objects.h"
#include "load/build/shapes.h"
#include "load/build/tile_layers.h"
#include "load/build/world_units.h"
#include "load/common/memory.h"
#include "load/solid/doubts.h"
#include "load/solid/layer_names.h"
#include "load/solid/tile_shapes.h"
#include "load/solid/what_is_solid.h"

// The weld tolerance in pixels, when the user gives none.
#define DEFAULT_WELD 0.5

static void copy_rooms(level_builder *builder) {
    load_state *load = builder->load;
    const model_level *model = builder->model;
    abut_room *rooms = ab_arena_take(load, &load->level_arena, model->room_count, sizeof *rooms);
    for (size_t i = 0; rooms && i < model->room_count; i++) {
        const model_room *room = &model->rooms[i];
        rooms[i] = (abut_room){.name = ab_copy_text_to_level(load, room->name),
                               .bounds = bounds_in_world(load, room->bounds),
                               .depth = room->depth,
                               .loaded = room->loaded,
                               .properties = ab_copy_properties_to_level(load, room->properties)};
    }
    builder->level->info.rooms = rooms;
    builder->level->info.room_count = rooms ? model->room_count : 0;
}

static void judge_layers(level_builder *builder) {
    ab_judge_layers(builder->load, builder->model);
    ab_split_mixed_tiles(builder->load, builder->model);
}

static void copy_layers(level_builder *builder) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    info->layers = builder->layers = ab_arena_take(
        load, &load->level_arena, builder->model->layer_count, sizeof *builder->layers);
    for (model_layer *layer = builder->model->layers; layer && load_ok(load); layer = layer->next) {
        builder->layers[info->layer_count++] = (abut_level_layer){
            .kind = layer->kind,
            .name = ab_copy_text_to_level(load, layer->name),
            .class_name = ab_copy_text_to_level(load, layer->class_name),
            .room = layer->room ? info->rooms + (layer->room - builder->model->rooms) : NULL,
            .object_count = layer->object_count,
            .properties = ab_copy_properties_to_level(load, layer->properties)};
    }
}

// Returns the bounds that the file gives. If those have no area, as in an infinite map, returns the
// bounds of all cells and objects.
static abut_bounds bounds_of_level(const level_builder *builder) {
    const abut_level *level = builder->level;
    abut_bounds all = builder->model->bounds;
    if (all.min.x < all.max.x && all.min.y < all.max.y) {
        return bounds_in_world(builder->load, all);
    }
    all = bounds_empty();
    for (const abut_level_layer *layer = builder->layers;
         layer < builder->layers + level->info.layer_count; layer++) {
        abut_layer_info info = abut_map_layer_info(level->map, layer->layer);
        if (layer->kind != ABUT_LAYER_OBJECTS && info.range.width > 0) {
            all = bounds_join(all, info.bounds);
        }
    }
    for (size_t i = 0; i < level->info.object_count; i++) {
        all = bounds_join(all, level->info.objects[i].bounds);
    }
    return all.min.x <= all.max.x ? all : bounds_at(builder->load->desc.offset);
}

// Returns a copy of a buffer's content in the level's memory, or null if it is empty.
static void *copy_to_level(load_state *load, const load_buffer *buffer) {
    void *copy = buffer->size > 0 ? ab_arena_take(load, &load->level_arena, buffer->size, 1) : NULL;
    return copy ? memcpy(copy, buffer->data, buffer->size) : NULL;
}

static void finish_level(level_builder *builder) {
    load_state *load = builder->load;
    abut_level *level = builder->level;
    abut_level_info *info = &level->info;
    info->bounds = bounds_of_level(builder);
    for (size_t i = 0; i < info->layer_count; i++) {
        builder->layers[i].solid = builder->layers[i].solid_count > 0;
    }
    ab_warn_of_doubts(load, builder->model, level);
    level->object_tiles = copy_to_level(load, &builder->object_tiles);
    level->object_tile_count = builder->object_tiles.size / sizeof *level->object_tiles;
    info->warnings = copy_to_level(load, &load->warnings);
    info->warning_count = load->warnings.size / sizeof *info->warnings;
    info->files = (const char *const *)copy_to_level(load, &load->files);
    info->file_count = load->files.size / sizeof *info->files;
}

void ab_level_build(load_state *load, model_level *model, abut_level *level) {
    level_builder builder = {.load = load, .model = model, .level = level};
    const abut_load_desc *desc = &load->desc;
    double weld = desc->weld > 0 ? desc->weld : DEFAULT_WELD;
    level->info =
        (abut_level_info){.orientation = model->orientation,
                          .tile_size = size_in_world(load, model->cell_size),
                          .weld = desc->no_weld ? 0 : weld,
                          .properties = ab_copy_properties_to_level(load, model->properties)};
    level->borrows_map = desc->map != NULL;
    level->map =
        desc->map ? desc->map
                  : abut_map_create(&(abut_map_desc){.allocator = desc->allocator}, &builder.error);
    if (!level->map) {
        ab_fail_on_core_error(&builder, NULL, builder.error.status);
    }
    ab_check_chosen_layers(load, model);
    void (*const stages[])(level_builder *) = {judge_layers,     copy_rooms,
                                               copy_layers,      ab_build_tile_layers,
                                               ab_build_objects, finish_level};
    for (size_t i = 0; i < sizeof stages / sizeof *stages && load_ok(load); i++) {
        stages[i](&builder);
    }
    ab_release_verdicts(load, model);
    ab_buffer_free(&desc->allocator, &builder.object_tiles);
    ab_release_shapes_from(&builder.shapes, 0);
    ab_buffer_free(&desc->allocator, &builder.shapes);
    ab_buffer_free(&desc->allocator, &builder.seen_ids);
    ab_buffer_free(&desc->allocator, &builder.used_ids);
}
