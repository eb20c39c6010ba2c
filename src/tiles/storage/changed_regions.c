// Which regions changed. Each chunk knows its own last change, and notes cover what is gone.
#include "tiles/map.h"

#include <string.h>

static abut_change change_of(const ab_layer *layer, ab_span span) {
    span = span_common(span, layer->limits);
    return (abut_change){.layer = layer->number,
                         .range = range_of(span),
                         .bounds = ab_lattice_bounds(&layer->grid, span,
                                                     bounds_join(layer->reach, layer->past_reach))};
}

// When the notes are full the two oldest become one, which only a caller that old will see.
static void add_note(abut_map *map, abut_change change) {
    ab_note *notes = map->notes;
    if (map->note_count == MOST_NOTES) {
        notes[1].change =
            (abut_change){.bounds = bounds_join(notes[0].change.bounds, notes[1].change.bounds)};
        memmove(notes, notes + 1, --map->note_count * sizeof *notes);
    }
    notes[map->note_count++] = (ab_note){map->revision, change};
}

void ab_note_span(abut_map *map, const ab_layer *layer, ab_span span) {
    add_note(map, change_of(layer, span));
}

void ab_note_layer(abut_map *map, const ab_layer *layer, bool removed) {
    ab_span extent = span_join(layer->extent, layer->past_extent);
    if (layer->solid_beyond) {
        abut_change everywhere = removed ? (abut_change){0} : change_of(layer, layer->limits);
        everywhere.bounds = bounds_grown(bounds_at(vec(0, 0)), AB_MAX_COORDINATE);
        add_note(map, everywhere);
    } else if (removed && !span_is_empty(extent)) {
        add_note(map, (abut_change){.bounds = change_of(layer, extent).bounds});
    }
}

void ab_drop_empty_chunks(abut_map *map, ab_layer *layer) {
    ab_span dropped = AB_NO_CELLS;
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        const ab_chunk *chunk = chunk_at(&layer->chunks, i);
        if (chunk_is_empty(chunk)) {
            dropped = span_join(dropped, chunk_span(chunk->x, chunk->y));
        }
    }
    if (!span_is_empty(dropped)) {
        ab_note_span(map, layer, dropped);
        ab_chunks_drop_empty(&layer->chunks);
    }
    layer->emptied_chunks = 0;
}

uint64_t abut_map_revision(const abut_map *map) { return map ? map->revision : 0; }

static void list_change(abut_listed *listed, abut_change *changes, size_t capacity,
                        abut_change change) {
    if (listed->count < capacity) {
        changes[listed->count++] = change;
    } else {
        listed->dropped++;
    }
}

abut_listed abut_map_changes(const abut_map *map, uint64_t since, abut_change *changes,
                             size_t capacity) {
    if (!map || (capacity > 0 && !changes)) {
        return (abut_listed){.status = ABUT_BAD_ARGUMENT};
    }
    abut_listed listed = {.status = ABUT_OK};
    for (uint32_t i = 0; i < map->note_count; i++) {
        if (map->notes[i].revision > since) {
            list_change(&listed, changes, capacity, map->notes[i].change);
        }
    }
    for (size_t i = 0; since < map->revision && i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        for (size_t k = 0; layer->revision > since && k < layer->chunks.sorted.count; k++) {
            const ab_chunk *chunk = chunk_at(&layer->chunks, k);
            if (chunk_entries(&layer->chunks)[k].revision > since) {
                list_change(&listed, changes, capacity,
                            change_of(layer, chunk_span(chunk->x, chunk->y)));
            }
        }
    }
    return listed;
}
