import { expect } from 'vitest'
import { submitAndWait, uploadProblem } from '../../../../test/harness/judge.ts'
import { doublerUpTo, SCORED_DOUBLING } from '../../../../test/harness/jury.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { test } from '../../../../test/harness/server.ts'

async function publishScored(server) {
  const [ann, setter] = [await server.signUp('ann'), await server.signUp('sam', 'setter')]
  const problem = await uploadProblem(setter, SCORED_DOUBLING)
  await setter.patch(`/problems/${problem.id}`, { visibility: 'public' })
  return { ann, setter, problem }
}

test("an author sees scores by group, and only a manager the checker's word on a secret test", async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const { ann, setter, problem } = await publishScored(server)
  const submission = await submitAndWait(ann, problem, doublerUpTo(10))
  expect(submission).toMatchObject({ verdict: 'WA', score: 30, max_score: 100, is_scored: true })
  expect(submission.groups.slice(-2)).toMatchObject([
    { name: 'secret/easy', verdict: 'AC', score: 30, max_score: 30 },
    { name: 'secret/hard', verdict: 'WA', score: 0, max_score: 70 },
  ])
  expect(submission.tests.map((test) => test.checker_message)).toEqual(['wanted 4', null, null])
  expect(JSON.stringify(submission)).not.toContain('864219752')
  expect((await setter.get(`/submissions/${submission.id}`)).body.tests[2].checker_message).toBe('wanted 864219752')
  expect((await ann.get(`/problems/${problem.id}`)).body).toMatchObject({
    ...{ is_scored: true, max_score: 100, is_interactive: false, input_file: null, output_file: null },
    ...{ submission_count: 1, accepted_count: 0, my_status: 'attempted' },
  })

  await setter.patch(`/problems/${problem.id}`, { visibility: 'hidden' })
  expect((await ann.get(`/submissions/${submission.id}`)).body.groups).toEqual([])
})

test('a broken checker is JE at once, is explained to the setter alone, and costs nothing', async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const { ann, setter, problem } = await publishScored(server)
  const submission = await submitAndWait(ann, problem, doublerUpTo(10, 13))
  expect(submission).toMatchObject({ verdict: 'JE', score: 0, fault: null })
  expect(JSON.stringify(submission)).not.toContain('864219752')
  expect((await setter.get(`/submissions/${submission.id}`)).body.fault).toBe(
    'Test secret/hard/1: The checker failed. Exit code 0, where 42 or 43 is expected.\nwanted 864219752',
  )
  expect((await ann.get(`/problems/${problem.id}`)).body).toMatchObject({ submission_count: 0, my_status: null })
})
