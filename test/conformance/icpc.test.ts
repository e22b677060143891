import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../harness/cli.ts'
import { tempDataDir } from '../harness/installation.ts'
import { conformancePath, needs } from '../harness/needs.ts'
import { writeFiles, writePackage } from '../harness/packages.ts'
import { tempDir } from '../harness/temp-dir.ts'

/** Each solution's name, verdict and score. All must be what their folders say. */
async function verify(folder) {
  const args = ['judge', 'verify', folder, '--json', '--time-limit', '20']
  const { status, json, stderr } = await runCli(args, { env: { TOKIBA_DATA_DIR: tempDataDir() } })
  expect([status, json?.solutions.filter(({ outcome }) => outcome !== 'match')], stderr).toEqual([0, []])
  return json.solutions.map(({ path, verdict, score }) => `${path.split('/').at(-1)} ${verdict} ${score}`)
}

function withSolutions(skip, name, solutions) {
  const folder = join(tempDir(), name)
  cpSync(conformancePath(skip, 'packages', name), folder, { recursive: true, dereference: true })
  writeFiles(join(folder, 'submissions'), solutions)
  return folder
}

test('oddecho gives each subtask its points', async ({ skip }) => {
  needs(skip, 'gcc', 'python3')
  const echo = (count) => `words = open(0).read().split()[1:]\nprint(*words[:${count}:2], sep='\\n')`
  const folder = withSolutions(skip, 'oddecho', {
    'accepted/all.py': echo('None'),
    'partially_accepted/five.py': echo(5),
    'wrong_answer/one.py': echo(1),
  })
  expect(await verify(folder)).toEqual(['all.py AC 100', 'five.py WA 50', 'one.py WA 0'])
})

test('planetx scores its groups, whatever happens on the samples', async ({ skip }) => {
  needs(skip, 'gcc', 'python3')
  const solve = (when) => `n, m, *rows = open(0).read().split()
assert ${when}
known = [(y, x, int(c)) for y, row in enumerate(rows) for x, c in enumerate(row) if c != '.']
def height(y, x):
    low = max(0, *(h - abs(y - b) - abs(x - a) for b, a, h in known))
    high = min(9, *(h + abs(y - b) + abs(x - a) for b, a, h in known))
    return str(low) if low == high else '.'
for y in range(int(n)):
    print(''.join(height(y, x) for x in range(int(m))))`
  const folder = withSolutions(skip, 'planetx', {
    'accepted/all.py': solve('True'),
    'partially_accepted/row.py': solve("n == '1'"),
    'partially_accepted/small.py': solve("n == '1' or int(n) * int(m) <= 8"),
  })
  expect(await verify(folder)).toEqual(['all.py AC 100', 'row.py RE 20', 'small.py RE 40'])
})

test("a package's validator gets its flags, and its share of the points counts", async ({ skip }) => {
  needs(skip, 'gcc', 'python3')
  const folder = writePackage({
    'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring',
    'output_validator/__init__.py': '',
    'output_validator/codes.py': 'ACCEPT, REJECT = 42, 43',
    'output_validator/__main__.py': `import sys, codes
_, _, answer, feedback, *flags = sys.argv
error = abs(int(input()) - int(open(answer).read()))
if error > int(flags[0].removeprefix('up to ') if flags else 0):
    open(feedback + 'judgemessage.txt', 'w').write(f'off by {error}')
    sys.exit(codes.REJECT)
open(feedback + 'score_multiplier.txt', 'w').write(str(1 / (1 + error)))
sys.exit(codes.ACCEPT)`,
    'data/secret/test_group.yaml': 'output_validator_args: ["up to 3"]',
    'submissions/partially_accepted/near.py': 'print(2 * int(input()) + 3)',
    'submissions/wrong_answer/far.py': 'print(2 * int(input()) + 4)',
    'submissions/submissions.yaml': '"*/near.py": {score: 25}\n"*/far.py": {secret/2: {message: off by 4}}',
  })
  expect(await verify(folder)).toEqual(['double.js AC 100', 'near.py AC 25', 'far.py WA 0'])
})

test("a legacy package's interactor talks to its solutions", async ({ skip }) => {
  needs(skip, 'gcc', 'python3')
  const folder = writePackage({
    'problem.yaml': 'validation: custom interactive',
    'output_validators/ask/ask.c': `#include <stdio.h>
int main(int count, char **args) {
  int n, reply;
  if (count != 4 || fscanf(fopen(args[1], "r"), "%d", &n) != 1) return 1;
  printf("%d\\n", n + 1);
  fflush(stdout);
  return scanf("%d", &reply) == 1 && reply == 2 * (n + 1) ? 42 : 43;
}`,
    'submissions/accepted/double.js': null,
    'submissions/accepted/double.py': 'print(2 * int(input()))',
    'submissions/wrong_answer/triple.py': 'print(3 * int(input()))',
  })
  expect(await verify(folder)).toEqual(['double.py AC 100', 'triple.py WA 0'])
})
