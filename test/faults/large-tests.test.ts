import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli, startServeProcess } from '../harness/cli.ts'
import { submitAndWait } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { writePackage } from '../harness/packages.ts'
import { tempDir } from '../harness/temp-dir.ts'

const TEST_BYTES = 200e6
const REPORT_PEAK = "process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))"
const peakBytes = ({ stderr }) => Number(/peak (\d+)\s*$/.exec(stderr)[1]) * 1024

test('a test of 200 MB is imported, judged and exported by processes that never hold it', async ({ skip }) => {
  needs(skip, 'gcc')
  const folder = writePackage({ 'problem.yaml': 'limits: {time_limit: 60}' })
  truncateSync(join(folder, 'data/secret/2.in'), TEST_BYTES)
  const env = { TOKIBA_DATA_DIR: tempDir(), NODE_OPTIONS: `--import=data:text/javascript,${REPORT_PEAK}` }
  const created = await runCli(['--json', 'user', 'create', 'ann', '--role', 'admin', '--api-key'], { env })
  const holdingIt = peakBytes(created) + TEST_BYTES

  const imported = await runCli(['--json', 'judge', 'import', folder], { env })
  expect(peakBytes(imported)).toBeLessThan(holdingIt)

  const [problem] = imported.json.problems
  const server = await startServeProcess({ env })
  const ann = server.as({ 'x-api-key': created.json.api_key })
  const firstLine = "const b = Buffer.alloc(9); require('fs').readSync(0, b); console.log(2 * parseInt(b))"
  expect((await submitAndWait(ann, problem, firstLine)).verdict).toBe('AC')
  expect((await ann.get(`/problems/${problem.id}/package`)).body).toContain('doubling/data/secret/2.in')
  expect(peakBytes(await server.stop())).toBeLessThan(holdingIt)
})
