import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { AccountChoice, Slip, Slips } from '../../../../contracts/judge/contests/accounts.ts'
import { streamCsv } from '../../../../platform/tabular/write-csv.ts'
import { toPerson } from '../../../accounts/index.ts'
import { auditSubject, readAccounts } from './accounts.ts'
import type { Deed } from './changes.ts'

const CSV_ROWS_AT_ONCE = 200

/** Numbers in their order, so that seat 9 comes before seat 10, and those without a room last. */
function placeKey({ room, seat, username }: Slip): string {
  return [room ? '0' : '1', room, seat, username].join('\n').replace(/\d+/g, (digits) => digits.padStart(10, '0'))
}

/** Passwords are shown only once that is on the audit log. */
export async function readSlips({ context, organiser, contest }: Deed, { user_ids }: AccountChoice): Promise<Slips> {
  const keyed = await readAccounts(context, contest.id, user_ids, (account) => {
    const { user, role, entrant_name, room, seat, sealed_password } = account
    const password = context.seal.open(user.id, sealed_password)
    const slip = { ...toPerson(user), password, role, entrant_name, room: room ?? '', seat: seat ?? '' }
    return { slip, key: placeKey(slip) }
  })
  const slips = keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ slip }) => slip)
  if (slips.length > 0) {
    const subject = auditSubject(contest, slips)
    await context.db.transaction((tx) => context.audit.record(tx, organiser, 'judge.contest-read-slips', subject))
  }
  return { login_url: `${context.publicUrl()}/app/login`, slips }
}

/** Its headings are those of a roster. */
export function slipsAsCsv(slips: Slip[]): AsyncGenerator<string> {
  async function* batches(): AsyncGenerator<(string | null)[][]> {
    for (let at = 0; at < slips.length; at += CSV_ROWS_AT_ONCE) {
      yield slips
        .slice(at, at + CSV_ROWS_AT_ONCE)
        .map((slip) => [
          slip.username,
          slip.password,
          slip.display_name,
          slip.entrant_name,
          slip.room,
          slip.seat,
          slip.role,
        ])
      await yieldToOthers()
    }
  }
  return streamCsv(['username', 'password', 'name', 'team', 'room', 'seat', 'role'], batches())
}
