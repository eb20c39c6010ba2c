// A thin layer over Windows and POSIX threads, with only what the thread pool needs. On a platform
// that has neither, AB_HAS_THREADS is 0.
#ifndef ABUT_BASE_TASKS_THREADS_H
#define ABUT_BASE_TASKS_THREADS_H

#include "base/strict.h"

#include <stdbool.h>

// Tells the processor that the thread is spinning, which leaves more of the core to the other
// hardware thread on it.
static inline void thread_pause(void) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#if defined(_WIN32)
#define AB_HAS_THREADS 1
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// windows.h defines `near` and `far` as empty macros.
#undef near
#undef far

#define AB_THREAD_RESULT DWORD WINAPI
typedef HANDLE ab_thread;

// A monitor: a mutex with a condition variable.
typedef struct ab_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} ab_monitor;

static inline bool monitor_open(ab_monitor *monitor) {
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
    return true;
}
static inline void monitor_close(ab_monitor *monitor) { (void)monitor; }
static inline void monitor_enter(ab_monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
static inline void monitor_leave(ab_monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
static inline void monitor_wake(ab_monitor *monitor) {
    WakeAllConditionVariable(&monitor->changed);
}
static inline void monitor_wait(ab_monitor *monitor) {
    (void)SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}
static inline bool thread_start(ab_thread *thread, LPTHREAD_START_ROUTINE body, void *data) {
    *thread = CreateThread(NULL, 0, body, data, 0, NULL);
    return *thread != NULL;
}
static inline void thread_join(ab_thread thread) {
    (void)WaitForSingleObject(thread, INFINITE);
    (void)CloseHandle(thread);
}
static inline void thread_yield(void) { (void)SwitchToThread(); }

#elif (defined(__unix__) || defined(__APPLE__)) && (!defined(__wasm__) || defined(_REENTRANT))
#define AB_HAS_THREADS 1
#include <pthread.h>
#include <sched.h>

#define AB_THREAD_RESULT void *
typedef pthread_t ab_thread;

// A monitor: a mutex with a condition variable.
typedef struct ab_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} ab_monitor;

static inline bool monitor_open(ab_monitor *monitor) {
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->changed, NULL) != 0) {
        (void)pthread_mutex_destroy(&monitor->lock);
        return false;
    }
    return true;
}
static inline void monitor_close(ab_monitor *monitor) {
    (void)pthread_cond_destroy(&monitor->changed);
    (void)pthread_mutex_destroy(&monitor->lock);
}
static inline void monitor_enter(ab_monitor *monitor) { (void)pthread_mutex_lock(&monitor->lock); }
static inline void monitor_leave(ab_monitor *monitor) {
    (void)pthread_mutex_unlock(&monitor->lock);
}
static inline void monitor_wake(ab_monitor *monitor) {
    (void)pthread_cond_broadcast(&monitor->changed);
}
static inline void monitor_wait(ab_monitor *monitor) {
    (void)pthread_cond_wait(&monitor->changed, &monitor->lock);
}
static inline bool thread_start(ab_thread *thread, void *(*body)(void *), void *data) {
    return pthread_create(thread, NULL, body, data) == 0;
}
static inline void thread_join(ab_thread thread) { (void)pthread_join(thread, NULL); }
static inline void thread_yield(void) { (void)sched_yield(); }

#else
#define AB_HAS_THREADS 0
#endif

#endif
