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
               "<object id='2' name='Knot'><polygon points='0,0 8,8 8,0 0,0 8,8 8,0'/></object>"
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

TEST(the_starting_rules_change_nothing) {
    write_file("mix.tmx",
               "<map width='4' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1'>"
               "<tile id='1' type='Ladder'/><tile id='2' type='OneWay'/><tile id='3'><properties>"
               "<property name='solid' value='true'/></properties></tile></tileset>"
               "<group name='Walls'><layer name='Walls'><data encoding='csv'>1,2,3,0</data></layer>"
               "<layer name='Decor'><data encoding='csv'>1,4,0,0</data></layer></group>"
               "<layer name='Mixed'><data encoding='csv'>1,4,0,0</data></layer></map>");
    assert_int_equal(ABUT("info", "mix.tmx", "--write-rules", "rules.json").status, 0);
    char text[1024];
    read_file("rules.json", text, sizeof text);
    assert_contains(text,
                    "[\n    {\"layer\": \"Walls\", \"class\": \"Ladder\", \"passable\": true},\n"
                    "    {\"layer\": \"Walls\", \"class\": \"OneWay\", \"passable\": false},\n"
                    "    {\"layer\": \"Walls\", \"passable\": false}\n  ]");
    outcome plain = ABUT("info", "mix.tmx", "--json");
    outcome ruled = ABUT("info", "mix.tmx", "--json", "--rules", "rules.json");
    assert_string_equal(ruled.out, plain.out);
}

TEST(a_doubt_names_the_option) {
    write_file("full.tmx",
               "<map width='2' height='2' tilewidth='8' tileheight='8'><tileset firstgid='1'/>"
               "<layer name='wall'><data encoding='csv'>1,1,1,1</data></layer></map>");
    assert_string_equal(ABUT("info", "full.tmx").err,
                        "abut: warning: full.tmx: in doubt: \"wall\": the whole level is solid; to "
                        "settle it, pass --solid LAYER or --rules FILE\n");
}

// The name holds an escape, a one-byte escape (U+009B), a right-to-left override and a delete.
TEST(names_cannot_drive_the_terminal) {
    const char *path = "a\x1B\xC2\x9B.json";
    write_file(path, "{\"tilewidth\":8,\"tileheight\":8,\"layers\":[{\"type\":\"objectgroup\","
                     "\"name\":\"\\u001B\\u009B\\u202E\\u007F\\u0416\"}]}");
    const outcome results[] = {ABUT("info", path), ABUT("info", path, "--json"),
                               ABUT("info", path, "--solid", path)};
    for (size_t i = 0; i < COUNT(results); i++) {
        assert_null(strpbrk(results[i].out, "\x1B\x9B\xAE\x7F"));
        assert_null(strpbrk(results[i].err, "\x1B\x9B\xAE\x7F"));
        assert_contains(results[i].err, "\u0416");
    }
    assert_contains(results[1].out, "\"\\u001B\\u009B\\u202E\\u007F\u0416\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_lists_flat_layers_and_warnings),
        cmocka_unit_test(the_summary_keeps_its_columns),
        cmocka_unit_test(with_nothing_solid_the_warning_names_the_option),
        cmocka_unit_test(a_missing_map_is_refused),
        cmocka_unit_test(any_bytes_make_a_name_that_can_be_shown),
        cmocka_unit_test(the_starting_rules_change_nothing),
        cmocka_unit_test(a_doubt_names_the_option),
        cmocka_unit_test(names_cannot_drive_the_terminal),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
