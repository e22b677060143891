import type { Role } from '../../../contracts/accounts.ts'
import { type Newcomer, type Newcomers, readOldPassword, wrapOldPassword } from '../../accounts/index.ts'
import { carry, idOf, type Move, timeOf, walk } from './move.ts'
import type { Row } from './schema.ts'

/** By Leverage's id. */
export type People = Map<number, Newcomer>

const USERS_AT_ONCE = 50
const ROLES = new Map<string, Role>([
  ['sa', 'admin'],
  ['superadmin', 'admin'],
  ['admin', 'admin'],
  ['supervisor', 'setter'],
])

function isBanned(move: Move, { status, statusEndsAt }: Row<'user'>): boolean {
  return status !== 0 && (timeOf(move, statusEndsAt) ?? Number.POSITIVE_INFINITY) > move.judge.clock.now()
}

/** Nobody is merged into an account that is already here: the same name does not prove the same person. */
export async function carryUsers(move: Move, newcomers: Newcomers): Promise<People> {
  const { tally, passwordKey, isDryRun } = move
  if (passwordKey && !isDryRun) await newcomers.keepOldKey(passwordKey)
  const hasKey = Boolean(passwordKey) || (await newcomers.hasOldKey())
  const name = newcomers.startNaming('-leverage')
  const people: People = new Map()

  async function plan(row: Row<'user'>): Promise<Newcomer> {
    const createdAtMs = timeOf(move, row.createdAt) ?? 0
    const id = idOf('user', row.id, createdAtMs)
    const { username, isExact } = await name(id, row.username || `user-${row.id}`)
    const password = readOldPassword(row.password)
    if (username !== row.username) tally.remark('renamed', `${row.username} is ${username}`)
    if (isExact) tally.remark('exact_name', username)
    if (isBanned(move, row)) tally.remark('suspended', username)
    if (!password) tally.remark('no_password', username)
    if (password?.form === 'keyed' && !hasKey) tally.remark('key_needed', username)
    return {
      ...{ id, username, isExact, displayName: row.nickname, role: ROLES.get(row.authority) ?? 'user', createdAtMs },
      suspendedAtMs: isBanned(move, row) ? createdAtMs : null,
      details: {
        ...{ real_name: row.certifiedName, college: row.college, major: row.profession },
        ...{ class_name: row.class, year: row.grade },
      },
    }
  }

  for await (const slice of walk(move, 'user', USERS_AT_ONCE)) {
    const fresh: { row: Row<'user'>; person: Newcomer }[] = []
    for (const { row, isNew } of slice) {
      const person = await plan(row)
      people.set(row.id, person)
      tally.carry('user', isNew)
      if (isNew && !isDryRun) fresh.push({ row, person })
    }
    const passwords = fresh.map(({ row }) => readOldPassword(row.password))
    const hashes = await Promise.all(passwords.map((old) => old && wrapOldPassword(old)))
    const ids = fresh.map(({ row }) => row.id)
    await carry(move, 'user', ids, async (tx) => {
      for (const [at, { person }] of fresh.entries()) await newcomers.add(tx, person, hashes[at])
    })
  }
  return people
}
