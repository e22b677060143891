import { describe, test } from 'vitest'
import { needs } from '../../../../test/harness/needs.ts'
import { ANY_SETUP, SETUPS, sandboxBench } from '../../../../test/harness/sandbox.ts'
import { parseValidatorFlags } from './validator-flags.ts'

const bench = await sandboxBench()

const inC = (body) => `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) { int a, b; FILE *in = fopen("/dev/stdin", "r"); if (fscanf(in, "%d %d", &a, &b) != 2) return 9; ${body} }`

// Each is bounded, so a limit that failed to act would show as a wrong verdict.
const C_PROGRAMS = {
  right: inC('printf("%d\\n", a + b);'),
  wrong: inC('printf("%d\\n", a - b);'),
  spinning: inC('for (volatile long i = 0; i < 30000000000L; i++) {}'),
  sleeping: inC('sleep(60);'),
  hungry: inC('volatile char *p = (char *)malloc(1 << 28); for (int i = 0; i < 1 << 28; i += 4096) p[i] = 1;'),
  crashing: inC('printf("%d\\n", a + b); fflush(stdout); abort();'),
  flooding: inC('for (int i = 0; i < 3000000; i++) puts("0123456789");'),
  broken: inC('a + ;'),
}

const LANGUAGES = {
  c: { needs: ['gcc'], programs: C_PROGRAMS },
  cpp: {
    needs: ['g++'],
    programs: { ...C_PROGRAMS, crashing: inC('printf("%d\\n", a + b); fflush(stdout); throw 1;') },
  },
  python: {
    needs: ['python3'],
    programs: {
      right: "print(sum(map(int, open('/dev/stdin').read().split())), file=open('/dev/stdout', 'w'), flush=True)",
      wrong: 'print(-1)',
      spinning: 'for _ in range(10**9): pass',
      sleeping: 'import time\ntime.sleep(60)',
      hungry: "blocks = [b'x' * 2**20 for _ in range(256)]",
      crashing: 'print(3)\n1 / 0',
      flooding: "for _ in range(30000): print('x' * 1000)",
      broken: 'print(3',
    },
  },
  javascript: {
    needs: [],
    programs: {
      right: `const fs = require('fs')
        const [a, b] = fs.readFileSync('/dev/stdin', 'utf8').split(' ').map(Number)
        fs.writeFileSync('/dev/stdout', String(a + b))`,
      wrong: 'console.log(-1)',
      spinning: 'for (let i = 0; i < 3e10; i++) {}',
      sleeping: 'setTimeout(() => {}, 60000)',
      hungry: 'const blocks = Array.from({ length: 256 }, () => Buffer.alloc(2 ** 20, 1))',
      crashing: 'console.log(3); null.x',
      flooding: "for (let i = 0; i < 30000; i++) console.log('x'.repeat(1000))",
      broken: 'console.log(3',
    },
  },
}

const CASES = [
  { program: 'right', verdict: 'AC', message: /^$/ },
  { program: 'wrong', verdict: 'WA', code: /^mismatch$/, message: /expected "3", found "-1"/ },
  { program: 'spinning', verdict: 'TLE', code: /^cpu_limit$/, message: /CPU time/, limits: { timeLimitMs: 100 } },
  { program: 'sleeping', verdict: 'TLE', code: /^idle_limit$/, message: /Slept/, limits: { timeLimitMs: 400 } },
  {
    program: 'hungry',
    verdict: 'MLE',
    code: /^memory_limit$/,
    message: /memory/,
    limits: { memoryLimitKb: 16 * 1024 },
  },
  { program: 'crashing', verdict: 'RE', code: /^(signal|exit_code)$/, message: /Ended by SIGABRT|Exit code 1/ },
  { program: 'flooding', verdict: 'OLE', code: /^output_limit$/, message: /output/, limits: { outputLimitKb: 64 } },
  { program: 'broken', verdict: 'CE' },
  { program: 'right', verdict: 'PE', code: /^mismatch$/, message: /a space/ },
]

/** Every set-up sees each verdict and runs each language, and every language gets each verdict; not all at once. */
function languagesFor(setupIndex, caseIndex, verdict) {
  const all = Object.entries(LANGUAGES)
  return verdict === 'AC'
    ? all
    : all.filter((_, index) => (index + caseIndex) % 4 === Math.floor((setupIndex * 4) / SETUPS.length))
}

describe.each(SETUPS)('$name', (setup) => {
  for (const [caseIndex, { program, verdict, code, message, limits }] of CASES.entries()) {
    for (const [languageId, language] of languagesFor(SETUPS.indexOf(setup), caseIndex, verdict)) {
      test.concurrent(`a ${program} ${languageId} program gets ${verdict}`, async ({ expect, skip }) => {
        needs(skip, ...language.needs)
        const judge = await bench.judgeFor(setup, skip)
        const task = bench.task([['1 2\n', verdict === 'PE' ? ' 3\n' : '3\n']], limits)
        if (verdict === 'PE') task.groups[0].checker = parseValidatorFlags(['space_change_sensitive'])
        task.groups[0].checker.presentationError = true
        const grading = await judge.grade({ task, languageId, source: language.programs[program] })

        expect(grading).toMatchObject({ verdict, score: verdict === 'AC' ? 100 : 0, backend: setup.backend })
        const reason = code ? { code: expect.stringMatching(code) } : null
        if (verdict === 'CE')
          expect(grading).toMatchObject({ tests: [], compileOutput: expect.stringMatching(/error/i) })
        else expect(grading.tests).toMatchObject([{ verdict, reason, message: expect.stringMatching(message) }])
        if (program === 'spinning') expect(grading.timeMs).toBeGreaterThan(limits.timeLimitMs)
        if (program === 'hungry') expect(grading.memoryKb).toBeGreaterThan(limits.memoryLimitKb)
      })
    }
  }
})

test.for(Object.entries(LANGUAGES))(
  'a right %s program gets JE if the checker is broken',
  async ([languageId, language], { expect, skip }) => {
    needs(skip, ...language.needs)
    const judge = await bench.judgeFor(ANY_SETUP, skip)
    const grading = await judge.grade({
      task: bench.brokenTask([['1 2\n', '3\n']]),
      languageId,
      source: language.programs.right,
    })
    expect(grading).toMatchObject({ verdict: 'JE', fault: expect.stringContaining('Error: broken') })
  },
)
