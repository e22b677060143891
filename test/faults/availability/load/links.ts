import { setTimeout as sleep } from 'node:timers/promises'
import { takeDownPath } from '../../../harness/link-safety.ts'
import { TAKE_DOWN_MS } from '../checks/redirects.ts'
import { isAcknowledged, REGIONS } from '../history.ts'
import { mustSucceed } from '../population.ts'

const FIRST_LINKS = 200
const POPULAR_LINKS = 20
/** A link waits behind so many others to be withdrawn, so a replica that was paused since then still has it as live. */
const DOOMED_LINKS = 30
const VISITS_AFTER_MS = [0, TAKE_DOWN_MS + 10, 1000]

export function linkLoad({ call, visit }, { people, admin }) {
  const keys = []
  const doomed = []
  let serial = 0

  const shorten = (region, owner, fields) =>
    call('shorten', region, owner, 'POST', '/shorten', { url: `https://example.org/${++serial}`, ...fields })

  async function makeLink({ dice, region, other }) {
    const owner = dice.pick(people)
    const made = await shorten(region, owner)
    if (!isAcknowledged(made)) return
    const key = made.answer.short_key
    keys.push(key)
    await Promise.all([call('read-own', other, owner, 'GET', `/links/${key}`), visit('redirect', other, key)])
  }

  async function raceForAlias({ dice }) {
    const fields = { custom_alias: `alias-${++serial}` }
    const tries = await Promise.all(REGIONS.map((region) => shorten(region, dice.pick(people), fields)))
    if (tries.some(isAcknowledged)) keys.push(fields.custom_alias)
  }

  async function doom(region, owner) {
    const made = await shorten(region, owner)
    if (isAcknowledged(made)) doomed.push({ key: made.answer.short_key, owner })
  }

  async function withdrawLink({ dice, region }) {
    const [way, nextOwner] = [dice.below(3), dice.pick(people)]
    await doom(region, nextOwner)
    if (doomed.length <= DOOMED_LINKS) return
    const { key, owner } = doomed.shift()
    const [op, ...request] = [
      ['disable-link', owner, 'PATCH', `/links/${key}`, { is_active: false }],
      ['delete-link', owner, 'DELETE', `/links/${key}`, undefined],
      ['take-down-link', admin, 'PUT', takeDownPath(key), { reason: 'Phishing' }],
    ][way]
    // Twice in each region, to reach the caches of both its processes.
    const visitEverywhere = () => Promise.all([...REGIONS, ...REGIONS].map((each) => visit('visit-doomed', each, key)))
    await visitEverywhere()
    await call(op, region, ...request, { subject: key })
    for (const delayMs of VISITS_AFTER_MS) await sleep(delayMs).then(visitEverywhere)
  }

  const redirect = ({ dice, region }) =>
    visit('redirect', region, keys[dice.below(dice.chance(0.5) ? POPULAR_LINKS : keys.length)])

  return {
    async prepare(dice) {
      async function make(owner) {
        while (keys.length < FIRST_LINKS) keys.push(mustSucceed(await shorten('home', owner)).short_key)
      }
      await Promise.all(people.map(make))
      for (let n = 0; n < DOOMED_LINKS; n++) await doom('home', dice.pick(people))
    },
    streams: {
      redirects: { perSecond: 1000, mostAtOnce: 400, isCheap: true, step: redirect },
      links: { perSecond: 3, mostAtOnce: 8, step: makeLink },
      aliases: { perSecond: 0.5, mostAtOnce: 2, step: raceForAlias },
      withdrawals: { perSecond: 1, mostAtOnce: 6, step: withdrawLink },
    },
  }
}
