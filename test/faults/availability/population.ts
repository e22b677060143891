import { expectStatus, PASSWORD } from '../../harness/client.ts'
import { uploadProblem } from '../../harness/judge.ts'
import { isAcknowledged } from './history.ts'

const NAMES = ['ann', 'ben', 'cem', 'dai', 'eve', 'fay', 'gus', 'hal']
const FOLLOWS_EACH = 3
const PROBLEMS = 4
const MINUTE = 60_000
const ONE_TEST = Object.fromEntries(
  ['sample/1', 'secret/2'].flatMap((name) => ['in', 'ans'].map((end) => [`data/${name}.${end}`, null])),
)

export const headersOf = (session) => ({ authorization: `Bearer ${session.access_token}` })

export function mustSucceed(entry) {
  if (!isAcknowledged(entry)) throw new Error(`The set-up failed: ${JSON.stringify(entry)}`)
  return entry.answer
}

async function openContest(admin) {
  const problems = []
  for (let n = 1; n <= PROBLEMS; n++) {
    const yaml = `problem_format_version: 2025-09\nname: Doubling ${n}\nlimits:\n  time_limit: 10\n`
    problems.push((await uploadProblem(admin, { ...ONE_TEST, 'problem.yaml': yaml })).id)
  }
  // It began a while ago, so that every solve has a penalty.
  const at = (minutes) => new Date(Date.now() + minutes * MINUTE).toISOString()
  const { id } = expectStatus(await admin.post('/contests', { title: 'Cup', starts_at: at(-7), ends_at: at(600) }), 201)
  const placed = problems.map((problem_id) => ({ problem_id }))
  expectStatus(await admin.put(`/contests/${id}/problems`, { problems: placed }), 200)
  expectStatus(await admin.patch(`/contests/${id}`, { is_published: true }), 200)
  return { id, problems }
}

/**
 * People in a ring, who each follow the next few and compete in one contest. The stranger follows nobody, so a block of
 * them ends no follow. The star posts only when a fan-out is to be cut short.
 */
export async function populate({ call }, admin) {
  async function register(name) {
    const body = { username: name, password: PASSWORD }
    const session = mustSucceed(await call('register', 'home', undefined, 'POST', '/auth/register', body))
    return { name, id: session.user.id, headers: headersOf(session) }
  }
  const [contest, stranger, star, ...people] = await Promise.all([
    openContest(admin),
    ...['stranger', 'star', ...NAMES].map(register),
  ])
  async function join(person, index) {
    for (let step = 1; step <= FOLLOWS_EACH; step++) {
      const author = people[(index + step) % people.length]
      const path = `/users/me/following/${author.id}`
      mustSucceed(await call('follow', 'home', person, 'PUT', path, undefined, { subject: author.name }))
    }
    mustSucceed(await call('enter', 'home', person, 'POST', `/contests/${contest.id}/entry`, {}))
    // The first read turns their inbox on.
    mustSucceed(await call('read-feed', 'home', person, 'GET', '/feed?order=latest'))
  }
  await Promise.all(people.map(join))
  return { contest, people, stranger, star, admin: { name: 'admin', headers: admin.headers } }
}
