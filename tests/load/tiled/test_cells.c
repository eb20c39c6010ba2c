// The cells of Tiled's layers: their encodings, the chunks of infinite maps, and layer offsets.
#include "common/random.h"
#include "load/levels.h"
#include "load/packed.h"

#include <stdio.h>
#include <string.h>

TEST(every_encoding_gives_the_same_cells) {
    static const char *const maps[] = {
        TMX(3, 2, TILESET("") LAYER("L", AS_CSV)),
        TMX(3, 2, TILESET("") LAYER("L", "\r\n" AS_CSV ",\r\n\r\n")),
        TMX(3, 2, TILESET("") PACKED("", AS_RAW)),
        TMX(3, 2, TILESET("") PACKED("zlib", AS_ZLIB)),
        TMX(3, 2, TILESET("") PACKED("gzip", AS_GZIP)),
        TMX(3, 2, TILESET("") PACKED("zstd", AS_ZSTD)),
        "<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(
            3, 2,
            TILESET("") "<layer><data><tile gid='1'/> <tile/>"
                        "<tile gid='2147483650'/><tile gid='1879048195'/><tile gid='0'/><tile "
                        "gid='300'/></data></layer>"),
        TMJ(3, 2, "{'type':'tilelayer','data':[" AS_CSV ".0]}"),
        TMJ(3, 2, "{'type':'tilelayer','encoding':'base64','data':'" AS_RAW "'}"),
        TMJ(3, 2,
            "{'data':'" AS_ZSTD "','type':'tilelayer','encoding':'base64','compression':'zstd'}"),
        TMJ(3, 2,
            "{'type':'tilelayer','encoding':'base64','compression':'gzip','chunks':["
            "{'x':0,'y':0,'width':3,'height':2,'data':'" AS_GZIP "'}]}"),
    };
    static const uint32_t values[] = {
        1, 0, 2 | ABUT_CELL_FLIP_X, 3 | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL, 0, 300};
    for (size_t i = 0; i < COUNT(maps); i++) {
        abut_level *level = good_level(maps[i], NULL);
        assert_int_equal(abut_level_describe(level).layers[0].cell_count, 4);
        for (int cell = 0; cell < 6; cell++) {
            assert_int_equal(tile_in(level, 0, cell % 3, cell / 3).value, values[cell]);
        }
        abut_level_destroy(level);
    }
}

TEST(offsets_add_up_through_groups_and_hidden_layers_count) {
    abut_level *level = good_level(
        TMX(1, 1,
            TILESET("") "<group offsetx='100' offsety='-0.25' visible='0'><group offsetx='1e1'>"
                        "<imagelayer/><layer name='in' offsetx='1' offsety='3'><data "
                        "encoding='csv'>1</data></layer>"
                        "</group></group><novelty/>" LAYER("out", "1")),
        "in");
    assert_int_equal(abut_level_describe(level).layer_count, 2);
    assert_bounds(tile_in(level, 0, 0, 0), 111, 2.75, 127, 18.75);
    assert_bounds(tile_in(level, 1, 0, 0), 0, 0, 16, 16);
    assert_true(solid_at(level, 112, 3));
    abut_level_destroy(level);
}

TEST(an_infinite_layer_may_be_empty) {
    abut_level *level =
        good_level("<map infinite='1' width='9' height='9' tilewidth='8' tileheight='4'>"
                   "<layer><data encoding='csv'/></layer></map>",
                   NULL);
    assert_vec(abut_level_describe(level).tile_size, 8, 4);
    assert_int_equal(tile_in(level, 0, -1000, 1000).id, 0);
    abut_level_destroy(level);
}

enum { SIDE = 48, CORNER = -24, TEXT_SIZE = 16384 };

#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT_SIZE - strlen(text), __VA_ARGS__)

// Appends one random chunk to both the XML and the JSON text, and records its cells in `grid`.
static void add_chunk(rng *random, char *xml, char *json, uint32_t grid[SIDE][SIDE]) {
    int width = random_int(random, 1, 9), height = random_int(random, 1, 9);
    int x = random_int(random, 0, SIDE - width), y = random_int(random, 0, SIDE - height);
    APPEND(xml, "<chunk x='%d' y='%d' width='%d' height='%d'>", x + CORNER, y + CORNER, width,
           height);
    APPEND(json, "{'x':%d,'y':%d,'width':%d,'height':%d,'data':[", x + CORNER, y + CORNER, width,
           height);
    for (int i = 0; i < width * height; i++) {
        uint32_t id = (uint32_t)random_int(random, 0, 3);
        uint32_t value = id ? id | (uint32_t)random_int(random, 0, 7) << 29 : 0;
        grid[y + i / width][x + i % width] = value;
        APPEND(xml, "<tile gid='%u'/>", (unsigned)value);
        APPEND(json, "%s%u", i ? "," : "", (unsigned)value);
    }
    APPEND(xml, "</chunk>");
    APPEND(json, "]}");
}

static void check_grid(const char *text, uint32_t grid[SIDE][SIDE]) {
    abut_level *level = good_level(text, "L");
    uint64_t filled = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t value = grid[i / SIDE][i % SIDE];
        assert_int_equal(tile_in(level, 0, i % SIDE + CORNER, i / SIDE + CORNER).value, value);
        filled += value != 0;
    }
    assert_int_equal(abut_level_describe(level).layers[0].cell_count, filled);
    abut_level_destroy(level);
}

TEST(random_chunks_land_in_their_cells) {
    rng random = {11};
    for (size_t i = 0; i < case_count(100); i++) {
        uint32_t grid[SIDE][SIDE] = {{0}};
        char xml[TEXT_SIZE] =
            "<map infinite='1' tilewidth='8' tileheight='8'>" TILESET("") "<layer name='L'><data>";
        char json[TEXT_SIZE] =
            "{'infinite':true,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':1}],"
            "'layers':[{'type':'tilelayer','name':'L','chunks':[";
        for (int chunks = random_int(&random, 1, 6); chunks > 0; chunks--) {
            add_chunk(&random, xml, json, grid);
            APPEND(json, "%s", chunks > 1 ? "," : "]}]}");
        }
        APPEND(xml, "</data></layer></map>");
        check_grid(xml, grid);
        check_grid(json, grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(offsets_add_up_through_groups_and_hidden_layers_count),
        cmocka_unit_test(an_infinite_layer_may_be_empty),
        cmocka_unit_test(random_chunks_land_in_their_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
