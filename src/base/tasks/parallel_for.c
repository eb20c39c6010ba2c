#include "base/tasks/parallel_for.h"

#include "base/error.h"

// More shares than threads evens out the work when some shares turn out heavy.
enum { SHARES_PER_THREAD = 32 };

typedef struct shared_loop {
    void (*work)(void *data, ab_share share);
    void *data;
    uint64_t count;
    uint32_t shares;
} shared_loop;

static void run_share(void *data, uint32_t index) {
    const shared_loop *loop = data;
    loop->work(loop->data, (ab_share){(size_t)(loop->count * index / loop->shares),
                                      (size_t)(loop->count * (index + 1) / loop->shares), index});
}

uint32_t ab_share_out(const abut_tasks *tasks, size_t count, size_t grain,
                      void (*work)(void *data, ab_share share), void *data) {
    uint64_t shares = tasks->threads > 1 ? (uint64_t)tasks->threads * SHARES_PER_THREAD : 1;
    shares = shares < AB_MAX_SHARES ? shares : AB_MAX_SHARES;
    shares = shares < count / grain ? shares : count / grain;
    if (shares <= 1) {
        work(data, (ab_share){0, count, 0});
        return 1;
    }
    shared_loop loop = {work, data, count, (uint32_t)shares};
    tasks->run(tasks->context, run_share, &loop, loop.shares);
    return loop.shares;
}

abut_status ab_check_tasks(const abut_tasks *tasks, abut_error *error) {
    if (!tasks->run != !tasks->threads && (tasks->run || tasks->threads > 1)) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "tasks: set both run and threads");
    }
    return ABUT_OK;
}
