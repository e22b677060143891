import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runCli, startCli, startServeProcess } from '../harness/cli.ts'
import { tempDataDir } from '../harness/installation.ts'
import { DOUBLING, zipFiles } from '../harness/packages.ts'
import { tempDir } from '../harness/temp-dir.ts'

/** An import of this many files is still under way when the test stops it. */
async function slowImport() {
  const tests = Array.from({ length: 6000 }, (_, n) => [
    [`data/secret/${n}.in`, `${n}\n`],
    [`data/secret/${n}.ans`, `${2 * n}\n`],
  ])
  const env = { TOKIBA_DATA_DIR: tempDataDir(), TMPDIR: tempDir() }
  const zip = await zipFiles({ ...DOUBLING, ...Object.fromEntries(tests.flat()) })
  const leftovers = () => readdirSync(env.TMPDIR)
  const hasBegun = () => readdirSync(env.TMPDIR, { recursive: true }).some((path) => path.endsWith('.in'))
  return { env, zip, leftovers, begun: () => expect.poll(hasBegun).toBe(true) }
}

test.for(['SIGINT', 'SIGKILL'])(
  'an import that %s ends adds nothing and leaves no unpacked files',
  async (signal, { skip }) => {
    if (process.platform !== 'linux') skip('needs Linux, where the files of a dead process can be told')
    const { env, zip, leftovers, begun } = await slowImport()
    const { child, exited } = startCli(['judge', 'import', zip], { env })
    await begun()
    child.kill(signal)
    const { stderr } = await exited
    if (signal === 'SIGINT') expect([stderr, leftovers()]).toEqual([expect.stringMatching(/Interrupted\n$/), []])
    const server = await startServeProcess({ env })
    await expect.poll(leftovers).toEqual([])
    expect((await server.guest.get('/problems')).body.items).toEqual([])
  },
)

test('a server that is stopped gives up an upload, and does not go on with it after closing its data', async () => {
  const { env, zip, leftovers, begun } = await slowImport()
  const { api_key } = (await runCli(['user', 'create', 'ann', '--role', 'setter', '--api-key', '--json'], { env })).json
  const server = await startServeProcess({ env })
  const form = new FormData()
  form.set('file', new File([readFileSync(zip)], 'doubling.zip'))
  const upload = server
    .as({ 'x-api-key': api_key })
    .post('/problems/import', form)
    .catch(() => undefined)
  await begun()
  const { status, stdout } = await server.stop()
  await upload
  expect([status, leftovers()]).toEqual([0, []])
  expect(stdout).not.toMatch(/database is (not open|closed)/)
})
