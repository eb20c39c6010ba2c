// A radix sort by the number that has `a` and `b` side by side. A first pass deals the pairs into
// buckets by its top bits. A bucket then stays in the nearest cache, and tasks can share them out.
// It is sorted by only as many more bits as tell most of its pairs apart, and an insertion sort
// puts the few others right.
#include "broad/pair_sort.h"

#include "base/bits.h"
#include "base/hints.h"
#include "base/tasks/parallel_for.h"

enum {
    MOST_DIGIT_BITS = 11,
    LEAST_BUCKET_BITS = 5, // Fewer buckets pay only as work for tasks.
    LEAST_BUCKET_BITS_IN_TASKS = 3,
    MOST_BUCKET_BITS = 9,
    USUAL_BUCKET_BITS = 8, // The usual bucket has from 2 to this power up to twice that.
    SPARE_BITS = 3         // With these, a bucket has a few times more digits than pairs.
};

// The first pass is shared by a few tasks, each with its own count for every bucket.
enum { MOST_DEALERS = 8, PAIRS_PER_DEALER = 1024, BUCKETS_PER_SHARE = 2 };

// Past this many moves for each pair, passes over all of the bits are quicker.
enum { MOST_MOVES_PER_PAIR = 4 };

// Which bits a pass sorts by.
typedef struct digit {
    uint64_t scale; // What `a` is multiplied by. That is quicker than a second shift.
    int shift;
    uint64_t mask;
} digit;

AB_INLINE size_t digit_of(abut_pair pair, digit by) {
    return (size_t)((pair.a * by.scale + pair.b) >> by.shift & by.mask);
}

AB_INLINE void tally_group(const abut_pair *from, digit by, uint32_t *counts, size_t first,
                           size_t size) {
    size_t digits[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        digits[i] = digit_of(from[first + i], by);
    }
    for (size_t i = 0; i < size; i++) {
        counts[digits[i]]++;
    }
}

AB_INLINE void move_group(const abut_pair *from, abut_pair *to, digit by, uint32_t *starts,
                          size_t first, size_t size) {
    uint32_t places[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        places[i] = starts[digit_of(from[first + i], by)]++;
    }
    for (size_t i = 0; i < size; i++) {
        to[places[i]] = from[first + i];
    }
}

static void tally(const abut_pair *restrict from, size_t count, digit by,
                  uint32_t *restrict counts) {
    memset(counts, 0, (size_t)(by.mask + 1) * sizeof *counts);
    AB_IN_GROUPS(count, tally_group, from, by, counts);
}

static void move(const abut_pair *restrict from, abut_pair *restrict to, size_t count, digit by,
                 uint32_t *restrict starts) {
    AB_IN_GROUPS(count, move_group, from, to, by, starts);
}

typedef struct buffers {
    abut_pair *pairs, *spare;
    size_t count;
} buffers;

// Sorts by the bits from `low` up to `high`, in as few passes as can be, all of one width.
static buffers sort_by_bits(buffers in, uint64_t scale, int low, int high) {
    int passes = (high - low + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    int width = passes > 0 ? (high - low + passes - 1) / passes : 0;
    for (digit by = {scale, low, ((uint64_t)1 << width) - 1}; by.shift < high; by.shift += width) {
        uint32_t starts[1 << MOST_DIGIT_BITS];
        tally(in.pairs, in.count, by, starts);
        counts_to_starts(starts, (size_t)by.mask + 1);
        move(in.pairs, in.spare, in.count, by, starts);
        in = (buffers){in.spare, in.pairs, in.count};
    }
    return in;
}

// An insertion sort. False if it gave up, which loses no pair.
static bool finish_sorting(abut_pair *pairs, size_t count) {
    uint64_t highest = 0, moves = 0;
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[i];
        if (!AB_RARELY(pair_rank(pair) < highest)) {
            highest = pair_rank(pair);
            continue;
        }
        size_t at = i;
        for (; at > 0 && pair_rank(pairs[at - 1]) > pair_rank(pair); at--) {
            pairs[at] = pairs[at - 1];
        }
        pairs[at] = pair;
        moves += i - at;
        if (moves > (uint64_t)count * MOST_MOVES_PER_PAIR) {
            return false;
        }
    }
    return true;
}

// For pairs that differ only in the bits below `high`. The result goes in `in.spare`.
static void sort_bucket(buffers in, uint64_t scale, int high) {
    buffers sorted = in;
    if (in.count > 1) {
        int bits = highest_bit((uint32_t)in.count) + SPARE_BITS;
        // One pass that tells fewer apart is quicker than two, and two have room for more bits.
        if (bits > MOST_DIGIT_BITS) {
            bits = bits < MOST_DIGIT_BITS + SPARE_BITS ? MOST_DIGIT_BITS : bits + SPARE_BITS;
        }
        sorted = sort_by_bits(in, scale, high > bits ? high - bits : 0, high);
    }
    if (!finish_sorting(sorted.pairs, in.count)) {
        sorted = sort_by_bits(sorted, scale, 0, high);
    }
    if (sorted.pairs != in.spare) {
        memcpy(in.spare, sorted.pairs, in.count * sizeof *in.spare);
    }
}

typedef struct sort_job {
    buffers all;
    digit bucket;
    uint32_t dealers;
    uint32_t next[MOST_DEALERS][1 << MOST_BUCKET_BITS]; // Each dealer's place in each bucket.
} sort_job;

AB_INLINE size_t first_dealt_by(const sort_job *job, size_t dealer) {
    return (size_t)((uint64_t)job->all.count * dealer / job->dealers);
}

static void count_share(void *data, ab_share share) {
    sort_job *job = data;
    for (size_t i = share.begin; i < share.end; i++) {
        size_t first = first_dealt_by(job, i), count = first_dealt_by(job, i + 1) - first;
        tally(job->all.pairs + first, count, job->bucket, job->next[i]);
    }
}

static void deal_share(void *data, ab_share share) {
    sort_job *job = data;
    for (size_t i = share.begin; i < share.end; i++) {
        size_t first = first_dealt_by(job, i), count = first_dealt_by(job, i + 1) - first;
        move(job->all.pairs + first, job->all.spare, count, job->bucket, job->next[i]);
    }
}

// The last dealer has stopped at the end of each bucket.
static void sort_share(void *data, ab_share share) {
    const sort_job *job = data;
    const uint32_t *ends = job->next[job->dealers - 1];
    for (size_t i = share.begin; i < share.end; i++) {
        size_t first = i > 0 ? ends[i - 1] : 0;
        sort_bucket((buffers){job->all.spare + first, job->all.pairs + first, ends[i] - first},
                    job->bucket.scale, job->bucket.shift);
    }
}

abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count,
                         const abut_tasks *tasks) {
    if (count < 2) {
        return pairs;
    }
    int index_bits = highest_bit(item_count - 1) + 1;
    uint64_t scale = (uint64_t)1 << index_bits;
    int bits = highest_bit((uint32_t)count) - USUAL_BUCKET_BITS;
    if (bits < (tasks->threads > 1 ? LEAST_BUCKET_BITS_IN_TASKS : LEAST_BUCKET_BITS)) {
        sort_bucket((buffers){pairs, spare, count}, scale, 2 * index_bits);
        return spare;
    }
    bits = bits < MOST_BUCKET_BITS ? bits : MOST_BUCKET_BITS;
    bits = bits < index_bits ? bits : index_bits;
    size_t buckets = (size_t)1 << bits, dealers = count / PAIRS_PER_DEALER;
    dealers = dealers < MOST_DEALERS ? dealers : MOST_DEALERS;
    dealers = dealers < tasks->threads ? dealers : tasks->threads;
    sort_job job;
    job.all = (buffers){pairs, spare, count};
    job.bucket = (digit){scale, 2 * index_bits - bits, buckets - 1};
    job.dealers = dealers > 0 ? (uint32_t)dealers : 1;
    ab_share_out(tasks, job.dealers, 1, count_share, &job);
    for (uint32_t bucket = 0, sum = 0; bucket < buckets; bucket++) {
        for (uint32_t i = 0; i < job.dealers; i++) {
            uint32_t held = job.next[i][bucket];
            job.next[i][bucket] = sum;
            sum += held;
        }
    }
    warm_up(spare, job.dealers == 1 ? count * sizeof *spare : 0);
    ab_share_out(tasks, job.dealers, 1, deal_share, &job);
    ab_share_out(tasks, buckets, BUCKETS_PER_SHARE, sort_share, &job);
    return pairs;
}
