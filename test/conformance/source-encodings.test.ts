import { join } from 'node:path'
import { expect } from 'vitest'
import { runCli } from '../harness/cli.ts'
import { importProblem, submitAndWait } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { writeFiles, writePackage } from '../harness/packages.ts'
import { test } from '../harness/server.ts'
import { tempDir } from '../harness/temp-dir.ts'

const doubler = (comment) => `# -*- coding: shift_jis -*-\r\n# ${comment}\r\nprint(2 * int(input()))\r\n`

test('a source from a Japanese Windows is accepted by the command and by the API', async ({ server, skip }) => {
  needs(skip, 'gcc', 'python3')
  const files = { 'sjis.py': Buffer.from(doubler('\x95\x5c'), 'latin1'), 'bom.py': `\uFEFF${doubler('表')}` }
  const folder = writeFiles(tempDir(), files)
  for (const name of Object.keys(files)) {
    const { json } = await runCli(['judge', 'run', writePackage(), join(folder, name), '--json'], { env: server.env })
    expect(json.verdict, name).toBe('AC')
  }
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
  expect((await submitAndWait(ann, problem, files['bom.py'], 'python')).verdict).toBe('AC')
})
