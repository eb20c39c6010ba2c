// LDtk projects: IntGrid values, tiles, entities and worlds, in both current and old file versions.
#include "load/levels.h"

#define KEEP FIXTURES "rooms/keep.ldtk"
#define LEVEL(name, layers)                                                                        \
    "{'identifier':'" name                                                                         \
    "','pxWid':32,'pxHei':16,'worldX':-1,'worldY':-1,'layerInstances':[" layers "]}"
#define PROJECT(layers) "{'jsonVersion':'1','levels':[" LEVEL("A", layers) "]}"
#define GRID(width, height, rest)                                                                  \
    "{'__identifier':'Walls','__type':'IntGrid','__gridSize':16,'__cWid':" #width                  \
    ",'__cHei':" #height "," rest "}"
#define IN_LAYER "maps/test: level \"A\", LDtk layer \"Walls\": "

TEST(values_and_entities_lie_at_their_levels_place) {
    abut_level *level = abut_level_load(KEEP, NULL, NULL);
    assert_warnings(level, "");
    abut_level_info info = abut_level_describe(level);
    assert_true(info.room_count == 3 && info.rooms[0].loaded && !info.rooms[1].loaded);
    assert_exact(abut_property_number(info.rooms[0].properties, "dark", 0), 1);
    assert_row(level, 1, 0, ".o.");
    assert_row(level, 1, 1, "###");
    assert_bounds(tile_in(level, 1, 0, 1), -48, 48, -32, 64);
    assert_string_equal(info.layers[1].tiles[0].class_name, "ladder");
    assert_non_null(abut_property_find(info.layers[1].tiles[0].properties, "climb"));
    assert_string_equal(info.layers[2].name, "Walls/tiles");
    assert_row(level, 2, 0, "o..");

    const abut_object *guard = abut_level_find(level, NULL, "Guard", "Guard");
    assert_string_equal(guard->id, "e-1");
    assert_vec(guard->position, -39, 48);
    assert_bounds(*guard, -42, 38, -36, 48);
    assert_string_equal(abut_property_find(guard->properties, "speed")->text, "0.1");
    assert_exact(abut_property_number(guard->properties, "patrol.0.cx", 0), 2);
    assert_exact(abut_property_number(guard->properties, "foe", 0), 1);
    assert_null(abut_property_find(guard->properties, "key"));
    abut_level_destroy(level);
}

TEST(stacked_and_shifted_tiles_collide_where_they_are_drawn) {
    abut_level *level = abut_level_load(KEEP, &(abut_load_desc){.room = "a-3"}, NULL);
    assert_warnings(level, "");
    assert_int_equal(abut_level_describe(level).layer_count, 3);
    assert_true(solid_at(level, 1, 105) && !solid_at(level, 4, 105) && solid_at(level, 7, 105));
    assert_bounds(tile_in(level, 2, 2, -1), 19, 99, 27, 107);
    assert_true(solid_at(level, 26.5, 99.5));
    assert_row(level, 0, 0, "#o..");
    abut_level_destroy(level);
}

TEST(old_files_count_from_zero_and_keep_sizes_in_definitions) {
    abut_level *level =
        good_level("{'jsonVersion':'0.5.0','defs':{'layers':[{'uid':1,'intGridValues':[{'"
                   "identifier':'dirt'},"
                   "{'identifier':'water'}]}],'entities':[{'uid':2,'width':4,'height':6,'pivotX':1,"
                   "'pivotY':1}],"
                   "'tilesets':[{'uid':3,'pxWid':64,'tileGridSize':16}]},'levels':[" LEVEL(
                       "A", GRID(3, 1,
                                 "'layerDefUid':1,'intGrid':[{'coordId':0,'v':0},{'coordId':2,'v':"
                                 "1}],"
                                 "'__tilesetDefUid':3,'autoLayerTiles':[{'px':[0,0],'src':[32,16]}"
                                 "]") ",{'__type':'Entities','__gridSize':16,'entityInstances':[{'"
                                      "defUid':2,'px':[9,9]}]}") "]}",
                   NULL);
    assert_row(level, 0, 0, "#.o");
    assert_int_equal(tile_in(level, 1, 0, 0).id, 7);
    assert_bounds(abut_level_describe(level).objects[0], 5, 3, 9, 9);
    abut_level_destroy(level);
}

TEST(linear_worlds_lie_in_a_row_unless_a_level_is_alone) {
#define FLOOR(name) LEVEL(name, GRID(2, 1, "'intGridCsv':[1,1]"))
    static const char text[] =
        "{'jsonVersion':'1','levels':[],'worlds':["
        "{'identifier':'Up','worldLayout':'LinearVertical','levels':[" FLOOR("A") "," FLOOR(
            "B") "]},"
                 "{'identifier':'On','worldLayout':'LinearHorizontal','levels':[" FLOOR(
                     "A") "," FLOOR("C") "]}]}";
    static const struct {
        const char *room;
        abut_vec size;
    } cases[] = {
        {"B", {32, 16}}, {"On/A", {32, 16}}, {"Up", {32, 32}}, {"On", {64, 16}}, {NULL, {64, 32}}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_load_desc desc = {.room = cases[i].room, .all_rooms = !cases[i].room};
        abut_level *level = try_level(text, &desc, NULL);
        assert_bounds(abut_level_describe(level), 0, 0, cases[i].size.x, cases[i].size.y);
        assert_int_equal(abut_level_describe(level).warning_count, desc.all_rooms);
        abut_level_destroy(level);
    }
    abut_error error;
    assert_null(try_level(text, &(abut_load_desc){.room = "D"}, &error));
    assert_string_equal(
        error.message,
        "maps/test: no level or room is called \"D\"; there are \"A\", \"B\", \"On/A\", \"C\"");
}

TEST(faults_are_named) {
    assert_refused(PROJECT(GRID(2, 1, "'intGridCsv':[1]")), ABUT_BAD_DATA,
                   IN_LAYER "\"intGridCsv\" has 1 cells, but 2 x 1 is 2");
    assert_refused(PROJECT(GRID(2, 1, "'intGridCsv':[1,-1]")), ABUT_BAD_DATA,
                   IN_LAYER "cell (1, 0): the value is not a whole number from 0 to 67108863");
    assert_refused(PROJECT(GRID(2, 1, "'intGrid':[{'coordId':2,'v':0}]")), ABUT_BAD_DATA,
                   IN_LAYER "entry 1 of \"intGrid\" has no \"coordId\" in the layer");
    assert_refused(PROJECT(GRID(8192, 8192, "'intGrid':7") "," GRID(1, 1, "'intGrid':[]")),
                   ABUT_OVER_LIMIT,
                   IN_LAYER "1 x 1 cells take the level past the limit of 67108864");
    assert_refused(LEVEL("A", ""), ABUT_BAD_DATA,
                   "maps/test: this LDtk level's values and tiles are defined in its project: open "
                   "the .ldtk file, and choose the level \"A\"");
}

// Tiles of 32 pixels in cells of 16. Tile 0 has a gap at its top. The third tile is flipped in x.
#define BIG_TILES(pivot)                                                                           \
    "{'jsonVersion':'1','defs':{'layers':[{'uid':1," pivot                                         \
    "}],'tilesets':[{'uid':9,'tileGridSize':32,"                                                   \
    "'customData':[{'tileId':0,'data':'{\\'top\\':4}'}]}]},'levels':[{'identifier':'A','pxWid':"   \
    "128,'pxHei':48,"                                                                              \
    "'layerInstances':[{'__identifier':'Walls','__type':'Tiles','layerDefUid':1,'__tilesetDefUid'" \
    ":9,"                                                                                          \
    "'__gridSize':16,'__cWid':8,'__cHei':3,'gridTiles':[{'px':[0,16],'t':0},{'px':[48,16],'t':1}," \
    "{'px':[112,16],'t':1,'f':1}]}]}]}"

TEST(large_tiles_stand_where_they_are_drawn) {
    abut_level *level = good_level(BIG_TILES("'tilePivotX':0"), NULL);
    assert_bounds(tile_in(level, 0, 0, 1), 0, 20, 32, 48);
    assert_bounds(tile_in(level, 0, 3, 1), 48, 16, 80, 48);
    assert_bounds(tile_in(level, 0, 7, 1), 96, 16, 128, 48);
    assert_true(solid_at(level, 79, 47) && !solid_at(level, 16, 19));
    abut_level_destroy(level);
    level = good_level(BIG_TILES("'tilePivotX':0.5,'tilePivotY':1"), NULL);
    assert_bounds(tile_in(level, 0, 3, 1), 40, 0, 72, 32);
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_entities_lie_at_their_levels_place),
        cmocka_unit_test(stacked_and_shifted_tiles_collide_where_they_are_drawn),
        cmocka_unit_test(old_files_count_from_zero_and_keep_sizes_in_definitions),
        cmocka_unit_test(linear_worlds_lie_in_a_row_unless_a_level_is_alone),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(large_tiles_stand_where_they_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
