import { MAX_PER_HOUR } from '../../dist/contracts/links/limits.js'
import { install } from '../harness/installation.js'
import { bodyOf, load } from '../harness/load.js'
import { tempFolder } from '../harness/processes.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { untilQuiet } from '../links/settling.js'
import { CONNECTIONS } from '../links/visits.js'
import { insertSingly } from './single-inserts.js'

const MIN_RATIO = 1
const MAX_P99_MS = 500
const LAST_BURST_SECONDS = 0.25

function countingTargets() {
  let number = 0
  return () => `https://example.org/articles/${number++}?utm_source=bench`
}

/** An admin's links would skip the creation limit, so an ordinary account makes them, with the highest limit. */
async function addMaker(installation, { api }) {
  const { id, api_key } = JSON.parse(await installation.command('user', 'create', 'maker', '--api-key', '--json'))
  await api('PUT', `/admin/link-plans/${id}`, { plan: 'enterprise', override_per_hour: MAX_PER_HOUR })
  return { id, apiKey: api_key }
}

/** For `load`. Notes each acknowledged link in `made`, as its key and target. */
function creations(port, apiKey, made) {
  const nextTarget = countingTargets()
  const head = `POST /api/v1/shorten HTTP/1.1\r\nhost: 127.0.0.1:${port}\r\nx-api-key: ${apiKey}\r\ncontent-type: application/json`
  return () => {
    const url = nextTarget()
    const json = JSON.stringify({ url })
    function isRight(answer) {
      if (!answer.startsWith('HTTP/1.1 200 ')) return false
      const { short_key, original_url } = JSON.parse(bodyOf(answer))
      made.push([short_key, url])
      return original_url === url
    }
    return { bytes: `${head}\r\ncontent-length: ${json.length}\r\n\r\n${json}`, isRight }
  }
}

/** How many of these links the database holds, with their targets and in their owner's list. */
async function countStored(installation, ownerId, made) {
  const db = await installation.connect()
  const rows = await db.query(
    `select links.short_key, target from links
     join link_listings on list_id = owner_id and link_id = id where owner_id = $1`,
    [ownerId],
  )
  const targets = new Map(rows.map((row) => [row.short_key, row.target]))
  return made.filter(([key, target]) => targets.get(key) === target).length
}

export async function run(options) {
  const { rounds, seconds, profile } = options
  const installation = await install(options, { TOKIBA_MODULES: 'links' })
  const server = await installation.serve()
  const maker = await addMaker(installation, server)
  const made = []
  const creating = { port: server.port, connections: CONNECTIONS, next: creations(server.port, maker.apiKey, made) }
  const [folder, nextTarget] = [await tempFolder(), countingTargets()]
  const contenders = {
    inserts: () => insertSingly(folder, { seconds, nextTarget }),
    tokiba: () => load({ ...creating, seconds }).finally(() => untilQuiet(server)),
  }
  const results = await interleave(contenders, rounds)

  // A server that answered before its commit would now lose links. A killed one writes no profile.
  await load({ ...creating, seconds: LAST_BURST_SECONDS })
  await server.stop(profile ? 'SIGTERM' : 'SIGKILL')
  const stored = await countStored(installation, maker.id, made)

  const ratios = results.map((round) => round.tokiba.perSecond / round.inserts.perSecond)
  const [tokiba, inserts] = ['tokiba', 'inserts'].map((name) => results.map((round) => round[name].perSecond))
  const rates = `Tokiba ${spread(tokiba, 0)} a second, single inserts ${spread(inserts, 0)}`
  const p99Ms = Math.max(...results.map((round) => round.tokiba.p99Ms))
  return {
    figures: { ratio: median(ratios), p99Ms, acknowledged: made.length, stored, rounds: results },
    goals: [
      {
        isMet: median(ratios) >= MIN_RATIO,
        text: `${spread(ratios)} of the rate of single inserts; at least ${MIN_RATIO}. ${rates}`,
      },
      { isMet: p99Ms < MAX_P99_MS, text: `p99 ${p99Ms.toFixed(1)} ms in the worst round; under ${MAX_P99_MS} ms` },
      { isMet: stored === made.length, text: `${stored} links stored of ${made.length} acknowledged; every one` },
    ],
  }
}
