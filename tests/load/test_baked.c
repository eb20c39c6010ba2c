// A baked level is the level that was loaded: the same description, and the same bits in answers.
#include "common/random.h"
#include "levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1024, QUERIES = 40 };

#define assert_same(field) assert_memory_equal(&a->field, &b->field, sizeof a->field)
#define assert_same_text(field) assert_string_equal(a->field, b->field)
#define assert_same_link(field, list)                                                              \
    assert_int_equal(a->field ? a->field - left->list : -1, b->field ? b->field - right->list : -1)

static void same_properties(abut_properties left, abut_properties right) {
    assert_int_equal(left.count, right.count);
    for (size_t i = 0; i < left.count; i++) {
        const abut_property *a = &left.items[i], *b = &right.items[i];
        assert_same_text(name), assert_same_text(text);
        assert_true(a->number == b->number || (isnan(a->number) && isnan(b->number)));
    }
}

static void same_layers(const abut_level_info *left, const abut_level_info *right) {
    for (size_t i = 0; i < left->layer_count; i++) {
        const abut_level_layer *a = &left->layers[i], *b = &right->layers[i];
        assert_same(kind), assert_same(layer), assert_same(solid), assert_same(cell_count);
        assert_same(solid_count), assert_same(object_count), assert_same(tile_count);
        assert_same_text(name), assert_same_text(class_name), assert_same_text(why);
        assert_same_link(room, rooms);
        same_properties(a->properties, b->properties);
        for (size_t k = 0; k < a->tile_count; k++) {
            assert_same(tiles[k].id), assert_same_text(tiles[k].class_name);
            same_properties(a->tiles[k].properties, b->tiles[k].properties);
        }
    }
}

static void same_shape(const abut_shape *left, const abut_shape *right) {
    assert_int_equal(abut_shape_piece_count(left), abut_shape_piece_count(right));
    for (size_t i = 0; i < abut_shape_piece_count(left); i++) {
        abut_piece pieces[] = {abut_shape_piece(left, i), abut_shape_piece(right, i)};
        const abut_piece *a = &pieces[0], *b = &pieces[1];
        assert_same(count), assert_same(radius), assert_same(part);
        assert_memory_equal(a->vertices, b->vertices, a->count * sizeof *a->vertices);
    }
}

static void same_objects(const abut_level_info *left, const abut_level_info *right) {
    for (size_t i = 0; i < left->object_count; i++) {
        const abut_object *a = &left->objects[i], *b = &right->objects[i];
        assert_same_text(name), assert_same_text(class_name), assert_same_text(id);
        assert_same(form), assert_same(tile), assert_same(solid), assert_same(hidden);
        assert_same(position), assert_same(size), assert_same(angle), assert_same(bounds);
        assert_same(point_count), assert_same_link(layer, layers);
        for (size_t k = 0; k < a->point_count; k++) {
            assert_same(points[k]);
        }
        same_shape(&a->shape, &b->shape);
        same_properties(a->properties, b->properties);
    }
}

static void same_rooms_and_warnings(const abut_level_info *left, const abut_level_info *right) {
    for (size_t i = 0; i < left->room_count; i++) {
        const abut_room *a = &left->rooms[i], *b = &right->rooms[i];
        assert_same_text(name), assert_same(bounds), assert_same(depth), assert_same(loaded);
        same_properties(a->properties, b->properties);
    }
    for (size_t i = 0; i < left->warning_count; i++) {
        const abut_warning *a = &left->warnings[i], *b = &right->warnings[i];
        assert_same_text(message), assert_same(bad_shape), assert_same(tile);
        assert_same_link(object, objects), assert_same_link(layer, layers);
    }
}

static void same_info(const abut_level_info *a, const abut_level_info *b) {
    assert_same(orientation), assert_same(tile_size), assert_same(bounds), assert_same(weld);
    assert_same(welded), assert_same(layer_count), assert_same(object_count);
    assert_same(room_count), assert_same(warning_count);
    same_properties(a->properties, b->properties);
    same_layers(a, b);
    same_objects(a, b);
    same_rooms_and_warnings(a, b);
}

typedef struct answers {
    abut_map_hit hits[2];
    abut_map_contact push;
    ptrdiff_t object;
} answers;

static answers ask(abut_level *level, const abut_shape *body, abut_vec from, abut_vec delta) {
    const abut_map *map = abut_level_map(level);
    answers got = {.hits = {abut_map_ray(map, from, delta, NULL),
                            abut_map_cast(map, body, (abut_pose){.at = from}, delta, NULL)},
                   .push = abut_map_collide(map, body, (abut_pose){.at = from},
                                            &(abut_map_query){.max_depth = 16})};
    const abut_object *object = abut_level_object_met(level, got.hits[1].tile);
    got.object = object ? object - abut_level_describe(level).objects : -1;
    return got;
}

static size_t hit_count;

static void same_answers(abut_level *loaded, abut_level *opened) {
    abut_bounds bounds = abut_level_describe(loaded).bounds;
    abut_shape bodies[] = {abut_box(10, 14), abut_circle(5.5)};
    rng random = {11};
    for (size_t i = 0; i < case_count(QUERIES); i++) {
        abut_vec from, delta;
        from.x = random_between(&random, bounds.min.x, bounds.max.x);
        from.y = random_between(&random, bounds.min.y, bounds.max.y);
        delta.x = random_between(&random, -200, 200);
        delta.y = random_between(&random, -200, 200);
        answers both[] = {ask(loaded, &bodies[i % 2], from, delta),
                          ask(opened, &bodies[i % 2], from, delta)};
        const answers *a = &both[0], *b = &both[1];
        for (size_t k = 0; k < COUNT(a->hits); k++) {
            assert_same(hits[k].status), assert_same(hits[k].hit), assert_same(hits[k].t);
            assert_same(hits[k].normal), assert_same(hits[k].point), assert_same(hits[k].tile);
            hit_count += a->hits[k].hit;
        }
        assert_same(push.contact.hit), assert_same(push.contact.push), assert_same(push.tile);
        assert_same(object);
    }
}

static abut_bytes bake(const abut_level *level) {
    size_t size = 0;
    assert_ok(abut_level_bake(level, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(abut_level_bake(level, bytes, size, NULL, NULL));
    return (abut_bytes){bytes, size};
}

static void check_baking(abut_level *loaded) {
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
    same_info(&before, &after);
    same_answers(loaded, opened);
    abut_level_destroy(opened);
    abut_level_destroy(loaded);
}

// Most of these maps do not say what is solid.
static void make_solid(void *context, const abut_load_item *item, abut_tile_desc *tile) {
    (void)context, (void)item;
    tile->passable = false;
}

static void check_table(const char *table) {
    char path[2 * LINE_SIZE], line[LINE_SIZE], last[LINE_SIZE] = "";
    snprintf(path, sizeof path, "%s/%s", public_maps(), table);
    FILE *file = fopen(path, "r");
    if (!file) {
        print_message("skipped: there is no %s\n", path);
        skip();
        return;
    }
    hit_count = 0;
    for (size_t row = 0; fgets(line, sizeof line, file); row++) {
        line[strcspn(line, "\t")] = '\0';
        if (row == 0 || strcmp(line, last) == 0) {
            continue;
        }
        memcpy(last, line, sizeof last);
        snprintf(path, sizeof path, "%s/%s", public_maps(), line);
        abut_error error = {0};
        abut_load_desc desc = {.judge = row % 2 ? make_solid : NULL};
        abut_level *level = abut_level_load(path, &desc, &error);
        assert_string_equal(error.message, "");
        check_baking(level);
    }
    fclose(file);
    assert_true(hit_count > QUERIES);
}

TEST(public_tiled_maps_answer_alike) { check_table("expected.tsv"); }

TEST(public_ldtk_projects_answer_alike) { check_table("expected-ldtk.tsv"); }

TEST(our_own_maps_answer_alike) {
    check_baking(abut_level_load("examples/ramps.tmx", NULL, NULL));
    check_baking(abut_level_load("tests/fuzz/corpus/readers/objects.tmx", NULL, NULL));
    check_baking(good_level(TMX(1, 1, ""), NULL));
}

TEST(options_that_cannot_apply_are_refused) {
    static const char STORED[] = "tests/level/version-1.abut";
    const char *layer = "Walls";
    const abut_load_desc refused[] = {{.solid_layers = &layer, .solid_layer_count = 1},
                                      {.rules = &(abut_load_rule){.first = 1}, .rule_count = 1},
                                      {.judge = make_solid},
                                      {.weld = 1},
                                      {.no_weld = true},
                                      {.room = "A"},
                                      {.all_rooms = true},
                                      {.offset = {0, 1}},
                                      {.csv_tile_size = {8, 8}},
                                      {.has_csv_empty = true}};
    abut_error error;
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_null(abut_level_load(STORED, &refused[i], &error));
        assert_int_equal(error.status, ABUT_BAD_ARGUMENT);
        assert_non_null(strstr(error.message, "version-1.abut: a baked level cannot take"));
    }
    abut_map *map = abut_map_create(NULL, NULL);
    assert_null(abut_level_load(STORED, &(abut_load_desc){.map = map, .strict = true}, &error));
    assert_non_null(strstr(error.message, "knot"));
    assert_int_equal(abut_map_next_layer(map, 0), 0);
    abut_level *level = abut_level_load(STORED, &(abut_load_desc){.map = map}, &error);
    assert_ptr_equal(abut_level_map(level), map);
    abut_level_destroy(level);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(public_tiled_maps_answer_alike),
        cmocka_unit_test(public_ldtk_projects_answer_alike),
        cmocka_unit_test(our_own_maps_answer_alike),
        cmocka_unit_test(options_that_cannot_apply_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
