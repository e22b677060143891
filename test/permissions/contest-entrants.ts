import { expectStatus } from '../harness/client.ts'
import { storeContest, storeEntrant } from '../harness/contests.ts'
import { BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

/** The stranger competes in the owner's contest, beside a team that has a group and an organisation. */
const organising = (status, request) => ({
  expected: BY_ROLE(status),
  ownerRole: 'setter',
  async arrange({ server, owner, stranger }) {
    const contest = await storeContest(server, owner, { entry: 'invitation', invitation_code: 'SESAME' })
    await storeEntrant(server, contest, 'Rivals', { members: [stranger] })
    const base = `/contests/${contest.id}`
    const group = expectStatus(await owner.post(`${base}/groups`, { name: 'Annexe' }), 201)
    const team = expectStatus(await owner.post(`${base}/entrants`, { name: 'Owls', organisation: 'Guild' }), 201)
    const [organisation] = (await owner.get(`${base}/organisations`)).body.items
    const { path, ...rest } = request({ team: team.id, group: group.id, organisation: organisation.id })
    return { path: base + path, ...rest }
  },
})

/** The owner competes in a contest that the stranger is not invited to. */
const competing = (expected, suffix, rest) => ({
  expected,
  async arrange({ server, owner }) {
    const columns = { entry: 'invitation', max_team_size: 2, starts_at: server.clock.now() + 60_000 }
    const contest = await storeContest(server, undefined, columns)
    await storeEntrant(server, contest, 'Owls', { members: [owner], join_code: 'SESAME' })
    return { path: `/contests/${contest.id}/entry${suffix}`, ...rest }
  },
})

const invited = (expected, suffix, body) => ({
  expected,
  async arrange({ server }) {
    const contest = await storeContest(server, undefined, { entry: 'invitation', invitation_code: 'SESAME' })
    return { path: `/contests/${contest.id}${suffix}`, body }
  },
})

function teamsFile() {
  const form = new FormData()
  form.append('file', new Blob(['[{"id": "1", "name": "Larks"}]']), 'teams.json')
  return form
}

const ofStaff = {
  'GET /contests/{id}/invitation-link': organising(200, () => ({ path: '/invitation-link', secret: 'SESAME' })),
  'POST /contests/{id}/invitation-link': organising(200, () => ({ path: '/invitation-link' })),
  'DELETE /contests/{id}/invitation-link': organising(204, () => ({ path: '/invitation-link' })),
  'POST /contests/{id}/invitations': organising(200, () => ({
    path: '/invitations',
    body: { usernames: ['stranger'] },
  })),
  'GET /contests/{id}/entrants': organising(200, () => ({ path: '/entrants', secret: 'Owls' })),
  'POST /contests/{id}/entrants': organising(201, () => ({ path: '/entrants', body: { name: 'Larks' } })),
  'POST /contests/{id}/entrants/import': organising(200, () => ({ path: '/entrants/import', body: teamsFile })),
  'GET /contests/{id}/entrants/{entrant_id}': organising(200, ({ team }) => ({
    path: `/entrants/${team}`,
    secret: 'Owls',
  })),
  'PATCH /contests/{id}/entrants/{entrant_id}': organising(200, ({ team }) => ({
    path: `/entrants/${team}`,
    body: { seat: '1' },
  })),
  'DELETE /contests/{id}/entrants/{entrant_id}': organising(204, ({ team }) => ({ path: `/entrants/${team}` })),
  'PUT /contests/{id}/entrants/{entrant_id}/disqualification': organising(200, ({ team }) => ({
    path: `/entrants/${team}/disqualification`,
    body: { reason: 'Copying' },
  })),
  'DELETE /contests/{id}/entrants/{entrant_id}/disqualification': organising(200, ({ team }) => ({
    path: `/entrants/${team}/disqualification`,
  })),
  'GET /contests/{id}/groups': organising(200, () => ({ path: '/groups', secret: 'Annexe' })),
  'POST /contests/{id}/groups': organising(201, () => ({ path: '/groups', body: { name: 'Hall' } })),
  'PATCH /contests/{id}/groups/{group_id}': organising(200, ({ group }) => ({
    path: `/groups/${group}`,
    body: { name: 'Hall' },
  })),
  'DELETE /contests/{id}/groups/{group_id}': organising(204, ({ group }) => ({ path: `/groups/${group}` })),
  'GET /contests/{id}/organisations': organising(200, () => ({ path: '/organisations', secret: 'Guild' })),
  'PATCH /contests/{id}/organisations/{organisation_id}': organising(200, ({ organisation }) => ({
    path: `/organisations/${organisation}`,
    body: { country: 'JPN' },
  })),
  'DELETE /contests/{id}/organisations/{organisation_id}': organising(204, ({ organisation }) => ({
    path: `/organisations/${organisation}`,
  })),
}

export const cases = {
  'GET /contests/{id}/entry': competing({ guest: 404, stranger: 404, owner: 200 }, '', { secret: 'SESAME' }),
  'PATCH /contests/{id}/entry': competing(OWNER_ONLY(200), '', { body: { name: 'Larks' } }),
  'DELETE /contests/{id}/entry': competing(OWNER_ONLY(204), ''),
  'POST /contests/{id}/entry/team-code': competing(OWNER_ONLY(200), '/team-code'),
  'POST /contests/{id}/entry': invited(OWNER_ONLY(201), '/entry', (caller) =>
    caller === 'owner' ? { invitation_code: 'SESAME' } : {},
  ),
  'POST /contests/{id}/invitation-link/preview': invited(LOGGED_IN(200), '/invitation-link/preview', {
    code: 'SESAME',
  }),
  ...ofStaff,
}

export const confined = ['GET /contests/{id}/entry', ...Object.keys(ofStaff)]
