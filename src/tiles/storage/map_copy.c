#include "tiles/storage/map_copy.h"

#include <string.h>

// The layer of `map` whose cells are where those of `layer` are, or null. After a restore, or in
// another map, a number may have been given to quite another layer.
static ab_layer *counterpart(const abut_map *map, const ab_layer *layer) {
    ab_layer *found = ab_find_layer(map, layer->number);
    if (!found) {
        return NULL;
    }
    const ab_lattice *a = &found->grid, *b = &layer->grid;
    bool same = vec_equal(a->size, b->size) && vec_equal(a->offset, b->offset) &&
                vec_equal(a->basis.x, b->basis.x) && vec_equal(a->basis.y, b->basis.y) &&
                a->stagger == b->stagger && found->hex_turns == layer->hex_turns &&
                found->max_id == layer->max_id && found->solid_beyond == layer->solid_beyond &&
                memcmp(&found->limits, &layer->limits, sizeof layer->limits) == 0;
    return same ? found : NULL;
}

static bool make_room(ab_layer *to, const ab_layer *from, const abut_allocator *allocator) {
    return ab_array_reserve(allocator, &to->runs, from->runs.count, sizeof(ab_run)) &&
           ab_chunks_reserve(&to->chunks, allocator, from->chunks.sorted.count);
}

bool ab_map_prepare_copy(abut_map *to, const abut_map *from, ab_array *fresh) {
    const abut_allocator *allocator = &to->allocator;
    bool fits = ab_reserve_layers(to, from->layers.count);
    for (size_t i = 0; fits && i < from->layers.count; i++) {
        const ab_layer *source = &map_layers(from)[i];
        ab_layer *layer = counterpart(to, source);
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
        fits = layer && make_room(layer, source, allocator);
    }
    if (!fits) {
        for (size_t i = 0; i < fresh->count; i++) {
            ab_layer_free((ab_layer *)fresh->items + i, allocator);
        }
        ab_array_free(allocator, fresh, sizeof(ab_layer));
    }
    return fits;
}

// Returns whether the ids may now stand for something else.
static bool copy_runs(ab_array *to, const ab_array *from) {
    ab_run *runs = to->items;
    const ab_run *source = from->items;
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

static void stamp(const layer_copy *copy, ab_chunk_entry *entry) {
    entry->revision = copy->to->revision = copy->revision;
}

// Defining an id copies every shared chunk that holds it, so one that both layers hold is the same
// in both, whatever else their runs say.
static void replace_chunk(const layer_copy *copy, ab_chunk_entry *entry, ab_chunk *source) {
    if (copy->redefined || !ab_chunk_cells_equal(entry->chunk, source)) {
        stamp(copy, entry);
    }
    source->references++;
    ab_chunk_release(entry->chunk);
    entry->chunk = source;
    chunk_enter(&copy->to->chunks, source);
}

// Replaces the chunks that the source has too, and drops the others. Returns the span of those.
static ab_span keep_common(const layer_copy *copy) {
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

// Merges the source's other chunks in among those that were kept, from the back.
static void add_missing(const layer_copy *copy) {
    ab_chunks *chunks = &copy->to->chunks;
    ab_chunk_entry *entries = chunk_entries(chunks);
    for (size_t i = copy->from->sorted.count, kept = chunks->sorted.count; i > kept; i--) {
        ab_chunk *source = chunk_at(copy->from, i - 1);
        if (kept > 0 && entries[kept - 1].chunk == source) {
            entries[i - 1] = entries[--kept];
        } else {
            source->references++;
            entries[i - 1].chunk = source;
            stamp(copy, &entries[i - 1]);
        }
    }
    chunks->sorted.count = copy->from->sorted.count;
}

// Returns whether anything changed.
static bool copy_layer(abut_map *map, ab_layer *to, const ab_layer *from) {
    ab_layer old = *to;
    *to = *from;
    to->chunks = old.chunks;
    to->runs = old.runs;
    to->revision = old.revision;
    to->past_extent = span_join(old.past_extent, old.extent);
    to->past_reach = bounds_join(old.past_reach, old.reach);
    layer_copy copy = {to, &from->chunks, map->revision, copy_runs(&to->runs, &from->runs)};
    ab_span dropped = keep_common(&copy);
    bool moved = !span_is_empty(dropped) || to->chunks.sorted.count < from->chunks.sorted.count;
    if (moved) {
        add_missing(&copy);
        ab_chunks_index(&to->chunks);
    }
    if (!span_is_empty(dropped)) {
        ab_note_span(map, to, dropped);
    }
    return moved || copy.redefined || to->revision == map->revision;
}

// Returns how many layers are left.
static size_t drop_strangers(abut_map *to, const abut_map *from) {
    ab_layer *layers = map_layers(to);
    size_t kept = 0;
    for (size_t i = 0; i < to->layers.count; i++) {
        if (counterpart(from, &layers[i])) {
            layers[kept++] = layers[i];
        } else {
            ab_note_layer(to, &layers[i], true);
            ab_layer_free(&layers[i], &to->allocator);
        }
    }
    return kept;
}

void ab_map_copy(abut_map *to, const abut_map *from, ab_array *fresh) {
    to->revision++;
    size_t kept = drop_strangers(to, from);
    bool changed = kept < to->layers.count;
    ab_layer *layers = map_layers(to);
    const ab_layer *added = fresh->items;
    for (size_t i = from->layers.count; i-- > 0;) {
        const ab_layer *source = &map_layers(from)[i];
        bool is_new = fresh->count > 0 && added[fresh->count - 1].number == source->number;
        layers[i] = is_new ? added[--fresh->count] : layers[--kept];
        changed |= copy_layer(to, &layers[i], source);
        if (is_new) {
            ab_note_layer(to, &layers[i], false);
        }
    }
    to->layers.count = from->layers.count;
    if (has_index(to)) {
        ab_index_copy(&to->index, &from->index);
        ab_index_new_layers(to); // All of them, if `from` has no index.
    }
    to->grain = from->grain;
    to->last_number = from->last_number;
    to->revision -= !changed;
    ab_array_free(&to->allocator, fresh, sizeof(ab_layer));
}
