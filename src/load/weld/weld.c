// The weld of a level's tiles, and of its objects.
#include "load/weld/weld.h"

#include "base/vec.h"

// A tile that has vertices in the welder.
typedef struct welded_tile {
    model_tile *model;
    uint32_t first, end;
} welded_tile;

static void pin(welder *weld, uint32_t rail) { weld->rails[rail].leeway = 0; }

static void snap_to_edges(welder *weld, const welded_tile *tile, uint32_t axis) {
    double length = *along_axis(&tile->model->box, axis);
    for (uint32_t rail = 2 * tile->first + axis; rail < 2 * tile->end; rail += 2) {
        if (weld->rails[rail].lead == rail &&
            ab_move_rail(weld, rail, rail_place(weld, rail) < length / 2 ? 0 : length)) {
            pin(weld, rail);
        }
    }
}

// Whether a rail has a vertex on an edge of the tile that runs across it.
static bool reaches_edge(const welder *weld, const welded_tile *tile, uint32_t rail) {
    double far = *along_axis(&tile->model->box, 1 - rail % 2);
    bool reaches = false;
    for (uint32_t part = rail; part != WELD_NONE; part = weld->rails[part].next) {
        reaches |= rail_place(weld, part ^ 1) == 0 || rail_place(weld, part ^ 1) == far;
    }
    return reaches;
}

// Any edge may come to lie against any other of its length, either way round. So all of those vote
// together, by the distance from the nearer corner, rounded as a flip will round it.
static size_t vote_on_edges(const welder *weld, const welded_tile *tile, weld_vote *votes) {
    size_t count = 0;
    for (uint32_t rail = 2 * tile->first; rail < 2 * tile->end; rail++) {
        double length = *along_axis(&tile->model->box, rail % 2), place = rail_place(weld, rail);
        if (weld->rails[rail].lead != rail || place <= 0 || place >= length ||
            !reaches_edge(weld, tile, rail)) {
            continue;
        }
        weld_range range = ab_rail_range(weld, rail);
        bool mirrored = place > length / 2;
        if (mirrored) {
            range = (weld_range){length - range.high, length - range.low};
        }
        place = length - (mirrored ? place : length - place);
        range = (weld_range){lesser(range.low, place), greater(range.high, place)};
        votes[count++] = (weld_vote){length, place, range, rail, .mirrored = mirrored};
    }
    return count;
}

static void match_edges(welder *weld, const welded_tile *tiles, size_t tile_count) {
    weld_vote *votes = ab_load_new(weld->load, 2 * (size_t)weld->count, sizeof *votes);
    if (!votes) {
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < tile_count; i++) {
        count += vote_on_edges(weld, &tiles[i], votes + count);
    }
    ab_settle_votes(votes, count, weld->info->weld, true);
    for (const weld_vote *vote = votes; vote < votes + count; vote++) {
        double place = vote->mirrored ? vote->pool - vote->place : vote->place;
        if (vote->disputed ? ab_move_rail(weld, vote->rail, place) : vote->shared) {
            pin(weld, vote->rail);
        }
    }
}

// Lists each tile that has something to weld, once. Returns how many vertices they have.
static size_t list_tiles(level_builder *builder, load_buffer *tiles) {
    size_t vertices = 0;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next) {
        if (layer->kind == ABUT_LAYER_OBJECTS || layer->palette->welded) {
            continue;
        }
        layer->palette->welded = true;
        for (model_tile *tile = layer->palette->tiles; tile; tile = tile->next) {
            size_t count = ab_weld_vertex_count(tile->tracing.outlines);
            vertices += count;
            if (count > 0) {
                ab_buffer_add(builder->load, tiles, &(welded_tile){.model = tile},
                              sizeof(welded_tile));
            }
        }
    }
    return vertices;
}

void ab_weld_tiles(level_builder *builder) {
    load_buffer list = {0};
    welder weld;
    if (ab_weld_begin(&weld, builder, list_tiles(builder, &list))) {
        welded_tile *tiles = (welded_tile *)(void *)list.data;
        size_t count = list.size / sizeof *tiles;
        for (welded_tile *tile = tiles; tile < tiles + count; tile++) {
            tile->first = weld.count;
            ab_weld_add(&weld, tile->model->tracing.outlines);
            tile->end = weld.count;
            snap_to_edges(&weld, tile, 1);
            snap_to_edges(&weld, tile, 0);
        }
        match_edges(&weld, tiles, count);
        for (size_t i = 0; i < count; i++) {
            ab_weld_contacts(&weld, tiles[i].first, tiles[i].end, NULL);
        }
        ab_weld_finish(&weld);
    }
    ab_buffer_free(&builder->load->desc.allocator, &list);
}

static model_outline *colliding_outlines(const model_object *object) {
    return object->collides ? object->tracing.outlines : NULL;
}

void ab_weld_objects(level_builder *builder) {
    size_t count = 0;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next) {
        for (size_t i = 0; i < layer->object_count; i++) {
            count += ab_weld_vertex_count(colliding_outlines(&layer->objects[i]));
        }
    }
    welder weld;
    if (!ab_weld_begin(&weld, builder, count)) {
        return;
    }
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next) {
        for (size_t i = 0; i < layer->object_count; i++) {
            ab_weld_add(&weld, colliding_outlines(&layer->objects[i]));
        }
    }
    bool can_move = false;
    for (size_t i = 0; i < 2 * count; i++) {
        can_move |= weld.rails[i].leeway > 0;
    }
    if (can_move) {
        ab_weld_contacts(&weld, 0, weld.count, builder->level->map);
        ab_weld_finish(&weld);
    }
}
