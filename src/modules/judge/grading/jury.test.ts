import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkedBy, juryProgram } from '../../../../test/harness/jury.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { ANY_SETUP, SETUPS, sandboxBench } from '../../../../test/harness/sandbox.ts'
import { openJuryCache } from './jury-cache.ts'

const bench = await sandboxBench()
const ECHO = '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF; ) putchar(c); }'

/** Accepts a multiple of the answer. Its argument makes it misbehave. */
const VALIDATOR = {
  'check.c': `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "lib/multiple.h"
static FILE *feedback(char **argv, const char *name, const char *mode) {
  char path[200];
  return fopen(strcat(strcpy(path, argv[3]), name), mode);
}
int main(int argc, char **argv) {
  const char *mode = argc > 4 ? argv[4] : "";
  if (!strcmp(mode, "crash")) abort();
  if (!strcmp(mode, "zero")) return 0;
  if (!strcmp(mode, "spin")) for (volatile int i;;) i = 0;
  if (!strcmp(mode, "sleep")) pause();
  if (!strcmp(mode, "pry") && (fopen(argv[5], "r") || fopen("new", "w") || fopen("check.c", "a") || fork() >= 0)) return 1;
  if (feedback(argv, "judgemessage.txt", "r")) return 2;
  int input, answer, found;
  if (fscanf(fopen(argv[1], "r"), "%d", &input) + fscanf(fopen(argv[2], "r"), "%d", &answer) + scanf("%d", &found) != 3) return 3;
  fprintf(feedback(argv, "judgemessage.txt", "w"), "%d %d %d", input, answer, found);
  if (!strcmp(mode, "share")) fputs("0.25", feedback(argv, "score_multiplier.txt", "w"));
  return is_multiple(found, answer) ? 42 : 43;
}`,
  'lib/multiple.h': 'int is_multiple(int a, int b);',
  'lib/multiple.c': 'int is_multiple(int a, int b) { return a % b == 0; }',
}

function validated(tests, args, more) {
  const checkerProgram = juryProgram(bench, 'icpc', 'c', VALIDATOR, more)
  return checkedBy(bench.task(tests), { kind: 'program', args }, { checkerProgram })
}

async function grade(skip, task, source = ECHO, setup = ANY_SETUP) {
  return (await bench.judgeFor(setup, skip)).grade({ task, languageId: 'c', source })
}

/** Copies in.txt to out.txt, and fails if it finds an earlier run's output or can write anywhere else. */
const FILE_ECHO = `#include <stdio.h>
int main(void) {
  if (fgetc(fopen("out.txt", "r")) != EOF || getchar() != EOF || fopen("kept", "w") || fopen("main.c", "a")) return 1;
  FILE *in = fopen("in.txt", "r+");
  puts("for debugging");
  freopen("out.txt", "w", stdout);
  for (int c; (c = fgetc(in)) != EOF; ) putchar(c);
  fputs("left behind", in);
}`

describe.for(SETUPS)('with $name', (setup) => {
  test('a validator gets its three files and an empty feedback folder, and nothing else', async ({ skip }) => {
    const task = validated(
      [
        ['6', '3'],
        ['10', '4'],
        ['1', '1'],
      ],
      ['pry', bench.file('foreign')],
    )
    expect(await grade(skip, task, ECHO, setup)).toMatchObject({
      verdict: 'WA',
      fault: null,
      tests: [
        { verdict: 'AC', checkerMessage: '6 3 6' },
        { verdict: 'WA', checkerMessage: '10 4 10', reason: { code: 'rejected' } },
      ],
    })
  })

  test('named files take the place of the streams, and carry nothing to the next test', async ({ skip }) => {
    const task = bench.task(
      [
        ['a long one', 'a long one'],
        ['b', 'b'],
        ['c'.repeat(2000), 'c'],
      ],
      { outputLimitKb: 1 },
    )
    const { tests } = await grade(
      skip,
      { ...task, namedFiles: { input: 'in.txt', output: 'out.txt' } },
      FILE_ECHO,
      setup,
    )
    expect(tests).toMatchObject([{ verdict: 'AC', stdout: 'a long one' }, { verdict: 'AC' }, { verdict: 'OLE' }])
  })
})

test.for([
  ['crash', 'Ended by SIGABRT'],
  ['zero', 'Exit code 0, where 42 or 43 is expected'],
  ['spin', 'Used too much CPU time', { limits: { timeLimitMs: 100 } }],
  ['sleep', 'Slept or waited for too long', { limits: { timeLimitMs: 100 } }],
])('a validator told to %s is JE', async ([mode, cause, more], { skip }) => {
  const grading = await grade(skip, validated([['1', '1']], [mode], more))
  expect(grading).toMatchObject({ verdict: 'JE', score: 0, fault: `Test test/1: The checker failed. ${cause}.` })
})

test.for([
  ['c', /^The checker does not compile\.\n.*oops/s],
  ['cobol', /written in cobol/],
])('a checker in %s that cannot be built is JE', async ([language, fault], { skip }) => {
  const checkerProgram = juryProgram(bench, 'icpc', language, { 'check.c': 'oops' })
  const grading = await grade(skip, { ...validated([['1', '1']], []), checkerProgram })
  expect(grading).toMatchObject({ verdict: 'JE', compileOutput: '', fault: expect.stringMatching(fault) })
})

test("a testlib checker gets input, output and answer, and Python's may import its modules", async ({ skip }) => {
  needs(skip, 'python3')
  const checkerProgram = juryProgram(bench, 'testlib', 'python', {
    'check.py': `import sys, main
given, found, answer = (open(name).read() for name in sys.argv[1:4])
print(given, found, answer, file=sys.stderr)
sys.exit(main.BY_NAME[answer])`,
    'main.py': 'BY_NAME = dict(ok=0, wa=1, pe=2)',
  })
  const pairs = ['ok', 'wa', 'pe', 'unknown'].map((answer) => ['in', answer])
  const task = checkedBy(bench.task(pairs), { kind: 'program', args: [] }, { checkerProgram, onFailure: 'continue' })
  const grading = await grade(skip, task, '#include <stdio.h>\nint main(void) { printf("out"); }')
  expect(grading.tests).toMatchObject([
    { verdict: 'AC', checkerMessage: 'in out ok' },
    { verdict: 'WA' },
    { verdict: 'PE' },
  ])
  expect(grading).toMatchObject({ verdict: 'JE', fault: expect.stringContaining('KeyError') })
})

test("a test has its own checker and limits, runs once for all its groups, and earns the validator's share", async ({
  skip,
}) => {
  const task = validated(
    [
      ['6', '3'],
      ['6', '3'],
      ['6'.padEnd(2000), '3'],
    ],
    [],
  )
  task.groups[0].tests[1].checker = { kind: 'program', args: ['share'] }
  task.groups[0].tests[2].limits = { outputLimitKb: 1 }
  const group = (name, members, maxScore) => ({ name, members, maxScore, aggregate: 'sum', onFailure: 'continue' })
  const worth20 = (...numbers) => numbers.map((number) => ({ test: `test/${number}`, acceptScore: 20 }))
  const scoring = group('all', [group('a', worth20(2, 1), 40), group('b', worth20(1, 3), 40)], 80)
  expect(await grade(skip, { ...task, scoring })).toMatchObject({
    verdict: 'OLE',
    score: 45,
    maxScore: 80,
    tests: [{ number: 2 }, { number: 1 }, { number: 3 }],
    groups: [
      { name: 'a', verdict: 'AC', score: 25 },
      { name: 'b', verdict: 'OLE', score: 20 },
    ],
  })
})

test('a checker is compiled once for its content, wherever its files are', async ({ skip }) => {
  const { cacheDir } = bench.optionsFor(ANY_SETUP)
  const entries = () =>
    readdirSync(cacheDir)
      .filter((name) => name.startsWith('jury-'))
      .map((name) => statSync(join(cacheDir, name)).ino)
  await grade(skip, validated([['1', '1']], []))
  const before = entries()
  expect((await grade(skip, validated([['1', '1']], []))).verdict).toBe('AC')
  expect(entries()).toEqual(before)
  const checkerProgram = juryProgram(bench, 'icpc', 'c', {
    ...VALIDATOR,
    'lib/multiple.c': 'int is_multiple() { return 0; }',
  })
  expect((await grade(skip, { ...validated([['1', '1']], []), checkerProgram })).verdict).toBe('WA')
  expect(entries()).toHaveLength(before.length + 1)
})

test('the cache builds once for callers at once, again after damage or failure, and keeps to its size', async () => {
  const folder = bench.folder()
  const cache = openJuryCache(folder, 2500)
  let builds = 0
  const get = (key) => cache([key], async () => ({ main: Buffer.alloc(1000, ++builds) }))
  const results = await Promise.allSettled([
    cache(['a'], () => Promise.reject(new Error('aborted'))),
    get('a'),
    get('a'),
  ])
  expect(results.map(({ value }) => value?.main[0])).toEqual([undefined, 1, 1])
  writeFileSync(join(folder, readdirSync(folder)[0]), 'damaged')
  expect((await get('a')).main[0]).toBe(2)
  for (const key of 'bcd') await get(key)
  expect(readdirSync(folder)).toHaveLength(2)
})
