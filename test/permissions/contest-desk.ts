import { expectStatus } from '../harness/client.ts'
import { storeContest, storeEntrant, storeRun, storeStaff } from '../harness/contests.ts'
import { BY_ROLE, OWNER_ONLY } from './expected.ts'

/** The stranger is a rival of the Owls, who have asked a question and solved A. The owner is an Owl, or has `role`. */
const atDesk = (role, expected, request) => ({
  expected,
  async arrange({ server, owner, stranger }) {
    const contest = await storeContest(server, undefined)
    const base = `/contests/${contest.id}`
    const asker = role ? await server.signUp('asker') : owner
    if (role) await storeStaff(server, contest, owner, role)
    await storeEntrant(server, contest, 'Rivals', { members: [stranger] })
    const owls = await storeEntrant(server, contest, 'Owls', { members: [asker], room: 'Attic' })
    const run = await storeRun(server, contest, owls, 'A', 0.5, 'AC')
    const question = expectStatus(await asker.post(`${base}/clarifications`, { text: 'Is zero allowed?' }), 201)
    const { path, ...rest } = request({ question: question.id, run })
    return { path: base + path, ...rest }
  },
})

const READ_BY_ALL = { guest: 200, stranger: 200, owner: 200 }

export const cases = {
  'GET /contests/{id}/clarifications': atDesk(undefined, READ_BY_ALL, () => ({
    path: '/clarifications?show=unanswered',
    secret: 'zero',
  })),
  'GET /contests/{id}/clarifications/summary': atDesk('judge', READ_BY_ALL, () => ({
    path: '/clarifications/summary',
    secret: '"unanswered_count":1',
  })),
  'PUT /contests/{id}/clarifications/read': atDesk(undefined, OWNER_ONLY(204), ({ question }) => ({
    path: '/clarifications/read',
    body: { up_to: question },
  })),
  'POST /contests/{id}/clarifications': {
    expected: BY_ROLE(201),
    async arrange({ server, owner }) {
      const contest = await storeContest(server, undefined, { entry: 'registration' })
      await storeEntrant(server, contest, 'Owls', { members: [owner] })
      return { path: `/contests/${contest.id}/clarifications`, body: { text: 'Why?' } }
    },
  },
  'POST /contests/{id}/clarifications/{clarification_id}/answers': atDesk('judge', BY_ROLE(201), ({ question }) => ({
    path: `/clarifications/${question}/answers`,
    body: { text: 'Yes.' },
  })),
  'POST /contests/{id}/announcements': atDesk('judge', BY_ROLE(201), () => ({
    path: '/announcements',
    body: { text: 'Lunch.' },
  })),
  'GET /contests/{id}/balloons': atDesk('runner', BY_ROLE(200), () => ({ path: '/balloons', secret: 'Attic' })),
  'GET /contests/{id}/rooms': atDesk('runner', BY_ROLE(200), () => ({ path: '/rooms', secret: 'Attic' })),
  'PUT /contests/{id}/balloons/{entrant_id}/{problem_id}': atDesk('runner', BY_ROLE(204), ({ run }) => ({
    path: `/balloons/${run.entrant_id}/${run.contest_problem_id}`,
    body: { state: 'claimed' },
  })),
}

export const confined = Object.keys(cases)
