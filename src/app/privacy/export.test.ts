import { expect } from 'vitest'
import { storeTry } from '../../../test/harness/assignments.ts'
import { storeContest, storeEntrant } from '../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../test/harness/courses.ts'
import { fill, ok } from '../../../test/harness/filled-site.ts'
import { finishWith, importProblem, storeSubmission, uploadProblem } from '../../../test/harness/judge.ts'
import { exportOf } from '../../../test/harness/privacy.ts'
import { test } from '../../../test/harness/server.ts'

test('the export holds all that is theirs', async ({ server }) => {
  const { zelda, practice } = await fill(server)
  const files = await exportOf(server, zelda)
  const all = Object.values(files).join('\n')
  const written = 'key subject message note bio alt post spoiler comment link practice homework contest question'.split(
    ' ',
  )
  for (const word of written) expect(all).toContain(`zelda ${word}`)
  expect(JSON.parse(files['account.json'])).toMatchObject({
    username: 'zelda',
    email: { address: 'zelda@example.org' },
    school_details: { real_name: 'Zelda Real' },
  })
  expect(files[`feed/${JSON.parse(files['feed/posts.json'])[0].images[0].file}`]).toMatch(/^RIFF/)
  expect(files[`judge/sources/${practice.id}.js`]).toBe('// zelda practice')
  expect(JSON.parse(files['feed/followers.json'])).toEqual([
    { username: 'ben', created_at: expect.stringMatching(/Z$/) },
  ])
  expect(JSON.parse(files['links/links.json'])).toContainEqual(
    expect.objectContaining({ short_key: 'printed', click_count: 1 }),
  )
  expect(JSON.parse(files['judge/courses.json'])[0].marks[0].mark.points).toBeGreaterThan(0)
  expect(all).not.toMatch(/argon2|scrypt|_hash|of ben|"root"|NOT INCLUDED/)
})

test('the export leaves out a withheld result and a hidden problem', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda'), await server.signUp('root', 'admin')]
  const hidden = await importProblem(server, {}, { visibility: 'hidden' })
  await finishWith(server, await storeSubmission(server, zelda, hidden), 'WA')
  const course = await storeCourse(server, root, { students: [zelda] })
  const times = { opens_at: server.clock.now() - 2 * DAY, due_at: server.clock.now() - DAY }
  const exam = await storeAssignment(server, course, [hidden], { is_exam: 1, holds_results: 1, ...times })
  await storeTry(server, exam, zelda, 'A', 'AC', { at: times.opens_at + 1 })
  const files = await exportOf(server, zelda)
  expect(JSON.parse(files['judge/submissions.json'])).toMatchObject([
    { is_result_held: true, verdict: null, score: null, problem: null },
    { verdict: 'WA', problem: null },
  ])
  expect(JSON.parse(files['judge/courses.json'])[0].marks).toMatchObject([{ mark: null }])
  expect(Object.values(files).join()).not.toContain(hidden.title)
})

test('the export leaves out an entry in a draft contest', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda'), await server.signUp('root', 'admin')]
  const [draft, open] = [await storeContest(server, root, { is_published: 0 }), await storeContest(server, root)]
  for (const contest of [draft, open]) await storeEntrant(server, contest, 'Owls', { members: [zelda] })
  expect(JSON.parse((await exportOf(server, zelda))['judge/contests.json'])).toMatchObject([{ contest_id: open.id }])
})

test('a former setter exports none of the hidden problems that they can no longer open', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda', 'setter'), await server.signUp('root', 'admin')]
  const { id } = await uploadProblem(zelda)
  const exported = async () => JSON.parse((await exportOf(server, await server.logIn('zelda')))['judge/problems.json'])
  expect(await exported()).toMatchObject([{ id, visibility: 'hidden' }])
  await ok(root.patch(`/admin/users/${zelda.id}`, { role: 'user' }))
  expect(await exported()).toEqual([])
  await ok(root.patch(`/problems/${id}`, { visibility: 'public' }))
  expect(await exported()).toMatchObject([{ id }])
})
