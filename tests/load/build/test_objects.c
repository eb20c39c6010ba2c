// Objects and properties as a game reads them, objects that collide, and the user's rules and
// judge.
#include "load/levels.h"

#include <string.h>

#define ONE_WAY PROPERTIES(PROPERTY("one_way", "true"))

static const char *const room = TMX(
    4, 1,
    PROPERTIES(PROPERTY("gravity", "9.5")) TILESET("<tile id='1' type='Slope'>" PROPERTIES(
        PROPERTY("LeftTop", "0") PROPERTY("RightTop", "8")) "</tile><tile id='2' type='Ice'/>")
        LAYER("Ground",
              "1,2,3,9") "<objectgroup name='Walls' offsetx='100'>"
                         "<object id='1' x='0' y='32' width='20' height='8'/>"
                         "<object id='2' name='plank' x='0' y='0' width='40' height='2'>" ONE_WAY
                         "</object>"
                         "<object id='3' name='ledge' x='20' y='32'><polygon points='0,0 20,0 20,8 "
                         "10,4 0,8'/></object>"
                         "</objectgroup>"
                         "<objectgroup name='Things'>"
                         "<object id='4' name='start' type='Spawn' x='5' y='-7'>" PROPERTIES(
                             PROPERTY("lives", "3") PROPERTY("say", "hi") PROPERTY(
                                 "first", "true")) "<point/></object>"
                                                   "<object id='5' type='Spawn' x='9' y='-7'/>"
                                                   "<object id='6' type='Pond' x='0' y='50' "
                                                   "width='10' height='10'><ellipse/></object>"
                                                   "<object id='7' name='patrol' x='1' "
                                                   "y='2'><polyline points='0,0 5,5 0,9'/></object>"
                                                   "</objectgroup>");

static abut_level *load_room(abut_load_desc desc) {
    abut_error error = {0};
    abut_level *level = try_level(room, &desc, &error);
    assert_string_equal(error.message, "");
    return level;
}

TEST(objects_are_found_by_name_and_class) {
    abut_level *level = load_room((abut_load_desc){0});
    assert_warnings(level, "");
    assert_exact(abut_property_number(abut_level_describe(level).properties, "gravity", 0), 9.5);
    const abut_object *start = abut_level_find(level, NULL, NULL, "Spawn");
    assert_ptr_equal(start, abut_level_find(level, NULL, "start", NULL));
    assert_vec(start->position, 5, -7);
    assert_string_equal(start->layer->name, "Things");
    assert_exact(abut_property_number(start->properties, "lives", 0), 3);
    assert_exact(abut_property_number(start->properties, "first", 0), 1);
    assert_exact(abut_property_number(start->properties, "say", -1), -1);
    assert_string_equal(abut_property_find(start->properties, "say")->text, "hi");
    const abut_object *second = abut_level_find(level, start, NULL, "Spawn");
    assert_string_equal(second->id, "5");
    assert_null(abut_level_find(level, second, NULL, "Spawn"));

    const abut_object *pond = abut_level_find(level, NULL, NULL, "Pond");
    assert_false(pond->solid || solid_at(level, 5, 55));
    assert_true(abut_contains(&pond->shape, (abut_pose){0}, V(5, 55)).hit);
    assert_false(abut_contains(&pond->shape, (abut_pose){0}, V(1, 51)).hit);
    assert_vec(abut_level_find(level, NULL, "patrol", NULL)->points[2], 1, 11);
    abut_level_destroy(level);
}

TEST(solid_objects_are_one_solid_and_a_hit_names_its_own) {
    abut_level *level = load_room((abut_load_desc){0});
    abut_level_layer walls = abut_level_describe(level).layers[1];
    assert_true(walls.solid && walls.solid_count == 3);
    assert_string_equal(walls.why, "its name");
    abut_shape box = abut_rect(0, 0, 4, 4);
    abut_move_result moved =
        abut_map_move(abut_level_map(level), &box, abut_at(100, 28), V(30, 1), NULL);
    assert_vec(moved.position, 130, 28);
    assert_string_equal(abut_level_object_met(level, moved.wall.found.tile)->name, "ledge");
    assert_false(abut_map_ray(abut_level_map(level), V(110, 20), V(0, -40), NULL).hit);
    abut_map_hit down = abut_map_ray(abut_level_map(level), V(110, -20), V(0, 40), NULL);
    assert_string_equal(abut_level_object_met(level, down.tile)->name, "plank");
    assert_null(abut_level_tile_met(level, down.tile));
    abut_level_destroy(level);
}

TEST(rules_go_by_class_property_and_id_and_the_first_wins) {
    enum { ICE = 2, WATER = 4 };
    const abut_load_rule rules[] = {
        {.class_name = "Ice", .tile.category = ICE},
        {.property = "RightTop", .value = "8", .tile.gaps.top = 12},
        {.class_name = "Pond", .tile = {.passable = true, .category = WATER}},
        {.layer = "Ground", .first = 2, .last = 9, .tile.faces_off = ABUT_BOTTOM},
        {.layer = "Walls", .property = "one_way", .tile.passable = true}};
    abut_level *level = load_room((abut_load_desc){.rules = rules, .rule_count = COUNT(rules)});
    assert_row(level, 0, 0, "o##-");
    assert_string_equal(abut_level_describe(level).layers[0].why, "the caller's rules");
    assert_bounds(tile_in(level, 0, 1, 0), 16, 12, 32, 16);
    assert_int_equal(tile_in(level, 0, 2, 0).category, ICE);
    abut_map *map = abut_level_map(level);
    assert_string_equal(
        abut_level_tile_met(level, abut_map_ray(map, V(40, -9), V(0, 20), NULL).tile)->class_name,
        "Ice");
    assert_false(abut_map_ray(map, V(110, -20), V(0, 40), NULL).hit);
    assert_false(abut_map_ray(map, V(5, 70), V(0, -15), NULL).hit);
    assert_true(
        abut_map_ray(map, V(5, 70), V(0, -15), &(abut_map_query){.filter.sense = WATER}).hit);
    // The rule for ids 2 to 9 also applies to id 5, which no cell held when the level was loaded.
    assert_ok(abut_map_set_cell(map, 1, (abut_cell){0, 0}, 5, NULL));
    assert_row(level, 0, 0, "-##-");
    abut_level_destroy(level);
}

static void make_ramps(void *context, const abut_load_item *item, abut_tile_desc *tile) {
    ++*(int *)context;
    if (strcmp(item->class_name, "Slope") == 0) {
        tile->slope.left = abut_property_number(item->properties, "LeftTop", 0);
        tile->slope.right = abut_property_number(item->properties, "RightTop", 0);
    }
    tile->passable |= item->id == 9;
}

TEST(a_judge_has_the_last_word) {
    int calls = 0;
    const char *solid = "Ground";
    abut_level *level =
        load_room((abut_load_desc){&solid, 1, .judge = make_ramps, .context = &calls});
    assert_int_equal(calls, 4 + 7);
    assert_row(level, 0, 0, "###o");
    assert_exact(abut_map_ray(abut_level_map(level), V(24, 0), V(0, 16), NULL).point.y, 12);
    assert_false(solid_at(level, 105, 35));
    abut_level_destroy(level);
}

TEST(a_bad_object_is_a_warning_that_names_it_or_with_strict_an_error) {
    const char *text =
        TMX(1, 1,
            "<objectgroup name='Solid'><object id='1' width='4' height='4'/>"
            "<object id='2' name='twice' x='9'><polygon points='0,0 4,4 4,0 0,0 4,4 4,0'/></object>"
            "</objectgroup>");
    abut_level *level = good_level(text, NULL);
    abut_level_info info = abut_level_describe(level);
    assert_int_equal(info.warning_count, 1);
    assert_true(info.warnings[0].bad_shape && info.warnings[0].object == &info.objects[1]);
    assert_non_null(strstr(info.warnings[0].message, "object 2 \"twice\""));
    assert_true(solid_at(level, 2, 2) && !info.objects[1].solid);
    abut_error error;
    assert_null(try_level(text, &(abut_load_desc){.strict = true}, &error));
    assert_string_equal(error.message, info.warnings[0].message);
    abut_level_destroy(level);
}

TEST(levels_share_a_map_and_leave_it_as_they_found_it) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_level *first = load_room((abut_load_desc){.map = map});
    abut_level *second = load_room((abut_load_desc){.map = map, .offset = {1000, 0}});
    assert_true(solid_at(first, 1105, 35) && solid_at(second, 105, 35));
    abut_level_destroy(first);
    assert_true(solid_at(second, 1105, 35) && !solid_at(second, 105, 35));
    abut_level_destroy(second);
    assert_null(try_level(TMX(1, 1, TILESET("") LAYER("Sky", "1")),
                          &(abut_load_desc){.map = map, .strict = true}, NULL));
    assert_int_equal(abut_map_next_layer(map, 0), 0);
    abut_map_destroy(map);
}

// The outline overshoots its top right corner by a pixel.
TEST(a_polygon_that_crosses_itself_is_filled) {
    abut_level *level =
        good_level(TMX(8, 4,
                       "<objectgroup name='Collision'><object y='16'>"
                       "<polygon points='0,0 101,0 100,-1 100,40 0,40'/></object></objectgroup>"),
                   NULL);
    assert_warnings(level, "");
    assert_exact(abut_shape_area(&abut_level_describe(level).objects[0].shape), 100 * 40 + 0.5);
    assert_true(solid_at(level, 50, 17) && solid_at(level, 100.2, 15.8) &&
                !solid_at(level, 100.5, 17));
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_found_by_name_and_class),
        cmocka_unit_test(solid_objects_are_one_solid_and_a_hit_names_its_own),
        cmocka_unit_test(rules_go_by_class_property_and_id_and_the_first_wins),
        cmocka_unit_test(a_judge_has_the_last_word),
        cmocka_unit_test(a_bad_object_is_a_warning_that_names_it_or_with_strict_an_error),
        cmocka_unit_test(levels_share_a_map_and_leave_it_as_they_found_it),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
