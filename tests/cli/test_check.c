// `abut check` on levels with faults at known places, and on sound ones.
#include "common/random.h"
#include "program.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define BOX(x, y, w, h) "<object x='" #x "' y='" #y "' width='" #w "' height='" #h "'/>"
#define POLYGON(points) "<object x='0' y='0'><polygon points='" points "'/></object>"
#define ELLIPSE(x, y, w, h)                                                                        \
    "<object x='" #x "' y='" #y "' width='" #w "' height='" #h "'><ellipse/></object>"
#define FLOOR BOX(0, 200, 320, 40)

static const char *in_project(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", project_root(), name);
    return path;
}

static FILE *begin_level(int side) {
    FILE *file = fopen("level.tmx", "w");
    assert_non_null(file);
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>",
            side, side);
    return file;
}

static void write_level(const char *solids, const char *others) {
    FILE *file = begin_level(20);
    fprintf(file,
            "<objectgroup name='Solid'>%s</objectgroup><objectgroup name='Things'>%s"
            "</objectgroup></map>",
            solids, others);
    fclose(file);
}

static json_t *faults_in(const char *path, const char *body) {
    outcome result = ABUT("check", path, "--body", body, "--json");
    json_t *answer = json_load_file("stdout", 0, NULL);
    json_t *faults = json_incref(json_object_get(answer, "faults"));
    json_decref(answer);
    assert_true(json_is_array(faults));
    assert_int_equal(result.status, json_array_size(faults) > 0);
    return faults;
}

static double real_in(const json_t *fault, const char *key) {
    return json_number_value(json_object_get(fault, key));
}

// Asserts which faults a level has. `want` has "kind x y size;" for each fault.
static void assert_faults(const char *path, const char *body, const char *want) {
    json_t *faults = faults_in(path, body);
    char got[1024] = "";
    for (size_t i = 0; i < json_array_size(faults); i++) {
        const json_t *one = json_array_get(faults, i);
        snprintf(got + strlen(got), sizeof got - strlen(got), "%s %g %g %g;", text_in(one, "kind"),
                 real_in(one, "x"), real_in(one, "y"), real_in(one, "size"));
    }
    json_decref(faults);
    assert_string_equal(got, want);
}

static void assert_solids(const char *solids, const char *want) {
    write_level(solids, "");
    assert_faults("level.tmx", "16x24", want);
}

TEST(each_kind_is_found_and_placed) {
    const char *path = in_project("tests/cli/fixtures/faults.tmx");
    assert_faults(path, "12x18",
                  "bad_shape 210 48 28;spawn 304 136 24;narrow 272 104 16;slit 127.5 136 1;"
                  "step 64 63.5 1;");
    outcome result = ABUT("check", path, "--body", "12x18", "-o", "faults.svg");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "object 5 'Player 2' of 'Entities'");
    assert_contains(result.out, ", 8) of 'Walls': a slit of 1 px");
    assert_contains(result.out, "5 faults");
    static char svg[1 << 20];
    read_file("faults.svg", svg, sizeof svg);
    assert_contains(svg, ">5</text>");
}

TEST(a_sound_level_is_quiet) {
    outcome result = ABUT("check", in_project("examples/ramps.tmx"), "--body", "12x16");
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
}

TEST(steps_but_not_stairs_or_slopes) {
    assert_solids(FLOOR BOX(160, 199.25, 160, 8), "step 160 199.625 0.75;");
    assert_solids(FLOOR BOX(160, 197, 160, 8), "");
    assert_solids(FLOOR BOX(160, 199, 160, 8) BOX(176, 198, 144, 8), "");
    assert_solids(FLOOR BOX(160, 199, 16, 8), "step 160 199.5 1;step 176 199.5 1;");
    assert_solids(FLOOR POLYGON("100,200 132,168 320,168 320,200"), "");
    assert_solids(FLOOR POLYGON("100,200 100,199 132,167 320,167 320,200"), "step 100 199.5 1;");
    assert_solids(FLOOR "<object x='90' y='160' width='40' height='40'><ellipse/></object>"
                        "<object x='200' y='192' width='8' height='8'><ellipse/></object>",
                  "");
}

TEST(slits_but_not_sealed_ones) {
    assert_solids(BOX(0, 200, 100, 40) BOX(101.5, 200, 100, 40), "slit 100.75 220 1.5;");
    assert_solids(BOX(0, 200, 100, 40) BOX(103, 200, 100, 40), "");
    assert_solids(BOX(0, 200, 100, 40) POLYGON("100,240 101,200 200,200 200,240"),
                  "slit 100.5 220 1;");
    assert_solids(
        BOX(0, 200, 100, 40) BOX(101, 200, 99, 40) BOX(0, 180, 200, 20) BOX(0, 240, 200, 20), "");
}

TEST(passages_that_are_just_too_narrow) {
    assert_solids(BOX(0, 100, 100, 8) BOX(115, 100, 100, 8), "narrow 107.5 104 15;");
    assert_solids(BOX(0, 100, 100, 8) BOX(116, 100, 100, 8), "");
    assert_solids(BOX(0, 100, 100, 8) BOX(110, 100, 100, 8), "");
    assert_solids(FLOOR BOX(100, 0, 32, 177), "narrow 116 188.5 23;");
    assert_solids(FLOOR POLYGON("100,0 160,0 130,177"), "narrow 130 188.5 23;");
    assert_solids(BOX(0, 0, 100, 100) BOX(115, 110, 100, 100), "narrow 107.5 105 15;");
    // The space under a low overhang is a fault only if the overhang is longer than the body.
    assert_solids(FLOOR BOX(100, 0, 60, 200) BOX(84, 0, 20, 177), "");
    assert_solids(FLOOR BOX(100, 0, 60, 200) BOX(60, 0, 50, 177), "narrow 80 188.5 23;");
    // Neither a recess nor a sealed cavity is a fault.
    assert_solids(FLOOR BOX(0, 176, 100, 24) BOX(115, 176, 205, 24), "");
    assert_solids(FLOOR BOX(0, 100, 100, 100) BOX(115, 100, 205, 100) BOX(0, 60, 320, 40), "");
    // At 45 degrees the body needs 16 + 24 between the walls, measured along an axis.
    assert_solids(POLYGON("100,100 200,200 100,200") POLYGON("140,100 240,100 240,200"), "");
    write_level(POLYGON("100,100 200,200 100,200") POLYGON("138,100 238,100 238,200"), "");
    json_t *faults = faults_in("level.tmx", "16x24");
    assert_int_equal(json_array_size(faults), 1);
    assert_near(real_in(json_array_get(faults, 0), "size"), 38 / sqrt(2), 1e-4);
    json_decref(faults);
}

TEST(curves_make_no_steps_or_passages) {
    // A pebble sunk into a corner, and two boulders that meet, leave slivers of their outlines.
    assert_solids(FLOOR BOX(100, 0, 60, 200) ELLIPSE(99, 197, 7, 8), "");
    assert_solids(FLOOR BOX(100, 0, 60, 200) ELLIPSE(93, 168, 28, 15) ELLIPSE(93, 173, 25, 11), "");
    // The low gap between a mound and a knob leads only to the wall.
    assert_solids(FLOOR BOX(100, 0, 60, 200) ELLIPSE(83, 167, 17, 14) ELLIPSE(47, 198, 40, 8), "");
    // A boulder that hangs 22 above an open floor is a fault.
    assert_solids(FLOOR ELLIPSE(80, 158, 20, 20), "narrow 90 189 22;");
}

TEST(a_spawn_point_must_be_buried_at_every_anchor) {
    write_level(FLOOR, "<object name='PlayerStart' x='50' y='200'/>"
                       "<object name='start' x='50' y='200.25'/>"
                       "<object name='Restart' x='80' y='210'/>"
                       "<object type='spawn' x='110' y='203'/>"
                       "<object name='player' x='140' y='184' width='16' height='16'/>");
    assert_faults("level.tmx", "16x24", "spawn 110 203 3;");
    assert_contains(ABUT("check", "level.tmx", "--body", "16x24", "--spawn", "Restart").out,
                    "(80, 210)");
    assert_int_equal(ABUT("check", "level.tmx", "--body", "16x24", "--sink", "3").status, 0);
    assert_refused(ABUT("check", "level.tmx", "--body", "16x24", "--spawn", "Hero"), 1, "--spawn",
                   "Hero");
}

enum { SIDE = 192, STOREY = 6 };

// The level has floors two tiles thick, with slits at random. It is large enough to be searched in
// many blocks, and a shaft that is too narrow runs through several of them.
TEST(a_large_level_has_each_fault_once) {
    static bool planted[SIDE][SIDE];
    size_t count = 0;
    rng random = {7};
    FILE *file = begin_level(SIDE);
    fprintf(
        file,
        "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='3'><tile id='1'>"
        "<objectgroup>" BOX(1, 0, 15, 16) "</objectgroup></tile><tile id='2'><objectgroup>" POLYGON(
            "0,0 8,8 8,0 0,0 8,8 8,0") "</objectgroup></tile></tileset>"
                                       "<layer name='Walls' width='%d' height='%d'><data "
                                       "encoding='csv'>",
        SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool shaft = x < 9 && y > STOREY, floor = x > 12 && y % STOREY >= STOREY - 2;
            planted[y][x] =
                floor && x > 13 && y % STOREY == STOREY - 2 && random_bits(&random) % 8 == 0;
            count += planted[y][x];
            int id = (floor || (shaft && x != 4)) + planted[y][x];
            fprintf(file, "%d,", x == 100 && y == 181 ? 3 : id);
        }
    }
    fputs("</data></layer></map>", file);
    fclose(file);
    json_t *faults = faults_in("level.tmx", "18x18");
    assert_int_equal(json_array_size(faults), count + 2);
    assert_exact(real_in(json_array_get(faults, 0), "y"), 181.5 * 16);
    assert_string_equal(text_in(json_array_get(faults, 1), "kind"), "narrow");
    for (size_t i = 2; i < count + 2; i++) {
        const json_t *slit = json_array_get(faults, i);
        bool *place = &planted[(int)real_in(slit, "y") / 16][(int)real_in(slit, "x") / 16];
        assert_true(*place);
        *place = false;
    }
    json_decref(faults);
}

TEST(wrong_usage_is_refused) {
    assert_refused(ABUT("check", "level.tmx"), 2, "--body", "needs");
    assert_refused(ABUT("check", "level.tmx", "--body", "0x4"), 2, "--body", "0x4");
    assert_refused(ABUT("check", "level.tmx", "--body", "4x4", "--step", "-1"), 2, "--step", "-1");
}

TEST(only_the_players_start_is_checked) {
    write_level(FLOOR, "<object name='FireStarter' x='20' y='220'/>"
                       "<object name='enemy_spawn' x='40' y='220'/>"
                       "<object name='Slimes' type='spawn' x='60' y='220'/>"
                       "<object name='start' type='sign' x='80' y='220'/>"
                       "<object name='PlayerTrigger' x='100' y='220'/>"
                       "<object type='Hero' name='Ann' x='120' y='204'/>"
                       "<object name='PLAYER_START 2' x='160' y='205'/>");
    assert_faults("level.tmx", "16x24", "spawn 120 204 4;spawn 160 205 5;");
}

// The area is solid but for one room, which is exactly the size of the body.
TEST(an_area_needs_room_anywhere_in_it) {
    write_level(BOX(0, 0, 300, 61) BOX(0, 85, 300, 215) BOX(0, 61, 207, 24) BOX(223, 61, 77, 24),
                "<object type='spawn' x='20' y='20' width='260' height='260'/>");
    assert_faults("level.tmx", "16x24", "");
    assert_int_equal(ABUT("check", "level.tmx", "--body", "16x24", "--sink", "0").status, 0);
    assert_contains(ABUT("check", "level.tmx", "--body", "18x24").out, "spawn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_found_and_placed),
        cmocka_unit_test(a_sound_level_is_quiet),
        cmocka_unit_test(steps_but_not_stairs_or_slopes),
        cmocka_unit_test(slits_but_not_sealed_ones),
        cmocka_unit_test(passages_that_are_just_too_narrow),
        cmocka_unit_test(curves_make_no_steps_or_passages),
        cmocka_unit_test(a_spawn_point_must_be_buried_at_every_anchor),
        cmocka_unit_test(a_large_level_has_each_fault_once),
        cmocka_unit_test(wrong_usage_is_refused),
        cmocka_unit_test(only_the_players_start_is_checked),
        cmocka_unit_test(an_area_needs_room_anywhere_in_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
