import type { Keyspace } from '../redis/link.ts'
import { sortedSetsOn } from './set-store.ts'
import { MAX_MEMBERS, type SortedSets } from './sorted-sets.ts'

/**
 * A set is two keys: its rows, and a hash of its `id`, `size`, `whole` mark and each `v:MEMBER` version. Redis may evict
 * one without the other, which the size shows. Scores stay text throughout, since Lua would round them in printing.
 */
const OPEN = `
local rows, facts = KEYS[1], KEYS[2]
local size = redis.call('ZCARD', rows)
if size ~= tonumber(redis.call('HGET', facts, 'size') or 0) then
  redis.call('UNLINK', rows, facts)
  size = 0
end`

const WRITE = `${OPEN}
for i = 3, #ARGV, 3 do
  local member, score, version = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  if version == '' or tonumber(version) > tonumber(redis.call('HGET', facts, 'v:' .. member) or -1) then
    if version ~= '' then redis.call('HSET', facts, 'v:' .. member, version) end
    if score == '' then redis.call('ZREM', rows, member) else redis.call('ZADD', rows, score, member) end
  end
end
size = redis.call('ZCARD', rows)
redis.call('HSET', facts, 'size', size)
redis.call('HSETNX', facts, 'id', ARGV[2])
redis.call('HSETNX', facts, 'whole', 0)
if math.max(size, redis.call('HLEN', facts) - 3) > ${MAX_MEMBERS} then
  redis.call('UNLINK', rows, facts)
  return nil
end
redis.call('PEXPIRE', facts, ARGV[1])
redis.call('PEXPIRE', rows, ARGV[1])
return redis.call('HGET', facts, 'id')`

const MARK_WHOLE = `${OPEN}
if redis.call('HGET', facts, 'id') ~= ARGV[1] then return 0 end
redis.call('HSET', facts, 'whole', 1)
return 1`

const REMOVE = `${OPEN}
if redis.call('ZREM', rows, ARGV[1]) == 1 then redis.call('HSET', facts, 'size', size - 1) end`

const REMOVE_BELOW = `${OPEN}
local count = math.min(redis.call('ZCOUNT', rows, '-inf', '(' .. ARGV[1]), tonumber(ARGV[2]))
if count > 0 then
  redis.call('ZREMRANGEBYRANK', rows, 0, count - 1)
  redis.call('HSET', facts, 'size', size - count)
end
return count`

const SIZE = `${OPEN}
return size`

const READ = `${OPEN}
if redis.call('HGET', facts, 'whole') ~= '1' then return nil end
local position = ARGV[1] == 'number' and tonumber(ARGV[2]) or redis.call('ZRANK', rows, ARGV[2]) or size
local found = redis.call('ZRANGE', rows, position, position + ARGV[3] - 1, 'WITHSCORES')
local lower = found[2] and redis.call('ZCOUNT', rows, '-inf', '(' .. found[2]) or 0
return { size, position, lower, found }`

type ReadReply = [size: number, position: number, lower: number, membersAndScores: string[]]

export function createRedisSortedSets(keyspace: Keyspace): SortedSets {
  const through =
    (send: Keyspace['run']) =>
    <Reply>(script: string, key: string, ...values: (string | number)[]): Promise<Reply> =>
      send((redis, prefix) => {
        // The braces keep both keys on one node of a cluster.
        const name = `${prefix}{set:${key}}`
        return redis.eval(script, 2, `${name}:rows`, `${name}:facts`, ...values) as Promise<Reply>
      })
  const [run, change] = [through(keyspace.run), through(keyspace.change)]

  return sortedSetsOn({
    async write(key, changes, ttlMs, newId) {
      const values = changes.flatMap(({ member, score, version }) => [member, score ?? '', version ?? ''])
      return (await change<string | null>(WRITE, key, ttlMs, newId, ...values)) ?? undefined
    },
    markWhole: async (key, id) => (await run<number>(MARK_WHOLE, key, id)) === 1,
    remove: async (key, member) => void (await change(REMOVE, key, member)),
    removeBelow: (key, score, limit) => change(REMOVE_BELOW, key, score, limit),
    size: (key) => run(SIZE, key),
    async read(key, start, limit) {
      const reply = await run<ReadReply | null>(READ, key, typeof start, start, limit)
      if (!reply) return undefined
      const [size, position, lower, found] = reply
      const rows = Array.from({ length: found.length / 2 }, (_, index) => ({
        member: found[2 * index] as string,
        score: Number(found[2 * index + 1]),
      }))
      return { size, position, lower, rows }
    },
  })
}
