import { onTestFinished } from 'vitest'
import { clickWorkerData } from '../../src/modules/links/clicks/index.ts'
import { createClickRecorder } from '../../src/modules/links/clicks/recorder.ts'
import { createThread, startWorker } from '../../src/platform/threads/thread.ts'
import { BROWSER } from './links.ts'

/** A request as the recorder sees it. */
export const visitFrom = (address = '192.0.2.1', headers = {}) => ({
  method: 'GET',
  headers: { ...BROWSER, ...headers },
  socket: { remoteAddress: address },
})

/** The link with this key, as the recorder takes it. */
export async function clickedLink(server, key) {
  const query = server.app.platform.db.primary.selectFrom('links').select(['id', 'owner_id'])
  const { id, owner_id } = await query.where('short_key', '=', key).executeTakeFirstOrThrow()
  return { id, shortKey: key, ownerId: owner_id }
}

export const NO_PROXIES = { trustedProxies: [] }

/** A second recorder on the same data, whose workers the test can reach. */
export function startRecorder(server, options) {
  const { platform } = server.app
  const workers = []
  const start = () => workers[workers.push(startWorker('modules/links/clicks/worker', clickWorkerData(platform))) - 1]
  const { log, newId } = platform
  const recorder = createClickRecorder({ writer: createThread(start), log, newId, proxies: NO_PROXIES, ...options })
  onTestFinished(recorder.stop)
  return { ...recorder, workers }
}

const recorders = new WeakMap()

/**
 * Counts clicks that came at any time and from anywhere, on one key or on each of several. A click is
 * `{ at, times, address, headers, variant }`.
 */
export async function recordClicks(server, keys, clicks) {
  const links = await Promise.all([keys].flat().map((key) => clickedLink(server, key)))
  const { trustedProxies, links: settings } = server.app.platform.settings
  const proxies = { trustedProxies, countryHeader: settings.countryHeader }
  if (!recorders.has(server)) recorders.set(server, startRecorder(server, { proxies }))
  const recorder = recorders.get(server)
  for (const { at = server.clock.now(), times = 1, address, headers, variant } of clicks) {
    const request = visitFrom(address, headers)
    for (const link of links) {
      for (let click = 0; click < times; click++) recorder.record(link, request, new Date(at).getTime(), variant)
    }
  }
  await recorder.flush()
}
