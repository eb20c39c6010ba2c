// Abut alone: the overlap of two pixel-exact sprites beside a plain bit-mask loop, and the time to
// trace one. In every pair the two sprites' frames overlap.
#include "allocate.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

enum { SPRITES = 16, PAIRS = 4096, REPEATS = 50, MOST_SIDE = 128, MOST_WORDS = MOST_SIDE / 64 };

typedef struct bench_sprite {
    uint8_t alpha[MOST_SIDE * MOST_SIDE];
    uint64_t rows[MOST_SIDE][MOST_WORDS + 1]; // The last word of a row stays empty.
    abut_shape shape;
} bench_sprite;

typedef struct sprite_pair {
    const bench_sprite *a, *b;
    int x, y; // From `a` to `b`.
} sprite_pair;

// Draws a star with three to six round arms.
static void draw_sprite(bench_sprite *sprite, int side, rng *random) {
    double arms = random_int(random, 3, 6), phase = random_between(random, 0, 6);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            abut_vec at = {(x + 0.5) / side - 0.5, (y + 0.5) / side - 0.5};
            double reach = 0.36 + 0.14 * abut_turn(arms * abut_angle(at) + phase).x;
            bool filled = at.x * at.x + at.y * at.y < reach * reach;
            sprite->alpha[y * side + x] = filled;
            sprite->rows[y][x / 64] |= (uint64_t)filled << x % 64;
        }
    }
    sprite->shape =
        abut_trace(&(abut_mask){.alpha = sprite->alpha, .width = side, .height = side}, NULL, NULL);
    require(sprite->shape.status == ABUT_OK, "a sprite could not be traced");
}

// The plain way: for each shared row, shift the left sprite's words and AND them with the other's.
static bool plain_masks_overlap(const sprite_pair *pair, int side) {
    const bench_sprite *left = pair->x < 0 ? pair->b : pair->a;
    const bench_sprite *right = pair->x < 0 ? pair->a : pair->b;
    int x = abs(pair->x), down = pair->x < 0 ? -pair->y : pair->y, words = (side - x + 63) / 64;
    for (int y = down > 0 ? down : 0, end = down > 0 ? side : side + down; y < end; y++) {
        const uint64_t *row = left->rows[y] + x / 64;
        for (int i = 0; i < words; i++) {
            if ((row[i] >> x % 64 | row[i + 1] << 1 << (63 - x % 64)) & right->rows[y - down][i]) {
                return true;
            }
        }
    }
    return false;
}

typedef enum sprite_way { PLAIN_LOOP, WHOLE, FRACTIONAL, HALF_TURNED, WAY_COUNT } sprite_way;

static size_t count_sprite_hits(const sprite_pair *pairs, int side, sprite_way way) {
    size_t hits = 0;
    for (const sprite_pair *pair = pairs; way == PLAIN_LOOP && pair < pairs + PAIRS; pair++) {
        hits += plain_masks_overlap(pair, side);
    }
    // Turning the whole scene half round leaves the answers, but rules out the bit rows.
    double sign = way == HALF_TURNED ? -1 : 1, part = way == FRACTIONAL ? 0.3 : 0;
    abut_pose pose_a = {.turn = {sign, 0}}, pose_b = pose_a;
    for (const sprite_pair *pair = pairs; way != PLAIN_LOOP && pair < pairs + PAIRS; pair++) {
        pose_b.at = (abut_vec){sign * pair->x + part, sign * pair->y + part};
        hits += abut_overlap(&pair->a->shape, pose_a, &pair->b->shape, pose_b).hit;
    }
    return hits;
}

typedef struct sprite_size {
    int side;
    const char *names[WAY_COUNT], *meanings[WAY_COUNT];
} sprite_size;

#define SPRITE_SIZE(side)                                                                          \
    {                                                                                              \
        side, {"plain_" #side, "whole_" #side, "fractional_" #side, "turned_" #side}, {            \
#side " pixels: a plain bit-mask loop", #side " pixels: Abut, at whole offsets",       \
                #side " pixels: Abut, at fractional offsets", #side " pixels: Abut, half turned"   \
        }                                                                                          \
    }

static void time_sprite_overlaps(figures *list, const sprite_size *size,
                                 const bench_sprite *sprites, size_t rounds) {
    rng random = {1};
    sprite_pair *pairs = allocate(PAIRS, sizeof *pairs);
    for (size_t i = 0; i < PAIRS; i++) {
        pairs[i].a = &sprites[random_int(&random, 0, SPRITES - 1)];
        pairs[i].b = &sprites[random_int(&random, 0, SPRITES - 1)];
        pairs[i].x = random_int(&random, 1 - size->side, size->side - 1);
        pairs[i].y = random_int(&random, 1 - size->side, size->side - 1);
    }
    double best[WAY_COUNT] = {0};
    size_t hits[WAY_COUNT] = {0};
    for (size_t turn = 0; turn < (rounds * REPEATS + 1) * WAY_COUNT; turn++) {
        sprite_way way = (sprite_way)(turn % WAY_COUNT);
        double start = seconds_now();
        hits[way] = count_sprite_hits(pairs, size->side, way);
        keep_best(&best[way], (seconds_now() - start) * 1e9 / PAIRS, turn / WAY_COUNT);
    }
    require(hits[WHOLE] == hits[PLAIN_LOOP] && hits[HALF_TURNED] == hits[PLAIN_LOOP] &&
                hits[FRACTIONAL] >= hits[PLAIN_LOOP],
            "the sprites' overlaps differ from the plain loop's");
    for (size_t way = 0; way < WAY_COUNT; way++) {
        figures_add(list, size->names[way], best[way], "ns", size->meanings[way]);
    }
    free(pairs);
}

static void time_tracing(figures *list, const bench_sprite *sprites, int side, size_t rounds) {
    static const char *const names[][2] = {{"trace_pixels", "Tracing 128 x 128 pixels: exactly"},
                                           {"trace_outline", "As an outline, within 1 pixel"},
                                           {"trace_hull", "As a hull, within 1 pixel"},
                                           {"trace_box", "As a box"},
                                           {"trace_circle", "As a circle"},
                                           {"trace_capsule", "As a capsule"}};
    for (abut_fit fit = ABUT_FIT_PIXELS; fit <= ABUT_FIT_CAPSULE; fit++) {
        double best = 0;
        for (size_t round = 0; round <= rounds; round++) {
            double start = seconds_now();
            for (size_t i = 0; i < SPRITES; i++) {
                abut_mask mask = {.alpha = sprites[i].alpha, .width = side, .height = side};
                abut_shape shape =
                    abut_trace(&mask, &(abut_trace_desc){.fit = fit, .tolerance = 1}, NULL);
                require(shape.status == ABUT_OK, "a sprite could not be traced");
                abut_shape_release(&shape);
            }
            keep_best(&best, (seconds_now() - start) * 1e6 / SPRITES, round);
        }
        figures_add(list, names[fit][0], best, "us", names[fit][1]);
    }
}

void measure_sprites(figures *list, size_t rounds) {
    static const sprite_size sizes[] = {SPRITE_SIZE(32), SPRITE_SIZE(64), SPRITE_SIZE(128)};
    rng random = {2};
    for (const sprite_size *size = sizes; size < sizes + sizeof sizes / sizeof *sizes; size++) {
        bench_sprite *sprites = allocate(SPRITES, sizeof *sprites);
        for (size_t i = 0; i < SPRITES; i++) {
            draw_sprite(&sprites[i], size->side, &random);
        }
        time_sprite_overlaps(list, size, sprites, rounds);
        if (size->side == MOST_SIDE) {
            time_tracing(list, sprites, size->side, rounds);
        }
        for (size_t i = 0; i < SPRITES; i++) {
            abut_shape_release(&sprites[i].shape);
        }
        free(sprites);
    }
}
