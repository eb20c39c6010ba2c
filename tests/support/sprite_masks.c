// A sprite's alpha is 255 or 0.
#include "support/sprite_masks.h"

#include <string.h>

sprite_mask sprite_from_rows(const char *const *rows) {
    sprite_mask sprite = {.width = (int)strlen(rows[0])};
    for (; rows[sprite.height]; sprite.height++) {
        for (int x = 0; x < sprite.width; x++) {
            sprite.alpha[sprite.height * sprite.width + x] =
                rows[sprite.height][x] == '#' ? 255 : 0;
        }
    }
    return sprite;
}

static void paint_ellipse(sprite_mask *sprite, rng *random, uint8_t alpha) {
    double x = random_between(random, 0, sprite->width);
    double y = random_between(random, 0, sprite->height);
    double length = random_between(random, 1, 2 + sprite->width / 2.0);
    double breadth = random_between(random, 0.5, 1 + sprite->height / 3.0);
    abut_vec turn = abut_turn(random_between(random, 0, 3.2));
    for (int i = 0; i < sprite->width * sprite->height; i++) {
        int column = i % sprite->width, row = i / sprite->width;
        double along = ((column - x) * turn.x + (row - y) * turn.y) / length;
        double across = ((row - y) * turn.x - (column - x) * turn.y) / breadth;
        sprite->alpha[i] = along * along + across * across < 1 ? alpha : sprite->alpha[i];
    }
}

sprite_mask random_sprite(rng *random, int most_width, int most_height) {
    sprite_mask sprite = {.width = random_int(random, 1, most_width)};
    sprite.height = random_int(random, 1, most_height);
    int pixels = sprite.width * sprite.height;
    for (int i = 0, count = random_int(random, 1, 5); i < count; i++) {
        paint_ellipse(&sprite, random, i % 3 == 2 ? 0 : 255);
    }
    int noise =
        random_int(random, 0, 2) == 0 ? random_int(random, 0, pixels < 300 ? pixels : 30) : 0;
    for (int i = 0; i < noise; i++) {
        sprite.alpha[random_int(random, 0, pixels - 1)] ^= 255;
    }
    if (!memchr(sprite.alpha, 255, (size_t)pixels)) {
        sprite.alpha[pixels / 2] = 255;
    }
    return sprite;
}

bool sprite_has(const sprite_mask *sprite, int x, int y) {
    return x >= 0 && y >= 0 && x < sprite->width && y < sprite->height &&
           sprite->alpha[y * sprite->width + x];
}

abut_mask mask_of_sprite(const sprite_mask *sprite) {
    return (abut_mask){.alpha = sprite->alpha, .width = sprite->width, .height = sprite->height};
}

abut_shape trace_sprite(const sprite_mask *sprite, abut_trace_desc desc) {
    abut_mask mask = mask_of_sprite(sprite);
    abut_error error;
    abut_shape shape = abut_trace(&mask, &desc, &error);
    if (shape.status != ABUT_OK) {
        fail_msg("%s", error.message);
    }
    return shape;
}
