import type { AddressInfo } from 'node:net'
import { serveOperations } from '../platform/http/operations.ts'
import { createHttpServer } from '../platform/http/server.ts'
import { StartupError } from '../platform/startup-error.ts'
import type { App } from './app.ts'

export interface WorkerMonitor {
  port: number
  close(): Promise<void>
}

/** Serves a worker's probes and metrics, and nothing of the site. Undefined unless the settings give it a port. */
export async function startWorkerMonitor(
  { platform, accounts }: App,
  isReady: () => boolean,
): Promise<WorkerMonitor | undefined> {
  const { host, workerPort: port } = platform.settings
  if (port === undefined) return undefined
  const http = await createHttpServer(platform, accounts.guard)
  serveOperations(http, platform, isReady)
  await http.listen({ host, port }).catch(async (error: Error) => {
    await http.close()
    throw new StartupError(
      `Cannot listen on ${host} port ${port} (see TOKIBA_HOST and TOKIBA_WORKER_PORT): ${error.message}`,
    )
  })
  return { port: (http.server.address() as AddressInfo).port, close: () => http.close() }
}
