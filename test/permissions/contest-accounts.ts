import { contestAccount, rosterForm } from '../harness/contest-accounts.ts'
import { storeContest, storeStaff } from '../harness/contests.ts'
import { BY_ROLE } from './expected.ts'

const PATH = '/contests/{id}/accounts'

/** The stranger is a judge of the contest, which is not enough. */
const forOrganisers = (tail, body, secret) => ({
  expected: BY_ROLE(200),
  role: 'setter',
  async arrange({ server, owner, stranger }) {
    const contest = await storeContest(server, owner)
    await storeStaff(server, contest, stranger, 'judge')
    await contestAccount(server, contest, 'seat-17')
    return { path: `/contests/${contest.id}/accounts${tail}`, body, secret }
  },
})

const roster = () => rosterForm('name\nAda')
const all = { all: true }

export const cases = {
  [`GET ${PATH}`]: forOrganisers('', undefined, 'seat-17'),
  [`POST ${PATH}`]: forOrganisers('', roster),
  [`POST ${PATH}/preview`]: forOrganisers('/preview', roster),
  [`POST ${PATH}/slips`]: forOrganisers('/slips', all, 'seat-17'),
  [`POST ${PATH}/slips.csv`]: forOrganisers('/slips.csv', all, 'seat-17'),
  [`POST ${PATH}/reset`]: forOrganisers('/reset', all),
  [`POST ${PATH}/release`]: forOrganisers('/release', all),
  [`POST ${PATH}/remove`]: forOrganisers('/remove', all),
  [`GET ${PATH}/binding`]: forOrganisers('/binding'),
  [`PUT ${PATH}/binding`]: forOrganisers('/binding', { by_address: true, by_device: false, by_login: false }),
}

export const confined = ['GET /languages', ...Object.keys(cases)]
