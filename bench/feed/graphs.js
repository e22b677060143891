import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'

const REAL_GRAPH = 'feed/ego-twitter-follows.adj.gz'
const GENERATED_USERS = 50_000
const FOLLOWS_EACH = 200
/** The k-th most followed author draws followers in proportion to 1 / k ** TAIL. */
const TAIL = 0.8

/** Numbers from 0 up to 1, the same in every run (mulberry32). */
export function seededRandom(seed) {
  let state = seed
  return () => {
    state = (state + 0x6d2b79f5) | 0
    let bits = Math.imul(state ^ (state >>> 15), state | 1)
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61)
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32
  }
}

export function shuffled(values, random) {
  const result = [...values]
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1))
    ;[result[last], result[other]] = [result[other], result[last]]
  }
  return result
}

/** A graph is a list: for each user's number, the numbers of those whom they follow. */
export function generatedGraph(scale) {
  const users = Math.max(Math.round(GENERATED_USERS * scale), 2 * FOLLOWS_EACH)
  const random = seededRandom(1)
  const byFame = shuffled(Array(users).keys(), random)
  const span = (users + 1) ** (1 - TAIL) - 1
  const draw = () => byFame[Math.floor((1 + random() * span) ** (1 / (1 - TAIL))) - 1]
  return Array.from({ length: users }, (_, user) => {
    const authors = new Set([user])
    while (authors.size <= FOLLOWS_EACH) authors.add(draw())
    authors.delete(user)
    return Int32Array.from(authors)
  })
}

/** Undefined where the data set is absent. Below full scale, it is the part among the lowest numbers. */
export function realGraph(scale) {
  const folder = process.env.TOKIBA_CONFORMANCE_DIR
  if (!folder || !existsSync(join(folder, REAL_GRAPH))) return undefined
  const rows = gunzipSync(readFileSync(join(folder, REAL_GRAPH)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => Int32Array.from(line.split(' ')))
  const highest = rows.reduce((most, row) => Math.max(most, ...row), 0)
  const graph = Array(Math.round((highest + 1) * scale)).fill([])
  for (const row of rows.filter(([user]) => user < graph.length)) {
    graph[row[0]] = row.filter((author) => author !== row[0] && author < graph.length)
  }
  return graph
}
