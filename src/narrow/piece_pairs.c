#include "narrow/piece_pairs.h"

#include "base/bits.h"

#include <string.h>

void ab_piece_pair_set(ab_piece_pair *pair, const ab_solid *a, const ab_solid *b) {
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
    pairs->slots = AB_ARRAY_IN(pairs->slot_buffer);
    pairs->slots.count = pairs->slots.capacity;
    memset(pairs->slot_buffer, 0, sizeof pairs->slot_buffer);
}

void ab_piece_pairs_end(ab_piece_pairs *pairs) {
    ab_array_free(pairs->allocator, &pairs->all, sizeof(ab_piece_pair));
    ab_array_free(pairs->allocator, &pairs->slots, sizeof(uint32_t));
}

static bool same_pair(const ab_piece_pair *a, const ab_piece_pair *b) {
    return a->source_a.piece == b->source_a.piece && !source_before(&a->source_b, &b->source_b) &&
           !source_before(&b->source_b, &a->source_b);
}

static uint32_t *find_slot(const ab_piece_pairs *pairs, const ab_piece_pair *pair) {
    const ab_source *b = &pair->source_b;
    uint64_t hash = mix_bits(b->owner ^ (uint64_t)pair->source_a.piece << 32);
    hash = mix_bits(mix_bits(hash ^ (uint32_t)b->x ^ (uint64_t)(uint32_t)b->y << 32) ^ b->piece);
    uint32_t *slots = pairs->slots.items;
    size_t mask = pairs->slots.count - 1, at = (size_t)hash & mask;
    while (slots[at] && !same_pair(piece_pair_at(pairs, slots[at] - 1), pair)) {
        at = (at + 1) & mask;
    }
    return &slots[at];
}

static bool double_slots(ab_piece_pairs *pairs) {
    size_t count = 2 * pairs->slots.count;
    if (!ab_array_reserve(pairs->allocator, &pairs->slots, count, sizeof(uint32_t))) {
        return false;
    }
    pairs->slots.count = count;
    memset(pairs->slots.items, 0, count * sizeof(uint32_t));
    for (uint32_t i = 0; i < pairs->all.count; i++) {
        *find_slot(pairs, piece_pair_at(pairs, i)) = i + 1;
    }
    return true;
}

bool ab_piece_pairs_add(ab_piece_pairs *pairs, const ab_piece_pair *pair) {
    if (*find_slot(pairs, pair)) {
        return true;
    }
    if (2 * pairs->all.count >= pairs->slots.count && !double_slots(pairs)) {
        return false;
    }
    ab_piece_pair *room = ab_array_push(pairs->allocator, &pairs->all, sizeof *room);
    if (!room) {
        return false;
    }
    *room = *pair;
    *find_slot(pairs, pair) = (uint32_t)pairs->all.count;
    return true;
}
