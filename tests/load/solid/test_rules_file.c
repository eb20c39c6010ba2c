// A rules file gives the same level as the same rules in C.
#include "common/counting_allocator.h"
#include "load/levels.h"

#include <stdlib.h>

static const char map[] =
    TMX(8, 1,
        TILESET("<tile id='1' type='Plank'/><tile id='6' type='OneWay'/>" TILE(
            2, PROPERTIES(PROPERTY("wet", "2")))) LAYER("Ground", "1,2,3,4,5,6,7,8")
            LAYER("Walls", "1,0,0,0,0,0,0,0"));

static const char rules_text[] =
    "{'solid_layers': ['Ground'], 'comment': 'a test', 'rules': ["
    "{'layer': 'Ground', 'first': 1, 'slope': [0, 16]},"
    "{'class': 'Plank', 'one_way': true, 'gaps': {'bottom': 12}},"
    "{'property': 'wet', 'value': 2, 'passable': true, 'category': 4, 'user': 9},"
    "{'first': 4, 'last': 5, 'heights': [4, 8], 'faces_off': ['left']},"
    "{'first': 6, 'polygons': [[[0, 0], [8, 0], [4, 4], [8, 8], [0, 8]]], 'size': [8, 8], 'shift': "
    "[1, -2]},"
    "{'class': 'OneWay', 'one_way': false}, {'first': 8, 'shapeless': true}]}";

static abut_bytes baked(abut_level *level) {
    size_t size = 0;
    assert_ok(abut_level_bake(level, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(abut_level_bake(level, bytes, size, NULL, NULL));
    abut_level_destroy(level);
    return (abut_bytes){bytes, size};
}

TEST(every_key_has_its_meaning_in_c) {
    abut_shape notch =
        abut_polygon((abut_vec[]){{0, 0}, {8, 0}, {4, 4}, {8, 8}, {0, 8}}, 5, NULL, NULL);
    const abut_load_rule rules[] = {
        {.layer = "Ground", .first = 1, .tile.slope = {0, 16}},
        {.class_name = "Plank", .tile = {.faces_off = ABUT_PLANK, .gaps.bottom = 12}},
        {.property = "wet", .value = "2", .tile = {.passable = true, .category = 4, .user = 9}},
        {.first = 4,
         .last = 5,
         .tile = {.heights = (double[]){4, 8}, .height_count = 2, .faces_off = ABUT_LEFT}},
        {.first = 6,
         .tile = {.shapes = &notch, .shape_count = 1, .size = {8, 8}, .shift = {1, -2}}},
        {.class_name = "OneWay", .all_faces = true},
        {.first = 8, .tile.shapeless = true}};
    const char *ground = "Ground";
    abut_bytes from_c = baked(
        try_level(map, &(abut_load_desc){&ground, 1, rules, COUNT(rules), .strict = true}, NULL));
    abut_level *level =
        try_level_with(map, rules_text, (abut_load_desc){.rules_file = "r.json"}, NULL);
    assert_row(level, 0, 0, "#-o--##o");
    assert_row(level, 1, 0, "o");
    abut_bytes from_file = baked(level);
    assert_int_equal(from_file.size, from_c.size);
    assert_memory_equal(from_file.data, from_c.data, from_c.size);
    free((void *)from_c.data);
    free((void *)from_file.data);
    abut_shape_release(&notch);
}

TEST(rules_in_c_come_first) {
    abut_load_rule rule = {.class_name = "Plank", .tile.passable = true};
    abut_level *level = try_level_with(
        map, rules_text, (abut_load_desc){.rules = &rule, .rule_count = 1, .rules_file = "r.json"},
        NULL);
    assert_row(level, 0, 0, "#oo-");
    abut_level_destroy(level);
}

TEST(a_mistake_is_named_with_its_rule) {
    static const char *const cases[][2] = {
        {"[]", "r.json: not a rules file: it is not a JSON object"},
        {"{\n'rules': [}", "r.json:2: bad JSON at column 11: unexpected token near '}'"},
        {"{'rule': []}",
         "r.json: \"rule\" is not a known key; the keys are solid_layers, rules, comment"},
        {"{'solid_layers': [1]}", "r.json: \"solid_layers\" must hold only names"},
        {"{'rules': [{}, 7]}", "r.json: rule 2: \"rules\" must hold only objects"},
        {"{'rules': [{'layer': 7}]}", "r.json: rule 1: \"layer\" must be a text"},
        {"{'rules': [{'passable': 'no'}]}", "r.json: rule 1: \"passable\" must be true or false"},
        {"{'rules': [{'first': 0}]}",
         "r.json: rule 1: \"first\" must be a whole number from 1 to 67108863"},
        {"{'rules': [{'last': 3}]}", "r.json: rule 1: \"last\" needs a \"first\""},
        {"{'rules': [{'slope': [1]}]}",
         "r.json: rule 1: \"slope\" needs a pair of numbers, like [0, 16]"},
        {"{'rules': [{'slope': [1, -1]}]}",
         "r.json: rule 1: \"slope\" must hold only numbers of 0 or more"},
        {"{'rules': [{'gaps': {'up': 1}}]}",
         "r.json: rule 1: \"up\" is not a known key; the keys are top, bottom, left, right"},
        {"{'rules': [{'gaps': {}, 'slope': [0, 1]}]}",
         "r.json: rule 1: \"slope\" cannot go with another of gaps, slope, heights and polygons"},
        {"{'rules': [{'polygons': [[]]}]}",
         "r.json: rule 1: \"polygons\" has a bad outline: no vertices were given"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_error error;
        assert_null(
            try_level_with(map, cases[i][0], (abut_load_desc){.rules_file = "r.json"}, &error));
        assert_string_equal(error.message, cases[i][1]);
    }
}

TEST(running_out_of_memory_leaks_nothing) {
    abut_level *level = NULL;
    for (size_t fail_at = 1; !level; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        abut_error error = {0};
        abut_load_desc desc = {
            .rules_file = "r.json", .scale = 0.5, .allocator = counting_allocator(&count)};
        level = try_level_with(map, rules_text, desc, &error);
        assert_int_equal(error.status, level ? ABUT_OK : ABUT_OUT_OF_MEMORY);
        abut_level_destroy(level);
        assert_int_equal(count.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_has_its_meaning_in_c),
        cmocka_unit_test(rules_in_c_come_first),
        cmocka_unit_test(a_mistake_is_named_with_its_rule),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
