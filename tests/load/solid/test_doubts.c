// The default rule weighs a map's layers against each other, and warns where the file does not
// settle what is solid. Each map is drawn as layers of four by three cells.
#include "load/levels.h"

#include <stdio.h>
#include <string.h>

// Each letter is a kind of tile: 'x' and 'y' are plain, '/' has a shape, '#' has collides = true,
// 'p' has the class Platform, '^' has the class Spikes, and '1' and '2' are from the tileset
// "collision".
static const char letters[] = ".xy/#p^12";
#define TILES                                                                                      \
    TILESET(TILE(2, SHAPES("<object y='8' width='16' height='8'/>")) TILE(                         \
        3, PROPERTIES(PROPERTY(                                                                    \
               "collides", "true"))) "<tile id='4' type='Platform'/><tile id='5' type='Spikes'/>") \
    "<tileset firstgid='7' name='collision'/>"

#define FULL "xxxx xxxx xxxx"
#define FLOOR ".... .... xxxx"
#define LEDGE ".xx. .... ...."
#define RING "xxxx x..x xxxx"
#define LAYERS(...) ((const char *const[]){__VA_ARGS__, NULL})

// `layers` holds a name and a picture for each layer.
static abut_level *load_drawn(const char *const *layers, const abut_load_desc *desc) {
    char body[2048] = "", text[4096];
    for (; *layers; layers += 2) {
        char cells[32] = "";
        for (const char *at = layers[1]; *at; at++) {
            if (*at != ' ') {
                snprintf(cells + strlen(cells), 3, "%c,",
                         (char)('0' + (strchr(letters, *at) - letters)));
            }
        }
        snprintf(body + strlen(body), sizeof body - strlen(body), LAYER("%s", "%s"), layers[0],
                 cells);
    }
    snprintf(text, sizeof text, TMX(4, 3, TILES "%s"), body);
    abut_level *level = try_level(text, desc, NULL);
    assert_non_null(level);
    return level;
}

// `solid` has a '#' or an 'o' for each layer. `doubt` is how the one warning starts, or null.
static void assert_verdict(const char *const *layers, const char *solid, const char *doubt) {
    abut_level *level = load_drawn(layers, NULL);
    abut_level_info info = abut_level_describe(level);
    for (size_t i = 0; solid[i]; i++) {
        assert_int_equal("o#"[info.layers[i].solid], solid[i]);
    }
    if (!doubt) {
        assert_warnings(level, "");
    } else {
        char start[256];
        snprintf(start, sizeof start, "maps/test: in doubt: %s", doubt);
        assert_int_equal(info.warning_count, 1);
        assert_memory_equal(info.warnings[0].message, start, strlen(start));
        assert_non_null(strstr(info.warnings[0].message, "; to settle it, set "));
    }
    abut_level_destroy(level);
}

TEST(a_collision_layer_outranks_walls) {
    assert_verdict(LAYERS("wall", FULL, "collision", FLOOR), "o#", NULL);
    assert_verdict(LAYERS("Walls", RING, "Collision", ".... .... ...."), "#o", NULL);
    assert_verdict(LAYERS("Walls", RING, "OneWay", ".... .xx. ...."), "##", NULL);
    assert_verdict(LAYERS("Platforms", LEDGE, "Collision", FLOOR), "##",
                   "\"Platforms\": it is solid for its name");
    assert_verdict(LAYERS("Walls", FLOOR, "TreeCollision", LEDGE), "##",
                   "\"Walls\": it is solid for its name");
}

TEST(sound_levels_are_quiet) {
    assert_verdict(LAYERS("Floor", FULL, "Walls", RING), "o#", NULL);
    assert_verdict(LAYERS("Floor", ".... .xx. ....", "Walls", RING), "o#", NULL);
    assert_verdict(LAYERS("Ground", FULL, "Dirt", ".... .... .xx.", "Walls", LEDGE), "oo#", NULL);
    assert_verdict(LAYERS("Background", FULL, "Walls", FLOOR, "Platforms", LEDGE), "o##", NULL);
    assert_verdict(LAYERS("Ground", FLOOR, "Collision", LEDGE), "o#", NULL);
    assert_verdict(LAYERS("Ground", ".... x.// ####"), "#", NULL);
    assert_verdict(LAYERS("Coins", ".//. .... ....", "Platforms", FLOOR), "o#", NULL);
    assert_verdict(LAYERS("Collision", ".... .... 1111"), "#", NULL);
}

TEST(a_level_that_is_all_solid) {
    assert_verdict(LAYERS("wall", FULL), "#", "\"wall\": the whole level is solid");
    assert_verdict(LAYERS("wall", "xxxx xxxx ....", "platforms", FLOOR), "##",
                   "\"wall\", \"platforms\": the whole");
}

TEST(ground_that_is_left_passable) {
    assert_verdict(LAYERS("Ground", ".... .../ xxxx"), "#",
                   "\"Ground\": most or all of it is passable");
    assert_verdict(LAYERS("Floor", "xxxx x#xx xxxx"), "#", "\"Floor\": most");
    assert_verdict(LAYERS("Terrain", FLOOR, "Platforms", LEDGE), "o#", "\"Terrain\": most");
    assert_verdict(LAYERS("Tile Layer 1", FLOOR, "Platforms", LEDGE), "o#",
                   "\"Tile Layer 1\": most");
    assert_verdict(LAYERS("Foreground", FLOOR, "Platforms", LEDGE), "o#", "\"Foreground\": most");
    assert_verdict(LAYERS("Ground", FLOOR, "Blockers", "x... .... ...."), "o#", "\"Ground\": most");
    assert_verdict(LAYERS("Slopes", LEDGE, "Solid", FLOOR), "o#", "\"Slopes\": most");
    assert_verdict(LAYERS("Blocks", LEDGE, "Walls", FLOOR), "o#", "\"Blocks\": most");
}

TEST(solids_that_may_be_something_else) {
    assert_verdict(LAYERS("Background", ".##. .... ....", "World", ".... .... ####"), "##",
                   "\"Background\": some of it");
    assert_verdict(LAYERS("Collision", ".pp. .... xxxx"), "#",
                   "\"Collision\": \"Platform\" is solid all round");
    assert_verdict(LAYERS("Collision", ".... .^.. xxxx"), "#",
                   "\"Collision\": \"Spikes\" is solid");
    assert_verdict(LAYERS("Collision", ".22. .... 1111"), "#", "\"Collision\": its ids");
}

static void assert_settled(const char *const *layers, abut_load_desc desc) {
    abut_level *level = load_drawn(layers, &desc);
    assert_warnings(level, "");
    abut_level_destroy(level);
}

static void assert_settled_by_rule(const char *const *layers, abut_load_rule rule) {
    assert_settled(layers, (abut_load_desc){.rules = &rule, .rule_count = 1});
}

TEST(the_option_that_a_doubt_names_settles_it) {
    assert_settled(LAYERS("Platforms", LEDGE, "Collision", FLOOR),
                   (abut_load_desc){LAYERS("Collision"), 1, .strict = true});
    assert_settled_by_rule(LAYERS("wall", FULL), (abut_load_rule){.layer = "wall"});
    assert_settled_by_rule(LAYERS("Terrain", FLOOR, "Platforms", LEDGE),
                           (abut_load_rule){.layer = "Terrain", .tile.passable = true});
    assert_settled_by_rule(LAYERS("Collision", ".pp. .... xxxx"),
                           (abut_load_rule){.class_name = "Platform"});
    assert_settled_by_rule(LAYERS("Collision", ".22. .... 1111"),
                           (abut_load_rule){.first = 8, .tile.faces_off = ABUT_PLANK});
    assert_settled_by_rule(LAYERS("Background", ".##. .... ....", "World", ".... .... ####"),
                           (abut_load_rule){.layer = "Background", .tile.passable = true});
}

#define DRAWN(class)                                                                               \
    TMX(4, 3,                                                                                      \
        "<objectgroup name='Things'><object type='Wall' width='4' height='40'/><object "           \
        "type='" class "' y='40' width='60' height='4'/></objectgroup>")

TEST(drawn_ground_beside_drawn_walls) {
    abut_level *level = good_level(DRAWN("Ground"), NULL);
    assert_warnings(level, "maps/test: in doubt: \"Things\": most or all of it is passable, but it "
                           "may be meant to collide; to settle it, set solid_layers or rules\n");
    abut_level_destroy(level);
    level = good_level(DRAWN("Shop"), NULL);
    assert_warnings(level, "");
    abut_level_destroy(level);
}

TEST(a_collision_layer_that_is_far_too_small) {
    abut_level *level =
        good_level(TMX(7, 3,
                       TILESET("") LAYER("Walls", "0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1")
                           LAYER("Collision", "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0")),
                   NULL);
    assert_row(level, 0, 2, "ooooooo");
    assert_non_null(strstr(abut_level_describe(level).warnings[0].message, "in doubt: \"Walls\""));
    abut_level_destroy(level);
}

TEST(layers_in_a_solid_group) {
    abut_level *level = good_level(TMX(1, 1,
                                       TILESET("") "<group name='Walls'>" LAYER("Decor", "1")
                                           LAYER("North", "1") LAYER("Spikes", "1") "</group>"),
                                   NULL);
    assert_row(level, 0, 0, "o");
    assert_row(level, 1, 0, "#");
    assert_warnings(level, "maps/test: in doubt: \"Spikes\": \"Spikes\" is solid, but may be meant "
                           "to be passable; to settle it, set rules\n");
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collision_layer_outranks_walls),
        cmocka_unit_test(sound_levels_are_quiet),
        cmocka_unit_test(a_level_that_is_all_solid),
        cmocka_unit_test(ground_that_is_left_passable),
        cmocka_unit_test(solids_that_may_be_something_else),
        cmocka_unit_test(the_option_that_a_doubt_names_settles_it),
        cmocka_unit_test(drawn_ground_beside_drawn_walls),
        cmocka_unit_test(a_collision_layer_that_is_far_too_small),
        cmocka_unit_test(layers_in_a_solid_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
