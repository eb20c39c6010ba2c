// Seeded random numbers with the same bits everywhere, for the command, the tests and the
// benchmark.
#ifndef ABUT_COMMON_RANDOM_H
#define ABUT_COMMON_RANDOM_H

#include <stdint.h>

typedef struct rng {
    uint64_t state; // Any seed will do.
} rng;

// SplitMix64.
static inline uint64_t random_bits(rng *random) {
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

// Returns an integer from `low` to `high`, both included.
static inline int random_int(rng *random, int low, int high) {
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

// Returns a number from `low` up to `high`. The volatile stops a compiler from using a fused
// multiply-add, which would round differently.
static inline double random_between(rng *random, double low, double high) {
    volatile double span = (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
    return low + span;
}

#endif
