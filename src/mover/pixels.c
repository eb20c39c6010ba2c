#include "mover/pixels.h"

// The tip of a wedge may hold no whole pixel, so the search looks this many back from it.
enum { SEARCH_SIDE = 8, CANDIDATES = SEARCH_SIDE * SEARCH_SIDE };

// Ten moves of a tenth make a pixel, though their sum is a rounding short of it.
#define FRACTION_NOISE 0x1p-40

static double whole_part(double at, double wanted, double pixel) {
    double start = floor(at / pixel + 0.5) * pixel, pixels = (wanted + (at - start)) / pixel;
    return (start - at) + trunc(pixels * (1 + FRACTION_NOISE)) * pixel;
}

abut_vec ab_whole_pixels(abut_vec at, abut_vec wanted, double pixel) {
    return vec(whole_part(at.x, wanted.x, pixel), whole_part(at.y, wanted.y, pixel));
}

typedef struct candidate {
    abut_vec at;
    double square;
} candidate;

static bool is_nearer(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->square != b->square) {
        return a->square < b->square;
    }
    return a->at.y != b->at.y ? a->at.y < b->at.y : a->at.x < b->at.x;
}

static bool try_pixel(ab_mover *mover, abut_vec at) {
    ab_posed there = posed_at(&mover->body, at);
    abut_vec way = vec_sub(at, mover->body.pose.at);
    if (vec_is_zero(way)) {
        return true;
    }
    abut_verdict overlap = ab_solids_overlap(&there, &mover->solids);
    mover->status = first_failure(mover->status, overlap.status);
    if (overlap.hit || mover->status != ABUT_OK) {
        return false;
    }
    // A pixel that lies on a slope is free, though the way there may end a rounding inside.
    ab_strike strike = ab_solids_sweep(&mover->body, way, &mover->solids, true);
    if (strike.hit && (1 - strike.impact.t) * vec_length(way) > 4 * posed_rounding(&there, 0)) {
        return false;
    }
    mover->body = there;
    return true;
}

bool ab_round_to_pixel(ab_mover *mover, double pixel) {
    abut_vec at = mover->body.pose.at, pixels = vec(at.x / pixel, at.y / pixel);
    abut_vec nearest = vec_scale(vec(ceil(pixels.x - 0.5), ceil(pixels.y - 0.5)), pixel);
    if (try_pixel(mover, vec_add(nearest, vec(0, 0)))) {
        return true;
    }
    candidate candidates[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++) {
        int column = i % SEARCH_SIDE + 1 - SEARCH_SIDE / 2,
            row = i / SEARCH_SIDE + 1 - SEARCH_SIDE / 2;
        abut_vec place = vec_scale(vec(floor(pixels.x) + column, floor(pixels.y) + row), pixel);
        // On a slope a body keeps its place sideways, and rises to the pixel above.
        abut_vec way = vec_sub(place, at);
        double across = vec_dot(way, mover->rules->side) * (mover->rules->has_up ? 2 : 1);
        double rise = vec_dot(way, mover->rules->up);
        candidates[i] = (candidate){place, across * across + rise * rise};
    }
    heap_sort(candidates, CANDIDATES, sizeof *candidates, is_nearer);
    for (int i = 0; i < CANDIDATES; i++) {
        if (try_pixel(mover, candidates[i].at)) {
            return true;
        }
    }
    return false;
}

static double alike(double part, double whole, double deflected) {
    return whole != 0 ? part * (deflected / whole) + 0 : part;
}

abut_vec ab_deflected_alike(abut_vec part, abut_vec whole, abut_vec deflected) {
    return vec(alike(part.x, whole.x, deflected.x), alike(part.y, whole.y, deflected.y));
}

static double owed(double fraction, double whole, double deflected) {
    return deflected == 0 || deflected == -whole ? alike(fraction, whole, deflected) : fraction;
}

abut_vec ab_owed_fraction(abut_vec fraction, abut_vec whole, abut_vec deflected) {
    return vec(owed(fraction.x, whole.x, deflected.x), owed(fraction.y, whole.y, deflected.y));
}
