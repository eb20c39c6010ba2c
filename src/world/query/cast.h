// Shape casts through a world: moving the query shape along its path to the first hit.
#ifndef ABUT_WORLD_QUERY_CAST_H
#define ABUT_WORLD_QUERY_CAST_H

#include "world/query/query.h"

// The general cast, which handles every shape, start and filter. A ray falls back on it.
abut_world_hit ab_query_cast(const ab_query *query, ab_query_scope scope);
// Whether ab_query_cast() would hit any tile or body.
abut_verdict ab_query_cast_any(const ab_query *query);

// Casts the query shape at one target, as if nothing else were in the world.
abut_world_hit ab_cast_at_target(const ab_query *query, const ab_query_target *target);

#endif
