import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createBullBoard } from '@bull-board/api'
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter'
import type { AppControllerRoute, BullBoardQueues, IServerAdapter, UIConfig } from '@bull-board/api/typings/app'
import type { Queue } from 'bullmq'

const UI_CONFIG: UIConfig = { boardTitle: 'Tokiba', hideRedisDetails: true, showWorkers: false, hideDocsLink: true }

/** bull-board, with no server of its own. */
export interface Board {
  staticFolder: string
  page: string
  /** Answers one of bull-board's GET routes, named by its pattern. */
  read(route: string, request: { params: unknown; query: unknown }): Promise<{ status?: number; body: unknown }>
}

interface Parts {
  queues: BullBoardQueues
  viewFolder: string
  staticFolder: string
  routes: AppControllerRoute[]
  uiConfig: UIConfig
}

/** Takes the place of `@bull-board/fastify`, whose versions for BullMQ 6 have a dependency that asks for Node 22. */
function collectParts(queues: Queue[]): Parts {
  const parts: Partial<Parts> = {}
  function keep(part: Partial<Parts>): IServerAdapter {
    Object.assign(parts, part)
    return serverAdapter
  }
  const serverAdapter: IServerAdapter = {
    setQueues: (queues) => keep({ queues }),
    setViewsPath: (viewFolder) => keep({ viewFolder }),
    setStaticPath: (_route, staticFolder) => keep({ staticFolder }),
    setApiRoutes: (routes) => keep({ routes }),
    setUIConfig: (uiConfig) => keep({ uiConfig }),
    setEntryRoute: () => serverAdapter,
    setErrorHandler: () => serverAdapter,
  }
  const adapters = queues.map((queue) => new BullMQAdapter(queue, { readOnlyMode: true }))
  createBullBoard({ queues: adapters, serverAdapter, options: { uiConfig: UI_CONFIG } })
  return parts as Parts
}

/** bull-board's own page asks Google for fonts and has inline styles, so only its list of files is used. */
function filesOf(template: string): string {
  return (template.match(/<link href="static\/[^>]+>|<script defer src="static\/[^>]+><\/script>/g) ?? []).join('\n')
}

export async function openBoard(bullQueues: Queue[], basePath: string): Promise<Board> {
  const { queues, viewFolder, staticFolder, routes, uiConfig } = collectParts(bullQueues)
  const files = filesOf(await readFile(join(viewFolder, 'index.ejs'), 'utf8'))
  return {
    staticFolder,
    page: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<base href="${basePath}">
<title>Tokiba</title>
<link rel="icon" type="image/svg+xml" id="fav-logo" href="static/images/logo.svg">
<script id="__UI_CONFIG__" type="application/json">${JSON.stringify(uiConfig)}</script>
${files}
</head>
<body><div id="root"></div></body>
</html>`,
    async read(pattern, { params, query }) {
      const found = routes.find(({ method, route }) => method === 'get' && route === pattern)
      if (!found) throw new Error(`bull-board has no route ${pattern}`)
      return found.handler({ queues, uiConfig, params, query, body: {}, headers: {} } as never)
    },
  }
}
