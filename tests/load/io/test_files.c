// Reading files: their sources, paths and text encodings, and files that are cut off or damaged.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "load/levels.h"

#include <stdio.h>
#include <string.h>

static const char *const rooms[] = {FIXTURES "maps/room.tmx", FIXTURES "maps/room.tmj"};

static void check_room(abut_level *level) {
    assert_non_null(level);
    abut_level_info info = abut_level_describe(level);
    assert_string_equal(abut_orientation_name(info.orientation), "orthogonal");
    assert_vec(info.tile_size, 16, 16);
    assert_int_equal(info.layer_count, 3);
    assert_int_equal(info.object_count, 1);

    abut_level_layer decor = abut_level_describe(level).layers[0],
                     walls = abut_level_describe(level).layers[1];
    assert_string_equal(decor.name, "D\u00e9cor");
    assert_true(decor.layer == 1 && decor.cell_count == 1 && !decor.solid);
    assert_true(walls.layer == 2 && walls.cell_count == 6 && walls.solid);
    abut_level_layer spawns = abut_level_describe(level).layers[2];
    assert_true(spawns.kind == ABUT_LAYER_OBJECTS && spawns.layer == 0 && spawns.object_count == 1);
    assert_int_equal(abut_level_describe(level).layer_count, 3);

    // The wall layer's offset is (2.5, -4). Cell (2, 1) holds a mirrored ramp of 12 by 8 pixels,
    // which therefore lies against the cell's right side.
    assert_bounds(tile_in(level, 1, 1, 1), 18.5, 22, 34.5, 28);
    assert_bounds(tile_in(level, 1, 2, 1), 38.5, 20, 50.5, 28);
    abut_level_destroy(level);
}

static bool open_fixture(void *context, const char *path, abut_bytes *bytes) {
    (void)context;
    if (strcmp(path, "tiles/stone.tsx") != 0 && strcmp(path, "tiles/stone.tsj") != 0) {
        return false;
    }
    char full[128];
    snprintf(full, sizeof full, FIXTURES "%s", path);
    *bytes = read_fixture(full);
    return true;
}

static void close_fixture(void *context, abut_bytes bytes) {
    (void)context;
    free((void *)bytes.data);
}

static abut_level *load_room(const void *data, size_t size, abut_error *error) {
    abut_load_desc desc = {.files = {open_fixture, close_fixture, NULL}};
    return abut_level_load_bytes((abut_bytes){data, size}, "maps\\room", &desc, error);
}

TEST(xml_and_json_refer_to_each_other_on_disk) {
    for (size_t i = 0; i < COUNT(rooms); i++) {
        abut_level *level = abut_level_load(rooms[i], NULL, NULL);
        assert_warnings(level, "");
        check_room(level);
    }
}

// Converts a fixture to Latin-1 (`unit` 1) or UTF-16 (`unit` 2), and returns the new size. The
// fixtures have only one non-ASCII character, U+00E9, which has that value in both encodings.
static size_t reencode(abut_bytes utf8, size_t unit, size_t low_byte, unsigned char *out) {
    const unsigned char *in = utf8.data;
    size_t size = 0;
    for (size_t i = 0; i < utf8.size; i++, size += unit) {
        memset(out + size, 0, unit);
        out[size + low_byte] = in[i] == 0xC3 ? (unsigned char)(in[++i] + 0x40) : in[i];
    }
    return size;
}

TEST(every_text_encoding_reads_alike) {
    for (size_t i = 0; i < COUNT(rooms); i++) {
        abut_bytes room = read_fixture(rooms[i]);
        unsigned char text[8192] = {0xEF, 0xBB, 0xBF, '\r', '\n'};
        memcpy(text + 5, room.data, room.size);
        check_room(load_room(text, room.size + 5, NULL));
        for (size_t low_byte = 0; low_byte < 2; low_byte++) {
            text[low_byte] = 0xFF;
            text[1 - low_byte] = 0xFE;
            size_t size = reencode(room, 2, low_byte, text + 2);
            check_room(load_room(text, size + 2, NULL));
            abut_error error;
            assert_null(load_room(text + 2, size, &error));
            assert_non_null(strstr(error.message, "UTF-16 with no byte-order mark"));
        }
        abut_error error;
        assert_null(load_room(text, reencode(room, 1, 0, text), &error));
        assert_non_null(strstr(error.message, ": the text is not UTF-8: save the file in that"));
        free((void *)room.data);
    }
}

#define DECLARED(encoding, name)                                                                   \
    "<?xml version='1.0' encoding='" encoding "'?>" TMX(1, 1, "<objectgroup name='" name "'/>")

TEST(xml_is_read_in_the_encoding_that_it_declares) {
    static const char *const cases[][2] = {
        {DECLARED("windows-1251", "\xD1\xF2\xE5\xED\xFB"), "\u0421\u0442\u0435\u043D\u044B"},
        {DECLARED("ISO-8859-1", "H\xF6hle"), "H\u00F6hle"},
        {DECLARED("Shift_JIS", "\x95\xC7"), "\u58C1"},
        {DECLARED("utf-16", "\u58C1"), "\u58C1"}, // As .NET writes text that it saves as UTF-8.
        {"\xEF\xBB\xBF" DECLARED("windows-1251", "\u58C1"), "\u58C1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_level *level = good_level(cases[i][0], NULL);
        assert_string_equal(abut_level_describe(level).layers[0].name, cases[i][1]);
        abut_level_destroy(level);
    }
    assert_refused(DECLARED("runes", "a"), ABUT_UNSUPPORTED,
                   "maps/test: it declares an unknown encoding, \"runes\"");
    assert_refused("<?xml version='1.0' encoding='ASCII'?>\xF6", ABUT_BAD_DATA,
                   "maps/test: it says that it is in ASCII, but byte 39 is not");
}

static bool record_path(void *context, const char *path, abut_bytes *bytes) {
    (void)bytes;
    snprintf(context, 64, "%s", path);
    return false;
}

TEST(references_are_resolved_against_their_file) {
    static const char *const cases[][2] = {
        {"a b.tsx", "maps/a b.tsx"},        {"./x//../a.tsx", "maps/a.tsx"},
        {"..\\..\\a.tsx", "../a.tsx"},      {"/art/./a.tsx", "/art/a.tsx"},
        {"C:\\art\\a.tsx", "C:/art/a.tsx"}, {"../../../x/../a", "../../a"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256], asked[64] = "";
        snprintf(text, sizeof text, TMX(1, 1, "<tileset firstgid='1' source='%s'/>"), cases[i][0]);
        abut_error error;
        assert_null(
            try_level(text, &(abut_load_desc){.files = {record_path, NULL, asked}}, &error));
        assert_int_equal(error.status, ABUT_CANNOT_READ);
        assert_string_equal(asked, cases[i][1]);
    }
}

TEST(unreadable_paths_are_named) {
    abut_error error;
    assert_null(abut_level_load("no such.tmx", NULL, &error));
    assert_int_equal(error.status, ABUT_CANNOT_READ);
    assert_string_equal(error.message,
                        "no such.tmx: cannot read the file: No such file or directory");
    assert_null(abut_level_load("tests", NULL, &error));
    assert_string_equal(error.message, "tests: cannot read the file: it is a folder");
    assert_null(abut_level_load(NULL, NULL, &error));
    assert_int_equal(error.status, ABUT_BAD_ARGUMENT);
    assert_null(
        abut_level_load_bytes((abut_bytes){"", ABUT_LOAD_MAX_BYTES + 1}, NULL, NULL, &error));
    assert_int_equal(error.status, ABUT_OVER_LIMIT);
}

TEST(a_file_cut_off_anywhere_is_refused) {
    for (size_t i = 0; i < COUNT(rooms); i++) {
        abut_bytes room = read_fixture(rooms[i]);
        for (size_t size = 0; size + 1 < room.size; size++) {
            abut_error error;
            assert_null(load_room(room.data, size, &error));
            assert_int_equal(error.status, ABUT_BAD_DATA);
            assert_memory_equal(error.message, "maps\\room:", 10);
        }
        free((void *)room.data);
    }
}

TEST(a_damaged_file_loads_or_gets_one_line) {
    static const char damage[] = "0123456789-.e,\"<>/[]{} \n\xFF";
    rng random = {7};
    for (size_t i = 0; i < case_count(4000); i++) {
        abut_bytes room = read_fixture(rooms[i % 2]);
        for (int changes = random_int(&random, 1, 3); changes > 0; changes--) {
            int at = random_int(&random, 0, (int)room.size - 1);
            ((char *)room.data)[at] = damage[random_int(&random, 0, sizeof damage - 1)];
        }
        abut_error error = {0};
        abut_level *level = load_room(room.data, room.size, &error);
        assert_true((level != NULL) == (error.status == ABUT_OK));
        assert_true(level || (strchr(error.message, ':') && !strchr(error.message, '\n')));
        abut_level_destroy(level);
        free((void *)room.data);
    }
}

TEST(running_out_of_memory_leaks_nothing) {
    for (size_t i = 0; i < COUNT(rooms); i++) {
        abut_level *level = NULL;
        for (size_t fail_at = 1; !level; fail_at++) {
            allocation_count count = {.fail_at = fail_at};
            abut_error error;
            level = abut_level_load(
                rooms[i], &(abut_load_desc){.allocator = counting_allocator(&count)}, &error);
            if (level) {
                assert_true(fail_at > 1);
                check_room(level);
            } else {
                assert_int_equal(error.status, ABUT_OUT_OF_MEMORY);
            }
            assert_int_equal(count.live_bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_and_json_refer_to_each_other_on_disk),
        cmocka_unit_test(every_text_encoding_reads_alike),
        cmocka_unit_test(xml_is_read_in_the_encoding_that_it_declares),
        cmocka_unit_test(references_are_resolved_against_their_file),
        cmocka_unit_test(unreadable_paths_are_named),
        cmocka_unit_test(a_file_cut_off_anywhere_is_refused),
        cmocka_unit_test(a_damaged_file_loads_or_gets_one_line),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
