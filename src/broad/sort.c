// A radix sort, lowest digit first. While it runs, a pair's memory holds one number: `a` and `b`
// side by side. That number is rotated after each pass, so the next digit is always the lowest.
#include "broad/sort.h"

#include "base/bits.h"

#include <string.h>

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };

AB_INLINE uint64_t read_key(const abut_pair *from) {
    uint64_t key = 0;
    memcpy(&key, from, sizeof key);
    return key;
}

AB_INLINE void write_key(abut_pair *to, uint64_t key) { memcpy(to, &key, sizeof key); }

AB_INLINE void tally_group(const abut_pair *from, uint32_t *counts, size_t first, size_t size) {
    size_t digits[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        digits[i] = read_key(from + first + i) % DIGITS;
    }
    for (size_t i = 0; i < size; i++) {
        counts[digits[i]]++;
    }
}

AB_INLINE void move_group(const abut_pair *from, abut_pair *to, uint32_t *starts, size_t first,
                          size_t size) {
    uint64_t keys[AB_SORT_GROUP];
    uint32_t places[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        keys[i] = read_key(from + first + i);
    }
    for (size_t i = 0; i < size; i++) {
        places[i] = starts[keys[i] % DIGITS]++;
    }
    for (size_t i = 0; i < size; i++) {
        write_key(to + places[i], keys[i] >> DIGIT_BITS | keys[i] << (64 - DIGIT_BITS));
    }
}

static void sort_by_lowest_digit(const abut_pair *from, abut_pair *to, size_t count) {
    uint32_t starts[DIGITS] = {0};
    AB_IN_GROUPS(count, tally_group, from, starts);
    counts_to_starts(starts, DIGITS);
    AB_IN_GROUPS(count, move_group, from, to, starts);
}

abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count) {
    if (count < 2) {
        return pairs;
    }
    int index_bits = highest_bit(item_count - 1) + 1;
    for (size_t i = 0; i < count; i++) {
        write_key(pairs + i, (uint64_t)pairs[i].a << index_bits | pairs[i].b);
    }
    int sorted_bits = 0;
    for (; sorted_bits < 2 * index_bits; sorted_bits += DIGIT_BITS) {
        abut_pair *from = pairs;
        sort_by_lowest_digit(from, spare, count);
        pairs = spare;
        spare = from;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t key = read_key(pairs + i) >> (64 - sorted_bits);
        pairs[i] =
            (abut_pair){(uint32_t)(key >> index_bits), (uint32_t)key & ((1U << index_bits) - 1)};
    }
    return pairs;
}
