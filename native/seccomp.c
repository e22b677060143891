/*
 * The allow-list of system calls. It assumes that the run has the server's user and that Landlock has only its first
 * ABI, so it alone must stop sockets, signals, and changes to a file's size, mode, times or attributes.
 *
 * Anything unlisted gets ENOSYS, which makes libraries fall back from calls whose arguments a filter cannot see
 * (clone3, openat2, io_uring) to older ones whose arguments it can.
 */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "filter.h"
#include "syscalls.h"

static const int FOR_EVERY_RUN[] = {
  /* Open descriptors */
  __NR_read, __NR_write, __NR_readv, __NR_writev, __NR_pread64, __NR_pwrite64, __NR_preadv, __NR_pwritev, __NR_lseek,
  __NR_close, __NR_close_range, __NR_dup, __NR_dup3, __NR_pipe2, __NR_ftruncate, __NR_getdents64, __NR_fadvise64,
  __NR_sendfile,
  /* Looking at paths */
  __NR_fstat, __NR_newfstatat, __NR_statx, __NR_faccessat, __NR_faccessat2, __NR_readlinkat, __NR_getcwd, __NR_chdir,
  __NR_fchdir,
  /* Memory */
  __NR_brk, __NR_munmap, __NR_mremap, __NR_mprotect, __NR_madvise, __NR_membarrier,
  /* Threads and waiting */
  __NR_futex, __NR_set_tid_address, __NR_set_robust_list, __NR_rseq, __NR_sched_yield, __NR_sched_getaffinity,
  __NR_sched_getparam, __NR_sched_getscheduler, __NR_sched_get_priority_min, __NR_sched_get_priority_max, __NR_getcpu,
  __NR_ppoll, __NR_pselect6, __NR_epoll_create1, __NR_epoll_ctl, __NR_epoll_pwait, __NR_epoll_pwait2, __NR_eventfd2,
  __NR_exit, __NR_exit_group, __NR_restart_syscall,
  /* Its own signals */
  __NR_rt_sigaction, __NR_rt_sigprocmask, __NR_rt_sigreturn, __NR_rt_sigpending, __NR_rt_sigsuspend,
  __NR_rt_sigtimedwait, __NR_sigaltstack,
  /* Time */
  __NR_clock_gettime, __NR_clock_getres, __NR_clock_nanosleep, __NR_nanosleep, __NR_gettimeofday, __NR_getitimer,
  __NR_setitimer, __NR_times, __NR_getrusage,
  /* Facts about itself and the machine */
  __NR_getpid, __NR_getppid, __NR_gettid, __NR_getuid, __NR_geteuid, __NR_getgid, __NR_getegid, __NR_getresuid,
  __NR_getresgid, __NR_getgroups, __NR_getrlimit, __NR_uname, __NR_sysinfo, __NR_getrandom,
#ifdef __x86_64__
  __NR_arch_prctl, __NR_stat, __NR_lstat, __NR_access, __NR_readlink, __NR_getdents, __NR_dup2, __NR_pipe, __NR_poll,
  __NR_select, __NR_epoll_create, __NR_epoll_wait, __NR_eventfd, __NR_pause, __NR_alarm, __NR_time, __NR_getpgrp,
#endif
};

static const int FOR_COMPILERS[] = {
  __NR_execve, __NR_execveat, __NR_wait4, __NR_waitid, __NR_unlinkat, __NR_renameat, __NR_renameat2, __NR_flock,
  __NR_statfs, __NR_fstatfs, __NR_msync,
  /* The only sockets are connected pairs, which ignore addresses. */
  __NR_sendto, __NR_recvfrom, __NR_recvmsg, __NR_shutdown,
#ifdef __x86_64__
  __NR_fork, __NR_vfork, __NR_unlink, __NR_rmdir, __NR_rename, __NR_creat,
#endif
};

/* These succeed without effect. Landlock would not keep them away from the server's files. */
static const int PRETENDED_FOR_COMPILERS[] = {
  __NR_fchmod, __NR_fchmodat, __NR_fchmodat2, __NR_utimensat,
#ifdef __x86_64__
  __NR_chmod, __NR_utime, __NR_utimes,
#endif
};
static const int PRETENDED_FOR_EVERY_RUN[] = {__NR_umask, __NR_fsync, __NR_fdatasync};

/* All of CLONE_NEW*, with CLONE_PARENT and CLONE_PTRACE. */
#define FORBIDDEN_CLONE_FLAGS (0x7e020000u | CLONE_PARENT | CLONE_PTRACE)
#define THREAD_FLAGS (CLONE_THREAD | CLONE_FILES)
#define ACCESS_MODE 3
#define UNNAMED_FILE 020000000
#define SOCKET_TYPE 0xf

static void limit_open(struct filter *filter, int call, int flags) {
  /* Both would truncate a file with no right to write it, which Landlock notices only from ABI 3. */
  RULE(filter, call, REFUSE(EACCES), BITS(flags, ACCESS_MODE | O_TRUNC, O_RDONLY | O_TRUNC));
  RULE(filter, call, REFUSE(EACCES), BITS(flags, ACCESS_MODE, ACCESS_MODE));
  /* A file with no name would not count against the folder's limit. */
  RULE(filter, call, REFUSE(EOPNOTSUPP), BITS(flags, UNNAMED_FILE, UNNAMED_FILE));
  always(filter, call, ALLOW);
}

static void limit_files(struct filter *filter) {
  limit_open(filter, __NR_openat, 2);
#ifdef __x86_64__
  limit_open(filter, __NR_open, 1);
#endif
  /* Not F_SETOWN or F_SETLEASE, which send signals, nor F_SETPIPE_SZ, which hides memory. */
  static const uint32_t commands[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL};
  for (size_t i = 0; i < COUNT(commands); i++) RULE(filter, __NR_fcntl, ALLOW, IS(1, commands[i]));
  always(filter, __NR_fcntl, REFUSE(EINVAL));

  static const uint32_t controls[] = {FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
  for (size_t i = 0; i < COUNT(controls); i++) RULE(filter, __NR_ioctl, ALLOW, IS(1, controls[i]));
  always(filter, __NR_ioctl, REFUSE(ENOTTY));
}

/* Shared anonymous pages and huge pages can be held without showing in the resident size. */
static void limit_memory(struct filter *filter) {
  RULE(filter, __NR_mmap, REFUSE(EPERM), BITS(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS));
  RULE(filter, __NR_mmap, REFUSE(ENOMEM), BITS(3, MAP_HUGETLB, MAP_HUGETLB));
  always(filter, __NR_mmap, ALLOW);
}

/* Only at itself, and never SIGKILL: a run that dies of that signal was therefore killed from outside. */
static void limit_signal(struct filter *filter, int call, int signal, pid_t self) {
  RULE(filter, call, REFUSE(EPERM), IS(signal, SIGKILL));
  RULE(filter, call, ALLOW, IS(0, self));
  always(filter, call, REFUSE(EPERM));
}

static void limit_to_self(struct filter *filter, pid_t self) {
  limit_signal(filter, __NR_kill, 1, self);
  limit_signal(filter, __NR_tkill, 1, self);
  limit_signal(filter, __NR_tgkill, 2, self);

  RULE(filter, __NR_setrlimit, REFUSE(EPERM), IS(0, RLIMIT_CORE));
  RULE(filter, __NR_setrlimit, REFUSE(EPERM), IS(0, RLIMIT_CPU));
  always(filter, __NR_setrlimit, ALLOW);
  RULE(filter, __NR_prlimit64, ALLOW, IS(0, 0), IS(2, 0), UPPER_HALF_IS(2, 0));
  RULE(filter, __NR_prlimit64, REFUSE(EPERM), IS(1, RLIMIT_CORE));
  RULE(filter, __NR_prlimit64, REFUSE(EPERM), IS(1, RLIMIT_CPU));
  RULE(filter, __NR_prlimit64, ALLOW, IS(0, 0));
  always(filter, __NR_prlimit64, REFUSE(EPERM));

  RULE(filter, __NR_prctl, ALLOW, IS(0, PR_SET_NAME));
  RULE(filter, __NR_prctl, ALLOW, IS(0, PR_GET_NAME));
  always(filter, __NR_prctl, REFUSE(EINVAL));
}

/* setsid and setpgid stay unlisted, so every process that a compiler starts remains in the group that is killed. */
static void allow_compiling(struct filter *filter) {
  for (size_t i = 0; i < COUNT(FOR_COMPILERS); i++) always(filter, FOR_COMPILERS[i], ALLOW);
  for (size_t i = 0; i < COUNT(PRETENDED_FOR_COMPILERS); i++) always(filter, PRETENDED_FOR_COMPILERS[i], PRETEND);
  RULE(filter, __NR_clone, ALLOW, BITS(0, FORBIDDEN_CLONE_FLAGS, 0));
  RULE(filter, __NR_socketpair, ALLOW, IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_STREAM));
  RULE(filter, __NR_socketpair, ALLOW, IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_SEQPACKET));
  /* Reserved space would not count against the folder's limit. Go's linker goes on after this error alone. */
  always(filter, __NR_fallocate, REFUSE(EOPNOTSUPP));
  /* A folder that its owner cannot list could be neither measured nor removed. */
  RULE(filter, __NR_mkdirat, ALLOW, BITS(2, 0700, 0700));
#ifdef __x86_64__
  RULE(filter, __NR_mkdir, ALLOW, BITS(1, 0700, 0700));
#endif
}

/* `exec_key`, passed as an unused sixth argument, permits the one exec that starts the program and then is lost. */
void seccomp_enforce(const struct box *box, uint64_t exec_key) {
  static struct filter filter;
  begin_filter(&filter);
  for (size_t i = 0; i < COUNT(FOR_EVERY_RUN); i++) always(&filter, FOR_EVERY_RUN[i], ALLOW);
  for (size_t i = 0; i < COUNT(PRETENDED_FOR_EVERY_RUN); i++) always(&filter, PRETENDED_FOR_EVERY_RUN[i], PRETEND);
  limit_memory(&filter);
  limit_files(&filter);
  limit_to_self(&filter, getpid());
  if (box->is_compiler) allow_compiling(&filter);
  if (box->may_pair_sockets) RULE(&filter, __NR_socketpair, ALLOW, IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_STREAM));
  RULE(&filter, __NR_clone, ALLOW, BITS(0, FORBIDDEN_CLONE_FLAGS | THREAD_FLAGS, THREAD_FLAGS));
  always(&filter, __NR_clone, REFUSE(EPERM));
  RULE(&filter, __NR_execveat, ALLOW, IS(5, (uint32_t)exec_key), UPPER_HALF_IS(5, exec_key >> 32));
  install_filter(&filter, REFUSE(ENOSYS));
}
