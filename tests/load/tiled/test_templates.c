// What objects inherit from templates and tiles, nested properties, and the limit on copies.
#include "load/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OBJECTS(body) "<objectgroup name='things'>" body "</objectgroup>"
#define LIST(items) "<property name='path' type='list'>" items "</property>"

static const char *const files[][2] = {
    {"art/set.tsx", "<tileset tilewidth='16' tileheight='8' objectalignment='center'>"
                    "<tile id='2' type='crate'>" PROPERTIES(PROPERTY("a", "1") PROPERTY("b", "1"))
                        SHAPES("<object width='4' height='2'/>") "</tile></tileset>"},
    {"art/crate.tj",
     "{\"type\":\"template\",\"tileset\":{\"firstgid\":5,\"source\":\"set.tsx\"},\"object\":{"
     "\"gid\":2147483655,\"name\":\"box\",\"type\":\"\",\"width\":32,\"height\":16,\"properties\":["
     "{\"name\":\"b\",\"value\":2},{\"name\":\"c\",\"value\":2}]}}"},
    {"maps/ramp.tx", "<template><object rotation='90' visible='0'>" PROPERTIES(LIST(
                         "<item value='1'/><item value='2'/>")) "<polygon points='0,0 8,0 0,4'/>"
                                                                "</object></template>"},
    {"maps/a.tx", "<template><object template='sub/b.tx'/></template>"},
    {"maps/sub/b.tx", "<template><object template='../a.tx'/></template>"},
    {"maps/empty.tx", "<template/>"},
};

// The context of a file source that serves `files`, and counts how often it is asked.
typedef struct archive {
    size_t opened;
    const char *large; // The text to serve as the file "maps/large".
} archive;

static bool open_file(void *context, const char *path, abut_bytes *bytes) {
    archive *self = context;
    const char *text = strcmp(path, "maps/large") == 0 ? self->large : NULL;
    for (size_t i = 0; i < COUNT(files); i++) {
        text = strcmp(path, files[i][0]) == 0 ? files[i][1] : text;
    }
    self->opened++;
    *bytes = (abut_bytes){text, text ? strlen(text) : 0};
    return text;
}

static abut_level *load_from(archive *source, const char *text, abut_error *error) {
    return try_level(text, &(abut_load_desc){.files = {open_file, NULL, source}}, error);
}

static void assert_properties(abut_properties properties, const char *want) {
    char all[256] = "";
    for (size_t i = 0; i < properties.count; i++) {
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s=%s;", properties.items[i].name,
                 properties.items[i].text);
    }
    assert_string_equal(all, want);
}

TEST(an_instance_overrides_its_template_and_that_its_tile) {
    archive source = {0};
    abut_level *level =
        load_from(&source,
                  TMX(1, 1,
                      "<tileset firstgid='20' source='../art/set.tsx'/>" OBJECTS(
                          "<object template='../art/crate.tj' x='100' y='50'>" PROPERTIES(PROPERTY(
                              "c", "3")) "</object>"
                                         "<object template='..\\art\\crate.tj' name='own' "
                                         "class='barrel' gid='22' width='16' height='8'/>")),
                  NULL);
    assert_non_null(level);
    assert_int_equal(source.opened, 2);
    const abut_object *objects = abut_level_describe(level).objects;
    assert_ptr_equal(abut_level_find(level, NULL, "box", "crate"), &objects[0]);
    assert_ptr_equal(abut_level_find(level, NULL, "own", "barrel"), &objects[1]);
    assert_int_equal(objects[0].form, ABUT_OBJECT_TILE);
    assert_int_equal(objects[0].tile, 22 | ABUT_CELL_FLIP_X);
    assert_true(objects[0].solid);
    assert_properties(objects[0].properties, "c=3;b=2;a=1;");
    // The image is scaled by 2, and mirrored about its centre.
    assert_bounds(objects[0], 108, 42, 116, 46);
    assert_bounds(objects[1], -8, -4, -4, -2);
    abut_level_destroy(level);
}

TEST(a_template_gives_its_shape_to_objects_and_tiles) {
    abut_level *level =
        load_from(&(archive){0},
                  TMX(1, 1,
                      TILESET(TILE(0, SHAPES("<object template='ramp.tx' x='6'/>"))) LAYER("a", "1")
                          OBJECTS("<object template='ramp.tx' x='10'/>"
                                  "<object template='ramp.tx' rotation='0' visible='1'>" PROPERTIES(
                                      LIST("<item value='9'/>")) "</object>")),
                  NULL);
    assert_non_null(level);
    const abut_object *objects = abut_level_describe(level).objects;
    assert_bounds(tile_in(level, 0, 0, 0), 2, 0, 6, 8);
    assert_bounds(objects[0], 6, 0, 10, 8);
    assert_bounds(objects[1], 0, 0, 8, 4);
    assert_true(objects[0].hidden && !objects[1].hidden);
    assert_properties(objects[0].properties, "path.0=1;path.1=2;");
    assert_properties(objects[1].properties, "path.0=9;");
    abut_level_destroy(level);
}

static void assert_fails(const char *text, const char *message) {
    abut_error error = {0};
    assert_null(load_from(&(archive){0}, text, &error));
    assert_string_equal(error.message, message);
}

TEST(bad_templates) {
    assert_fails(TMX(1, 1, OBJECTS("<object template='a.tx'/>")),
                 "maps/sub/b.tx:1: a cycle: the template maps/a.tx refers back to itself");
    assert_fails(TMX(1, 1, OBJECTS("<object template='empty.tx'/>")),
                 "maps/empty.tx:1: the template has no object");
    assert_fails(TMX(1, 1, OBJECTS("<object id='4' template='lost.tx'/>")),
                 "maps/test:1: layer \"things\", object 4: cannot read the template maps/lost.tx: "
                 "the file source does not have it");
}

TEST(a_tile_object_keeps_its_aspect_in_a_hidden_group) {
    abut_level *level = good_level(
        TMX(1, 1,
            "<tileset firstgid='1' tilewidth='16' tileheight='16' fillmode='preserve-aspect-fit'>"
            "<tileoffset x='1' y='2'/></tileset><group visible='0'>"
            "<objectgroup name='solid' class='props'><object gid='1' width='64' height='32'/>"
            "<object id='2' gid='x'/></objectgroup></group>"),
        NULL);
    abut_level_info info = abut_level_describe(level);
    assert_bounds(info.objects[0], 18, -28, 50, 4);
    assert_true(info.objects[0].hidden && info.objects[0].solid);
    assert_string_equal(info.layers[0].class_name, "props");
    assert_warnings(level, "maps/test:1: layer \"solid\", object 2: the shape is left out: its gid "
                           "is not a tile id\n");
    abut_level_destroy(level);
}

TEST(a_tile_object_has_the_gaps_of_its_tile) {
    abut_level *level =
        good_level(TMX(1, 1,
                       TILESET(TILE(0, PROPERTIES(PROPERTY("top", "12") PROPERTY("left", "2"))))
                           OBJECTS("<object gid='1073741825' y='32' width='32' height='32'/>")),
                   NULL);
    // The image is scaled by 2, and flipped upside down.
    assert_bounds(abut_level_describe(level).objects[0], 4, 0, 32, 8);
    assert_true(solid_at(level, 5, 7));
    abut_level_destroy(level);
}

TEST(a_null_position_is_not_taken_for_zero) {
    abut_level *level = good_level(TMJ(1, 1,
                                       "{'type':'objectgroup','name':'solid','objects':[{'width':1,"
                                       "'height':1},{'id':2,'x':null,'width':4,'height':4}]}"),
                                   NULL);
    assert_warnings(level, "maps/test: layer \"solid\", object 2: the shape is left out: its "
                           "position, size or rotation is not a number\n");
    abut_level_destroy(level);
}

TEST(json_may_have_trailing_commas) {
    abut_level *level =
        good_level(TMJ(2, 1, "{'type':'tilelayer','name':'a\\',]','data':[1,0,\n],},"), "a\",]");
    assert_row(level, 0, 0, "#.");
    abut_level_destroy(level);
}

TEST(nested_properties_are_flat_in_both_formats) {
    const char *const maps[] = {
        TMX(1, 1,
            PROPERTIES("<property name='note'>one\ntwo</property>"
                       "<property name='body' type='class'>" PROPERTIES(
                           PROPERTY("mass", "0.1")
                               LIST("<item value='true'/><item type='list'><item value='x'/></item>"
                                    "<item type='class'>" PROPERTIES(
                                        PROPERTY("n", "3")) "</item>")) "</property>")),
        "{'tilewidth':16,'tileheight':16,'layers':[],'properties':["
        "{'name':'note','value':'one\\ntwo'},{'name':'body','type':'class','value':{'mass':0.1,"
        "'path':[{'type':'bool','value':true},{'type':'list','value':[{'type':'string','value':'x'}"
        "]},"
        "{'type':'class','value':{'n':3}}]}}]}",
        ("{'tilewidth':16,'tileheight':16,'layers':[],'properties':"
         "{'note':'one\\ntwo','body':{'mass':0.1,'path':[true,['x'],{'n':3}]}}}")};
    for (size_t i = 0; i < COUNT(maps); i++) {
        abut_level *level = good_level(maps[i], NULL);
        assert_properties(abut_level_describe(level).properties,
                          "note=one\ntwo;body.mass=0.1;body.path.0=true;body.path.1.0=x;"
                          "body.path.2.n=3;");
        abut_level_destroy(level);
    }
}

TEST(unnamed_json_objects_are_identified_by_list_position) {
    assert_refused(TMJ(1, 1, "{'type':'objectgroup'},{'type':'objectgroup','objects':[{},7]}"),
                   ABUT_BAD_DATA,
                   "maps/test: layer #2, object #2: the object is not a JSON object");
}

// Returns `before`, then `count` copies of `item`, then `after`. The caller frees the text.
static char *repeated(const char *before, const char *item, size_t count, const char *after) {
    size_t size = strlen(before) + strlen(item) * count + strlen(after) + 1;
    char *text = malloc(size);
    size_t used = (size_t)snprintf(text, size, "%s", before);
    for (size_t i = 0; i <= count; i++) {
        used += (size_t)snprintf(text + used, size - used, "%s", i < count ? item : after);
    }
    return text;
}

#define HEAD "<map tilewidth='16' tileheight='16'>"
#define OBJECT_HEAD "<map tilewidth='16' tileheight='16'><objectgroup>"
#define TILE_HEAD                                                                                  \
    "<map tilewidth='16' tileheight='16'><tileset firstgid='1' source='large'/><objectgroup>"
#define LARGE_SET "<tileset firstgid='1' source='large'/>"

TEST(small_files_that_multiply_are_refused) {
    enum { MANY = 3000 };
    // Each case is two files: "maps/large", and the map that uses it. Each file is given as three
    // strings: its start, an item to repeat, and its end.
    static const char *const cases[][6] = {
        {"<tileset><tile id='0'><objectgroup>", "<object width='1' height='1'/>",
         "</objectgroup></tile></tileset>", TILE_HEAD, "<object gid='1'/>", "</objectgroup></map>"},
        {"<tileset><tile id='0'><objectgroup>", "<object width='1' height='1'/>",
         "</objectgroup></tile></tileset>", HEAD, LARGE_SET, "</map>"},
        {"<template><object><polyline points='", "1,2 ", "'/></object></template>", OBJECT_HEAD,
         "<object template='large'/>", "</objectgroup></map>"},
        {"<template><object><properties>", PROPERTY("a", "b"), "</properties></object></template>",
         OBJECT_HEAD, "<object template='large'/>", "</objectgroup></map>"},
        {"<template><object name='", "a name that goes on and on and on", "'/></template>",
         OBJECT_HEAD, "<object template='large'/>", "</objectgroup></map>"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *large = repeated(cases[i][0], cases[i][1], MANY, cases[i][2]);
        char *map = repeated(cases[i][3], cases[i][4], MANY, cases[i][5]);
        abut_error error = {0};
        assert_null(load_from(&(archive){.large = large}, map, &error));
        assert_int_equal(error.status, ABUT_OVER_LIMIT);
        assert_non_null(strstr(error.message, "copies for files of this size"));
        free(large);
        free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_overrides_its_template_and_that_its_tile),
        cmocka_unit_test(a_template_gives_its_shape_to_objects_and_tiles),
        cmocka_unit_test(bad_templates),
        cmocka_unit_test(a_tile_object_keeps_its_aspect_in_a_hidden_group),
        cmocka_unit_test(a_tile_object_has_the_gaps_of_its_tile),
        cmocka_unit_test(a_null_position_is_not_taken_for_zero),
        cmocka_unit_test(json_may_have_trailing_commas),
        cmocka_unit_test(nested_properties_are_flat_in_both_formats),
        cmocka_unit_test(unnamed_json_objects_are_identified_by_list_position),
        cmocka_unit_test(small_files_that_multiply_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
