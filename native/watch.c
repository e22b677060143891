/* Follows a run to its end, stops it at a limit, and leaves none of its processes behind. */
#include "supervisor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PROGRAM_POLL_MS = 5, COMPILER_POLL_MS = 10, MIN_FREE_BYTES = 1 << 20 };
enum { GROWTH_KB = 4096, GROWTH_WITHIN_CPU_MS = 250 };

int open_signals(void) {
  static const int handled[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < COUNT(handled); i++) sigaddset(&set, handled[i]);
  must(sigprocmask(SIG_SETMASK, &set, NULL), "block signals");
  int fd = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
  must(fd, "listen for signals");
  return fd;
}

/* True when the caller has written or hung up; false after the time-out or a child's exit. */
bool wait_for_caller(int signals, int timeout_ms) {
  struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {signals, POLLIN, 0}};
  if (poll(sources, COUNT(sources), timeout_ms) < 0 && errno != EINTR) must(-1, "wait");
  struct signalfd_siginfo received;
  while (read(signals, &received, sizeof received) > 0) {
    if (received.ssi_signo != SIGCHLD) fail("the supervisor was stopped by signal %u", received.ssi_signo);
  }
  return sources[0].revents != 0;
}

static long long now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static long long larger(long long a, long long b) {
  return a > b ? a : b;
}

static long long file_bytes(int fd) {
  struct stat status;
  must(fstat(fd, &status), "measure the output");
  return status.st_size;
}

/* The leader is left a zombie, which keeps its number from being reused before the group is killed. */
static bool has_ended(pid_t leader) {
  siginfo_t child;
  child.si_pid = 0;
  must(waitid(P_PID, (id_t)leader, &child, WEXITED | WNOHANG | WNOWAIT), "wait for the run");
  return child.si_pid != 0;
}

static const char *passed_limit(const struct box *box, const struct limits *limits, struct report *report) {
  report->output_bytes = file_bytes(OUTPUT_FD);
  report->error_bytes = file_bytes(ERROR_FD);
  if (report->memory_kb > limits->memory_kb) return "memory";
  if (report->output_bytes > limits->output_bytes || report->error_bytes > limits->file_bytes) return "output";
  if (report->cpu_ms > limits->cpu_ms) return "cpu";
  if (box->is_compiler && folder_bytes(box->folder) > limits->folder_bytes) return "disk";
  if (box->scratch && folder_bytes(box->scratch) > limits->folder_bytes) return "disk";
  return NULL;
}

/* When the run last grew by a step, and to what. */
struct growth {
  long long memory_kb, cpu_ms;
};

/*
 * A virtual machine can take seconds of CPU time to hand out a gigabyte, so a program that only hoards memory could
 * reach its time limit first. It is left to reach the memory limit; if it does not, it is still too slow.
 */
static bool is_paging_in(const struct limits *limits, const struct usage *usage, struct growth *last) {
  if (usage->memory_kb >= last->memory_kb + GROWTH_KB) *last = (struct growth){usage->memory_kb, usage->cpu_ms};
  return last->memory_kb > 0 && usage->cpu_ms - last->cpu_ms <= GROWTH_WITHIN_CPU_MS &&
         usage->user_ms <= limits->cpu_ms && usage->cpu_ms <= limits->cpu_ms + PAGING_GRACE_MS;
}

/* Output that was cut short by a full disk must not be judged. */
static void require_free_space(void) {
  struct statvfs disk;
  must(fstatvfs(ERROR_FD, &disk), "measure the free space");
  if (disk.f_blocks && disk.f_bavail * disk.f_frsize < MIN_FREE_BYTES) fail("the temporary folder's disk is full");
}

/* Returns the limit that the run has passed, or NULL once it has ended by itself. */
static const char *follow(const struct box *box, const struct limits *limits, pid_t group, int signals,
                          struct report *report) {
  long long started_us = now_us(), sampled_us = started_us, idle_us = 0;
  struct growth growth = {0, 0};
  for (;;) {
    if (wait_for_caller(signals, box->is_compiler ? COMPILER_POLL_MS : PROGRAM_POLL_MS)) return "caller";
    if (has_ended(group)) return NULL;
    /* Whatever filled the disk may be gone by the end of the run. */
    require_free_space();

    struct usage usage = measure(group, box->is_compiler);
    long long previous_us = sampled_us;
    sampled_us = now_us();
    if (!usage.wants_core) idle_us += sampled_us - previous_us;
    long long excused_us = exchange_busy_us(box, sampled_us - started_us - idle_us, idle_us);
    report->cpu_ms = larger(report->cpu_ms, usage.cpu_ms);
    report->memory_kb = larger(report->memory_kb, usage.memory_kb);

    const char *limit = passed_limit(box, limits, report);
    bool is_paging = is_paging_in(limits, &usage, &growth);
    if (limit && !(is_paging && !strcmp(limit, "cpu"))) return limit;
    if (usage.threads > limits->threads) return "threads";
    /* A late sample may find the run just finished, and must not charge it for the supervisor's delay. */
    if (has_ended(group)) return NULL;
    if ((idle_us - excused_us) / 1000 > limits->idle_ms) return "idle";
    if (!limit && (sampled_us - started_us) / 1000 > limits->wall_ms) fail("the machine is too busy to run the program");
  }
}

/* Orphans come to the supervisor, so when it has no child left, nothing of the run is left. */
static void kill_and_reap(pid_t group, struct report *report) {
  if (kill(-group, SIGKILL) < 0 && errno != ESRCH) must(-1, "kill the run");
  kill_group_on_failure(0);
  long long cpu_us = 0;
  int status;
  struct rusage used;
  for (pid_t pid; (pid = wait4(-1, &status, __WALL, &used)) > 0;) {
    if (pid == group) report->wait_status = status;
    cpu_us += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000LL + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    report->memory_kb = larger(report->memory_kb, used.ru_maxrss);
  }
  if (errno != ECHILD) must(-1, "reap the run");
  report->cpu_ms = larger(report->cpu_ms, (cpu_us + 500) / 1000);
}

void watch(const struct box *box, const struct limits *limits, pid_t group, int signals, struct report *report) {
  *report = (struct report){NULL, 0, 0, 0, 0, 0};
  long long oom_kills = box->is_compiler ? count_oom_kills() : 0;
  const char *stopped_for = follow(box, limits, group, signals, report);
  kill_and_reap(group, report);
  /* This also notices a shutdown that signalled the run and the supervisor together. */
  if (wait_for_caller(signals, 0)) fail("the caller gave up the run");
  require_free_space();

  /* The exact totals may show a limit passed between two samples. */
  const char *passed = passed_limit(box, limits, report);
  report->exceeded = stopped_for ? stopped_for : passed;
  if (report->exceeded || report->wait_status == 0) return;
  /* A compiler whose child is killed only exits with an error, which would pass for the source's. */
  if (box->is_compiler && count_oom_kills() > oom_kills) fail("the machine ran out of memory while compiling");
  if (!WIFSIGNALED(report->wait_status)) return;
  if (WTERMSIG(report->wait_status) == SIGXFSZ) report->exceeded = "output";
  if (WTERMSIG(report->wait_status) == SIGKILL) fail("the run was killed from outside; is the machine out of memory?");
}
