/* Starts one run: forks, confines the child step by step, and executes the program. */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "syscalls.h"

enum { MAX_OPEN_FILES = 256, MAX_PENDING_SIGNALS = 1024, CPU_BACKSTOP_S = 3 };

/* A new open file description, so that no offset, flag or lock passes from one run to the next. */
static int reopen(int fd, int flags) {
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
  int opened = open(path, flags | O_CLOEXEC);
  must(opened, "open a standard stream");
  return opened;
}

static void attach_output(int fd, int stream) {
  /* ext4 writes a truncated file to disk when it is next closed. Closing it while empty avoids that. */
  close(reopen(fd, O_WRONLY | O_TRUNC));
  must(futimens(fd, NULL), "reset an output file");
  must(dup2(reopen(fd, O_WRONLY | O_APPEND), stream), "attach an output file");
}

/* Opening a pipe must not wait for its other end, though using it must. */
static void attach_pipe(int fd, int flags, int stream) {
  must(dup2(reopen(fd, flags | O_NONBLOCK), stream), "attach a pipe");
  must(fcntl(stream, F_SETFL, 0), "make a pipe block");
}

static void set_limit(int resource, rlim_t value, bool may_raise) {
  struct rlimit limit;
  must(getrlimit(resource, &limit), "read a resource limit");
  limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
  if (!may_raise) limit.rlim_max = limit.rlim_cur;
  must(setrlimit(resource, &limit), "set a resource limit");
}

/* Memory and threads are watched instead: RLIMIT_AS kills virtual machines, and RLIMIT_NPROC counts the server. */
static void set_limits(const struct limits *limits) {
  /* Solutions often raise this one themselves, and the stack counts as memory in any case. */
  set_limit(RLIMIT_STACK, (rlim_t)limits->memory_kb * 1024, true);
  /* One byte more, so that a full file can be told from one that overflowed. */
  set_limit(RLIMIT_FSIZE, (rlim_t)limits->file_bytes + 1, false);
  set_limit(RLIMIT_CPU, (rlim_t)(limits->cpu_ms + PAGING_GRACE_MS) / 1000 + CPU_BACKSTOP_S, false);
  set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES, false);
  set_limit(RLIMIT_SIGPENDING, MAX_PENDING_SIGNALS, false);
  /* Unlike 0, a limit of 1 also keeps the kernel from piping a core dump to a crash reporter. */
  set_limit(RLIMIT_CORE, 1, false);
}

/* When the machine runs out of memory, the run should go before the server. Some containers refuse this. */
static bool volunteer_for_oom_killer(void) {
  int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  return fd >= 0 && write(fd, "1000", 4) == 4;
}

static void drop_privileges(uid_t id) {
  if (getuid() == 0 || geteuid() == 0) {
    must(setgroups(0, NULL), "leave root's groups");
    must(setresgid(id, id, id), "change to an unprivileged group");
    must(setresuid(id, id, id), "change to an unprivileged user");
  }
  /* An ordinary user may hold capabilities too, such as a service's right to bind port 80. */
  struct { uint32_t version; int pid; } header = {0x20080522, 0};
  uint32_t none[6] = {0};
  must(syscall(__NR_capset, &header, none), "drop capabilities");
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
}

static void become_program(const struct box *box, const struct request *request, pid_t supervisor) {
  const char *path = request->command[0];
  must(setsid(), "start a process group");
  sigset_t none;
  sigemptyset(&none);
  must(sigprocmask(SIG_SETMASK, &none, NULL), "unblock signals");
  /* The supervisor's secrecy would make our own /proc entries root's. */
  must(prctl(PR_SET_DUMPABLE, 1, 0, 0, 0), "own /proc/self");
  volunteer_for_oom_killer();
  if (box->has_channel) {
    attach_pipe(INPUT_FD, O_RDONLY, STDIN_FILENO);
    attach_pipe(OUTPUT_FD, O_WRONLY, STDOUT_FILENO);
  } else {
    must(dup2(reopen(INPUT_FD, O_RDONLY), STDIN_FILENO), "attach the input file");
    attach_output(OUTPUT_FD, STDOUT_FILENO);
  }
  attach_output(ERROR_FD, STDERR_FILENO);
  must(chdir(box->folder), "enter the work folder");
  umask(022);

  /* These open paths that the run's user may be unable to reach. */
  int program = open(path, O_PATH | O_CLOEXEC);
  if (program < 0) fail("cannot open %s: %s", path, strerror(errno));
  int ruleset = box->landlock_abi ? landlock_prepare(box) : -1;

  set_limits(&request->limits);
  drop_privileges(box->run_id);
  /* Changing user clears this, so it comes afterwards. */
  must(prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0), "tie the run to the supervisor");
  if (getppid() != supervisor) fail("the supervisor has gone");

  uint64_t key;
  must(syscall(__NR_getrandom, &key, sizeof key, 0), "get random bytes");
  if (box->landlock_abi) landlock_enforce(ruleset);
  seccomp_enforce(box, key);

  /* By name first, since a script cannot be run through a descriptor that closes on exec. */
  syscall(__NR_execveat, AT_FDCWD, path, request->command, box->environment, 0, key);
  if (errno == EACCES) syscall(__NR_execveat, program, "", request->command, box->environment, AT_EMPTY_PATH, key);
  fail("cannot execute %s: %s", path, strerror(errno));
}

/* Returns once the program itself runs, as the leader of a new process group. */
pid_t launch(const struct box *box, const struct request *request) {
  int failures[2];
  must(pipe2(failures, O_CLOEXEC), "make a pipe");
  pid_t supervisor = getpid(), child = fork();
  must(child, "fork");
  if (child == 0) {
    send_failures_to(failures[1]);
    become_program(box, request, supervisor);
  }
  kill_group_on_failure(child);
  close(failures[1]);

  /* The pipe closes on exec, so the program can never write to it. */
  char message[1024];
  ssize_t length = read(failures[0], message, sizeof message);
  must(length, "hear from the child");
  if (length > 0) fail("%.*s", (int)length, message);
  close(failures[0]);
  return child;
}
