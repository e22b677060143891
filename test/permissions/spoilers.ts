import { expectStatus } from '../harness/client.ts'
import { uploadProblem } from '../harness/judge.ts'
import { ANYONE } from './expected.ts'

export const cases = {
  'GET /posts': {
    expected: ANYONE(200),
    role: 'setter',
    async arrange({ server, owner }) {
      const subject = `problem:${(await uploadProblem(owner)).id}`
      const admin = await server.signUp('root', 'admin')
      expectStatus(await admin.post('/posts', { text: 'for the jury', subject, is_spoiler: false }), 201)
      return { path: `/posts?subject=${subject}`, secret: 'for the jury' }
    },
  },
}
