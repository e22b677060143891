import { describe, expect, test } from 'vitest'
import { checkedBy, juryProgram } from '../../../../test/harness/jury.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { ANY_SETUP, SETUPS, sandboxBench } from '../../../../test/harness/sandbox.ts'

const bench = await sandboxBench()
const HEADERS = ['stdio', 'stdlib', 'string', 'time', 'unistd'].map((name) => `#include <${name}.h>\n`).join('')

/** Its input is a mode for each side and a count. It sends that many numbers, wants each doubled, and then sends 0. */
const INTERACTOR = `${HEADERS}
int main(int argc, char **argv) {
  int is_icpc = argv[3][strlen(argv[3]) - 1] == '/', count, reply;
  char own[20], other[20];
  fscanf(fopen(argv[1], "r"), "%s %s %d", own, other, &count);
  setbuf(stdout, NULL);
  printf("%s\\n", other);
  if (!strcmp(own, "crash")) abort();
  if (!strcmp(own, "hang")) pause();
  if (!strcmp(own, "think")) while (clock() < 1.5 * CLOCKS_PER_SEC);
  if (!strcmp(own, "flood")) for (int i = 0; i < 2000; i++) printf("%100s", "");
  for (int n = 1; n <= count; n++) {
    printf("%d\\n", n);
    int is_read = scanf("%d", &reply) == 1;
    if (!strcmp(own, "ponder")) while (clock() < CLOCKS_PER_SEC);
    if (!is_read || reply != 2 * n) return fprintf(stderr, "bad reply to %d", n), is_icpc ? 43 : 1;
  }
  puts("0");
  if (!is_icpc) fprintf(fopen(argv[2], "w"), "%d", count);
  if (!strcmp(own, "points")) return fputs("points 30", stderr), 7;
  return is_icpc ? 42 : 0;
}`

const SOLUTION = `${HEADERS}
int main(void) {
  char mode[20];
  scanf("%s", mode);
#define IS(name) !strcmp(mode, name)
  if (IS("quit")) return 0;
  if (IS("crash")) abort();
  if (IS("spin")) for (volatile int i;;) i = 0;
  for (int n;;) {
    if (scanf("%d", &n) != 1) abort();
    if (n == 0) return IS("fail-late");
    printf("%d\\n", IS("wrong") || IS("wrong-crash") ? -1 : 2 * n);
    if (IS("wrong-crash")) fflush(stdout), abort();
    if (IS("flood")) for (int i = 0; i < 2000; i++) printf("%100s", "");
    if (!IS("unflushed")) fflush(stdout);
  }
}`

function interactive(inputs, { protocol = 'icpc', checker = { kind: 'interactor', args: [] }, ...limits } = {}) {
  const interactor = juryProgram(bench, protocol, 'c', { 'interactor.c': INTERACTOR })
  const task = bench.task(
    inputs.map((input) => [input, '3']),
    limits,
  )
  return checkedBy(task, checker, { interactor, onFailure: 'continue' })
}

async function grade(skip, task, request = {}, setup = ANY_SETUP) {
  return (await bench.judgeFor(setup, skip)).grade({ task, languageId: 'c', source: SOLUTION, ...request })
}

const outcomes = ({ tests }) => tests.map(({ verdict, reason }) => `${verdict} ${reason?.code ?? ''}`.trim())

describe.for(SETUPS)('with $name', (setup) => {
  test('the side that ends first decides, and nothing is left in the pipes for the next test', async ({ skip }) => {
    const cases = {
      'plain right 500': 'AC',
      'plain wrong 3': 'WA rejected',
      'plain crash 3': 'RE signal',
      'plain quit 3': 'WA rejected',
      'plain fail-late 3': 'RE exit_code',
      'flood quit 3': 'WA rejected',
      'plain flood 1': 'AC',
      'plain right 1': 'AC',
    }
    expect(outcomes(await grade(skip, interactive(Object.keys(cases)), {}, setup))).toEqual(Object.values(cases))
  })
})

test('a wrong reply beats the crash that follows it, however long the interactor needs a core to see it', async ({
  skip,
}) => {
  expect(outcomes(await grade(skip, interactive(['ponder wrong-crash 3'])))).toEqual(['WA rejected'])
})

test('waiting for each other is TLE, as is spinning, but waiting for an interactor that works is not', async ({
  skip,
}) => {
  const task = interactive(['plain unflushed 3', 'plain spin 3', 'think right 3'], { timeLimitMs: 200 })
  expect(outcomes(await grade(skip, task))).toEqual(['TLE idle_limit', 'TLE cpu_limit', 'AC'])
})

test.for([
  ['crash', 'Ended by SIGABRT'],
  ['hang', 'Slept or waited'],
])('an interactor told to %s is JE, though the submission then fails', async ([mode, cause], { skip }) => {
  const task = interactive([`${mode} right 3`], { timeLimitMs: 200 })
  task.interactor.limits = { timeLimitMs: 200 }
  const fault = expect.stringContaining(`The interactor failed. ${cause}`)
  expect(await grade(skip, task)).toMatchObject({ verdict: 'JE', fault })
})

test('what a testlib interactor writes goes to the checker, once it has accepted', async ({ skip }) => {
  const checker = { kind: 'exact', ignoreTrailingSpace: true, presentationError: false }
  const task = interactive(['plain right 3', 'plain right 4', 'plain wrong 3'], { protocol: 'testlib', checker })
  const grading = await grade(skip, task)
  expect(outcomes(grading)).toEqual(['AC', 'WA mismatch', 'WA rejected'])
  expect(grading.tests[2].checkerMessage).toBe('bad reply to 1')
})

test("a testlib interactor's points stand, whatever the checker would say", async ({ skip }) => {
  const checker = { kind: 'exact', ignoreTrailingSpace: true, presentationError: false }
  const task = interactive(['points right 3'], { protocol: 'testlib', checker })
  const members = [{ test: task.groups[0].tests[0].name, acceptScore: 100 }]
  const scoring = { name: 'all', members, aggregate: 'sum', onFailure: 'continue', maxScore: 100 }
  expect((await grade(skip, { ...task, scoring })).score).toBe(30)
})

test.for([
  ['python', 'input()\nwhile n := int(input()): print(2 * n, flush=True)'],
  [
    'javascript',
    `require('readline').createInterface({ input: process.stdin }).on('line', (n) => n > 0 && console.log(2 * n))`,
  ],
])('a submission in %s can talk', async ([languageId, source], { skip }) => {
  if (languageId === 'python') needs(skip, 'python3')
  expect(outcomes(await grade(skip, interactive(['plain right 50']), { languageId, source }))).toEqual(['AC'])
})

test('an abort ends both sides', async ({ skip }) => {
  const controller = new AbortController()
  const onProgress = ({ status }) => status === 'running' && setTimeout(() => controller.abort(new Error('stop')), 100)
  const task = interactive(['hang right 3'], { timeLimitMs: 600_000 })
  await expect(grade(skip, task, { signal: controller.signal, onProgress })).rejects.toThrow('stop')
})
