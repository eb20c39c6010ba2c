// Helpers for loading levels whose text is written in the test, and for checking the results. The
// text uses ' in place of ", which keeps JSON readable in a C string.
#ifndef TESTS_LOAD_LEVELS_H
#define TESTS_LOAD_LEVELS_H

#include "support/check.h"

#include <abut/load.h>

#define FIXTURES "tests/load/fixtures/"

// Pieces of Tiled maps with 16-pixel cells. TMX() makes an XML map, and TMJ() a JSON map.
#define TMX(width, height, body)                                                                   \
    "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='" #width                  \
    "' height='" #height "'>" body "</map>"
#define TILESET(body)                                                                              \
    "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>" body "</tileset>"
#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(body) "<properties>" body "</properties>"
#define TILE(id, body) "<tile id='" #id "'>" body "</tile>"
#define SHAPES(body) "<objectgroup>" body "</objectgroup>"
#define TMJ(width, height, layers)                                                                 \
    "{'tilewidth':16,'tileheight':16,'width':" #width ",'height':" #height                         \
    ",'tilesets':[{'firstgid':1}],'layers':[" layers "]}"

// Loads a level from text, under the name "maps/test". Returns null on failure.
abut_level *try_level(const char *text, const abut_load_desc *desc, abut_error *error);

// Loads a level from text, and fails the test if it cannot. `solid` names the one layer to make
// solid, or is null for the default rule.
abut_level *good_level(const char *text, const char *solid);

// Fails the test unless the load fails with this status and exactly this message.
void assert_refused(const char *text, abut_status status, const char *message);

// Fails the test unless `lines` is exactly the level's warnings, each followed by a newline.
void assert_warnings(const abut_level *level, const char *lines);

abut_tile tile_in(abut_level *level, size_t layer_index, int x, int y);

// Fails the test unless the layer's row `y` matches the picture `row`, which has a character for
// each cell: '#' solid, '-' one-way, 'o' passable, '.' empty.
void assert_row(abut_level *level, size_t layer_index, int y, const char *row);

// What a small box meets at a point when it comes from above and from below: '#' a solid, '-' a
// plank, or '.' nothing. It travels 6 pixels on each side of the point.
char met_at(abut_level *level, double x, double y);

// Whether a point is inside a solid.
bool solid_at(abut_level *level, double x, double y);

// Loads a level from text, with a file source that has one more file: `other`, under any name.
abut_level *try_level_with(const char *text, const char *other, abut_load_desc desc,
                           abut_error *error);

// Reads a small file, and fails the test if it cannot. The caller frees the data.
abut_bytes read_fixture(const char *path);

#define assert_bounds(tile, left, top, right, bottom)                                              \
    (assert_vec((tile).bounds.min, left, top), assert_vec((tile).bounds.max, right, bottom))

#endif
