import { MINUTE, storeContest, storeEntrant, storeRun, storeStaff } from '../harness/contests.ts'
import { BY_ROLE, OWNER_ONLY } from './expected.ts'

const WINNER = 'Dark Horse'

/** It has ended and is frozen. The stranger gets `strangerRole` in it. */
const ended = (expected, suffix, { strangerRole, columns, body, secret } = {}) => ({
  expected,
  role: 'setter',
  async arrange({ server, owner, stranger }) {
    const starts_at = server.clock.now() - 400 * MINUTE
    const contest = await storeContest(server, owner, { starts_at, freezes_at: starts_at + 240 * MINUTE, ...columns })
    await storeRun(server, contest, await storeEntrant(server, contest, WINNER), 'A', 250, 'AC')
    if (strangerRole) await storeStaff(server, contest, stranger, strangerRole)
    return { path: `/contests/${contest.id}${suffix}`, body, secret }
  },
})

const staffOnly = (strangerRole, suffix, options) => [
  ended(BY_ROLE(200), suffix, { strangerRole, ...options }),
  ended(OWNER_ONLY(200), suffix, { columns: { entry: 'invitation' }, ...options }),
]

const juryOnly = (suffix) => [
  ended({ guest: 403, stranger: 403, owner: 200 }, suffix, { strangerRole: 'runner', secret: WINNER }),
  ended({ guest: 404, stranger: 404, owner: 200 }, suffix, { columns: { entry: 'invitation' }, secret: WINNER }),
]

export const cases = {
  'GET /contests/{id}/awards': juryOnly('/awards?view=jury'),
  'GET /contests/{id}/reveal': juryOnly('/reveal'),
  'GET /contests/{id}/results.tsv': staffOnly('runner', '/results.tsv'),
  'GET /contests/{id}/readiness': staffOnly('runner', '/readiness'),
  'POST /contests/{id}/thaw': staffOnly('judge', '/thaw'),
  'POST /contests/{id}/finalize': staffOnly('judge', '/finalize'),
  'POST /contests/{id}/reopen': staffOnly('judge', '/reopen', { body: { reason: 'An appeal' } }),
}

export const confined = Object.keys(cases)
