// Batches of rays or casts: a parallel loop of single calls, on the world's job system.
#include "world/query/query.h"

#include "base/strided.h"
#include "base/tasks/parallel_for.h"

enum { CASTS_PER_TASK = 128 };

typedef struct world_cast_batch {
    const abut_world *world;
    const abut_shape *shape; // Null for rays.
    const abut_vec *starts, *deltas;
    size_t stride;
    abut_world_hit *hits;
    const abut_world_query *options;
    atomic_bool failed;
} world_cast_batch;

static void cast_batch_task(void *data, ab_task_range range) {
    world_cast_batch *batch = data;
    for (size_t i = range.begin; i < range.end; i++) {
        abut_vec from = vec_at(batch->starts, i * batch->stride);
        abut_vec delta = vec_at(batch->deltas, i * batch->stride);
        batch->hits[i] = batch->shape
                             ? abut_world_cast(batch->world, batch->shape, (abut_pose){.at = from},
                                               delta, batch->options)
                             : abut_world_ray(batch->world, from, delta, batch->options);
        if (AB_RARELY(batch->hits[i].status != ABUT_OK)) {
            atomic_store(&batch->failed, true);
        }
    }
}

static abut_status check_cast_batch(const world_cast_batch *batch, size_t count,
                                    abut_error *error) {
    if (!batch->world || (count > 0 && !batch->hits)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, batch->world ? "hits" : "world");
    }
    ab_query query;
    abut_status status =
        ab_blame(error, query_begin_without_shape(&query, batch->world, batch->options),
                 "query.ignore_bodies");
    status = status != ABUT_OK
                 ? status
                 : ab_check_stride("starts", batch->starts, batch->stride, count, error);
    return status != ABUT_OK
               ? status
               : ab_check_stride("deltas", batch->deltas, batch->stride, count, error);
}

static abut_status blame_first_failed_cast(const world_cast_batch *batch, abut_error *error) {
    size_t i = 0;
    while (batch->hits[i].status == ABUT_OK) {
        i++;
    }
    const char *array = check_vec(vec_at(batch->starts, i * batch->stride)) != ABUT_OK   ? "starts"
                        : check_vec(vec_at(batch->deltas, i * batch->stride)) != ABUT_OK ? "deltas"
                                                                                         : "hits";
    return ab_blame_item(error, batch->hits[i].status, array, i);
}

static abut_status run_cast_batch(world_cast_batch *batch, size_t count, abut_error *error) {
    batch->stride = batch->stride ? batch->stride : sizeof(abut_vec);
    abut_status status = check_cast_batch(batch, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_parallel_for(&batch->world->tasks, count, CASTS_PER_TASK, cast_batch_task, batch);
    return atomic_load(&batch->failed) ? blame_first_failed_cast(batch, error) : ABUT_OK;
}

abut_status abut_world_ray_batch(const abut_world *world, const abut_vec *starts,
                                 const abut_vec *deltas, size_t stride, size_t count,
                                 abut_world_hit *hits, const abut_world_query *query,
                                 abut_error *error) {
    return run_cast_batch(
        &(world_cast_batch){world, NULL, starts, deltas, stride, hits, query, false}, count, error);
}

abut_status abut_world_cast_batch(const abut_world *world, const abut_shape *shape,
                                  const abut_vec *starts, const abut_vec *deltas, size_t stride,
                                  size_t count, abut_world_hit *hits, const abut_world_query *query,
                                  abut_error *error) {
    abut_status status = ab_blame(error, check_shape(shape), "shape");
    return status != ABUT_OK ? status
                             : run_cast_batch(&(world_cast_batch){world, shape, starts, deltas,
                                                                  stride, hits, query, false},
                                              count, error);
}
