import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { importProblem, RIGHT, submitAndWait } from '../../../../test/harness/judge.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'

const idsOf = (languages) => languages.map(({ id }) => id)

test('a slow self-test holds up no other language, and its own submissions only until it ends', async ({ skip }) => {
  needs(skip, 'gcc')
  const folder = tempDir()
  const gate = join(folder, 'gate')
  const wait = `for i in $(seq 1000); do [ -e ${gate} ] && break; sleep 0.1; done; echo 1.0`
  const shell = { programs: ['sh'], source_name: 'a.sh', run: ['{program}', 'a.sh'] }
  const definitions = [
    { ...shell, id: 'slow', name: 'Slow', version: ['/bin/sh', '-c', wait], self_test: 'read a b; echo $((a + b))' },
    { ...shell, id: 'broken', name: 'Broken', version: ['/bin/echo', '1.0'], self_test: 'echo 0' },
  ]
  writeFileSync(join(folder, 'languages.yaml'), JSON.stringify(definitions))
  const server = await startTestServer({
    TOKIBA_LANGUAGES: 'javascript,slow,broken',
    TOKIBA_LANGUAGE_DEFINITIONS: join(folder, 'languages.yaml'),
  })
  const admin = await server.signUp('root', 'admin')
  const problem = await importProblem(server)
  const lists = async () => {
    const { items, waiting } = (await admin.get('/languages')).body
    return [idsOf(items), idsOf(waiting)]
  }
  const submit = (language, source) => admin.post('/submissions', { problem_id: problem.id, language, source })

  try {
    expect(await lists()).toEqual([['javascript'], ['slow', 'broken']])
    expect(await submitAndWait(admin, problem, RIGHT)).toMatchObject({ verdict: 'AC' })
    expect((await submit('c', 'int main() {}')).status).toBe(422)
    const { id } = (await submit('slow', 'read n; echo $((n * 2))')).body
    writeFileSync(gate, '')
    await expect.poll(async () => (await admin.get(`/submissions/${id}`)).body.verdict).toBe('AC')
    await expect.poll(lists).toEqual([['javascript', 'slow'], []])
  } finally {
    writeFileSync(gate, '')
  }
})
