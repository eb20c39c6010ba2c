// Sorts pairs by their first index and then their second, so that their order does not depend on
// which cell or thread found them.
//
// A radix sort, on the number that has `a` in its high bits and `b` in its low ones. A first pass
// distributes the pairs into buckets by the top bits. Each bucket then fits the first-level cache,
// and can go to any thread. A bucket is sorted by only enough further bits to tell most of its
// pairs apart, and an insertion sort finishes the job.
#include "broad/pair_sort.h"

#include "base/bits.h"
#include "base/hints.h"
#include "base/tasks/parallel_for.h"

enum {
    MOST_DIGIT_BITS = 11,
    // With fewer buckets than this gives, one thread skips the first pass.
    LEAST_BUCKET_BITS = 5,
    LEAST_BUCKET_BITS_IN_TASKS = 3,
    MOST_BUCKET_BITS = 9,
    USUAL_BUCKET_BITS = 8, // An average bucket has 256 to 512 pairs.
    EXTRA_SORT_BITS = 3    // A bucket is sorted by this many more bits than its count has.
};

// The first pass is divided among a few tasks. Each takes one chunk of the pairs, and keeps its own
// count for every bucket.
enum { MOST_SORT_CHUNKS = 8, PAIRS_PER_SORT_CHUNK = 1024, BUCKETS_PER_TASK = 2 };

// The insertion sort gives up after this many moves per pair, since radix passes over all the bits
// are then quicker.
enum { MOST_MOVES_PER_PAIR = 4 };

// Which bits a pass sorts by.
typedef struct radix_digit {
    // Multiplying `a` by this shifts it above `b`, and is quicker than a shift.
    uint64_t scale;
    int shift;
    uint64_t mask;
} radix_digit;

AB_INLINE size_t radix_digit_of(abut_pair pair, radix_digit by) {
    return (size_t)((pair.a * by.scale + pair.b) >> by.shift & by.mask);
}

AB_INLINE void count_digit_group(const abut_pair *from, radix_digit by, uint32_t *counts,
                                 size_t first, size_t size) {
    size_t digits[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        digits[i] = radix_digit_of(from[first + i], by);
    }
    for (size_t i = 0; i < size; i++) {
        counts[digits[i]]++;
    }
}

AB_INLINE void scatter_digit_group(const abut_pair *from, abut_pair *to, radix_digit by,
                                   uint32_t *starts, size_t first, size_t size) {
    uint32_t places[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        places[i] = starts[radix_digit_of(from[first + i], by)]++;
    }
    for (size_t i = 0; i < size; i++) {
        to[places[i]] = from[first + i];
    }
}

static void count_digits(const abut_pair *restrict from, size_t count, radix_digit by,
                         uint32_t *restrict counts) {
    memset(counts, 0, (size_t)(by.mask + 1) * sizeof *counts);
    AB_IN_GROUPS(count, count_digit_group, from, by, counts);
}

static void scatter_pairs(const abut_pair *restrict from, abut_pair *restrict to, size_t count,
                          radix_digit by, uint32_t *restrict starts) {
    AB_IN_GROUPS(count, scatter_digit_group, from, to, by, starts);
}

typedef struct sort_buffers {
    abut_pair *pairs, *spare;
    size_t count;
} sort_buffers;

// Sorts by the bits from `low` up to `high`, in the fewest passes, all of one width.
static sort_buffers sort_by_bits(sort_buffers in, uint64_t scale, int low, int high) {
    int passes = (high - low + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    int width = passes > 0 ? (high - low + passes - 1) / passes : 0;
    for (radix_digit by = {scale, low, ((uint64_t)1 << width) - 1}; by.shift < high;
         by.shift += width) {
        uint32_t starts[1 << MOST_DIGIT_BITS];
        count_digits(in.pairs, in.count, by, starts);
        counts_to_starts(starts, (size_t)by.mask + 1);
        scatter_pairs(in.pairs, in.spare, in.count, by, starts);
        in = (sort_buffers){in.spare, in.pairs, in.count};
    }
    return in;
}

// An insertion sort. Returns false if it gave up, and then the pairs are all there but unsorted.
static bool insertion_sort_pairs(abut_pair *pairs, size_t count) {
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

// Sorts pairs that differ only in the bits below `high`. The result goes in `in.spare`.
static void sort_bucket(sort_buffers in, uint64_t scale, int high) {
    sort_buffers sorted = in;
    if (in.count > 1) {
        int bits = highest_bit((uint32_t)in.count) + EXTRA_SORT_BITS;
        // If the bits only just exceed one pass, leave the extra ones to the insertion sort. If two
        // passes are needed anyway, sort by some more bits.
        if (bits > MOST_DIGIT_BITS) {
            bits =
                bits < MOST_DIGIT_BITS + EXTRA_SORT_BITS ? MOST_DIGIT_BITS : bits + EXTRA_SORT_BITS;
        }
        sorted = sort_by_bits(in, scale, high > bits ? high - bits : 0, high);
    }
    if (!insertion_sort_pairs(sorted.pairs, in.count)) {
        sorted = sort_by_bits(sorted, scale, 0, high);
    }
    if (sorted.pairs != in.spare) {
        memcpy(in.spare, sorted.pairs, in.count * sizeof *in.spare);
    }
}

typedef struct pair_sort_job {
    sort_buffers all;
    radix_digit bucket;
    uint32_t chunks;
    // Where each chunk's next pair goes, in each bucket.
    uint32_t next[MOST_SORT_CHUNKS][1 << MOST_BUCKET_BITS];
} pair_sort_job;

AB_INLINE size_t sort_chunk_start(const pair_sort_job *job, size_t chunk) {
    return (size_t)((uint64_t)job->all.count * chunk / job->chunks);
}

static void count_buckets_task(void *data, ab_task_range range) {
    pair_sort_job *job = data;
    for (size_t i = range.begin; i < range.end; i++) {
        size_t first = sort_chunk_start(job, i), count = sort_chunk_start(job, i + 1) - first;
        count_digits(job->all.pairs + first, count, job->bucket, job->next[i]);
    }
}

static void fill_buckets_task(void *data, ab_task_range range) {
    pair_sort_job *job = data;
    for (size_t i = range.begin; i < range.end; i++) {
        size_t first = sort_chunk_start(job, i), count = sort_chunk_start(job, i + 1) - first;
        scatter_pairs(job->all.pairs + first, job->all.spare, count, job->bucket, job->next[i]);
    }
}

// Sorts some buckets. After the first pass, the last chunk's `next` holds each bucket's end.
static void sort_buckets_task(void *data, ab_task_range range) {
    const pair_sort_job *job = data;
    const uint32_t *ends = job->next[job->chunks - 1];
    for (size_t i = range.begin; i < range.end; i++) {
        size_t first = i > 0 ? ends[i - 1] : 0;
        sort_bucket((sort_buffers){job->all.spare + first, job->all.pairs + first, ends[i] - first},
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
        sort_bucket((sort_buffers){pairs, spare, count}, scale, 2 * index_bits);
        return spare;
    }
    bits = bits < MOST_BUCKET_BITS ? bits : MOST_BUCKET_BITS;
    bits = bits < index_bits ? bits : index_bits;
    size_t buckets = (size_t)1 << bits, chunks = count / PAIRS_PER_SORT_CHUNK;
    chunks = chunks < MOST_SORT_CHUNKS ? chunks : MOST_SORT_CHUNKS;
    chunks = chunks < tasks->threads ? chunks : tasks->threads;
    pair_sort_job job;
    job.all = (sort_buffers){pairs, spare, count};
    job.bucket = (radix_digit){scale, 2 * index_bits - bits, buckets - 1};
    job.chunks = chunks > 0 ? (uint32_t)chunks : 1;
    ab_parallel_for(tasks, job.chunks, 1, count_buckets_task, &job);
    for (uint32_t bucket = 0, sum = 0; bucket < buckets; bucket++) {
        for (uint32_t i = 0; i < job.chunks; i++) {
            uint32_t held = job.next[i][bucket];
            job.next[i][bucket] = sum;
            sum += held;
        }
    }
    warm_cache(spare, job.chunks == 1 ? count * sizeof *spare : 0);
    ab_parallel_for(tasks, job.chunks, 1, fill_buckets_task, &job);
    ab_parallel_for(tasks, buckets, BUCKETS_PER_TASK, sort_buckets_task, &job);
    return pairs;
}
