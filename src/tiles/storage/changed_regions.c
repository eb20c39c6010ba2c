// Lists a map's changes by comparing the caller's revision with that of each record and each chunk.
#include "tiles/storage/changed_regions.h"

#include <string.h>

static abut_change change_of_span(const ab_layer *layer, ab_span span) {
    span = span_common(span, layer->limits);
    return (abut_change){
        .layer = layer->number,
        .range = span_to_range(span),
        .bounds = ab_span_bounds(&layer->grid, span, bounds_join(layer->reach, layer->past_reach))};
}

// If the list of records is full, the two oldest are merged into one that has their joined bounds.
// Only a caller with a very old revision sees the coarser record.
static void add_change_record(abut_map *map, abut_change change) {
    ab_change_record *records = map->records;
    if (map->record_count == MOST_CHANGE_RECORDS) {
        records[1].change = (abut_change){
            .bounds = bounds_join(records[0].change.bounds, records[1].change.bounds)};
        memmove(records, records + 1, --map->record_count * sizeof *records);
    }
    records[map->record_count++] = (ab_change_record){map->revision, change};
}

void ab_record_dropped_chunks(abut_map *map, const ab_layer *layer, ab_span span) {
    add_change_record(map, change_of_span(layer, span));
}

void ab_record_layer_change(abut_map *map, const ab_layer *layer, bool removed) {
    ab_span extent = span_join(layer->extent, layer->past_extent);
    if (layer->solid_beyond) {
        abut_change everywhere = removed ? (abut_change){0} : change_of_span(layer, layer->limits);
        everywhere.bounds = bounds_grown(bounds_at(vec(0, 0)), AB_MAX_COORDINATE);
        add_change_record(map, everywhere);
    } else if (removed && !span_is_empty(extent)) {
        add_change_record(map, (abut_change){.bounds = change_of_span(layer, extent).bounds});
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
        ab_record_dropped_chunks(map, layer, dropped);
        ab_chunks_drop_empty(&layer->chunks);
    }
    layer->emptied_chunks = 0;
}

uint64_t abut_map_revision(const abut_map *map) { return map ? map->revision : 0; }

static void append_change(abut_listed *listed, abut_change *changes, size_t capacity,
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
    for (uint32_t i = 0; i < map->record_count; i++) {
        if (map->records[i].revision > since) {
            append_change(&listed, changes, capacity, map->records[i].change);
        }
    }
    for (size_t i = 0; since < map->revision && i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        for (size_t k = 0; layer->revision > since && k < layer->chunks.sorted.count; k++) {
            const ab_chunk *chunk = chunk_at(&layer->chunks, k);
            if (chunk_entries(&layer->chunks)[k].revision > since) {
                append_change(&listed, changes, capacity,
                              change_of_span(layer, chunk_span(chunk->x, chunk->y)));
            }
        }
    }
    return listed;
}
