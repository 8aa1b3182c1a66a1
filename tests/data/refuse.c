/* Preloaded, it makes a local disk refuse what a network one may. FLOCK and FSYNC each hold the
   errno for that call to fail with. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuses(const char *call) {
    const char *number = getenv(call);
    return number && (errno = atoi(number));
}

int flock(int file, int operation) {
    return refuses("FLOCK") ? -1 : (int)syscall(SYS_flock, file, operation);
}

int fsync(int file) {
    return refuses("FSYNC") ? -1 : (int)syscall(SYS_fsync, file);
}
