import { once } from 'node:events'
import { get } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { targetOf } from '../mixed-load/importing.js'

/** Scrolls two pages of the feed and likes a post, or looks at the judge's pages, or makes a link and looks at links. */
export function browsing({ person, api: asAdmin, problemId, sizes }) {
  async function readFeed({ api }) {
    const { items, next_cursor } = await api('GET', '/feed')
    if (next_cursor) await api('GET', `/feed?cursor=${encodeURIComponent(next_cursor)}`)
    if (items[0]) await api('PUT', `/posts/${items[0].id}/like`)
    await api('GET', '/notifications')
  }
  async function readJudge({ api }) {
    for (const path of ['/problems', `/problems/${problemId}`, '/submissions', '/ranking']) await api('GET', path)
  }
  async function shorten({ api }, turn) {
    const { short_key } = await api('POST', '/shorten', { url: targetOf(turn) })
    const { items } = await api('GET', '/links')
    if (!items.some((link) => link.short_key === short_key)) throw new Error(`The new link ${short_key} is not listed`)
    await asAdmin('GET', `/stats/visited-${turn % sizes.links}`)
  }
  const visits = [readFeed, readJudge, shorten]
  return (turn) => visits[turn % visits.length](person(turn), turn)
}

/** Follows a person's notifications for a while, and hangs up. `heard.events` counts what the streams brought. */
export function listening({ person, origin }, longestMs, heard) {
  return async (turn, { signal }) => {
    const { id, headers } = person(turn)
    const request = get(`${origin}/api/v1/live?topics=notifications:${id}`, { headers: await headers(), agent: false })
    try {
      const [response] = await once(request, 'response')
      const [first] = await once(response.setEncoding('utf8'), 'data')
      if (!first.includes('event: ready')) throw new Error(`A live stream answered ${response.statusCode}: ${first}`)
      let isCut = false
      response.on('data', (text) => (heard.events += text.split('"topic":').length - 1))
      response.on('close', () => (isCut = true))
      await sleep((longestMs * (1 + (turn % 10))) / 10, undefined, { signal }).catch(() => {})
      if (isCut) throw new Error('The server ended a live stream')
    } finally {
      request.on('error', () => {}).destroy()
    }
  }
}
