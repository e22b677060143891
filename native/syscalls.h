/* The numbers of system calls that kernel headers as old as 3.10 lack. */
#ifndef TOKIBA_SYSCALLS_H
#define TOKIBA_SYSCALLS_H

#include <sys/syscall.h>

/* The audit values name the architecture to seccomp. */
#if defined(__x86_64__) && !defined(__ILP32__)
#define NATIVE_ARCH 0xc000003eu
#define BY_ARCH(x86_64, arm64) x86_64
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define NATIVE_ARCH 0xc00000b7u
#define BY_ARCH(x86_64, arm64) arm64
#else
#error "The sandbox supports x86-64 and arm64 only"
#endif

#ifndef __NR_renameat2
#define __NR_renameat2 BY_ARCH(316, 276)
#endif
#ifndef __NR_getrandom
#define __NR_getrandom BY_ARCH(318, 278)
#endif
#ifndef __NR_execveat
#define __NR_execveat BY_ARCH(322, 281)
#endif
#ifndef __NR_membarrier
#define __NR_membarrier BY_ARCH(324, 283)
#endif
#ifndef __NR_statx
#define __NR_statx BY_ARCH(332, 291)
#endif
#ifndef __NR_rseq
#define __NR_rseq BY_ARCH(334, 293)
#endif

/* From 424 on, all architectures share their numbers. */
#ifndef __NR_close_range
#define __NR_close_range 436
#endif
#ifndef __NR_faccessat2
#define __NR_faccessat2 439
#endif
#ifndef __NR_epoll_pwait2
#define __NR_epoll_pwait2 441
#endif
#ifndef __NR_landlock_create_ruleset
#define __NR_landlock_create_ruleset 444
#define __NR_landlock_add_rule 445
#define __NR_landlock_restrict_self 446
#endif
#ifndef __NR_fchmodat2
#define __NR_fchmodat2 452
#endif

#endif
