// Masks for tests of tracing: drawn as rows of text, or at random.
#ifndef TESTS_SPRITE_MASKS_H
#define TESTS_SPRITE_MASKS_H

#include "common/random.h"
#include "support/check.h"

#include <abut/pixels.h>

enum { MOST_SPRITE_PIXELS = 200 * 48 };

typedef struct sprite_mask {
    int width, height;
    uint8_t alpha[MOST_SPRITE_PIXELS];
} sprite_mask;

// Each argument is a row, in which '#' is filled.
#define SPRITE(...) sprite_from_rows((const char *const[]){__VA_ARGS__, NULL})
sprite_mask sprite_from_rows(const char *const *rows);

// Draws and erases ellipses, and may add noise. At least one pixel is filled.
sprite_mask random_sprite(rng *random, int most_width, int most_height);

// False outside the sprite.
bool sprite_has(const sprite_mask *sprite, int x, int y);

abut_mask mask_of_sprite(const sprite_mask *sprite);

// Asserts that tracing succeeds.
abut_shape trace_sprite(const sprite_mask *sprite, abut_trace_desc desc);

#endif
