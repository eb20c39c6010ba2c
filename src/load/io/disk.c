// The file system, with UTF-8 paths on every platform.
//
// Two implementations of disk.h: one on the Windows wide-character API, and one on POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: makes the C library declare realpath.

#include "load/io/disk.h"

#include "load/common/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static disk_kind kind_of_mode(unsigned mode) {
    if ((mode & S_IFMT) == S_IFDIR) {
        return DISK_FOLDER;
    }
    return (mode & S_IFMT) == S_IFREG ? DISK_FILE : DISK_OTHER;
}

static void add_name(load_state *load, load_buffer *names, const char *name) {
    if (name) {
        ab_buffer_add(load, names, (const void *)&name, sizeof name);
    }
}

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// Converts a UTF-8 path to UTF-16 and appends `ending`. On failure it returns an empty path, which
// names no file, so the caller's next system call fails.
static const wchar_t *to_wide_path(load_state *load, const char *path, const wchar_t *ending) {
    int count = MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0);
    wchar_t *wide = ab_scratch_new(load, (size_t)count + wcslen(ending) + 1, sizeof *wide);
    if (!wide || !MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, count)) {
        return L"";
    }
    return wcscat(wide, ending);
}

static char *to_utf8(load_state *load, const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = ab_scratch_new(load, (size_t)size + 1, 1);
    return text && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) ? text : NULL;
}

disk_kind ab_disk_kind(load_state *load, const char *path, uint64_t *size) {
    struct _stat64 status;
    if (_wstat64(to_wide_path(load, path, L""), &status) != 0) {
        return DISK_MISSING;
    }
    *size = (uint64_t)status.st_size;
    return kind_of_mode(status.st_mode);
}

FILE *ab_disk_open(load_state *load, const char *path) {
    return _wfopen(to_wide_path(load, path, L""), L"rb");
}

const char *ab_disk_real_path(load_state *load, const char *path) {
    HANDLE file = CreateFileW(to_wide_path(load, path, L""), 0, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    errno = ENOENT;
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = ab_scratch_new(load, count + 1, sizeof *wide);
    DWORD length = wide ? GetFinalPathNameByHandleW(file, wide, count + 1, 0) : 0;
    CloseHandle(file);
    char *real = length > 0 && length <= count ? to_utf8(load, wide) : NULL;
    for (char *slash = real ? strchr(real, '\\') : NULL; slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return real;
}

bool ab_disk_list(load_state *load, const char *folder, load_buffer *names) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(to_wide_path(load, folder, L"/*"), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        errno = ENOENT;
        return false;
    }
    do {
        add_name(load, names, to_utf8(load, entry.cFileName));
    } while (load_ok(load) && FindNextFileW(search, &entry));
    FindClose(search);
    return load_ok(load);
}

#else
#include <dirent.h>

disk_kind ab_disk_kind(load_state *load, const char *path, uint64_t *size) {
    (void)load;
    struct stat status;
    if (stat(path, &status) != 0) {
        return DISK_MISSING;
    }
    *size = (uint64_t)status.st_size;
    return kind_of_mode(status.st_mode);
}

FILE *ab_disk_open(load_state *load, const char *path) {
    (void)load;
    return fopen(path, "rb");
}

const char *ab_disk_real_path(load_state *load, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? ab_arena_copy_text(load, &load->scratch, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

bool ab_disk_list(load_state *load, const char *folder, load_buffer *names) {
    DIR *stream = opendir(folder);
    if (!stream) {
        return false;
    }
    for (struct dirent *entry = readdir(stream); entry && load_ok(load); entry = readdir(stream)) {
        add_name(load, names,
                 ab_arena_copy_text(load, &load->scratch, entry->d_name, strlen(entry->d_name)));
    }
    closedir(stream);
    return load_ok(load);
}
#endif
