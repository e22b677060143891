/* Reads an action and its target, tries it once, and says on the error output whether that worked. */
#pragma GCC optimize("O0") /* It is compiled many times and runs briefly. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#define ON(name) if (!strcmp(action, name))

static void *return_argument(void *argument) {
  return argument;
}

static int connects(int family, const void *address, socklen_t size) {
  return connect(socket(family, SOCK_STREAM, 0), address, size) == 0;
}

static int attempt(const char *action, const char *target) {
  int number = atoi(target), ends[2];
  char byte;

  ON("read") return read(open(target, O_RDONLY), &byte, 1) == 1;
  ON("list") return opendir(target) != NULL;
  ON("append") return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
  ON("create") return write(open(target, O_WRONLY | O_CREAT, 0666), "x", 1) == 1;
  ON("chmod") return chmod(target, 0666) == 0;
  ON("touch") return utimes(target, NULL) == 0;
  ON("truncate") return truncate(target, 1) == 0;
  ON("truncate-reading") return open(target, O_RDONLY | O_TRUNC) >= 0;
  ON("truncate-without-mode") return open(target, 3 | O_TRUNC) >= 0;
  ON("remove") return unlink(target) == 0;

  ON("tcp") {
    struct sockaddr_in address = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}, {0}};
    return connects(AF_INET, &address, sizeof address);
  }
  ON("unix") {
    struct sockaddr_un address = {AF_UNIX, {0}};
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    return connects(AF_UNIX, &address, sizeof address);
  }

  /* SIGURG is ignored unless a process asks for it. */
  ON("raise") return raise(SIGURG) == 0;
  ON("signal") return kill(number, SIGURG) == 0;
  ON("signal-by-file") return pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, number) == 0;
  ON("limits") return prlimit(number, RLIMIT_NOFILE, NULL, &(struct rlimit){0, 0}) == 0;
  ON("variable") return getenv(target) != NULL;

  ON("thread") {
    pthread_t thread;
    return pthread_create(&thread, NULL, return_argument, NULL) == 0 && pthread_join(thread, NULL) == 0;
  }
  ON("fork") {
    pid_t child = fork();
    if (child == 0) _exit(0);
    return child > 0;
  }
  ON("exec") return execl("/bin/sh", "sh", "-c", "printf done >&2", NULL) == 0;

  ON("memfd") return syscall(SYS_memfd_create, "memory", 0) >= 0;
  ON("shared-mapping") return mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
  ON("shared-zero") return mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, open("/dev/zero", O_RDWR), 0) != MAP_FAILED;
  ON("big-pipe") return pipe(ends) == 0 && fcntl(ends[0], F_SETPIPE_SZ, 1 << 17) > 0;
  ON("system-v") {
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    return segment >= 0 && shmctl(segment, IPC_RMID, NULL) == 0;
  }
  exit(2);
}

int main(void) {
  char action[32], target[512] = "";
  if (scanf("%31s %511s", action, target) < 1) return 2;
  fputs(attempt(action, target) ? "done" : "refused", stderr);
  return 0;
}
