// The defaults of classes, from Tiled's project file.
#include "load/levels.h"

#define QUARRY FIXTURES "classes/maps/quarry.tmx"

TEST(the_nearest_project_is_found_on_disk) {
    abut_level *level = abut_level_load(QUARRY, NULL, NULL);
    assert_row(level, 0, 0, "#o#");
    assert_warnings(level, "");
    abut_level_info info = abut_level_describe(level);
    assert_exact(abut_property_number(info.objects[0].properties, "speed", 0), 40);
    assert_int_equal(info.file_count, 3);
    assert_string_equal(info.files[0], QUARRY);
    abut_level_destroy(level);
}

TEST(the_search_stays_within_the_folder) {
    abut_level *level =
        abut_level_load(QUARRY, &(abut_load_desc){.folder = FIXTURES "classes/maps"}, NULL);
    assert_row(level, 0, 0, "ooo");
    abut_level_destroy(level);
}

TEST(a_named_project_must_be_there) {
    abut_error error;
    assert_null(abut_level_load(QUARRY, &(abut_load_desc){.project = "none"}, &error));
    assert_string_equal(error.message, "none: cannot read the file: No such file or directory");
}

#define CLASS(name, uses, members)                                                                 \
    "{'type':'class','name':'" name "','useAs':[" uses "],'members':[" members "]}"
#define MEMBER(name, value) "{'name':'" name "','value':" #value "}"

static const char project[] = "{'propertyTypes':[" CLASS(
    "Body", "'property'",
    MEMBER("mass", 1) "," MEMBER(
        "one_way", true) ",{'name':'again','type':'class','propertyType':'Body','"
                         "value':{}}") "," CLASS("Rock", "'tile','object'",
                                                 MEMBER("hp", 5) "," MEMBER(
                                                     "worth", 2) ",{'name':'solid','value':'"
                                                                 "'}") "," CLASS("Shelf",
                                                                                 "'tile','"
                                                                                 "layer','"
                                                                                 "map'",
                                                                                 "{'name':'"
                                                                                 "body','"
                                                                                 "type':'"
                                                                                 "class','"
                                                                                 "propertyTy"
                                                                                 "pe':'Body'"
                                                                                 ",'value':{"
                                                                                 "'mass':3}"
                                                                                 "}") "]}";

static abut_level *with_project(const char *text) {
    abut_level *level = try_level_with(text, project, (abut_load_desc){.project = "p"}, NULL);
    assert_non_null(level);
    return level;
}

static double number_of(abut_properties properties, const char *name) {
    return abut_property_number(properties, name, -1);
}

TEST(own_properties_come_before_the_tiles_and_those_before_the_defaults) {
    abut_level *level = with_project(TMX(
        1, 1,
        TILESET("<tile id='0' type='Rock'>" PROPERTIES(PROPERTY("hp", "6")) "</tile>")
            LAYER("A", "1") "<objectgroup><object gid='1'/><object gid='1'>" PROPERTIES(PROPERTY(
                "hp", "7")) "</object>"
                            "<object gid='1' type='Other'/><object type='Shelf'/></objectgroup>"));
    abut_level_info info = abut_level_describe(level);
    assert_exact(number_of(info.layers[0].tiles[0].properties, "hp"), 6);
    assert_exact(number_of(info.layers[0].tiles[0].properties, "worth"), 2);
    assert_exact(number_of(info.objects[0].properties, "hp"), 6);
    assert_exact(number_of(info.objects[0].properties, "worth"), 2);
    assert_exact(number_of(info.objects[1].properties, "hp"), 7);
    assert_exact(number_of(info.objects[2].properties, "worth"), -1);
    assert_int_equal(info.objects[3].properties.count, 0);      // The class is not for objects.
    assert_false(info.layers[0].solid || info.layers[1].solid); // An empty default is not a flag.
    abut_level_destroy(level);
}

TEST(class_values_get_their_defaults_at_every_depth) {
    static const char *const maps[] = {
        TMX(1, 1,
            TILESET("") "<layer name='A' class='Shelf'>" PROPERTIES(
                "<property name='lid' type='class' propertytype='Body'>" PROPERTIES(
                    PROPERTY("mass", "8")) "</property>") "<data encoding='csv'>1</data></layer>"),
        TMJ(1, 1,
            "{'type':'tilelayer','name':'A','class':'Shelf','data':[1],'properties':["
            "{'name':'lid','type':'class','propertytype':'Body','value':{'mass':8}}]}")};
    for (size_t i = 0; i < COUNT(maps); i++) {
        abut_level *level = with_project(maps[i]);
        abut_properties properties = abut_level_describe(level).layers[0].properties;
        assert_exact(number_of(properties, "body.mass"), 3);
        assert_exact(number_of(properties, "body.one_way"), 1);
        assert_exact(number_of(properties, "lid.mass"), 8);
        assert_exact(number_of(properties, "lid.one_way"), 1);
        assert_int_equal(properties.count, 4);
        assert_row(level, 0, 0, "-");
        abut_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_project_is_found_on_disk),
        cmocka_unit_test(the_search_stays_within_the_folder),
        cmocka_unit_test(a_named_project_must_be_there),
        cmocka_unit_test(own_properties_come_before_the_tiles_and_those_before_the_defaults),
        cmocka_unit_test(class_values_get_their_defaults_at_every_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
