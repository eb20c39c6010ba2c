// What Abut's routes share with the table that has no peers.
#ifndef BENCH_CONTENDERS_ABUT_H
#define BENCH_CONTENDERS_ABUT_H

#include "scene.h"

#include <abut/abut.h>

// Ends the benchmark if Abut failed.
void require(bool ok, const char *message);

// With at most #ABUT_INLINE_VERTICES corners, these shapes own no memory.
abut_shape shape_of(const outline *shape);

#endif
