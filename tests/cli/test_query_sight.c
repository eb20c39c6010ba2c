// The operations visible and free_place of abut query.
#include "requests.h"

#include <string.h>

// One open cell, from (16, 16) to (32, 32), with a wall on each side.
static const char closet[] =
    "<map orientation='orthogonal' width='3' height='3' tilewidth='16' tileheight='16'>"
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'>"
    "<tile id='0'><properties><property name='solid' value='true'/></properties></tile></tileset>"
    "<layer name='Walls' width='3' height='3'>"
    "<data encoding='csv'>1,1,1, 1,0,1, 1,1,1</data></layer></map>";

TEST(both_work_on_a_map) {
    write_file("map.tmx", closet);
    query_map("map.tmx");
    outcome seen = query("{`op`:`visible`,`point`:[24,24],`radius`:99,`seen`:true}");
    assert_non_null(strstr(seen.out, "`polygon`:[[32,16],[32,32],[16,32],[16,16]]"));
    assert_non_null(strstr(seen.out, "`cells`:[[1,0],[0,1],[1,1],[2,1],[1,2]]"));
    assert_answer("{`op`:`visible`,`point`:[8,8],`radius`:9}",
                  "{`inside`:true,`polygon`:[],`edges`:[]}");
    assert_answer("{`op`:`free_place`,`a`:{`circle`:[21,20,8]},`range`:6}",
                  "{`found`:true,`moved`:[3,4]}");
    assert_answer("{`op`:`free_place`,`a`:{`circle`:[21,20,8]},`range`:4}",
                  "{`found`:false,`moved`:null}");
}

TEST(both_work_on_bodies_alone) {
    query_map(NULL);
    outcome seen =
        query("{`op`:`visible`,`point`:[0,0],`radius`:9,`facing`:[1,0],`spread`:1,"
              "`seen`:true,`bodies`:[{`circle`:[7,0,1]},{`polygon`:[[2,-9],[4,-9],[4,9],[2,9]]}]}");
    assert_non_null(strstr(seen.out, "`edges`:[{`on`:`cone`},{`on`:`body`,`body`:1},"
                                     "{`on`:`cone`}],`bodies`:[1]"));
    assert_answer(
        "{`op`:`free_place`,`a`:{`circle`:[1,0,1]},`range`:9,`bodies`:[{`circle`:[0,0,2]}]}",
        "{`found`:true,`moved`:[2,0]}");
}

TEST(bad_requests_name_their_field) {
    query_map(NULL);
    assert_error("{`op`:`visible`,`point`:[0,0],`radius`:1}", "bodies", "or a map");
    assert_error("{`op`:`visible`,`point`:[0,0],`radius`:1,`spread`:1}", "facing", "missing");
    assert_error("{`op`:`visible`,`point`:[0,0],`radius`:1,`arc_error`:1}", "arc_error", "0.1");
    assert_error("{`op`:`free_place`,`a`:{`circle`:[0,0,1]},`bodies`:[]}", "range", "missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_work_on_a_map),
        cmocka_unit_test(both_work_on_bodies_alone),
        cmocka_unit_test(bad_requests_name_their_field),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
