/* Preloaded into a program, this logs each positioned write to $WRITE_TIMES: the file's inode, the
 * processor time that the process had used by then, and the processor time of the write, in
 * nanoseconds. Linux and glibc only; serial_share.py builds and uses it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int log_file;
static ssize_t (*real_write)(int, const void *, size_t, off64_t);

__attribute__((constructor)) static void open_log(void) {
  log_file = open(getenv("WRITE_TIMES"), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  real_write = dlsym(RTLD_NEXT, "pwrite64");
}

static long long nanoseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

ssize_t pwrite64(int file, const void *from, size_t size, off64_t at) {
  long long start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  ssize_t written = real_write(file, from, size, at);
  int error = errno;
  long long spent = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start;
  struct stat status;
  if (fstat(file, &status) == 0) {
    dprintf(log_file, "%llu %lld %lld\n", (unsigned long long)status.st_ino,
            nanoseconds(CLOCK_PROCESS_CPUTIME_ID), spent);
  }
  errno = error;
  return written;
}

ssize_t pwrite(int file, const void *from, size_t size, off_t at) {
  return pwrite64(file, from, size, at);
}
