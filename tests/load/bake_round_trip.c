// Compares two levels field by field, and then by seeded random rays, casts and overlaps.
#include "bake_round_trip.h"

#include "common/random.h"
#include "support/check.h"

#include <stdlib.h>

// These macros compare a field of `*a` with the same field of `*b`. assert_same_link() is for a
// pointer into one of the arrays of the level descriptions `left` and `right`, and compares
// indices.
#define assert_same(field) assert_memory_equal(&a->field, &b->field, sizeof a->field)
#define assert_same_text(field) assert_string_equal(a->field, b->field)
#define assert_same_link(field, list)                                                              \
    assert_int_equal(a->field ? a->field - left->list : -1, b->field ? b->field - right->list : -1)

static void assert_same_properties(abut_properties left, abut_properties right) {
    assert_int_equal(left.count, right.count);
    for (size_t i = 0; i < left.count; i++) {
        const abut_property *a = &left.items[i], *b = &right.items[i];
        assert_same_text(name), assert_same_text(text);
        assert_true(a->number == b->number || (isnan(a->number) && isnan(b->number)));
    }
}

static void assert_same_layers(const abut_level_info *left, const abut_level_info *right) {
    for (size_t i = 0; i < left->layer_count; i++) {
        const abut_level_layer *a = &left->layers[i], *b = &right->layers[i];
        assert_same(kind), assert_same(layer), assert_same(solid), assert_same(cell_count);
        assert_same(solid_count), assert_same(object_count), assert_same(tile_count);
        assert_same_text(name), assert_same_text(class_name), assert_same_text(why);
        assert_same_link(room, rooms);
        assert_same_properties(a->properties, b->properties);
        for (size_t k = 0; k < a->tile_count; k++) {
            assert_same(tiles[k].id), assert_same_text(tiles[k].class_name);
            assert_same_properties(a->tiles[k].properties, b->tiles[k].properties);
        }
    }
}

static void assert_same_shape(const abut_shape *left, const abut_shape *right) {
    assert_int_equal(abut_shape_piece_count(left), abut_shape_piece_count(right));
    for (size_t i = 0; i < abut_shape_piece_count(left); i++) {
        abut_piece pieces[] = {abut_shape_piece(left, i), abut_shape_piece(right, i)};
        const abut_piece *a = &pieces[0], *b = &pieces[1];
        assert_same(count), assert_same(radius), assert_same(part);
        assert_memory_equal(a->vertices, b->vertices, a->count * sizeof *a->vertices);
    }
}

static void assert_same_objects(const abut_level_info *left, const abut_level_info *right) {
    for (size_t i = 0; i < left->object_count; i++) {
        const abut_object *a = &left->objects[i], *b = &right->objects[i];
        assert_same_text(name), assert_same_text(class_name), assert_same_text(id);
        assert_same(form), assert_same(tile), assert_same(solid), assert_same(hidden);
        assert_same(position), assert_same(size), assert_same(angle), assert_same(bounds);
        assert_same(point_count), assert_same_link(layer, layers);
        for (size_t k = 0; k < a->point_count; k++) {
            assert_same(points[k]);
        }
        assert_same_shape(&a->shape, &b->shape);
        assert_same_properties(a->properties, b->properties);
    }
}

static void assert_same_rooms_and_warnings(const abut_level_info *left,
                                           const abut_level_info *right) {
    for (size_t i = 0; i < left->room_count; i++) {
        const abut_room *a = &left->rooms[i], *b = &right->rooms[i];
        assert_same_text(name), assert_same(bounds), assert_same(depth), assert_same(loaded);
        assert_same_properties(a->properties, b->properties);
    }
    for (size_t i = 0; i < left->warning_count; i++) {
        const abut_warning *a = &left->warnings[i], *b = &right->warnings[i];
        assert_same_text(message), assert_same(bad_shape), assert_same(tile);
        assert_same_link(object, objects), assert_same_link(layer, layers);
    }
}

static void assert_same_info(const abut_level_info *a, const abut_level_info *b) {
    assert_same(orientation), assert_same(tile_size), assert_same(bounds), assert_same(weld);
    assert_same(welded), assert_same(layer_count), assert_same(object_count);
    assert_same(room_count), assert_same(warning_count);
    assert_same_properties(a->properties, b->properties);
    assert_same_layers(a, b);
    assert_same_objects(a, b);
    assert_same_rooms_and_warnings(a, b);
}

typedef struct query_results {
    abut_map_hit hits[2]; // Of a ray, and of a cast.
    abut_map_contact push;
    ptrdiff_t object; // The index of the object that the cast hit, or -1.
} query_results;

static query_results run_queries(abut_level *level, const abut_shape *body, abut_vec from,
                                 abut_vec delta) {
    const abut_map *map = abut_level_map(level);
    query_results got = {.hits = {abut_map_ray(map, from, delta, NULL),
                                  abut_map_cast(map, body, (abut_pose){.at = from}, delta, NULL)},
                         .push = abut_map_collide(map, body, (abut_pose){.at = from},
                                                  &(abut_map_query){.max_depth = 16})};
    const abut_object *object = abut_level_object_met(level, got.hits[1].tile);
    got.object = object ? object - abut_level_describe(level).objects : -1;
    return got;
}

// Returns how many of the rays and casts hit something.
static size_t assert_same_query_results(abut_level *loaded, abut_level *opened) {
    abut_bounds bounds = abut_level_describe(loaded).bounds;
    abut_shape bodies[] = {abut_box(10, 14), abut_circle(5.5)};
    rng random = {11};
    size_t hit_count = 0;
    for (size_t i = 0; i < case_count(ROUND_TRIP_QUERIES); i++) {
        abut_vec from, delta;
        from.x = random_between(&random, bounds.min.x, bounds.max.x);
        from.y = random_between(&random, bounds.min.y, bounds.max.y);
        delta.x = random_between(&random, -200, 200);
        delta.y = random_between(&random, -200, 200);
        query_results both[] = {run_queries(loaded, &bodies[i % 2], from, delta),
                                run_queries(opened, &bodies[i % 2], from, delta)};
        const query_results *a = &both[0], *b = &both[1];
        for (size_t k = 0; k < COUNT(a->hits); k++) {
            assert_same(hits[k].status), assert_same(hits[k].hit), assert_same(hits[k].t);
            assert_same(hits[k].normal), assert_same(hits[k].point), assert_same(hits[k].tile);
            hit_count += a->hits[k].hit;
        }
        assert_same(push.contact.hit), assert_same(push.contact.push), assert_same(push.tile);
        assert_same(object);
    }
    return hit_count;
}

static abut_bytes bake(const abut_level *level) {
    size_t size = 0;
    assert_ok(abut_level_bake(level, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(abut_level_bake(level, bytes, size, NULL, NULL));
    return (abut_bytes){bytes, size};
}

size_t check_bake_round_trip(abut_level *loaded) {
    abut_error error = {0};
    abut_bytes bytes = bake(loaded);
    abut_level *opened = abut_level_load_bytes(bytes, "wrong-ending.tmx", NULL, &error);
    assert_string_equal(error.message, "");
    abut_bytes again = bake(opened);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
    free((void *)bytes.data);
    free((void *)again.data);
    abut_level_info before = abut_level_describe(loaded), after = abut_level_describe(opened);
    assert_same_info(&before, &after);
    size_t hit_count = assert_same_query_results(loaded, opened);
    abut_level_destroy(opened);
    abut_level_destroy(loaded);
    return hit_count;
}

void make_solid(void *context, const abut_load_item *item, abut_tile_desc *tile) {
    (void)context, (void)item;
    tile->passable = false;
}
