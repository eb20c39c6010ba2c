// Creates the map, copies the rooms and layers into the level, builds the tiles and the objects,
// and ends with the level's bounds and warnings.
#include "load/build/build.h"

#include "base/vec.h"
#include "load/build/builder.h"
#include "load/build/objects.h"
#include "load/build/shapes.h"
#include "load/build/tile_layers.h"
#include "load/common/memory.h"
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
                               .bounds = bounds_moved(room->bounds, load->desc.offset),
                               .depth = room->depth,
                               .loaded = room->loaded,
                               .properties = ab_copy_properties_to_level(load, room->properties)};
    }
    builder->level->info.rooms = rooms;
    builder->level->info.room_count = rooms ? model->room_count : 0;
}

// Creates the level's list of layers, and adds the user's `offset` to each layer of the model.
static void copy_layers(level_builder *builder) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    info->layers = builder->layers = ab_arena_take(
        load, &load->level_arena, builder->model->layer_count, sizeof *builder->layers);
    for (model_layer *layer = builder->model->layers; layer && load_ok(load); layer = layer->next) {
        layer->grid.offset = vec_add(layer->grid.offset, load->desc.offset);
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
        return bounds_moved(all, builder->load->desc.offset);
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

static void finish_level(level_builder *builder) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    info->bounds = bounds_of_level(builder);
    bool any_solid = load->desc.no_rooms;
    for (size_t i = 0; i < info->layer_count; i++) {
        builder->layers[i].solid = builder->layers[i].solid_count > 0;
        any_solid |= builder->layers[i].solid;
    }
    if (!any_solid) {
        ab_warn_nothing_solid(load, builder->model);
    }
    abut_warning *warnings = ab_arena_take(load, &load->level_arena, load->warnings.size, 1);
    if (warnings && load->warnings.size > 0) {
        info->warnings = memcpy(warnings, load->warnings.data, load->warnings.size);
        info->warning_count = load->warnings.size / sizeof *warnings;
    }
}

void ab_level_build(load_state *load, model_level *model, abut_level *level) {
    level_builder builder = {.load = load, .model = model, .level = level};
    const abut_load_desc *desc = &load->desc;
    double weld = desc->weld > 0 ? desc->weld : DEFAULT_WELD;
    level->info =
        (abut_level_info){.orientation = model->orientation,
                          .tile_size = model->cell_size,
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
    void (*const stages[])(level_builder *) = {copy_rooms, copy_layers, ab_build_tile_layers,
                                               ab_build_objects, finish_level};
    for (size_t i = 0; i < sizeof stages / sizeof *stages && load_ok(load); i++) {
        stages[i](&builder);
    }
    ab_release_shapes(&builder.shapes);
    ab_buffer_free(&desc->allocator, &builder.shapes);
    ab_buffer_free(&desc->allocator, &builder.seen_ids);
    ab_buffer_free(&desc->allocator, &builder.used_ids);
}
