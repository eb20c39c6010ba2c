// Bad or oversized input is refused, with a one-line message that gives the file, the location and
// the cause.
#include "levels.h"
#include "packed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IN_LAYER "maps/test:1: layer \"L\": "

TEST(broken_files) {
    static const char *const cases[][2] = {
        {"", "maps/test: the file is empty"},
        {" \r\n", "maps/test: the file is empty"},
        {"\x89PNG", "maps/test: not a level: it is neither XML, JSON nor a grid of numbers"},
        {"// mine\n{'data':[1,2,3]}",
         "maps/test:2: JSON or XML starts here, but other text comes before it"},
        {"{'a':'\\u0000'}", "maps/test:1: a string holds a NUL character"},
        {"<tileset/>", "maps/test: not a level: it holds a \"tileset\""},
        {"{'tilewidth':8}", "maps/test: not a level: it holds a \"tileset\""},
        {"\n<map>\n<layer>", "maps/test:3: the XML is cut off"},
        {"<map>\n</layer>", "maps/test:2: bad XML at column 3: mismatched tag"},
        {"{'layers':\n[", "maps/test:2: the JSON is cut off"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>",
         "maps/test:1: a DOCTYPE with declarations of its own is not allowed"},
        {"<map tileheight='8'/>", "maps/test:1: \"tilewidth\" is missing"},
        {"<map tilewidth='0'/>", "maps/test:1: tilewidth is 0, but must be at least 1"},
        {"<map tilewidth='nan'/>", "maps/test:1: tilewidth \"nan\" is not a number"},
        {"<map orientation='a&#10;b'/>", "maps/test:1: unknown orientation \"a?b\""},
        {"<map orientation='a&#x202E;&#x9B;\u00E9'/>", "maps/test:1: unknown orientation \"a?"
                                                       "?\u00E9\""},
        {"{'layers':[{'data':[1,\n2,3,4,5] x",
         "maps/test:2: bad JSON at column 10: '}' expected near 'x'"},
        {TMJ(1, 1, "{'name':'L','type':'tilelayer','data':[[1]]}"),
         "maps/test: layer \"L\": \"data\" is not a list of numbers"},
        {"{'layers':7}", "maps/test: \"layers\" is not a list"},
        {TMJ(1, 1, "{'name':'L','type':'mist'}"),
         "maps/test: layer \"L\": unknown layer type \"mist\""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(cases[i][0], ABUT_BAD_DATA, cases[i][1]);
    }
}

TEST(broken_cells) {
    static const char *const cases[][2] = {
        {TMX(2, 2, LAYER("L", "0,0,0")), IN_LAYER "the data has 3 cells, but 2 x 2 is 4"},
        {TMX(2, 1, LAYER("L", "0,-1")), IN_LAYER "cell (1, 0): \"-1\" is not a tile id"},
        {TMX(1, 1, LAYER("L", "4294967296")),
         IN_LAYER "cell (0, 0): \"4294967296\" is not a tile id"},
        {TMX(1, 2, LAYER("L", "0,5")), IN_LAYER "cell (0, 1): tile id 5 is in no tileset"},
        {TMX(1, 1, "<layer name='L'/>"), IN_LAYER "\"data\" is missing"},
        {TMX(7, 1, PACKED("", AS_RAW)), IN_LAYER "the data has 6 cells, but 7 x 1 is 7"},
        {TMX(7, 1, PACKED("zlib", AS_ZLIB)), IN_LAYER "the data has 6 cells, but 7 x 1 is 7"},
        {TMX(5, 1, PACKED("gzip", AS_GZIP)),
         IN_LAYER "the data has more than 5 cells, but 5 x 1 is 5"},
        {TMX(5, 1, PACKED("zstd", AS_ZSTD)),
         IN_LAYER "the data has more than 5 cells, but 5 x 1 is 5"},
        {TMX(6, 1, PACKED("zlib", AS_RAW)),
         IN_LAYER "the compressed data is corrupt: incorrect header check"},
        {TMX(6, 1, PACKED("zlib", "eJxj")),
         IN_LAYER "the compressed data is corrupt: it is cut off"},
        {TMX(6, 1, PACKED("lz4", AS_RAW)), IN_LAYER "unknown compression \"lz4\""},
        {TMX(6, 1, PACKED("", "AA*A")), IN_LAYER "the data is not base64 at character 5"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(cases[i][0], ABUT_BAD_DATA, cases[i][1]);
    }
}

TEST(a_level_from_memory_does_not_read_the_disk) {
    assert_refused(TMX(1, 1, "<tileset firstgid='1' source='../" FIXTURES "tiles/stone.tsx'/>"),
                   ABUT_CANNOT_READ,
                   "maps/test:1: cannot read the tileset " FIXTURES
                   "tiles/stone.tsx: a level loaded from memory needs abut_load_desc.files");
}

TEST(too_many_cells_are_refused_before_any_is_unpacked) {
    assert_refused(TMX(100000, 100000, LAYER("L", "0")), ABUT_OVER_LIMIT,
                   IN_LAYER "100000 x 100000 cells take the level past the limit of 67108864");
    assert_refused(
        TMX(8192, 8192, PACKED("zlib", "broken") LAYER("L", "0")), ABUT_OVER_LIMIT,
        "maps/test:3: layer \"L\": 8192 x 8192 cells take the level past the limit of 67108864");
    assert_refused(TMX(1, 1, TILESET("") LAYER("L", "67108864")), ABUT_OVER_LIMIT,
                   IN_LAYER "cell (0, 0): tile id 67108864 is past the limit");
}

// The JSON is cut off, so if the parser saw it, the load would fail with a different error.
TEST(too_many_listed_cells_are_refused_before_the_file_is_parsed) {
    static const char start[] = "{\"layers\":[{\"data\":[";
    size_t size = sizeof start - 1 + 2 * ((size_t)ABUT_LOAD_MAX_CELLS + 1);
    char *text = malloc(size);
    assert_non_null(text);
    memcpy(text, start, sizeof start - 1);
    for (size_t i = sizeof start - 1; i < size; i += 2) {
        text[i] = '1';
        text[i + 1] = ',';
    }
    abut_error error;
    assert_null(abut_level_load_bytes((abut_bytes){text, size}, "big", NULL, &error));
    assert_int_equal(error.status, ABUT_OVER_LIMIT);
    assert_string_equal(error.message, "big: the file lists more than the limit of 67108864 cells");

    // With one cell fewer the file reaches the parser. The '?' makes the parser fail at once.
    text[1] = '?';
    assert_null(abut_level_load_bytes((abut_bytes){text, size - 2}, "big", NULL, &error));
    assert_int_equal(error.status, ABUT_BAD_DATA);
    free(text);
}

// Loads the five parts joined in order, with parts[1] repeated `first` times and parts[3] repeated
// `second` times. Returns the load's status.
static abut_status load_repeated(const char *const parts[5], size_t first, size_t second) {
    enum { SIZE = 1 << 20 };
    char *text = malloc(SIZE);
    size_t used = 0, times[] = {1, first, 1, second, 1};
    for (size_t part = 0; part < 5; part++) {
        for (size_t i = 0; i < times[part]; i++) {
            used += (size_t)snprintf(text + used, SIZE - used, "%s", parts[part]);
        }
    }
    abut_error error = {0};
    abut_level_destroy(try_level(text, NULL, &error));
    free(text);
    return error.status;
}

TEST(nesting_has_a_limit) {
    static const char *const forms[][5] = {
        {"<map tilewidth='8' tileheight='8'>", "<group>", "", "</group>", "</map>"},
        {"{'tilewidth':8,'tileheight':8,'layers':[", "{'type':'group','layers':[", "", "]}", "]}"},
    };
    for (size_t i = 0; i < COUNT(forms); i++) {
        assert_ok(load_repeated(forms[i], ABUT_LOAD_MAX_DEPTH - 1, ABUT_LOAD_MAX_DEPTH - 1));
        assert_int_equal(load_repeated(forms[i], ABUT_LOAD_MAX_DEPTH, ABUT_LOAD_MAX_DEPTH),
                         ABUT_OVER_LIMIT);
        assert_int_equal(load_repeated(forms[i], 20000, 20000), ABUT_OVER_LIMIT);
    }
}

TEST(layers_and_their_tiles_have_limits) {
    static const char start[] = "<map infinite='1' tilewidth='8' tileheight='8'>"
                                "<tileset firstgid='1'><tile id='0'><objectgroup>";
    static const char *const parts[] = {start, "<object width='1' height='1'/>",
                                        "</objectgroup></tile></tileset>", "<layer/>", "</map>"};
    assert_ok(load_repeated(parts, 1, 100));
    assert_int_equal(load_repeated(parts, 1, ABUT_MAX_LAYERS + 1), ABUT_OVER_LIMIT);
    assert_int_equal(load_repeated(parts, 2048, 1024), ABUT_OVER_LIMIT);
}

// As above, the files are cut off. `item` is one object, among other text that only looks like one.
static void check_object_limit(const char *start, const char *item) {
    size_t size = strlen(start), step = strlen(item);
    char *text = malloc(size + step * (ABUT_LOAD_MAX_OBJECTS + 1) + 1);
    assert_non_null(text);
    memcpy(text, start, size + 1);
    for (size_t i = 0; i <= ABUT_LOAD_MAX_OBJECTS; i++, size += step) {
        memcpy(text + size, item, step + 1);
    }
    abut_error error;
    assert_null(abut_level_load_bytes((abut_bytes){text, size}, "big", NULL, &error));
    assert_string_equal(error.message,
                        "big: the file lists more than the limit of 1048576 objects");
    assert_null(abut_level_load_bytes((abut_bytes){text, size - step}, "big", NULL, &error));
    assert_int_equal(error.status, ABUT_BAD_DATA);
    free(text);
}

TEST(too_many_objects_are_refused_before_the_file_is_parsed) {
    check_object_limit("<map !><objectgroup>", "<object></object>");
    check_object_limit("{?\"objects\":[],\"a\":[{}],\"objects\" : [", "{\"\\\"}{\":[{}]},");
    check_object_limit("{?\"entityInstances\":[", "{},");
}

TEST(only_a_layers_data_is_taken_for_cells) {
    abut_level *level = good_level(TMJ(2, 1,
                                       "{'name':'data','type':'tilelayer','properties':{'data':[7,"
                                       "8],'b':'[{'},'data' : [ 0,\n'1', ]}"),
                                   "data");
    assert_row(level, 0, 0, ".#");
    abut_properties properties = abut_level_describe(level).layers[0].properties;
    assert_true(abut_property_number(properties, "data.0", 0) == 7);
    assert_true(abut_property_number(properties, "data.1", 0) == 8);
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_files),
        cmocka_unit_test(broken_cells),
        cmocka_unit_test(a_level_from_memory_does_not_read_the_disk),
        cmocka_unit_test(too_many_cells_are_refused_before_any_is_unpacked),
        cmocka_unit_test(too_many_listed_cells_are_refused_before_the_file_is_parsed),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(layers_and_their_tiles_have_limits),
        cmocka_unit_test(too_many_objects_are_refused_before_the_file_is_parsed),
        cmocka_unit_test(only_a_layers_data_is_taken_for_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
