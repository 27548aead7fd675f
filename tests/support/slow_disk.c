/* Preloaded into the product, it stands for a shop's disk. Files in the folder $SLOW_DISK steer it:
 *
 *   syncs   gets the path of every file or folder that is about to be synced
 *   held    while it exists, a sync does not end
 *   broken  while it exists, a sync fails
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int open_own(const char *name, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("SLOW_DISK"), name);
    return open(path, flags, 0600);
}

static int exists(const char *name) {
    int file = open_own(name, O_RDONLY);
    if (file < 0) return 0;
    close(file);
    return 1;
}

static void note(int synced) {
    char link[64];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", synced);
    if (readlink(link, path, sizeof path - 1) < 0) abort();
    int log = open_own("syncs", O_WRONLY | O_APPEND | O_CREAT);
    dprintf(log, "%s\n", path);
    close(log);
}

static int sync_slowly(const char *function, int file) {
    note(file);
    usleep(1000 * atoi(getenv("SLOW_DISK_MS")));
    while (exists("held")) usleep(1000);
    if (exists("broken")) {
        errno = EIO;
        return -1;
    }
    int (*real)(int) = dlsym(RTLD_NEXT, function);
    return real(file);
}

int fsync(int file) { return sync_slowly("fsync", file); }
int fdatasync(int file) { return sync_slowly("fdatasync", file); }
