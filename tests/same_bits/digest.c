// Mixes each value's bits into the hash with the random generator of common/random.h.
#include "digest.h"

#include "common/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: not so: %s\n", file, line, text);
        exit(EXIT_FAILURE);
    }
}

void note_bits(digest *self, uint64_t bits) { self->hash = random_bits(&(rng){self->hash ^ bits}); }

void note_hit_flag(digest *self, bool hit) {
    note_bits(self, hit);
    self->hits += hit;
}

void note_number(digest *self, double number) {
    REQUIRE(!isnan(number));
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    note_bits(self, bits);
}

void note_vec(digest *self, abut_vec v) {
    note_number(self, v.x);
    note_number(self, v.y);
}

void note_bounds(digest *self, abut_bounds bounds) {
    note_vec(self, bounds.min);
    note_vec(self, bounds.max);
}

static void note_two(digest *self, uint32_t first, uint32_t second) {
    note_bits(self, (uint64_t)first << 32 | second);
}

void note_verdict(digest *self, abut_verdict verdict) {
    SUCCEED(verdict.status);
    note_hit_flag(self, verdict.hit);
}

void note_contact(digest *self, abut_contact contact) {
    note_verdict(self, (abut_verdict){contact.status, contact.hit});
    note_two(self, contact.buried, contact.point_count);
    note_vec(self, contact.normal);
    note_number(self, contact.depth);
    note_vec(self, contact.push);
    note_vec(self, contact.points[0]);
    note_vec(self, contact.points[1]);
    note_two(self, contact.part_a, contact.part_b);
}

void note_hit(digest *self, abut_hit hit) {
    note_verdict(self, (abut_verdict){hit.status, hit.hit});
    note_bits(self, hit.inside);
    note_number(self, hit.t);
    note_vec(self, hit.normal);
    note_vec(self, hit.point);
    note_two(self, hit.part_a, hit.part_b);
}

void note_gap(digest *self, abut_gap gap) {
    SUCCEED(gap.status);
    note_number(self, gap.distance);
    note_vec(self, gap.point_a);
    note_vec(self, gap.point_b);
    note_two(self, gap.part_a, gap.part_b);
}

void note_tile(digest *self, abut_tile_ref tile) {
    note_two(self, tile.layer, tile.id);
    note_two(self, (uint32_t)tile.cell.x, (uint32_t)tile.cell.y);
    note_two(self, tile.category, tile.part);
    note_bits(self, tile.user);
}

void note_map_hit(digest *self, abut_map_hit hit) {
    note_hit(self, (abut_hit){hit.status, hit.hit, hit.inside, hit.t, hit.normal, hit.point,
                              hit.part, 0, 0});
    note_tile(self, hit.tile);
}

void note_found(digest *self, abut_found found) {
    note_bits(self, found.body + found.hitbox);
    note_bits(self, found.user);
    note_bits(self, found.part);
    note_tile(self, found.tile);
}

void note_world_hit(digest *self, abut_world_hit hit) {
    note_hit(self, (abut_hit){hit.status, hit.hit, hit.inside, hit.t, hit.normal, hit.point,
                              hit.part, 0, 0});
    note_found(self, hit.found);
}
