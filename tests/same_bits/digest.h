// A running hash of results. Structs are hashed field by field, so that neither padding nor the
// size of a pointer affects it.
#ifndef ABUT_TESTS_SAME_BITS_DIGEST_H
#define ABUT_TESTS_SAME_BITS_DIGEST_H

#include <abut/abut.h>

typedef struct digest {
    uint64_t hash;
    uint64_t hits; // Counts hits, to show that a part of the scene is not hashing only misses.
} digest;

// Ends the program if the condition is false. A call that failed in the same way on every machine
// would give equal hashes and prove nothing.
#define REQUIRE(holds) require(holds, #holds, __FILE__, __LINE__)
#define SUCCEED(status) REQUIRE((status) == ABUT_OK)
void require(bool holds, const char *text, const char *file, int line);

void note_bits(digest *self, uint64_t bits);
void note_hit_flag(digest *self, bool hit);
void note_number(digest *self, double number);
void note_vec(digest *self, abut_vec v);
void note_bounds(digest *self, abut_bounds bounds);
void note_verdict(digest *self, abut_verdict verdict);
void note_contact(digest *self, abut_contact contact);
void note_hit(digest *self, abut_hit hit);
void note_gap(digest *self, abut_gap gap);
void note_tile(digest *self, abut_tile_ref tile);
void note_map_hit(digest *self, abut_map_hit hit);
void note_found(digest *self, abut_found found);
void note_world_hit(digest *self, abut_world_hit hit);

#endif
