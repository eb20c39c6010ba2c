// Many rays or casts in one call, on the world's threads.
#include "world/query/query.h"

#include "base/strided.h"
#include "base/tasks/parallel_for.h"

enum { CASTS_PER_SHARE = 128 };

typedef struct cast_batch {
    const abut_world *world;
    const abut_shape *shape; // Null for rays.
    const abut_vec *starts, *deltas;
    size_t stride;
    abut_world_hit *hits;
    const abut_world_query *options;
    atomic_bool failed;
} cast_batch;

static void cast_share(void *data, ab_share share) {
    cast_batch *batch = data;
    for (size_t i = share.begin; i < share.end; i++) {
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

static abut_status check_batch(const cast_batch *batch, size_t count, abut_error *error) {
    if (!batch->world || (count > 0 && !batch->hits)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, batch->world ? "hits" : "world");
    }
    ab_query query;
    abut_status status = ab_blame(error, query_begin_bare(&query, batch->world, batch->options),
                                  "query.ignore_bodies");
    status = status != ABUT_OK
                 ? status
                 : ab_check_stride("starts", batch->starts, batch->stride, count, error);
    return status != ABUT_OK
               ? status
               : ab_check_stride("deltas", batch->deltas, batch->stride, count, error);
}

static abut_status blame_first_failure(const cast_batch *batch, abut_error *error) {
    size_t i = 0;
    while (batch->hits[i].status == ABUT_OK) {
        i++;
    }
    const char *array = check_vec(vec_at(batch->starts, i * batch->stride)) != ABUT_OK   ? "starts"
                        : check_vec(vec_at(batch->deltas, i * batch->stride)) != ABUT_OK ? "deltas"
                                                                                         : "hits";
    return ab_blame_item(error, batch->hits[i].status, array, i);
}

static abut_status cast_all_in(cast_batch *batch, size_t count, abut_error *error) {
    batch->stride = batch->stride ? batch->stride : sizeof(abut_vec);
    abut_status status = check_batch(batch, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_share_out(&batch->world->tasks, count, CASTS_PER_SHARE, cast_share, batch);
    return atomic_load(&batch->failed) ? blame_first_failure(batch, error) : ABUT_OK;
}

abut_status abut_world_ray_batch(const abut_world *world, const abut_vec *starts,
                                 const abut_vec *deltas, size_t stride, size_t count,
                                 abut_world_hit *hits, const abut_world_query *query,
                                 abut_error *error) {
    return cast_all_in(&(cast_batch){world, NULL, starts, deltas, stride, hits, query, false},
                       count, error);
}

abut_status abut_world_cast_batch(const abut_world *world, const abut_shape *shape,
                                  const abut_vec *starts, const abut_vec *deltas, size_t stride,
                                  size_t count, abut_world_hit *hits, const abut_world_query *query,
                                  abut_error *error) {
    abut_status status = ab_blame(error, check_shape(shape), "shape");
    return status != ABUT_OK ? status
                             : cast_all_in(&(cast_batch){world, shape, starts, deltas, stride, hits,
                                                         query, false},
                                           count, error);
}
