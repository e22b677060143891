import type { Queue } from 'bullmq'
import type { FastifyRequest } from 'fastify'
import { Refusal } from '../contracts/errors.ts'
import { API_PREFIX, type Api } from '../platform/http/api.ts'
import { pagePolicy } from '../platform/http/security-headers.ts'
import type { Board } from '../platform/jobs/board.ts'

export const BOARD_PATH = `${API_PREFIX}/admin/bull-board/`

/** bull-board's one inline style, which hides the scroll bar of a drop-down list. */
const LIST_STYLE = "'sha256-kLmvWqfziFavKtqHqRsb90f006UAK2Dmd0It5Iz2KFA='"

/** bull-board's router and requests go by the page's base element. */
const POLICY = pagePolicy(LIST_STYLE).replace("base-uri 'none'", "base-uri 'self'")

const PAGES = ['', 'job-schedulers', 'queue/:queueName', 'queue/:queueName/:jobId']

/** All of bull-board's API that exists here. None of it writes, or tells where Redis or its clients are. */
const READS = [
  'api/queues',
  'api/job-schedulers',
  'api/queues/:queueName/default-job-options',
  'api/queues/:queueName/rate-limit',
  'api/queues/:queueName/:jobId',
  'api/queues/:queueName/:jobId/logs',
  'api/queues/:queueName/:jobId/flow',
]

/** Shows BullMQ's queues to admins. bull-board itself is loaded when the first of them asks. */
export function serveBullBoard(server: Api, queues: () => Queue[], isRedisAway: () => boolean): void {
  const config = { access: 'admin', viewCookie: true } as const
  let opened: Promise<Board> | undefined
  function board(): Promise<Board> {
    if (isRedisAway()) throw new Refusal('unavailable', 'The queues could not be read from Redis')
    opened ??= import('../platform/jobs/board.ts').then(({ openBoard }) => openBoard(queues(), BOARD_PATH))
    return opened
  }

  server.get(BOARD_PATH.slice(0, -1), { config }, (_request, reply) => reply.redirect(BOARD_PATH))

  for (const path of PAGES) {
    server.get(BOARD_PATH + path, { config }, async (_request, reply) => {
      const { page } = await board()
      return reply
        .headers({ 'content-security-policy': POLICY, 'cache-control': 'no-store' })
        .type('text/html; charset=utf-8')
        .send(page)
    })
  }

  server.get<{ Params: { '*': string } }>(
    `${BOARD_PATH}static/*`,
    { config: { ...config, quiet: true } },
    async (request, reply) => {
      const { staticFolder } = await board()
      // One of the scripts is a web worker, which runs under the policy that it was sent with.
      reply.headers({ 'content-security-policy': POLICY, 'cache-control': 'private, no-cache' })
      return reply.sendFile(request.params['*'], staticFolder, { cacheControl: false })
    },
  )

  for (const path of READS) {
    server.get(BOARD_PATH + path, { config }, async (request, reply) => {
      const { status = 200, body } = await (await board())
        .read(`/${path}`, request)
        .catch((error) => refuse(request, error))
      return reply.code(status).header('cache-control', 'no-store').send(body)
    })
  }
}

/** The cause may name Redis's address, so only the log gets it. */
function refuse(request: FastifyRequest, error: unknown): never {
  if (error instanceof URIError) throw new Refusal('bad_request', "The queue's name is not encoded properly")
  request.log.warn({ err: error }, 'bull-board could not read its queues')
  throw new Refusal('unavailable', 'The queues could not be read from Redis')
}
