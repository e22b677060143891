import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runCli } from '../harness/cli.ts'
import { conformancePath, needs } from '../harness/needs.ts'
import { IS_ROOT, ordinaryUser } from '../harness/ordinary-user.ts'
import { zipFolder } from '../harness/packages.ts'
import { tempDir } from '../harness/temp-dir.ts'

const SUM_IN_C = (format) => `#include <stdio.h>
int main(void) {
  int n; double q, y, sum = 0;
  scanf("%d", &n);
  while (n-- && scanf("%lf %lf", &q, &y) == 2) sum += q * y;
  printf("${format}\\n", sum);
}`

/** Each file's name begins with the verdict that it deserves. */
const SOLUTIONS = {
  'AC.c': SUM_IN_C('%.7f'),
  'WA.c': SUM_IN_C('%.0f'),
  'TLE.js': 'for (let turn = 0; turn < 1e12; turn++) Math.random()',
  'MLE.c': `#include <stdlib.h>
int main(void) {
  for (int block = 0; block < 48; block++) {
    volatile char *bytes = malloc(64 << 20);
    for (int at = 0; at < 64 << 20; at += 4096) bytes[at] = 1;
  }
}`,
  'RE.py': 'print(int(input()) // 0)',
  'CE.cpp': 'int main() { return undeclared; }',
}

const BACKENDS = { auto: 'landlock+bubblewrap', landlock: 'landlock' }

describe.for(['root', 'an ordinary user'])('as %s', (who) => {
  test.for(Object.entries(BACKENDS))(
    'qaly, as a folder and as a zip, gives each verdict with TOKIBA_SANDBOX=%s',
    { timeout: 300_000 },
    async ([mode, backend], { skip }) => {
      needs(skip, 'gcc', 'g++', 'python3', ...(mode === 'landlock' ? [] : ['bwrap']))
      const original = conformancePath(skip, 'packages/qaly')
      if (who === 'root' && !IS_ROOT) skip('needs root: run the tests with sudo')
      const user = who === 'root' ? { cwd: tempDir() } : ordinaryUser()
      cpSync(original, join(user.cwd, 'qaly'), { recursive: true })
      cpSync(await zipFolder(original, { top: 'qaly' }), join(user.cwd, 'qaly.zip'))
      const env = { TOKIBA_SANDBOX: mode, TOKIBA_DATA_DIR: user.cwd }

      for (const [file, source] of Object.entries(SOLUTIONS)) {
        writeFileSync(join(user.cwd, file), source)
        await Promise.all(
          ['qaly', 'qaly.zip'].map(async (form) => {
            const { status, json, stderr } = await runCli(['judge', 'run', form, file, '--json'], { ...user, env })
            const verdict = file.split('.')[0]
            expect({ status, ...json }, `${form} ${file}: ${stderr}`).toMatchObject({ status: 0, verdict, backend })
            if (verdict === 'AC') expect([json.score, json.tests.length]).toEqual([100, 11])
          }),
        )
      }
    },
  )
})
