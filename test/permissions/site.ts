import { addDeadLetters } from '../harness/jobs-admin.ts'
import { ANYONE, BY_ROLE, LOGGED_IN } from './expected.ts'

const forAdmins = (status, arrange) => ({ expected: BY_ROLE(status), role: 'setter', ownerRole: 'admin', arrange })

async function deadLetterPath(server) {
  const [id] = await addDeadLetters(server, 'accounts.prune-expired', { error: 'the disk is full' })
  return `/admin/jobs/dead/${id}`
}

export const confined = ['GET /live']

export const cases = {
  'GET /site': { expected: ANYONE(200) },
  'POST /admin/demo': { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' },
  'GET /admin/jobs': forAdmins(200),
  'GET /admin/jobs/dead': forAdmins(200, async ({ server }) => {
    await deadLetterPath(server)
    return { secret: 'the disk is full' }
  }),
  'POST /admin/jobs/dead/retry': forAdmins(200, ({ server }) => deadLetterPath(server).then(() => ({ body: {} }))),
  'POST /admin/jobs/dead/{id}/retry': forAdmins(204, async ({ server }) => ({
    path: `${await deadLetterPath(server)}/retry`,
  })),
  'DELETE /admin/jobs/dead/{id}': forAdmins(204, async ({ server }) => ({ path: await deadLetterPath(server) })),
  // Anyone logged in may ask for any topic: each event is authorised when it is sent.
  'GET /live': { expected: LOGGED_IN(200), arrange: () => ({ path: '/live?topics=submission:1' }) },
}
