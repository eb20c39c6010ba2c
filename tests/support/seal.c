// Computes the checksum from its description in the manual, and shares no code with the library.
#include "seal.h"

static void store_little_endian(uint8_t *at, uint64_t value) {
    for (size_t i = 0; i < 8; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

void seal_file(uint8_t *bytes, size_t size) {
    store_little_endian(bytes + 12, size);
    size_t end = size - 8;
    uint64_t sum = 0;
    for (size_t at = 0; at < end; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && at + i < end; i++) {
            word |= (uint64_t)bytes[at + i] << 8 * i;
        }
        word *= 0x9E3779B97F4A7C15U;
        sum ^= word ^ word >> 32;
        sum = (sum << 27 | sum >> 37) * 0xC13FA9A902A6328FU + 1;
    }
    store_little_endian(bytes + end, sum);
}
