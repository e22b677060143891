import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { MIN_PASSWORD_CHARACTERS } from '../../../contracts/accounts.ts'
import { MAX_GIVEN_PASSWORDS, type RosterFault } from '../../../contracts/judge/contests/accounts.ts'
import type { Confinements } from '../../accounts/index.ts'
import { faultAt, type RosterRow } from './roster.ts'

export const LOOK_UP_AT_ONCE = 250

/** Numbers that anyone on the site has, or had until their account was deleted, are passed over. */
export async function freeUsernames(confinements: Confinements, prefix: string, count: number): Promise<string[]> {
  const width = Math.max(3, String(count).length)
  const free: string[] = []
  for (let first = 1; free.length < count; first += LOOK_UP_AT_ONCE) {
    const names = Array.from({ length: LOOK_UP_AT_ONCE }, (_, at) => prefix + String(first + at).padStart(width, '0'))
    const held = await confinements.findHolders(names)
    const retired = await confinements.findRetired(names)
    free.push(...names.filter((name) => !held.has(name) && !retired.has(name)))
    await yieldToOthers()
  }
  return free
}

export function passwordFaults(added: { row: RosterRow }[]): RosterFault[] {
  const given = added.map(({ row }) => row).filter(({ password }) => password !== '')
  const excess = given[MAX_GIVEN_PASSWORDS]
  if (excess) return [faultAt(excess.number, 'too_many_passwords', '', MAX_GIVEN_PASSWORDS)]
  const short = given.filter(({ password }) => [...password].length < MIN_PASSWORD_CHARACTERS)
  return short.map(({ number }) => faultAt(number, 'short_password', '', MIN_PASSWORD_CHARACTERS))
}
