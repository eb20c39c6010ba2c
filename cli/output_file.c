// The bytes go to a draft in the same folder, which is then renamed over the target. Signals wait
// while a draft has a name, so that an interrupt cannot leave one behind. Where the system allows,
// the draft has no name until it is whole, which also covers a kill and a power cut.
#define _GNU_SOURCE // NOLINT: makes the C library define O_TMPFILE.

#include "cli/output_file.h"

#include "cli/report.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct temp_file {
    // The path with links resolved, so that a link is written through and not replaced.
    char target[PATH_MAX];
    char path[PATH_MAX + 32];
    mode_t mode;
    int file;
    bool has_name;
    sigset_t old_signals;
} temp_file;

static bool report_cannot_write(const char *path, const char *cause) {
    report_error("%s: cannot write: %s", path, cause);
    return false;
}

// Sets `target` and `mode`: those of the existing file, or those that a new file would get.
static bool find_target(temp_file *self, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0) {
        if (!S_ISREG(old.st_mode)) {
            return report_cannot_write(path, S_ISDIR(old.st_mode) ? "it is a folder"
                                                                  : "it is not a plain file");
        }
        self->mode = old.st_mode & 0777;
        return (access(path, W_OK) == 0 && realpath(path, self->target)) ||
               report_cannot_write(path, strerror(errno));
    }
    if (errno != ENOENT) {
        return report_cannot_write(path, strerror(errno));
    }
    mode_t mask = umask(0);
    umask(mask);
    self->mode = 0666 & ~mask;
    snprintf(self->target, sizeof self->target, "%s", path); // stat() has checked its length.
    return true;
}

// After success, temp_file_close() must follow.
static bool temp_file_open(temp_file *self, const char *path) {
    if (!find_target(self, path)) {
        return false;
    }
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &self->old_signals);
    const char *slash = strrchr(self->target, '/');
    int folder_length = slash ? (int)(slash - self->target) + 1 : 0;
    self->file = -1;
#ifdef O_TMPFILE
    snprintf(self->path, sizeof self->path, "%.*s.", folder_length, self->target);
    self->file =
        access("/proc/self/fd", X_OK) == 0 ? open(self->path, O_TMPFILE | O_WRONLY, 0600) : -1;
#endif
    snprintf(self->path, sizeof self->path, "%.*s.abut-XXXXXX", folder_length, self->target);
    self->has_name = self->file < 0;
    self->file = self->has_name ? mkstemp(self->path) : self->file;
    if (self->file < 0) {
        report_cannot_write(path, errno == ENOENT ? "its folder does not exist" : strerror(errno));
        sigprocmask(SIG_SETMASK, &self->old_signals, NULL);
    }
    return self->file >= 0;
}

// Gives a draft a name, if it has none, and moves it over the target.
static bool temp_file_rename(temp_file *self) {
    if (!self->has_name) {
        char handle[32];
        snprintf(handle, sizeof handle, "/proc/self/fd/%d", self->file);
        snprintf(strrchr(self->path, '-'), sizeof "-2147483647", "-%d", (int)getpid());
        self->has_name = linkat(AT_FDCWD, handle, AT_FDCWD, self->path, AT_SYMLINK_FOLLOW) == 0;
    }
    bool done = self->has_name && rename(self->path, self->target) == 0;
    self->has_name = self->has_name && !done;
    return done;
}

static void temp_file_close(temp_file *self) {
    close(self->file);
    if (self->has_name) {
        unlink(self->path);
    }
    sigprocmask(SIG_SETMASK, &self->old_signals, NULL);
}

bool output_file_check(const char *path) {
    temp_file trial;
    if (!temp_file_open(&trial, path)) {
        return false;
    }
    temp_file_close(&trial);
    return true;
}

bool output_file_spares(const char *path, const char *input) {
    struct stat a, b;
    bool same =
        stat(path, &a) == 0 && stat(input, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    return !same || report_cannot_write(path, "it is one of the files that were read");
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return fsync(file) == 0;
}

bool output_file_write(const char *path, const void *bytes, size_t size) {
    temp_file next;
    if (!temp_file_open(&next, path)) {
        return false;
    }
    fchmod(next.file, next.mode); // A failure is ignored, since some file systems have no modes.
    bool done = (write_all(next.file, bytes, size) && temp_file_rename(&next)) ||
                report_cannot_write(path, strerror(errno));
    temp_file_close(&next);
    return done;
}
