// CSV grids as Tiled, spreadsheets and people save them.
#include "load/levels.h"

#include <stdio.h>
#include <string.h>

static const abut_load_desc sized = {.csv_tile_size = {16, 8}};

// Fails the test unless the grid loads with the tile ids in `ids`, where a slash ends each row.
static void assert_ids(const char *text, const abut_load_desc *desc, const char *ids) {
    abut_error error = {0};
    abut_level *level = try_level(text, desc, &error);
    assert_string_equal(error.message, "");
    assert_warnings(level, "");
    abut_vec size = abut_level_describe(level).bounds.max;
    char got[256] = "";
    for (int y = 0; y < (int)size.y / 8; y++) {
        for (int x = 0; x < (int)size.x / 16; x++) {
            size_t used = strlen(got);
            snprintf(got + used, sizeof got - used, "%u%c", (unsigned)tile_in(level, 0, x, y).id,
                     x + 1 < (int)size.x / 16 ? ' ' : '/');
        }
    }
    abut_level_destroy(level);
    if (strcmp(got, ids) != 0) {
        fail_msg("%s gives %s, not %s", text, got, ids);
    }
}

TEST(every_spelling_reads_alike) {
    static const char *const spellings[] = {
        "1,0,7\n0,2,0\n",
        "\xEF\xBB\xBF 1,0,7\r\n0,2,0",
        "1;0;7,0\r0;2;0\r",
        "1\t0\t7\n0\t2\t0\t\n",
        "  1  0 7 \n 0 2   0\n",
        "'1','0','7'\n'0', '2' ,'0'\n",
        "'1,0,7'\n'0,2,0'\n",
        "1,0,7,\n0,2,0,\n",
        "1,0,7,\n0,2,0\n",
        "\n\n1,0,7\n \n0,2,0\n\n",
        "Level 1\n1,0,7\n0,2,0\n",
        "sep=;\nH\xF6hle;;\n;;\nA;B;C\n1;0;7\n0;2;0\n;;\n",
        "# 3, 2\n1,0,7 // top\n// next\n0,2,0 # floor\n",
        "1.0,0.0,7.000e+00\n-0,+2,0\n",
        "#TODO\n1,0,7\n0,2,0\n",
        "Cave; first draft\n1\t0\t7\n0\t2\t0\n",
        "1,,7\n,2,\n",
    };
    for (size_t i = 0; i < COUNT(spellings); i++) {
        assert_ids(spellings[i], &sized, "1 0 7/0 2 0/");
    }
    assert_ids(",,\n,3,\n,,\n1,1,1\n", &sized, "0 0 0/0 3 0/0 0 0/1 1 1/");
    assert_ids("1\n0\n2\n", &sized, "1/0/2/");
}

TEST(the_empty_value_decides_the_ids) {
    abut_load_desc desc = sized;
    assert_ids("0,-1,4", &desc, "1 0 5/");
    desc.has_csv_empty = true;
    desc.csv_empty = 9;
    assert_ids("0,9,4", &desc, "9 0 4/");
    desc.csv_empty = -1;
    assert_ids("0,0,4", &desc, "1 1 5/");
    assert_ids("rock,rock,rock\n-1,ice,4\n", &desc, "6 6 6/0 7 5/");
}

TEST(tileds_flags_and_names_are_kept) {
    abut_load_rule ramp = {.first = 3, .tile.slope = {0, 8}};
    abut_load_desc desc = {.csv_tile_size = {16, 8}, .rules = &ramp, .rule_count = 1};
    abut_level *level = try_level("2,-2147483646,-1,ice", &desc, NULL);
    assert_row(level, 0, 0, "##.#");
    assert_true(solid_at(level, 14, 3) && !solid_at(level, 2, 3));
    assert_true(solid_at(level, 18, 3) && !solid_at(level, 30, 3));
    assert_string_equal(abut_level_describe(level).layers[0].tiles[0].class_name, "ice");
    assert_warnings(
        level,
        "maps/test:1: column 4: \"ice\" is not a number, so words are read as names of tiles\n");
    abut_level_destroy(level);
}

TEST(typos_are_reported_by_line_and_column) {
    static const char *const cases[][2] = {
        {"1,1,1\n1,1\n1,1,1", "maps/test:2: column 3: the row has 2 values, but line 1 has 3"},
        {"1,1,1,\n1,1,\n", "maps/test:2: column 3: the row has 2 values, but line 1 has 3"},
        {"1,1\n1,1\n1,1,1", "maps/test:3: column 3: the row has 3 values, but line 1 has 2"},
        {"1,1\r\n1,l", "maps/test:2: column 2: \"l\" is not a number"},
        {"x,1\n1,1", "maps/test:1: column 1: \"x\" is not a number"},
        {"1,#REF!\n1,1", "maps/test:1: column 2: \"#REF!\" is not a number"},
        {"1,1\n#N/A,1", "maps/test:2: column 1: \"#N/A\" is not a number"},
        {"1,1\n1,'1,000'", "maps/test:2: column 2: \"1,000\" is not a number"},
        {"1,1\n1;1\n1,1", "maps/test:2: column 2: the row has 1 values, but line 1 has 2"},
        {"1,1\n1,1\n```", "maps/test:3: column 2: the row has 1 values, but line 1 has 2"},
        {"1,1\n1,1\x1A", "maps/test:2: column 2: \"1?\" is not a number"},
        {"1,1\n1,0x1", "maps/test:2: column 2: \"0x1\" is not a number"},
        {"-1,1\n1,H\xF6hle", "maps/test:2: the text is not UTF-8: save the file in that encoding"},
        {"1,2.5", "maps/test:1: column 2: \"2.5\" is not a whole number of 32 bits"},
        {"1,-2",
         "maps/test:1: column 2: \"-2\" is not a tile id; if it means empty, set csv_empty"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_error error;
        assert_null(try_level(cases[i][0], &sized, &error));
        assert_string_equal(error.message, cases[i][1]);
    }
    assert_refused("1,0", ABUT_BAD_ARGUMENT,
                   "maps/test: a CSV grid does not say how large its cells are: set csv_tile_size");
}

TEST(a_grid_past_the_limit_is_refused) {
    enum { SIDE = 8200 };
    static char text[4 * SIDE + 1];
    for (size_t i = 0; i + 1 < sizeof text; i += 2) {
        text[i] = '1';
        text[i + 1] = i / 2 < SIDE ? ',' : '\n';
    }
    abut_error error;
    assert_null(try_level(text, &sized, &error));
    assert_string_equal(error.message,
                        "maps/test: 8201 x 8200 cells take the level past the limit of 67108864");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_reads_alike),
        cmocka_unit_test(the_empty_value_decides_the_ids),
        cmocka_unit_test(tileds_flags_and_names_are_kept),
        cmocka_unit_test(typos_are_reported_by_line_and_column),
        cmocka_unit_test(a_grid_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
