import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { rosterForm } from '../../../../test/harness/contest-accounts.ts'
import { storeContest } from '../../../../test/harness/contests.ts'
import { storeCourse } from '../../../../test/harness/courses.ts'
import { test } from '../../../../test/harness/server.ts'

test("a roster is told of a deleted account's username, and numbering passes over it", async ({ server }) => {
  const root = await server.signUp('root', 'admin')
  for (const username of ['team001', 'student001']) {
    const { user } = await server.app.accounts.createUser({ username, role: 'user', withApiKey: false })
    expectStatus(await root.post(`/admin/users/${user.id}/deletion`, { reason: 'Left' }), 204)
  }
  const contest = `/contests/${(await storeContest(server, root, { entry: 'invitation' })).id}/accounts`
  const course = `/courses/${(await storeCourse(server, root)).id}`
  for (const path of [contest, `${course}/roster`]) {
    const { faults } = (await root.post(`${path}/preview`, rosterForm('Username,Name\nTeam001,Ada'))).body
    expect(faults, path).toMatchObject([{ row: 2, code: 'username_held' }])
    await root.post(path, rosterForm('Name\nAda'))
  }
  expect((await root.post(`${contest}/slips`, { all: true })).body.slips).toMatchObject([{ username: 'team002' }])
  expect((await root.post(`${course}/slips`)).body.slips).toMatchObject([{ username: 'student002' }])

  const { platform, accounts } = server.app
  const late = { id: platform.newId(), username: 'STUDENT001', displayName: '', passwordHash: 'x', isBindable: false }
  const making = platform.db.transaction((tx) => accounts.confinements.create(tx, 'contest:1', [late]))
  await expect(making).rejects.toMatchObject({ code: 'username_taken' })
})
