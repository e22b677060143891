import { expect, vi } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { importProblem, RIGHT } from '../../../../test/harness/judge.ts'
import { test } from '../../../../test/harness/server.ts'

test.for([
  ['/submissions', {}],
  ['/runs', {}],
  ['/runs', { input: '1' }],
])('%s with %j is refused if its problem is deleted meanwhile', async ([path, more], { server }) => {
  const admin = await server.signUp('root', 'admin')
  const { id } = await importProblem(server)
  // The workers are looked up after the problem is read, and before anything is stored.
  for (const { platform } of server.apps) {
    const workers = await platform.processes.list()
    vi.spyOn(platform.processes, 'list').mockImplementationOnce(async () => {
      expectStatus(await admin.delete(`/problems/${id}`), 204)
      return workers
    })
  }
  const { body } = await admin.post(path, { problem_id: id, language: 'javascript', source: RIGHT, ...more })
  expect(body).toMatchObject({ status: 404, code: 'problem_not_found' })
})
