// Bit operations on integers: finding and counting set bits, and mixing bits for hash tables.
#ifndef ABUT_BASE_BITS_H
#define ABUT_BASE_BITS_H

#include "base/strict.h"

#include <stdint.h>

// The index of the lowest set bit (count trailing zeros). `bits` must not be zero.
AB_INLINE int lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return __builtin_ctz(bits);
#else
    int index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

// The index of the lowest set bit. `bits` must not be zero.
AB_INLINE int lowest_bit_64(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    return (uint32_t)bits ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
#endif
}

// The index of the highest set bit. `bits` must not be zero.
AB_INLINE int highest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return 31 - __builtin_clz(bits);
#else
    int index = 31;
    while (!(bits >> index & 1)) {
        index--;
    }
    return index;
#endif
}

// The index of the highest set bit. `bits` must not be zero.
AB_INLINE int highest_bit_64(uint64_t bits) {
#if defined(__GNUC__)
    return 63 - __builtin_clzll(bits);
#else
    return bits >> 32 ? 32 + highest_bit((uint32_t)(bits >> 32)) : highest_bit((uint32_t)bits);
#endif
}

// The number of set bits (population count), summed in pairs, then nibbles, then bytes.
AB_INLINE uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

// Repeats `byte` in all eight bytes of a word.
AB_INLINE uint64_t in_each_byte(uint32_t byte) { return byte * UINT64_C(0x0101010101010101); }

// Fibonacci hashing. Multiplying by 2^64 over the golden ratio carries every bit of the key into
// the upper half, and the shift folds the upper half into the lower.
AB_INLINE uint64_t mix_bits(uint64_t key) {
    key *= 0x9E3779B97F4A7C15U;
    return key ^ key >> 32;
}

#endif
