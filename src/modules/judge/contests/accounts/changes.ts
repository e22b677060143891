import type { BindingRule } from '../../../../contracts/accounts.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { AccountChoice, AccountsChanged } from '../../../../contracts/judge/contests/accounts.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { generatePassword, type User } from '../../../accounts/index.ts'
import { eachSlice } from '../../rosters/slices.ts'
import type { JudgeTables } from '../../tables.ts'
import { confinementTo } from '../access.ts'
import { entrantsChanged } from '../changes.ts'
import { tidyOrganisation } from '../entrants/edits.ts'
import { phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { holdContest } from '../store.ts'
import { auditSubject, readAccounts } from './accounts.ts'
import type { AccountsContext } from './context.ts'
import { deleteAccounts, deleteUnusedEntrants, selectOwnEntrants, updateSealedPassword } from './store.ts'

/** An organiser's request about one contest. */
export interface Deed {
  context: AccountsContext
  organiser: User
  contest: ContestRow
}

type Write = (tx: Tx<JudgeTables>, held: ContestRow) => Promise<void>

function withContestHeld({ context, contest }: Deed, write: Write): Promise<void> {
  return context.db.transaction(async (tx) => {
    const held = await holdContest(tx, contest.id)
    if (!held) throw new Refusal('contest_not_found')
    await write(tx, held)
    await context.contestTopics.jury.publishOnCommit(tx, contest.id, { kind: 'entrants' })
  })
}

/** `prepare` does a slice's slow work outside its transaction. The audit entry commits with the first slice. */
async function changeAccounts(
  deed: Deed,
  { user_ids }: AccountChoice,
  action: string,
  prepare: (userIds: string[]) => Promise<Write>,
): Promise<AccountsChanged> {
  const { context, organiser, contest } = deed
  const chosen = await readAccounts(context, contest.id, user_ids, ({ user }) => user)
  const users = user_ids ? chosen : chosen.filter(({ id }) => id !== organiser.id)
  await eachSlice(users, async (slice) => {
    const write = await prepare(slice.map(({ id }) => id))
    await withContestHeld(deed, async (tx, held) => {
      await write(tx, held)
      if (slice[0] === users[0]) await context.audit.record(tx, organiser, action, auditSubject(contest, users))
    })
  })
  return { count: users.length }
}

export async function resetPasswords(deed: Deed, choice: AccountChoice): Promise<AccountsChanged> {
  const { confinements, seal, bulkLimit } = deed.context
  if (choice.all) await bulkLimit.consume(deed.organiser.id)
  return changeAccounts(deed, choice, 'judge.contest-reset-passwords', async (userIds) => {
    const made: { userId: string; passwordHash: string; sealed: string }[] = []
    for (const userId of userIds) {
      const { password, hash } = await generatePassword()
      made.push({ userId, passwordHash: hash, sealed: seal.close(userId, password) })
    }
    return async (tx, { id }) => {
      await confinements.setPasswords(tx, confinementTo(id), made)
      for (const { userId, sealed } of made) await updateSealedPassword(tx, userId, sealed)
    }
  })
}

export function releaseAccounts(deed: Deed, choice: AccountChoice): Promise<AccountsChanged> {
  const { confinements } = deed.context
  return changeAccounts(
    deed,
    choice,
    'judge.contest-release-accounts',
    async (userIds) => (tx, held) => confinements.release(tx, confinementTo(held.id), userIds),
  )
}

/** Gives the entrants that they belonged to. The caller holds the contest. */
export async function dropAccountRows(
  { confinements }: AccountsContext,
  tx: Tx<JudgeTables>,
  contestId: string,
  userIds: string[],
): Promise<string[]> {
  await confinements.retire(tx, confinementTo(contestId), userIds)
  return deleteAccounts(tx, contestId, userIds)
}

/** Those that are left with nothing, with the organisations that only they named. The caller holds the contest. */
export async function dropUnusedEntrants(
  context: AccountsContext,
  tx: Tx<JudgeTables>,
  contestId: string,
  ids: string[],
): Promise<void> {
  const deleted = await deleteUnusedEntrants(tx, ids)
  const deletedIds = deleted.map(({ id }) => id)
  if (deleted.length > 0) await entrantsChanged(context, tx, contestId, deletedIds)
  for (const entrant of deleted) await tidyOrganisation(tx, entrant)
}

/** Until the end, an entrant that is left with nothing goes too, so that a wrong roster can be taken back. */
export function removeAccounts(deed: Deed, choice: AccountChoice): Promise<AccountsChanged> {
  const { context } = deed
  return changeAccounts(deed, choice, 'judge.contest-remove-accounts', async (userIds) => async (tx, held) => {
    const entrantIds = await dropAccountRows(context, tx, held.id, userIds)
    if (phaseOf(held, context.clock.now()) === 'ended') return
    await dropUnusedEntrants(context, tx, held.id, await selectOwnEntrants(tx, entrantIds))
  })
}

export async function setBindingRule(deed: Deed, rule: BindingRule): Promise<BindingRule> {
  const { context, organiser, contest } = deed
  const parts = Object.entries(rule).flatMap(([name, isOn]) => (isOn ? name : []))
  await withContestHeld(deed, async (tx) => {
    await context.confinements.setRule(tx, confinementTo(contest.id), rule)
    const action = parts.length > 0 ? 'judge.contest-bind-accounts' : 'judge.contest-unbind-accounts'
    await context.audit.record(tx, organiser, action, contest.title, parts.join(', '))
  })
  return rule
}
