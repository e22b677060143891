import { publish } from '../harness/feed.ts'
import { importProblem } from '../harness/judge.ts'

export const cases = {
  'POST /shares': [
    {
      expected: { guest: 404, stranger: 404, owner: 200 },
      arrange: async ({ owner }) => ({
        body: { kind: 'post', id: (await publish(owner, 'mine', 'private')).id },
        secret: '/app/feed/posts/',
      }),
    },
    {
      expected: { guest: 200, stranger: 200, owner: 200 },
      arrange: async ({ server }) => ({ body: { kind: 'problem', id: (await importProblem(server)).id } }),
    },
  ],
}
