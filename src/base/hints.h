// Branch and prefetch hints for the compiler and the processor. No hint changes a result.
#ifndef ABUT_BASE_HINTS_H
#define ABUT_BASE_HINTS_H

#include "base/strict.h"

enum { AB_CACHE_LINE = 64 }; // In bytes.

#if defined(__GNUC__)
#define AB_RARELY(condition) __builtin_expect((condition) != 0, 0)
AB_INLINE void prefetch(const void *address) { __builtin_prefetch(address); }
#else
#define AB_RARELY(condition) (condition)
AB_INLINE void prefetch(const void *address) { (void)address; }
#endif

#endif
