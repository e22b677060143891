import { describe, test } from 'vitest'
import { ANY_SETUP, MAIN_SETUPS, sandboxBench } from '../../../../test/harness/sandbox.ts'

const bench = await sandboxBench()

const inC = (body) => `#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
static void *hog(void *main_thread) {
  pthread_join((pthread_t)main_thread, 0);
  volatile char *block = malloc(64 << 20);
  for (int i = 0; i < 64 << 20; i += 4096) block[i] = 1;
  sleep(100);
  return 0;
}
static void *nap(void *unused) { sleep(100); return unused; }
static void *spin(void *unused) { for (volatile long i = 0; i < 30000000000L; i++) {} return unused; }
static long depth(long n) { volatile long below = n ? depth(n - 1) : -1; return below + 1; }
int main(void) { pthread_t thread; ${body} }`

const PROGRAMS = [
  { promise: 'the stack may use the whole memory limit', body: 'depth(400000);', result: { verdict: 'AC' } },
  { promise: 'recursion past the memory limit is MLE', body: 'depth(100000000);', result: { verdict: 'MLE' } },
  {
    promise: 'memory held after the main thread has exited is counted',
    body: 'pthread_create(&thread, 0, hog, (void *)pthread_self()); pthread_exit(0);',
    result: { verdict: 'MLE' },
  },
  {
    promise: 'page tables are counted',
    body: `volatile char *far = mmap(0, 1L << 35, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      madvise((void *)far, 1L << 35, MADV_NOHUGEPAGE);
      for (long i = 0; i < 1L << 35; i += 2 << 20) far[i];
      sleep(100);`,
    result: { verdict: 'MLE' },
  },
  {
    promise: 'memory that is reserved but never touched is not counted',
    body: 'static volatile char table[500 << 20]; table[0] = 1;',
    result: { verdict: 'AC' },
  },
  {
    promise: "other threads' CPU time is counted",
    body: 'pthread_create(&thread, 0, spin, 0); sleep(100);',
    limits: { timeLimitMs: 100 },
    result: { verdict: 'TLE', message: 'Used too much CPU time' },
  },
  {
    promise: 'too many threads end the run',
    body: 'for (int i = 0; i < 200; i++) pthread_create(&thread, 0, nap, 0); sleep(100);',
    result: { verdict: 'RE', message: 'Started too many threads' },
  },
  {
    promise: 'a program that stops itself runs out of time',
    body: 'raise(SIGSTOP);',
    limits: { timeLimitMs: 100 },
    result: { verdict: 'TLE' },
  },
  {
    promise: "a program cannot pass its own end off as the judge's fault",
    body: 'raise(SIGKILL); kill(getpid(), SIGKILL); fputs("cannot fork", stderr); return 1;',
    result: { verdict: 'RE', message: 'Exit code 1' },
  },
  {
    promise: 'output of exactly the limit is allowed',
    body: "for (int i = 0; i < 1024; i++) putchar(' ');",
    limits: { outputLimitKb: 1 },
    result: { verdict: 'AC' },
  },
  {
    promise: 'one byte more is not',
    body: "for (int i = 0; i < 1025; i++) putchar(' ');",
    limits: { outputLimitKb: 1 },
    result: { verdict: 'OLE' },
  },
  {
    promise: 'a flood on the error output is stopped even when its signal is ignored',
    body: 'static char block[1 << 20]; signal(SIGXFSZ, SIG_IGN); for (int i = 0; i < 32; i++) fwrite(block, 1, sizeof block, stderr);',
    result: { verdict: 'OLE' },
  },
]

describe.each(MAIN_SETUPS.filter(({ uid }) => !uid))('$name', (setup) => {
  for (const { promise, body, limits, result } of PROGRAMS) {
    test.concurrent(promise, async ({ expect, skip }) => {
      const judge = await bench.judgeFor(setup, skip)
      const task = bench.task([['', '']], { memoryLimitKb: 32 * 1024, ...limits })
      expect((await judge.grade({ task, languageId: 'c', source: inC(body) })).tests).toMatchObject([result])
    })
  }
})

test('a system call by the 32-bit convention ends the run', async ({ expect, skip }) => {
  if (process.arch !== 'x64') skip('only x86-64 lets a program switch conventions')
  const judge = await bench.judgeFor(ANY_SETUP, skip)
  // 20 is getpid there. A kernel without that convention answers with SIGSEGV.
  const source = 'int main(void) { long call = 20; __asm__ volatile("int $0x80" : "+a"(call)); return 0; }'
  const { tests } = await judge.grade({ task: bench.task([['', '']]), languageId: 'c', source })
  expect(tests).toMatchObject([{ verdict: 'RE', message: expect.stringMatching(/SIGSYS|SIGSEGV/) }])
})

/** In each, no single process or file passes the limit, or only a grandchild does. */
const COMPILERS = [
  {
    exceeded: 'cpu',
    limits: { cpuMs: 100 },
    script: '( (i=0; while [ $((i += 1)) -lt 20000000 ]; do :; done) & ); sleep 100',
  },
  { exceeded: 'idle', limits: { idleMs: 100 }, script: 'sleep 100' },
  {
    exceeded: 'memory',
    limits: { memoryKb: 24 * 1024 },
    script: 'for i in 1 2 3 4; do dd if=/dev/urandom bs=8M count=1 | sleep 100 & done; wait',
  },
  { exceeded: 'threads', script: 'for i in $(seq 140); do sleep 100 & done; wait', limits: { memoryKb: 1024 * 1024 } },
  { exceeded: 'disk', script: 'truncate -s 100M a b c; sleep 100' },
]

describe.each(MAIN_SETUPS)('$name', (setup) => {
  test.concurrent.for(COMPILERS)(
    "a compiler's $exceeded limit covers all its processes",
    async ({ exceeded, script, limits }, { expect, skip }) => {
      const judge = await bench.judgeFor(setup, skip)
      expect(await judge.runAsCompiler(script, { idleMs: 60_000, ...limits })).toMatchObject({ exceeded })
    },
  )
})
