import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { expect } from 'vitest'
import { judgeSubmission } from '../../src/modules/judge/submissions/judging.ts'
import { recordResult, resultOfGrading } from '../../src/modules/judge/submissions/results.ts'
import { insertJudging, insertSubmission } from '../../src/modules/judge/submissions/store.ts'
import { expectStatus } from './client.ts'
import { writePackage, zipFolder } from './packages.ts'

/** JavaScript for the DOUBLING package. */
export const RIGHT = "console.log(2 * require('fs').readFileSync(0, 'utf8'))\n"
export const WRONG = 'console.log(5)\n'

/** Imports DOUBLING, with these changes, as the command does. */
export async function importProblem(server, changes = {}, { name = 'doubling', visibility = 'public' } = {}) {
  return (await server.app.modules.judge.importPackage(writePackage(changes, name), visibility)).problems[0]
}

export function zipForm(path, name = basename(path)) {
  const form = new FormData()
  form.set('file', new Blob([readFileSync(path)]), name)
  return form
}

export async function packageForm(changes = {}) {
  return zipForm(await zipFolder(writePackage(changes), { name: 'doubling.zip' }))
}

/** Uploads DOUBLING, with these changes, as a hidden problem of this setter. */
export async function uploadProblem(setter, changes = {}) {
  return expectStatus(await setter.post('/problems/import', await packageForm(changes)), 201).problems[0]
}

export async function untilJudged(person, id) {
  const read = async () => (await person.get(`/submissions/${id}`)).body
  await expect.poll(async () => (await read()).status).toBe('done')
  return read()
}

export async function submitAndWait(person, problem, source, language = 'javascript') {
  const { id } = expectStatus(await person.post('/submissions', { problem_id: problem.id, language, source }), 202)
  return untilJudged(person, id)
}

/** Stores a submission and no job for it, which needs no compiler. `enqueueJudging` and `finishWith` take it further. */
export async function storeSubmission(server, author, problem, source = RIGHT, language = 'javascript') {
  const { db, newId } = server.app.platform
  const [id, judgingId] = [newId(), newId()]
  const created_at = server.clock.now()
  await db.transaction(async (tx) => {
    const row = { id, problem_id: problem.id, author_id: author.id, language, judging_id: judgingId }
    await insertSubmission(tx, { ...row, verdict: null, score: null, is_shared: 0, created_at }, source)
    await insertJudging(tx, { id: judgingId, submission_id: id, number: 1, problem_version: 1, created_at })
  })
  return { id, judgingId }
}

export function enqueueJudging(server, { judgingId }) {
  const { db, jobs } = server.app.platform
  return db.transaction((tx) => jobs.enqueue(tx, judgeSubmission, { judgingId }))
}

/** Ends a judging as an attempt that reached this verdict would, and tells no listener of the submission. */
export function finishWith(server, { judgingId }, verdict, changes = {}) {
  const grading = {
    verdict,
    score: verdict === 'AC' ? 100 : 0,
    compileOutput: '',
    backend: 'landlock',
    tests: [],
    groups: [],
    fault: null,
    ...changes,
  }
  const deps = { ...server.app.modules.judge.context, submissionTopic: { publishOnCommit: async () => {} } }
  return server.app.platform.db.transaction((tx) => recordResult(deps, tx, judgingId, resultOfGrading(grading)))
}

export async function publishProblem(owner, files) {
  const problem = await uploadProblem(owner, files)
  await owner.patch(`/problems/${problem.id}`, { visibility: 'public' })
  return problem
}

export async function storeJudged(server, author, problem, verdict, language) {
  const submission = await storeSubmission(server, author, problem, RIGHT, language)
  await finishWith(server, submission, verdict)
  return submission
}

/** Each is fit for `finishWith`. */
export function waitingJudgings(server) {
  const judgings = server.app.platform.db.primary.selectFrom('judgings').where('status', '!=', 'done')
  return judgings
    .select(['id as judgingId', 'submission_id', 'number'])
    .orderBy('number')
    .orderBy('submission_id')
    .execute()
}

export async function countsOf(person, problem) {
  const { body } = await person.get(`/problems/${problem.id}`)
  return [body.submission_count, body.accepted_count]
}

/** Makes a new version of DOUBLING, on which RIGHT is wrong. */
export async function changeAnswer(manager, problem) {
  const { revision } = (await manager.get(`/problems/${problem.id}/setup`)).body
  const change = { revision, put: [{ name: 'sample/1', answer: '5\n' }] }
  expectStatus(await manager.patch(`/problems/${problem.id}/tests`, change), 200)
}

export const slugsFor = async (person, query = '') =>
  (await person.get(`/problems${query}`)).body.items.map(({ slug }) => slug)
