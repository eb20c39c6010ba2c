// Lists the tiles of a range. A range with too many to list at once is split, and visited part by
// part.
#include "cli/visit_tiles.h"

#include "cli/vector_math.h"

enum { TILES_AT_ONCE = 256 };

typedef struct tile_walk {
    const abut_map *map;
    abut_layer layer;
    tile_visitor *visit;
    void *context;
    abut_status status;
} tile_walk;

// Returns whether to go on.
static bool visit_range(tile_walk *walk, abut_cell_range range) {
    abut_tile tiles[TILES_AT_ONCE];
    abut_listed listed =
        abut_map_tiles_in_range(walk->map, walk->layer, range, tiles, TILES_AT_ONCE,
                                &(abut_list_desc){.keep = ABUT_KEEP_NOT_EMPTY});
    walk->status = listed.status;
    bool go_on = listed.status == ABUT_OK;
    if (listed.dropped == 0) {
        for (size_t i = 0; go_on && i < listed.count; i++) {
            go_on = walk->visit(walk->context, &tiles[i]);
        }
        return go_on;
    }
    bool by_rows = range.height > 1;
    int64_t length = by_rows ? range.height : range.width;
    int64_t parts =
        (int64_t)min_of((double)length, 2 + 2.0 * (double)listed.dropped / TILES_AT_ONCE);
    for (int64_t i = 0; go_on && i < parts; i++) {
        int32_t from = (int32_t)(length * i / parts), to = (int32_t)(length * (i + 1) / parts);
        go_on = visit_range(
            walk, by_rows ? (abut_cell_range){range.x, range.y + from, range.width, to - from}
                          : (abut_cell_range){range.x + from, range.y, to - from, 1});
    }
    return go_on;
}

abut_status visit_tiles(const abut_map *map, abut_layer layer, tile_visitor *visit, void *context) {
    tile_walk walk = {map, layer, visit, context, ABUT_OK};
    visit_range(&walk, abut_map_layer_info(map, layer).range);
    return walk.status;
}
