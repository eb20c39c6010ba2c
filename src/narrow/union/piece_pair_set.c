// A hash set of pairs, each a piece of the query shape and a solid.
//
// Open addressing with linear probing. The table is doubled when it is half full.
#include "narrow/union/piece_pair_set.h"

#include "base/bits.h"

#include <string.h>

void ab_set_piece_pair(ab_piece_pair *pair, const ab_solid *a, const ab_solid *b) {
    pair->a = a->convex;
    pair->b = b->convex;
    pair->source_a = a->source;
    pair->source_b = b->source;
    if (b->convex.count <= ABUT_INLINE_VERTICES) {
        memcpy(pair->vertices, b->convex.vertices, b->convex.count * sizeof(abut_vec));
    }
}

void ab_piece_pairs_begin(ab_piece_pairs *pairs, const abut_allocator *allocator) {
    pairs->allocator = allocator;
    pairs->all = AB_ARRAY_IN(pairs->buffer);
    pairs->vertices = AB_ARRAY_IN(pairs->vertex_buffer);
    pairs->slots = AB_ARRAY_IN(pairs->slot_buffer);
    pairs->slots.count = pairs->slots.capacity;
    memset(pairs->slot_buffer, 0, sizeof pairs->slot_buffer);
}

void ab_piece_pairs_end(ab_piece_pairs *pairs) {
    ab_array_free(pairs->allocator, &pairs->all, sizeof(ab_stored_pair));
    ab_array_free(pairs->allocator, &pairs->vertices, sizeof(abut_vec));
    ab_array_free(pairs->allocator, &pairs->slots, sizeof(uint32_t));
}

static bool is_same_piece_pair(const ab_stored_pair *pair, uint32_t piece_a, const ab_source *b) {
    return pair->piece_a == piece_a && source_equal(&pair->source_b, b);
}

// The slot that holds the pair, or else the empty slot where the pair belongs.
static uint32_t *find_piece_pair_slot(const ab_piece_pairs *pairs, uint32_t piece_a,
                                      const ab_source *b) {
    uint64_t hash = mix_bits(b->owner ^ (uint64_t)piece_a << 32);
    hash = mix_bits(mix_bits(hash ^ (uint32_t)b->x ^ (uint64_t)(uint32_t)b->y << 32) ^ b->piece);
    uint32_t *slots = pairs->slots.items;
    size_t mask = pairs->slots.count - 1, at = (size_t)hash & mask;
    while (slots[at] && !is_same_piece_pair(stored_pair_at(pairs, slots[at] - 1), piece_a, b)) {
        at = (at + 1) & mask;
    }
    return &slots[at];
}

static bool double_piece_pair_slots(ab_piece_pairs *pairs) {
    size_t count = 2 * pairs->slots.count;
    if (!ab_array_reserve(pairs->allocator, &pairs->slots, count, sizeof(uint32_t))) {
        return false;
    }
    pairs->slots.count = count;
    memset(pairs->slots.items, 0, count * sizeof(uint32_t));
    for (uint32_t i = 0; i < pairs->all.count; i++) {
        const ab_stored_pair *pair = stored_pair_at(pairs, i);
        *find_piece_pair_slot(pairs, pair->piece_a, &pair->source_b) = i + 1;
    }
    return true;
}

bool ab_piece_pairs_add(ab_piece_pairs *pairs, const ab_piece_pair *pair) {
    if (*find_piece_pair_slot(pairs, pair->source_a.piece, &pair->source_b)) {
        return true;
    }
    if (2 * pairs->all.count >= pairs->slots.count && !double_piece_pair_slots(pairs)) {
        return false;
    }
    size_t first = pairs->vertices.count;
    size_t copied = pair->b.count <= ABUT_INLINE_VERTICES ? pair->b.count : 0;
    if (!ab_array_reserve(pairs->allocator, &pairs->vertices, first + copied, sizeof(abut_vec))) {
        return false;
    }
    ab_stored_pair *room = ab_array_push(pairs->allocator, &pairs->all, sizeof *room);
    if (!room) {
        return false;
    }
    *room = (ab_stored_pair){pair->b, pair->source_b, pair->source_a.piece, (uint32_t)first};
    memcpy((abut_vec *)pairs->vertices.items + first, pair->vertices, copied * sizeof(abut_vec));
    pairs->vertices.count += copied;
    *find_piece_pair_slot(pairs, pair->source_a.piece, &pair->source_b) =
        (uint32_t)pairs->all.count;
    return true;
}
