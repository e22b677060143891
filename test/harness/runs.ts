import { expect } from 'vitest'
import { expectStatus } from './client.ts'
import { RIGHT } from './judge.ts'

export const newRun = (problem, changes = {}) => ({
  problem_id: problem.id,
  language: 'javascript',
  source: RIGHT,
  ...changes,
})

export async function untilRun(person, id) {
  const read = async () => (await person.get(`/runs/${id}`)).body
  await expect.poll(async () => (await read()).status).toBe('done')
  return read()
}

export async function runAndWait(person, problem, changes) {
  return untilRun(person, expectStatus(await person.post('/runs', newRun(problem, changes)), 202).id)
}

/** Changes to the DOUBLING package: two more samples. */
export const THREE_SAMPLES = {
  'data/sample/2.in': '30\n',
  'data/sample/2.ans': '60\n',
  'data/sample/3.in': '1\n',
  'data/sample/3.ans': '2\n',
}
