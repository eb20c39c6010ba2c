// A radix sort, lowest digit first. While it runs, a pair's memory holds one number, its key: `a`
// and `b` side by side. Few pairs share an `a`, so the passes skip most of `b`, and the few keys
// that this leaves out of order are put right one by one.
#include "broad/sort.h"

#include "base/bits.h"
#include "base/hints.h"

#include <string.h>

enum { MOST_DIGIT_BITS = 11, LEADING_BITS_OF_B = 5 };

// Past this many moves for each key, passes over all of the bits are quicker.
enum { MOST_MOVES_PER_KEY = 4 };

typedef struct buffers {
    abut_pair *keys, *spare;
    size_t count;
} buffers;

// Which bits of a key a pass sorts by.
typedef struct digit {
    int shift;
    uint64_t mask;
} digit;

AB_INLINE uint64_t read_key(const abut_pair *from) {
    uint64_t key = 0;
    memcpy(&key, from, sizeof key);
    return key;
}

AB_INLINE void write_key(abut_pair *to, uint64_t key) { memcpy(to, &key, sizeof key); }

AB_INLINE void tally_group(const abut_pair *from, digit by, uint32_t *counts, size_t first,
                           size_t size) {
    size_t digits[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        digits[i] = (size_t)(read_key(from + first + i) >> by.shift & by.mask);
    }
    for (size_t i = 0; i < size; i++) {
        counts[digits[i]]++;
    }
}

AB_INLINE void move_group(const abut_pair *from, abut_pair *to, digit by, uint32_t *starts,
                          size_t first, size_t size) {
    uint64_t keys[AB_SORT_GROUP];
    uint32_t places[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        keys[i] = read_key(from + first + i);
    }
    for (size_t i = 0; i < size; i++) {
        places[i] = starts[keys[i] >> by.shift & by.mask]++;
    }
    for (size_t i = 0; i < size; i++) {
        write_key(to + places[i], keys[i]);
    }
}

// Sorts by the bits from `low` up to `high`, in as few passes as can be, all of one width.
static buffers sort_by_bits(buffers in, int low, int high) {
    int passes = (high - low + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    int width = (high - low + passes - 1) / passes;
    size_t digits = (size_t)1 << width;
    for (digit by = {low, digits - 1}; by.shift < high; by.shift += width) {
        uint32_t starts[1 << MOST_DIGIT_BITS];
        memset(starts, 0, digits * sizeof *starts);
        AB_IN_GROUPS(in.count, tally_group, in.keys, by, starts);
        counts_to_starts(starts, digits);
        AB_IN_GROUPS(in.count, move_group, in.keys, in.spare, by, starts);
        in = (buffers){in.spare, in.keys, in.count};
    }
    return in;
}

// An insertion sort. False if it gave up, which loses no key.
static bool finish_sorting(abut_pair *keys, size_t count) {
    uint64_t highest = 0, moves = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = read_key(keys + i);
        if (!AB_RARELY(key < highest)) {
            highest = key;
            continue;
        }
        size_t at = i;
        for (; at > 0 && read_key(keys + at - 1) > key; at--) {
            keys[at] = keys[at - 1];
        }
        write_key(keys + at, key);
        moves += i - at;
        if (moves > (uint64_t)count * MOST_MOVES_PER_KEY) {
            return false;
        }
    }
    return true;
}

abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count) {
    if (count < 2) {
        return pairs;
    }
    int index_bits = highest_bit(item_count - 1) + 1;
    for (size_t i = 0; i < count; i++) {
        write_key(pairs + i, (uint64_t)pairs[i].a << index_bits | pairs[i].b);
    }
    int skipped = index_bits > LEADING_BITS_OF_B ? index_bits - LEADING_BITS_OF_B : 0;
    buffers sorted = sort_by_bits((buffers){pairs, spare, count}, skipped, 2 * index_bits);
    if (!finish_sorting(sorted.keys, count)) {
        sorted = sort_by_bits(sorted, 0, 2 * index_bits);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t key = read_key(sorted.keys + i);
        sorted.keys[i] =
            (abut_pair){(uint32_t)(key >> index_bits), (uint32_t)key & ((1U << index_bits) - 1)};
    }
    return sorted.keys;
}
