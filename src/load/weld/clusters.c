// Choosing one place for coordinates that nearly agree.
#include "load/weld/weld.h"

#include "base/vec.h"

static int by_pool_then_place(const void *left, const void *right) {
    const weld_vote *a = left, *b = right;
    if (a->pool != b->pool) {
        return a->pool < b->pool ? -1 : 1;
    }
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return (a->rail > b->rail) - (a->rail < b->rail);
}

static weld_range common_range(weld_range a, weld_range b) {
    return (weld_range){greater(a.low, b.low), lesser(a.high, b.high)};
}

static bool range_holds(weld_range range, double place) {
    return place >= range.low && place <= range.high;
}

static size_t count_equal(const weld_vote *votes, size_t count) {
    size_t equal = 1;
    while (equal < count && votes[equal].pool == votes->pool &&
           votes[equal].place == votes->place) {
        equal++;
    }
    return equal;
}

// What meets already must not be pulled apart, so it moves only as far as all of it can.
static void bind_equal_votes(weld_vote *votes, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = first + count_equal(votes + first, count - first);
        weld_range range = votes[first].range;
        for (size_t i = first; i < end; i++) {
            range = common_range(range, votes[i].range);
        }
        for (size_t i = first; i < end; i++) {
            votes[i].range = range;
        }
    }
}

// How many of the first votes can share a place. A run too long for that is cut at its widest gap,
// in the later half so that the work stays linear.
static size_t group_size(const weld_vote *votes, size_t count, double tolerance) {
    weld_range range = votes->range;
    size_t size = 1;
    for (; size < count; size++) {
        if (votes[size].pool != votes->pool ||
            votes[size].place - votes[size - 1].place > tolerance) {
            return size;
        }
        range = common_range(range, votes[size].range);
        if (range.low > range.high) {
            break;
        }
    }
    size_t cut = size;
    for (size_t i = size; size < count && i > size / 2; i--) {
        if (votes[i].place - votes[i - 1].place > votes[cut].place - votes[cut - 1].place) {
            cut = i;
        }
    }
    return cut;
}

// In order: the middle of a tile's edge that has votes on both sides, a whole pixel that has a
// vote, the place with most votes, any whole pixel, and the median.
static double choose_place(const weld_vote *votes, size_t count, bool folded) {
    weld_range range = votes->range;
    size_t mirrored = 0;
    for (size_t i = 0; i < count; i++) {
        range = common_range(range, votes[i].range);
        mirrored += votes[i].mirrored;
    }
    if (folded && mirrored > 0 && mirrored < count && range_holds(range, votes->pool / 2)) {
        return votes->pool / 2;
    }
    double median = clamp(votes[count / 2].place, range.low, range.high);
    if (votes[count - 1].place - votes->place <= WELD_NOISE) {
        return median;
    }
    double best = range_holds(range, round(median)) ? round(median) : median;
    for (size_t i = 0, most = 1, equal = 0; i < count; i += equal) {
        equal = count_equal(votes + i, count - i);
        size_t weight = votes[i].place == floor(votes[i].place) ? count + equal : equal;
        if (weight > most && range_holds(range, votes[i].place)) {
            most = weight;
            best = votes[i].place;
        }
    }
    return best;
}

void ab_settle_votes(weld_vote *votes, size_t count, double tolerance, bool folded) {
    qsort(votes, count, sizeof *votes, by_pool_then_place);
    bind_equal_votes(votes, count);
    for (size_t first = 0, size = 0; first < count; first += size) {
        size = group_size(votes + first, count - first, tolerance);
        double place = choose_place(votes + first, size, folded);
        bool disputed = false;
        for (size_t i = first; i < first + size; i++) {
            disputed |= votes[i].place != place || votes[i].mirrored != votes[first].mirrored;
        }
        for (size_t i = first; i < first + size; i++) {
            votes[i].place = place;
            votes[i].disputed = disputed;
            votes[i].shared = size > 1;
        }
    }
}
