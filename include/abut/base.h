/** @file
 * Vectors, poses, errors, allocation and trigonometry.
 *
 * x runs right and y down. Angles are radians, from +x towards +y. There is no built-in unit.
 * In every descriptor struct zero means the default, and a null descriptor means all defaults.
 * Fields called `reserved` are room for later releases: leave them zero, and set the other fields
 * by name. docs/reference/compatibility.md says what later releases will not change.
 */
#ifndef ABUT_BASE_H
#define ABUT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Marks an exported function. */
#if defined(_WIN32) && defined(ABUT_BUILD_SHARED)
#define ABUT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ABUT_API __attribute__((visibility("default")))
#else
#define ABUT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** A point or a displacement. */
typedef struct abut_vec {
    double x; /**< To the right. */
    double y; /**< Downwards. */
} abut_vec;

/** An axis-aligned rectangle. */
typedef struct abut_bounds {
    abut_vec min; /**< The top-left corner. */
    abut_vec max; /**< The bottom-right corner. */
} abut_bounds;

/** Places a shape in the world: mirrors it, turns it about its origin, then moves it. */
typedef struct abut_pose {
    abut_vec at;   /**< Where the shape's origin goes. */
    abut_vec turn; /**< Cosine and sine of the angle, from abut_turn(). Zero is no turn. */
    bool mirror;   /**< Flips the shape left to right, for a sprite that faces the other way. */
} abut_pose;

/** The limits of an abut_mask. A larger one is #ABUT_OVER_LIMIT, and none of it is read. */
enum {
    ABUT_MAX_MASK_SIDE = 1 << 15,  /**< In pixels. */
    ABUT_MAX_MASK_PIXELS = 1 << 26 /**< Its width times its height. */
};

/** The alpha values of an image, or of a part of one. Pixel (x, y) is the square from (x, y) to
 * (x + 1, y + 1). No call keeps the bytes. */
typedef struct abut_mask {
    const uint8_t *alpha; /**< The top-left pixel's alpha. In RGBA pixels, that is byte 3. */
    int32_t width;        /**< In pixels. */
    int32_t height;       /**< In pixels. */
    size_t step;          /**< The bytes from one pixel to the next: 4 for RGBA. Zero means 1. */
    size_t stride;        /**< The bytes from one row to the next. Zero means `width * step`. */
    uint8_t threshold;    /**< A pixel is filled if its alpha is above this. */
    uint64_t reserved[2];
} abut_mask;

/** Why a call failed. A call that fails changes nothing. */
typedef enum abut_status {
    ABUT_OK = 0,        /**< The call succeeded. */
    ABUT_NOT_FINITE,    /**< A number is NaN or infinite. */
    ABUT_OUT_OF_RANGE,  /**< A coordinate or size is beyond 1e15, or a cell outside its layer. */
    ABUT_NEGATIVE_SIZE, /**< A radius, width or height is below zero. */
    ABUT_NO_VERTICES,   /**< A shape has no vertices or parts, or was released. */
    ABUT_SELF_CROSSING, /**< An outline crosses itself or one of its holes. */
    ABUT_BAD_INDEX,     /**< An index is out of range. */
    ABUT_OVER_LIMIT,    /**< The input is past a documented limit. */
    ABUT_BAD_ARGUMENT,  /**< A pointer is null, or an option makes no sense. */
    ABUT_BAD_TURN,      /**< A pose's `turn` is neither zero nor of unit length. */
    ABUT_STALE_HANDLE,  /**< The body or layer was removed, or never existed. */
    ABUT_UNKNOWN_TILE,  /**< A tile id is above the layer's highest. */
    ABUT_NO_AREA,       /**< A tile's gaps leave nothing, or a moving body has no area. */
    ABUT_OUT_OF_MEMORY, /**< The allocator returned null. */
    ABUT_UNSUPPORTED,   /**< This machine or build cannot do what was asked. */
    ABUT_CANNOT_READ,   /**< A file is missing or unreadable. */
    ABUT_BAD_DATA       /**< A file or buffer is corrupt, or not of the expected format. */
} abut_status;

/** A failure's cause and place. Every `abut_error *` parameter may be null. */
typedef struct abut_error {
    abut_status status; /**< The kind of failure. */
    char message[508];  /**< One line, without a final newline. Written only on failure. */
} abut_error;

/** The outcome of a call that writes a list of results to the caller's buffer. */
typedef struct abut_listed {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    size_t count;       /**< How many results were written to the buffer. */
    uint64_t dropped;   /**< How many more were found, but did not fit. */
} abut_listed;

/** Replaces malloc and free. Set both functions, or leave the struct zero to use the defaults. */
typedef struct abut_allocator {
    /** Returns `size` bytes aligned as malloc's are, or null. */
    void *(*allocate)(void *context, size_t size);
    /** Frees a block. `size` is the size that was passed to `allocate`. */
    void (*release)(void *context, void *block, size_t size);
    void *context; /**< Passed to both functions. */
} abut_allocator;

/** A SIMD instruction set. Every set gives bit-for-bit the same results. */
typedef enum abut_simd {
    ABUT_SIMD_AUTO = 0, /**< The widest set that this machine can run. */
    ABUT_SIMD_SCALAR,   /**< Plain C. */
    ABUT_SIMD_SSE2,     /**< x86, 128 bits wide. */
    ABUT_SIMD_AVX2,     /**< x86, 256 bits wide. */
    ABUT_SIMD_NEON,     /**< AArch64. */
    ABUT_SIMD_WASM      /**< WebAssembly's SIMD. */
} abut_simd;

/** The library's version, such as "1.0.0". The string is static. */
ABUT_API const char *abut_version(void);

/** A status in words. The string is static. */
ABUT_API const char *abut_status_text(abut_status status);

/** The instructions that #ABUT_SIMD_AUTO stands for on this machine. */
ABUT_API abut_simd abut_simd_best(void);

/** Whether this build can run `simd` on this machine. */
ABUT_API bool abut_simd_available(abut_simd simd);

/** "auto", "scalar", "sse2", "avx2", "neon" or "wasm"; null for any other value. */
ABUT_API const char *abut_simd_name(abut_simd simd);

/** The cosine (x) and sine (y) of an angle, with the same bits on every machine.
 * Quarter turns are exact. An angle that is not finite, or is beyond 1e15, gives NaN.
 */
ABUT_API abut_vec abut_turn(double angle);

/** The angle of a vector, from -pi to pi, with the same bits on every machine. */
ABUT_API double abut_angle(abut_vec direction);

/** The pose at (x, y), not turned. */
ABUT_API abut_pose abut_at(double x, double y);

/** The pose at (x, y), turned by `angle`. */
ABUT_API abut_pose abut_at_angle(double x, double y, double angle);

/** Interpolates between two poses, from `from` at `t` = 0 to `to` at `t` = 1. The position and the
 * angle change at a steady rate, and the turn goes the short way round, as in a turning cast.
 */
ABUT_API abut_pose abut_pose_between(abut_pose from, abut_pose to, double t);

/** Transforms a point from a shape's local space to the world. */
ABUT_API abut_vec abut_pose_apply(abut_pose pose, abut_vec point);

#ifdef __cplusplus
}
#endif
#endif
