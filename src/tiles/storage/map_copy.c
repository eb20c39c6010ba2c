// Copies a map layer by layer, by merging the two layers' sorted lists of chunks. Only the chunks
// that differ are marked as changed.
#include "tiles/storage/map_copy.h"

#include "tiles/storage/changed_regions.h"
#include "tiles/storage/layer_bounds.h"

#include <string.h>

// Returns the layer of `map` that has the same number, grid and limits as `layer`, or null. The
// number alone is not enough: after a restore, or in another map, it may belong to an unrelated
// layer.
static ab_layer *matching_layer(const abut_map *map, const ab_layer *layer) {
    ab_layer *found = ab_find_layer(map, layer->number);
    if (!found) {
        return NULL;
    }
    const ab_grid_transform *a = &found->grid, *b = &layer->grid;
    bool same = vec_equal(a->size, b->size) && vec_equal(a->offset, b->offset) &&
                vec_equal(a->basis.x, b->basis.x) && vec_equal(a->basis.y, b->basis.y) &&
                a->stagger == b->stagger && found->hex_turns == layer->hex_turns &&
                found->max_id == layer->max_id && found->solid_beyond == layer->solid_beyond &&
                memcmp(&found->limits, &layer->limits, sizeof layer->limits) == 0;
    return same ? found : NULL;
}

static bool reserve_layer_copy(ab_layer *to, const ab_layer *from,
                               const abut_allocator *allocator) {
    return ab_array_reserve(allocator, &to->runs, from->runs.count, sizeof(ab_id_run)) &&
           ab_chunks_reserve(&to->chunks, allocator, from->chunks.sorted.count);
}

bool ab_map_prepare_copy(abut_map *to, const abut_map *from, ab_array *fresh) {
    const abut_allocator *allocator = &to->allocator;
    bool fits = ab_reserve_layers(to, from->layers.count);
    for (size_t i = 0; fits && i < from->layers.count; i++) {
        const ab_layer *source = &map_layers(from)[i];
        ab_layer *layer = matching_layer(to, source);
        if (!layer) {
            layer = ab_array_push(allocator, fresh, sizeof *layer);
            if (layer) {
                *layer = (ab_layer){
                    .number = source->number,
                    .extent = AB_NO_CELLS,
                    .past_extent = AB_NO_CELLS,
                    .chunks = {.columns = source->chunks.columns, .rows = source->chunks.rows}};
            }
        }
        fits = layer && reserve_layer_copy(layer, source, allocator);
    }
    if (!fits) {
        for (size_t i = 0; i < fresh->count; i++) {
            ab_layer_free((ab_layer *)fresh->items + i, allocator);
        }
        ab_array_free(allocator, fresh, sizeof(ab_layer));
    }
    return fits;
}

// Copies a layer's runs of ids. Returns whether any id may now stand for something else.
static bool copy_id_runs(ab_array *to, const ab_array *from) {
    ab_id_run *runs = to->items;
    const ab_id_run *source = from->items;
    bool changed = to->count != from->count;
    for (size_t i = 0; i < from->count; i++) {
        ab_kind *old = i < to->count ? runs[i].kind : NULL;
        changed = changed || !old || runs[i].first != source[i].first ||
                  runs[i].solid != source[i].solid || !ab_kind_equal(old, source[i].kind);
        runs[i] = source[i];
        if (old != source[i].kind) {
            source[i].kind->references++;
            if (old) {
                ab_kind_release(old);
            }
        }
    }
    for (size_t i = from->count; i < to->count; i++) {
        ab_kind_release(runs[i].kind);
    }
    to->count = from->count;
    return changed;
}

typedef struct layer_copy {
    ab_layer *to;
    const ab_chunks *from;
    uint64_t revision;
    bool redefined;
} layer_copy;

static void mark_entry_changed(const layer_copy *copy, ab_chunk_entry *entry) {
    entry->revision = copy->to->revision = copy->revision;
}

// Replaces a chunk with the source's chunk at the same coordinates. The chunk counts as changed if
// its cells differ, or if any id was redefined.
static void replace_chunk(const layer_copy *copy, ab_chunk_entry *entry, ab_chunk *source) {
    if (copy->redefined || !ab_chunk_cells_equal(entry->chunk, source)) {
        mark_entry_changed(copy, entry);
    }
    source->references++;
    ab_chunk_release(entry->chunk);
    entry->chunk = source;
    chunk_table_put(&copy->to->chunks, source);
}

// Replaces each chunk for which the source has a chunk at the same coordinates, and drops the rest.
// Returns a span that covers the dropped chunks. A chunk that both layers already share has not
// changed, even if their runs differ, because redefining an id unshares every chunk that holds it.
static ab_span replace_or_drop_chunks(const layer_copy *copy) {
    ab_chunks *chunks = &copy->to->chunks;
    ab_chunk_entry *entries = chunk_entries(chunks);
    ab_span dropped = AB_NO_CELLS;
    size_t kept = 0, next = 0, count = copy->from->sorted.count;
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_chunk *chunk = entries[i].chunk;
        while (next < count && chunk_at(copy->from, next) != chunk &&
               chunk_before(chunk_at(copy->from, next), chunk->x, chunk->y)) {
            next++;
        }
        ab_chunk *source = next < count ? chunk_at(copy->from, next) : NULL;
        if (source != chunk) {
            if (!source || source->x != chunk->x || source->y != chunk->y) {
                dropped = span_join(dropped, chunk_span(chunk->x, chunk->y));
                ab_chunk_release(chunk);
                continue;
            }
            replace_chunk(copy, &entries[i], source);
        }
        entries[kept++] = entries[i];
        next++;
    }
    chunks->sorted.count = kept;
    return dropped;
}

// Inserts the source's chunks that the layer lacks. The merge runs from the back of the list, so it
// can work in place.
static void add_missing_chunks(const layer_copy *copy) {
    ab_chunks *chunks = &copy->to->chunks;
    ab_chunk_entry *entries = chunk_entries(chunks);
    for (size_t i = copy->from->sorted.count, kept = chunks->sorted.count; i > kept; i--) {
        ab_chunk *source = chunk_at(copy->from, i - 1);
        if (kept > 0 && entries[kept - 1].chunk == source) {
            entries[i - 1] = entries[--kept];
        } else {
            source->references++;
            entries[i - 1].chunk = source;
            mark_entry_changed(copy, &entries[i - 1]);
        }
    }
    chunks->sorted.count = copy->from->sorted.count;
}

// Makes one layer equal to another. Returns whether anything changed.
static bool copy_map_layer(abut_map *map, ab_layer *to, const ab_layer *from) {
    ab_layer old = *to;
    *to = *from;
    to->chunks = old.chunks;
    to->runs = old.runs;
    to->revision = old.revision;
    to->past_extent = span_join(old.past_extent, old.extent);
    to->past_reach = bounds_join(old.past_reach, old.reach);
    layer_copy copy = {to, &from->chunks, map->revision, copy_id_runs(&to->runs, &from->runs)};
    ab_span dropped = replace_or_drop_chunks(&copy);
    bool moved = !span_is_empty(dropped) || to->chunks.sorted.count < from->chunks.sorted.count;
    if (moved) {
        add_missing_chunks(&copy);
        ab_chunks_rebuild_table(&to->chunks);
    }
    if (!span_is_empty(dropped)) {
        ab_record_dropped_chunks(map, to, dropped);
    }
    return moved || copy.redefined || to->revision == map->revision;
}

// Removes the layers of `to` that have no match in `from`. Returns how many layers are left.
static size_t drop_unmatched_layers(abut_map *to, const abut_map *from) {
    ab_layer *layers = map_layers(to);
    size_t kept = 0;
    for (size_t i = 0; i < to->layers.count; i++) {
        if (matching_layer(from, &layers[i])) {
            layers[kept++] = layers[i];
        } else {
            ab_record_layer_change(to, &layers[i], true);
            ab_layer_free(&layers[i], &to->allocator);
        }
    }
    return kept;
}

void ab_map_copy(abut_map *to, const abut_map *from, ab_array *fresh) {
    to->revision++;
    size_t kept = drop_unmatched_layers(to, from);
    bool changed = kept < to->layers.count;
    ab_layer *layers = map_layers(to);
    const ab_layer *added = fresh->items;
    for (size_t i = from->layers.count; i-- > 0;) {
        const ab_layer *source = &map_layers(from)[i];
        bool is_new = fresh->count > 0 && added[fresh->count - 1].number == source->number;
        layers[i] = is_new ? added[--fresh->count] : layers[--kept];
        changed |= copy_map_layer(to, &layers[i], source);
        if (is_new) {
            ab_record_layer_change(to, &layers[i], false);
        }
    }
    to->layers.count = from->layers.count;
    if (has_layer_index(to)) {
        ab_layer_index_copy(&to->index, &from->index);
        ab_index_new_layers(to); // Adds every layer if `from` has no index.
    }
    to->grain = from->grain;
    to->last_number = from->last_number;
    to->revision -= !changed;
    ab_array_free(&to->allocator, fresh, sizeof(ab_layer));
}
