// abut query MAP, on maps that are small enough to work out by hand.
#include "requests.h"

#include <stdio.h>

// Ground, in cells of 16:   . . . ~    # is id 4, flipped in cell (1, 1)
//                           . # # .    - is id 2, a bar from 1 to 3 below its top
//                           - # # .    ~ is id 3, which is not solid
// The other tile layer is 100 to the right and 4 down, and has one # in its first cell.
static const char room[] =
    "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>"
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4' columns='4'>"
    "<tile id='1'><properties><property name='top' value='1'/>"
    "<property name='bottom' value='13'/></properties></tile>"
    "<tile id='3'><properties><property name='solid' value='true'/></properties></tile></tileset>"
    "<objectgroup name='Spawns'/>"
    "<layer name='Ground' width='4' height='3'>"
    "<data encoding='csv'>0,0,0,3, 0,2147483652,4,0, 2,4,4,0</data></layer>"
    "<layer name='Café \"B\"' width='4' height='3' offsetx='100' offsety='4'>"
    "<data encoding='csv'>4,0,0,0, 0,0,0,0, 0,0,0,0</data></layer></map>";

static const char endless[] =
    "<map orientation='orthogonal' infinite='1' width='1' height='1' tilewidth='8' tileheight='8'>"
    "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'/>"
    "<layer name='Walls' width='1' height='1'><data encoding='csv'>"
    "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk></data></layer></map>";

#define OTHER "`Café \\`B\\``"

static void open_map(const char *text) {
    write_file("map.tmx", text);
    query_map("map.tmx");
}

// Asserts which cells a "tiles" request with these keys lists. `cells` has the form "0,0 0,1 ".
static void assert_cells(const char *keys, const char *cells) {
    char text[512];
    snprintf(text, sizeof text, "{`op`:`tiles`,%s}", keys);
    assert_int_equal(query(text).status, 0);
    json_t *answer = json_load_file("stdout", 0, NULL), *tiles = json_object_get(answer, "tiles");
    assert_true(json_is_array(tiles));
    text[0] = '\0';
    for (size_t i = 0, used = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        used += (size_t)snprintf(text + used, sizeof text - used, "%d,%d ",
                                 (int)number_in(tile, "x"), (int)number_in(tile, "y"));
    }
    json_decref(answer);
    assert_string_equal(text, cells);
}

TEST(coordinates) {
    open_map(room);
    assert_answer("{`op`:`world_to_tile`,`point`:[16,-0.001]}", "{`tile`:[1,-1]}");
    assert_answer("{`op`:`world_to_tile`,`point`:[24,-4],`snap`:false}", "{`tile`:[1.5,-0.25]}");
    assert_answer("{`op`:`world_to_tile`,`point`:[99,4],`layer`:" OTHER "}", "{`tile`:[-1,0]}");
    assert_answer("{`op`:`tile_to_world`,`cell`:[1,0.5],`layer`:" OTHER "}", "{`point`:[116,12]}");
}

TEST(moves) {
    open_map(room);
    assert_answer("{`op`:`move`,`a`:{`box`:[0,0,8,8],`at`:[20,4]},`delta`:[10,8],`up`:[0,-1]}",
                  "{`moved`:[10,4],`ground`:true,`wall`:false,`ceiling`:false,`stuck`:false,"
                  "`hits`:[{`t`:0.5,`normal`:[0,-1],`point`:[29,16],`cell`:[1,1],`layer`:`Ground`,"
                  "`id`:4}],`at`:[30,8],`deflected`:[10,0],`touches`:{`ground`:{`normal`:[0,-1],"
                  "`cell`:[2,1],`layer`:`Ground`,`id`:4}}}");
    assert_answer("{`op`:`move`,`a`:{`box`:[0,0,2,2]},`b`:{`box`:[500,-50,1,100]},`delta`:[1000,0],"
                  "`response`:`bounce`,`pixel`:1,`remainder`:[0,0.5]}",
                  "{`moved`:[-4,0],`ground`:false,`wall`:false,`ceiling`:false,`stuck`:false,"
                  "`hits`:[{`t`:0.498,`normal`:[-1,0],`point`:[500,1]}],`at`:[-4,0],"
                  "`deflected`:[-1000,0],`touches`:{},`remainder`:[0,0.5]}");
    assert_error("{`op`:`move`,`a`:{`point`:[0,0]},`delta`:[1,0]}", "shape", "area");
    assert_error("{`op`:`move`,`a`:{`circle`:[0,0,1]},`delta`:[1,0],`snap`:2}", "up", "snap");
    assert_error("{`op`:`move`,`a`:{`circle`:[0,0,1]},`delta`:[1,0],`up`:[0,-1],`step`:-2}", "step",
                 "0 or more");
    assert_error("{`op`:`move`,`a`:{`circle`:[0,0,1]},`delta`:[1,0],`up`:[0,-1],`max_slope`:90}",
                 "max_slope", "degrees");
}

TEST(one_tile) {
    open_map(room);
    assert_answer("{`op`:`tile_at`,`point`:[16,16]}",
                  "{`tile`:{`x`:1,`y`:1,`id`:4,`bounds`:[16,16,32,32],`faces`:[`top`,`left`]}}");
    assert_answer(
        "{`op`:`tile_at`,`cell`:[0,2]}",
        "{`tile`:{`x`:0,`y`:2,`id`:2,`bounds`:[0,33,16,35],`faces`:[`top`,`bottom`,`left`]}}");
    assert_answer("{`op`:`tile_at`,`cell`:[3,0]}",
                  "{`tile`:{`x`:3,`y`:0,`id`:3,`bounds`:[48,0,64,16]}}");
    assert_answer("{`op`:`tile_at`,`cell`:[0,0]}",
                  "{`tile`:{`x`:0,`y`:0,`id`:0,`bounds`:[0,0,16,16]}}");
    assert_answer("{`op`:`tile_at`,`point`:[64,0]}", "{`tile`:null}");
    assert_answer("{`op`:`tile_at`,`cell`:[4294967296,0]}", "{`tile`:null}");
}

TEST(lists) {
    open_map(room);
    assert_cells("`rect`:[0,0,16,18]", "0,0 0,1 ");
    assert_cells("`rect`:[0,0,16.01,18]", "0,0 1,0 0,1 1,1 ");
    assert_cells("`cells`:[2,-5,9,7]", "2,0 3,0 2,1 3,1 ");
    assert_cells("`cells`:[-1e12,0,2e12,2],`filter`:`not_empty`", "3,0 1,1 2,1 ");
    assert_cells("`cells`:[0,0,4,2],`filter`:`solid`", "1,1 2,1 ");
    assert_cells("`cells`:[0,0,4,3],`filter`:`solid`,`layer`:" OTHER, "0,0 ");
    assert_cells("`line`:[16,40,0,40]", "0,2 1,2 ");
    assert_cells("`line`:[16,40,0,40],`filled`:true", "1,2 ");
    assert_cells("`shape`:{`circle`:[0,0,3],`at`:[48,16]}", "3,0 2,1 ");
    assert_cells("`shape`:{`box`:[0,35,16,13]}", "");

    write_map("block.tmj", WORDS("###", "###", "###"));
    write_file("requests", "{\"op\":\"tiles\",\"cells\":[1,1,1,1],\"filter\":\"exposed\"}\n"
                           "{\"op\":\"tiles\",\"cells\":[1,1,1,1],\"filter\":\"solid\"}\n");
    assert_string_equal(
        run_abut_on("requests", WORDS("query", "block.tmj", "--solid", "Ground")).out,
        "{\"tiles\":[]}\n"
        "{\"tiles\":[{\"x\":1,\"y\":1,\"id\":1,\"bounds\":[16,16,32,32],\"faces\":[]}]}\n");
}

TEST(a_map_without_edges) {
    open_map(endless);
    assert_cells("`rect`:[-1e14,-1e14,2e14,2e14],`filter`:`solid`", "-2,-1 ");
    assert_cells("`cells`:[-1000,5,2,1]", "-1000,5 -999,5 ");
    assert_error("{`op`:`tiles`,`cells`:[0,0,1025,1024]}", "cells: ", "limit of 1048576 tiles");
    assert_error("{`op`:`tiles`,`line`:[0,0,0,1e9]}", "line: ", "limit of 1048576 tiles");
}

TEST(a_shape_against_the_map) {
    open_map(room);
    assert_answer("{`op`:`overlap`,`a`:{`box`:[16,0,32,16]}}", "{`hit`:false}");
    assert_answer("{`op`:`overlap`,`a`:{`circle`:[108,0,5]}}",
                  "{`hit`:true,`cell`:[0,0],`layer`:" OTHER ",`id`:4}");
    assert_answer("{`op`:`overlap`,`a`:{`point`:[40,20]}}",
                  "{`hit`:true,`cell`:[2,1],`layer`:`Ground`,`id`:4}");
    assert_answer("{`op`:`overlap`,`a`:{`circle`:[108,0,5]},`layer`:`Ground`}", "{`hit`:false}");
    assert_answer("{`op`:`overlap`,`a`:{`point`:[40,20]},`b`:{`point`:[0,0]}}", "{`hit`:false}");
    assert_answer("{`op`:`collide`,`a`:{`circle`:[40,13,5]}}",
                  "{`hit`:true,`normal`:[0,-1],`depth`:2,`push`:[0,-2],`points`:[[40,17]],"
                  "`cell`:[2,1],`layer`:`Ground`,`id`:4}");
    assert_answer("{`op`:`collide`,`a`:{`circle`:[56,8,5]}}", "{`hit`:false}");
    assert_answer("{`op`:`cast`,`a`:{`circle`:[8,0,1]},`delta`:[0,64]}",
                  "{`hit`:true,`t`:0.5,`normal`:[0,-1],`point`:[8,33],`inside`:false,"
                  "`cell`:[0,2],`layer`:`Ground`,`id`:2}");
    assert_answer("{`op`:`cast`,`a`:{`box`:[0,8,8,8]},`delta`:[80,0]}", "{`hit`:false}");
}

// The tip of a rod of 16 meets the ground, 8 below its pivot, after 30 degrees.
TEST(a_cast_may_turn) {
    open_map(room);
    const char *swing = "{`op`:`cast`,`a`:{`segment`:[0,0,16,0],`at`:[24,8]},`turn`:1}";
    assert_near(time_of_hit(swing), M_PI / 6, 1e-6);
    assert_contains(query(swing).out, "`cell`:[2,1],`layer`:`Ground`,`id`:4}");
    assert_near(time_of_hit("{`op`:`cast`,`a`:{`point`:[16,0],`at`:[24,8]},`turn`:1}"), M_PI / 6,
                1e-6);
    assert_answer("{`op`:`cast`,`a`:{`point`:[16,0],`at`:[24,8]},`turn`:1,`layer`:" OTHER "}",
                  "{`hit`:false}");
}

TEST(a_ray_starts_where_its_point_is_placed) {
    open_map(room);
    const char *hit = "{`hit`:true,`t`:0.5,`normal`:[0,-1],`point`:[24,16],`inside`:false,"
                      "`cell`:[1,1],`layer`:`Ground`,`id`:4}";
    assert_answer("{`op`:`cast`,`a`:{`point`:[24,0]},`delta`:[0,32]}", hit);
    assert_answer("{`op`:`cast`,`a`:{`point`:[6,1],`mirror`:true,`at`:[30,-1]},`delta`:[0,32]}",
                  hit);
    assert_answer("{`op`:`cast`,`a`:{`point`:[24,-2],`radius`:2},`delta`:[0,32]}", hit);
}

TEST(a_shape_deep_in_rock_is_buried) {
    const char *rows[14] = {NULL};
    for (size_t i = 0; i < 13; i++) {
        rows[i] = "#############";
    }
    write_map("rock.tmj", rows);
    write_file("requests", "{\"op\":\"collide\",\"a\":{\"circle\":[104,104,1]}}");
    assert_contains(run_abut_on("requests", WORDS("query", "rock.tmj", "--solid", "Ground")).out,
                    "{\"hit\":true,\"buried\":true");
}

TEST(bad_requests) {
    open_map(room);
    const char *layers = "the tile layers are 'Ground', 'Café \\`B\\`'";
    assert_error("{`op`:`tile_at`,`cell`:[0,0],`layer`:`ground`}", "layer: unknown", layers);
    assert_error("{`op`:`overlap`,`a`:{`point`:[0,0]},`layer`:`Spawns`}", "layer: unknown", layers);
    assert_error("{`op`:`tiles`,`rect`:[0,0,1,1],`layer`:0}", "layer: expected a name", layers);
    assert_error("{`op`:`tile_at`}", "expected exactly one of point and cell", "got 0");
    assert_error("{`op`:`tiles`,`rect`:[0,0,1,1],`line`:[0,0,1,1]}", "expected exactly one",
                 "got 2");
    assert_error("{`op`:`tile_at`,`cell`:[0,0.5]}", "cell[1]: ", "whole number");
    assert_error("{`op`:`tiles`,`rect`:[1e15,0,-1e-9,1]}", "rect: ", "negative");
    assert_error("{`op`:`tiles`,`rect`:[0,0,1,1],`filter`:`solids`}", "filter: ", "mean 'solid'");
    assert_error("{`op`:`tiles`,`rect`:[0,0,1,1],`filled`:true}", "filled: ", "only with line");
    assert_error("{`op`:`tiles`,`shape`:{`circle`:[0,0,-1]}}", "shape.circle", "negative");
    assert_error("{`op`:`cast`,`a`:{`point`:[0,0]}}", "delta: missing", "[x, y]");
    query_map(NULL);
    assert_error("{`op`:`tile_at`,`cell`:[0,0]}", "this operation needs a map", "MAP");
    assert_error("{`op`:`collide`,`a`:{`point`:[0,0]}}", "b: missing", "MAP");
}

TEST(carving_and_filling_last_for_later_requests) {
    open_map(room);
    assert_answer(
        "{`op`:`carve`,`a`:{`box`:[0,30,30,18]}}\n{`op`:`carve`,`a`:{`box`:[0,30,30,18]}}",
        "{`runs`:[[0,2,1,2],[1,2,1,4]],`count`:2}\n{`runs`:[],`count`:0}");
    assert_answer("{`op`:`fill`,`a`:{`circle`:[16,4,1]},`overlapped`:true,`id`:4}",
                  "{`runs`:[[0,0,2,0]],`count`:2}");
    assert_answer("{`op`:`smooth_normal`,`point`:[32,16],`radius`:8}", "{`normal`:[0,-1]}");
    assert_answer("{`op`:`smooth_normal`,`point`:[32,0],`radius`:8}", "{`normal`:null}");
    assert_int_equal(query("{`op`:`fill`,`a`:{`circle`:[0,0,9]},`id`:1.5}").status, 1);
    assert_int_equal(query("{`op`:`smooth_normal`,`point`:[32,0],`radius`:0}").status, 1);
}

TEST(a_mask_layer_needs_no_map) {
    query_map(NULL);
    assert_answer("{`op`:`mask_layer`,`rows`:[`#.`,`##`],`cell_size`:[2,2]}\n"
                  "{`op`:`carve`,`a`:{`box`:[0,0,2,9]},`layer`:1}\n"
                  "{`op`:`smooth_normal`,`point`:[3,2],`radius`:1}",
                  "{`layer`:1}\n{`runs`:[[0,0,1,1],[0,1,1,1]],`count`:2}\n{`normal`:[0,-1]}");
    assert_error("{`op`:`mask_layer`,`rows`:[`#`,`##`]}", "rows[1]", "first row");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates),
        cmocka_unit_test(moves),
        cmocka_unit_test(one_tile),
        cmocka_unit_test(lists),
        cmocka_unit_test(a_map_without_edges),
        cmocka_unit_test(a_shape_against_the_map),
        cmocka_unit_test(a_cast_may_turn),
        cmocka_unit_test(a_ray_starts_where_its_point_is_placed),
        cmocka_unit_test(a_shape_deep_in_rock_is_buried),
        cmocka_unit_test(bad_requests),
        cmocka_unit_test(carving_and_filling_last_for_later_requests),
        cmocka_unit_test(a_mask_layer_needs_no_map),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
