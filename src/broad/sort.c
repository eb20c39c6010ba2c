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

// Sorts by the lowest digit, whose tallies are in `counts`, and tallies the next one there.
static void sort_by_digit(const abut_pair *from, abut_pair *to, size_t count, uint32_t *counts) {
    uint32_t starts[DIGITS];
    memcpy(starts, counts, sizeof starts);
    memset(counts, 0, sizeof starts);
    counts_to_starts(starts, DIGITS);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = read_key(from + i);
        uint64_t next = key >> DIGIT_BITS | key << (64 - DIGIT_BITS);
        write_key(to + starts[key % DIGITS]++, next);
        counts[next % DIGITS]++;
    }
}

abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count) {
    if (count < 2) {
        return pairs;
    }
    int index_bits = highest_bit(item_count - 1) + 1;
    uint32_t counts[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t key = (uint64_t)pairs[i].a << index_bits | pairs[i].b;
        write_key(pairs + i, key);
        counts[key % DIGITS]++;
    }
    int sorted_bits = 0;
    for (; sorted_bits < 2 * index_bits; sorted_bits += DIGIT_BITS) {
        abut_pair *from = pairs;
        sort_by_digit(from, spare, count, counts);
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
