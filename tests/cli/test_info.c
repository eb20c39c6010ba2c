// What `abut info` says of a level.
#include "cli/json_output.h"
#include "cli/printable_text.h"
#include "program.h"

#include <string.h>

static void write_yard(void) {
    write_file("yard.tmx",
               "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='8'>"
               "<tileset firstgid='1' name='t' tilewidth='16' tileheight='8' tilecount='4'/>"
               "<group name='Back'><layer name='Blüten' width='3' height='2'>"
               "<data encoding='csv'>2,0,0,0,0,0</data></layer></group>"
               "<layer name='Walls' width='3' height='2'>"
               "<data encoding='csv'>0,0,1,1,1,1</data></layer>"
               "<objectgroup name='Things'><object id='1' name='Start' x='4' y='4'/>"
               "<object id='2' name='Knot'><polygon points='0,0 8,8 8,0 0,8'/></object>"
               "</objectgroup></map>");
}

static void assert_layer(const json_t *answer, size_t index, const char *name, const char *kind,
                         json_int_t cells, bool solid) {
    const json_t *layer = json_array_get(json_object_get(answer, "layers"), index);
    assert_string_equal(text_in(layer, "name"), name);
    assert_string_equal(text_in(layer, "kind"), kind);
    assert_int_equal(number_in(layer, "cells"), cells);
    assert_ptr_equal(json_object_get(layer, "solid"), json_boolean(solid));
    assert_true(strlen(text_in(layer, "why")) > 0);
}

TEST(json_lists_flat_layers_and_warnings) {
    write_yard();
    outcome result = ABUT("info", "yard.tmx", "--json");
    json_t *answer = answer_of(result);
    assert_string_equal(text_in(answer, "orientation"), "orthogonal");
    assert_int_equal(number_in(answer, "tile_width"), 16);
    assert_int_equal(number_in(answer, "tile_height"), 8);
    assert_int_equal(number_in(answer, "objects"), 2);
    assert_int_equal(json_array_size(json_object_get(answer, "layers")), 3);
    assert_layer(answer, 0, "Blüten", "tiles", 1, false);
    assert_layer(answer, 1, "Walls", "tiles", 4, true);
    assert_layer(answer, 2, "Things", "objects", 0, false);
    assert_int_equal(json_array_size(json_object_get(answer, "warnings")), 1);
    assert_contains(json_string_value(json_array_get(json_object_get(answer, "warnings"), 0)),
                    "Knot");
    assert_contains(result.out, "\"bounds\":[0,0,48,16],\"weld\":0.5");
    json_decref(answer);
}

TEST(the_summary_keeps_its_columns) {
    write_yard();
    outcome result = ABUT("info", "yard.tmx", "--solid", "Back");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "48 x 16 px, from (0, 0)");
    assert_contains(result.out, "\nBlüten  tiles             1           1  ");
    assert_contains(result.out, "\nWalls   tiles             4           -  ");
}

TEST(with_nothing_solid_the_warning_names_the_option) {
    write_file("bare.tmx", "<map tilewidth='8' tileheight='8'><objectgroup name='Ground'/></map>");
    assert_contains(ABUT("info", "bare.tmx").err,
                    "bare.tmx: nothing is solid: choose the solid layers with --solid LAYER; "
                    "the layers are \"Ground\"\n");
}

TEST(a_missing_map_is_refused) {
    assert_refused(ABUT("info"), 2, "MAP", "needs");
    assert_refused(ABUT("info", "nowhere.tmx", "--json"), 1, "nowhere.tmx", "abut:");
}

TEST(any_bytes_make_a_name_that_can_be_shown) {
    assert_string_equal(make_printable("a\n\xFF\xC3\xA9\xEF\xBF\xBF\xE2\x82").text, "a?"
                                                                                    "?\xC3\xA9?"
                                                                                    "?"
                                                                                    "?");
    char lengthy[200] = {0};
    memset(lengthy, 'x', sizeof lengthy - 1);
    assert_string_equal(make_printable(lengthy).text + MAX_NAME_LENGTH, "...");
    json_t *text = json_text("\xC3\xA9\n\xE9");
    assert_string_equal(json_string_value(text), "\xC3\xA9\n?");
    json_decref(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_lists_flat_layers_and_warnings),
        cmocka_unit_test(the_summary_keeps_its_columns),
        cmocka_unit_test(with_nothing_solid_the_warning_names_the_option),
        cmocka_unit_test(a_missing_map_is_refused),
        cmocka_unit_test(any_bytes_make_a_name_that_can_be_shown)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
