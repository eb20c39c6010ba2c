// Puts colliding objects into the map as tiles, since a map holds only tiles. The objects of one
// layer that have the same collision settings become the shapes of a single tile. The map then
// treats the seams between those objects as it does any internal edges.
#include "load/build/objects.h"

#include "base/vec.h"
#include "load/build/outlines.h"
#include "load/build/shapes.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/solid/user_rules.h"
#include "load/solid/what_is_solid.h"
#include "load/weld/weld.h"

#define DEGREE (3.14159265358979323846 / 180)

// An object's collision settings. Objects of a layer that differ only in `index` share a tile.
typedef struct object_collider {
    uint64_t user;
    uint32_t faces_off, category;
    bool passable;
    uint32_t index; // Into the level's objects.
} object_collider;

static int compare_settings(const object_collider *a, const object_collider *b) {
    const uint64_t keys[][2] = {{a->passable, b->passable},
                                {a->faces_off, b->faces_off},
                                {a->category, b->category},
                                {a->user, b->user}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_settings_then_index(const void *left, const void *right) {
    const object_collider *a = left, *b = right;
    int order = compare_settings(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

// Makes the public form of an object. Its shape is a single point until make_object_shape() runs.
// Its `points` are copied before the weld, so they stay as they were drawn.
static abut_object copy_object(load_state *load, const model_object *model,
                               const abut_level_layer *layer) {
    abut_object object = {.name = ab_copy_text_to_level(load, model->name),
                          .class_name = ab_copy_text_to_level(load, model->class_name),
                          .id = ab_copy_text_to_level(load, model->id),
                          .layer = layer,
                          .form = model->form,
                          .tile = model->cell,
                          .hidden = model->hidden,
                          .position = model->position,
                          .size = model->size,
                          .angle = model->degrees * DEGREE,
                          .shape = abut_segment(model->position, model->position),
                          .properties = ab_copy_properties_to_level(load, model->properties)};
    const model_outline *path = model->geometry.outlines;
    if (path && (model->form == ABUT_OBJECT_POLYGON || model->form == ABUT_OBJECT_POLYLINE)) {
        abut_vec *points = ab_arena_take(load, &load->level_arena, path->count, sizeof *points);
        object.points = points ? memcpy(points, path->points, path->count * sizeof *points) : NULL;
        object.point_count = points ? path->count : 0;
    }
    return object;
}

// Decides whether an object collides and whether it is solid, and stores its settings in `result`.
// The reason returned is meaningful only if the object is solid.
static solid_reason decide_object(load_state *load, const model_layer *layer, model_object *model,
                                  abut_object *object, object_collider *result) {
    solid_traits traits = ab_object_traits(load, model);
    solid_decision decision = ab_decide_item(ab_decide_layer(load, layer), &traits);
    abut_tile_desc tile = {.passable = !decision.solid, .faces_off = traits.faces_off};
    abut_load_item item = {.layer = layer->name,
                           .class_name = object->class_name,
                           .properties = object->properties,
                           .id = model->cell & ABUT_CELL_ID,
                           .object = object,
                           .cell_size = layer->grid.cell_size};
    solid_reason reason =
        ab_apply_rules_and_judge(load, layer, &item, false, decision.reason, &tile);
    // A passable object goes into the map only if it has a category by which queries can find it.
    model->collides =
        model->geometry.outlines && !tile.shapeless && (!tile.passable || tile.category);
    object->solid = model->collides && !tile.passable;
    *result =
        (object_collider){tile.user, tile.faces_off, tile.category, tile.passable, result->index};
    return reason;
}

// Outlines and copies every object, and decides whether it is solid. `colliders` receives one entry
// for each object.
static void prepare_objects(level_builder *builder, object_collider *colliders) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    abut_level_layer *built = builder->layers;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next, built++) {
        uint32_t reasons = 0;
        for (size_t i = 0; i < layer->object_count && load_ok(load); i++) {
            uint32_t index = colliders[info->object_count].index = (uint32_t)info->object_count;
            abut_object *object = &builder->objects[index];
            load->shape_owner = (abut_warning){.object = object};
            ab_outline_object(load, &layer->objects[i], layer);
            *object = copy_object(load, &layer->objects[i], built);
            info->object_count++;
            solid_reason reason =
                decide_object(load, layer, &layer->objects[i], object, &colliders[index]);
            reasons |= object->solid ? 1U << reason : 0;
        }
        if (layer->kind == ABUT_LAYER_OBJECTS) {
            built->why = ab_explain_layer(load, layer, reasons);
        }
    }
}

// Makes an object's shape and bounds from its welded outlines. An object that is left with no valid
// shape does not collide.
static void make_object_shape(level_builder *builder, model_object *model, abut_object *object) {
    load_state *load = builder->load;
    load->shape_owner = (abut_warning){.object = object};
    ab_add_shapes(load, model->geometry.outlines, &builder->shapes);
    size_t count = load_ok(load) ? shape_count_of(&builder->shapes) : 0;
    if (count == 1) {
        object->shape = abut_shape_retain(shapes_in(&builder->shapes));
    } else if (count > 1) {
        object->shape =
            abut_compound(shapes_in(&builder->shapes), NULL, count,
                          &(abut_shape_desc){.allocator = load->desc.allocator}, &builder->error);
        ab_fail_on_core_error(builder, model->location, object->shape.status);
    } else if (object->shape.status != ABUT_OK) {
        ab_load_fail(load, model->location, object->shape.status, "its position: %s",
                     abut_status_text(object->shape.status));
    }
    ab_release_shapes(&builder->shapes);
    model->collides &= count > 0;
    object->solid &= count > 0;
    object->bounds = abut_shape_bounds(&object->shape, (abut_pose){0});
}

// Defines the tile `id`, whose shapes are those of the given objects. The tile will be put in
// column id - 1 of row 0. It is shifted left by that many cells, so that its shapes stay at their
// world coordinates.
static ab_object_tile define_object_tile(level_builder *builder, const model_layer *model,
                                         abut_layer layer, uint32_t id,
                                         const object_collider *colliders, size_t count) {
    load_state *load = builder->load;
    uint32_t *objects = ab_arena_take(load, &load->level_arena, count, sizeof *objects);
    for (size_t i = 0; objects && i < count; i++) {
        objects[i] = colliders[i].index;
        ab_buffer_add(load, &builder->shapes, &builder->objects[objects[i]].shape,
                      sizeof(abut_shape));
    }
    abut_tile_desc tile = {.shapes = shapes_in(&builder->shapes),
                           .shape_count = count,
                           .shift = {0 - (double)(id - 1) * model->grid.cell_size.x, 0},
                           .faces_off = colliders->faces_off,
                           .category = colliders->category,
                           .user = colliders->user,
                           .passable = colliders->passable};
    abut_map *map = builder->level->map;
    if (load_ok(load)) {
        ab_fail_on_core_error(builder, model->location,
                              abut_map_define_tiles(map, layer, id, id, &tile, &builder->error));
    }
    builder->shapes.size = 0;
    return (ab_object_tile){layer, id, count, objects};
}

// Adds a map layer for one layer's colliding objects, with a tile for each distinct set of
// collision settings. Writes those tiles to `tiles`, and returns their number.
static size_t add_object_layer(level_builder *builder, const model_layer *model,
                               abut_level_layer *built, object_collider *colliders, size_t count,
                               ab_object_tile *tiles) {
    abut_map *map = builder->level->map;
    qsort(colliders, count, sizeof *colliders, compare_settings_then_index);
    built->layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = model->grid.cell_size},
                                      &builder->error);
    ab_fail_on_core_error(builder, model->location, built->layer ? ABUT_OK : builder->error.status);
    uint32_t added = 0;
    for (size_t first = 0, end = 0; first < count && load_ok(builder->load); first = end, added++) {
        while (end < count && compare_settings(&colliders[first], &colliders[end]) == 0) {
            end++;
        }
        tiles[added] = define_object_tile(builder, model, built->layer, added + 1,
                                          colliders + first, end - first);
    }
    for (uint32_t i = 0; i < added && load_ok(builder->load); i++) {
        ab_fail_on_core_error(builder, model->location,
                              abut_map_set_cell(map, built->layer, (abut_cell){(int32_t)i, 0},
                                                i + 1, &builder->error));
    }
    return added;
}

// Makes every object's shape, and adds the objects that collide to the map.
static void add_objects_to_map(level_builder *builder, object_collider *colliders,
                               ab_object_tile *tiles) {
    abut_level *level = builder->level;
    abut_level_layer *built = builder->layers;
    abut_object *object = builder->objects;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next, built++) {
        size_t count = 0;
        for (size_t i = 0; i < layer->object_count && load_ok(builder->load); i++, object++) {
            make_object_shape(builder, &layer->objects[i], object);
            built->solid_count += object->solid;
            // The entries of the objects that collide are packed at the front of the layer's range.
            colliders[count] = colliders[i];
            count += layer->objects[i].collides;
        }
        if (count > 0 && load_ok(builder->load)) {
            level->object_tile_count += add_object_layer(builder, layer, built, colliders, count,
                                                         tiles + level->object_tile_count);
        }
        colliders += layer->object_count;
    }
}

void ab_build_objects(level_builder *builder) {
    load_state *load = builder->load;
    size_t count = 0;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next) {
        count += layer->object_count;
    }
    builder->level->info.objects = builder->objects =
        ab_arena_take(load, &load->level_arena, count, sizeof *builder->objects);
    object_collider *colliders = ab_scratch_new(load, count, sizeof *colliders);
    ab_object_tile *tiles = ab_arena_take(load, &load->level_arena, count, sizeof *tiles);
    builder->level->object_tiles = tiles;
    if (load_ok(load)) {
        prepare_objects(builder, colliders);
        ab_weld_objects(load, builder->model, builder->level);
        add_objects_to_map(builder, colliders, tiles);
    }
}
