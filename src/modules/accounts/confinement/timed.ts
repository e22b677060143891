import type { AnyTx } from '../../../platform/db/database.ts'
import { defineChannel, type PubSub } from '../../../platform/pubsub/pubsub.ts'
import type { AccountsContext } from '../context.ts'
import type { Client, Principal } from '../principal.ts'
import { claimBinding } from './binding.ts'
import { clearBindings, clearColumn, deleteRule, insertBindings, putRule } from './binding-store.ts'
import { deleteOfUsers } from './store.ts'
import { confineIfFree, findEnds, free, setEnd } from './timed-store.ts'

/** A hint for open streams. What an account may do never depends on it. */
export const confinementChanged = defineChannel<{ userIds: string[] }>('confinement-changed')

export interface TimedRule {
  isOneDevice: boolean
  /** Null allows every address. */
  addressRanges: string[] | null
}

/**
 * Confines ordinary accounts for a time, with all their logins and keys. It ends by the clock. Only its owner's own
 * request begins it, and every other change reaches only the accounts of the confinement that it names.
 */
export interface TimedConfinements {
  /** Binds the account to this client, or refuses it, as the rule says. False for an admin, or if it is confined. */
  begin(tx: AnyTx, confinement: string, owner: Principal, client: Client, untilMs: number): Promise<boolean>
  /** When it ends, for each account that it holds now. */
  readEnds(confinement: string, tx?: AnyTx): Promise<Map<string, number>>
  moveEnd(tx: AnyTx, confinement: string, userIds: string[], untilMs: number): Promise<void>
  end(tx: AnyTx, confinement: string, userIds: string[]): Promise<void>
  /** Ends it for all, and forgets its rule. */
  dissolve(tx: AnyTx, confinement: string): Promise<void>
  setRule(tx: AnyTx, confinement: string, rule: TimedRule): Promise<void>
  /** Ends its logins too, or the old device would bind it again. False unless the confinement holds it now. */
  releaseDevice(tx: AnyTx, confinement: string, userId: string): Promise<boolean>
}

const IDS_PER_MESSAGE = 200

export function createTimedConfinements({ db, clock }: AccountsContext, pubsub: PubSub): TimedConfinements {
  async function tell(tx: AnyTx, ids: string[]): Promise<void> {
    for (let at = 0; at < ids.length; at += IDS_PER_MESSAGE) {
      await pubsub.publishOnCommit(tx, confinementChanged, { userIds: ids.slice(at, at + IDS_PER_MESSAGE) })
    }
  }

  async function end(tx: AnyTx, confinement: string, userIds?: string[]): Promise<void> {
    const freed = userIds?.length === 0 ? [] : await free(tx.tables(), confinement, userIds)
    if (freed.length > 0) await deleteOfUsers(tx.tables(), 'bindings', freed)
    await tell(tx, freed)
  }

  return {
    async begin(tx, confinement, { user, credential }, client, untilMs) {
      if (!(await confineIfFree(tx.tables(), user.id, confinement, untilMs, clock.now()))) return false
      await deleteOfUsers(tx.tables(), 'bindings', [user.id])
      await insertBindings(tx.tables(), [user.id])
      const loginId = credential.kind === 'login' ? credential.id : undefined
      await claimBinding(tx.tables(), { ...user, confinement }, client, loginId)
      await tell(tx, [user.id])
      return true
    },
    readEnds: (confinement, tx) => findEnds(tx ? tx.tables() : db.primary, confinement, clock.now()),
    async moveEnd(tx, confinement, userIds, untilMs) {
      if (untilMs <= clock.now()) return end(tx, confinement, userIds)
      await setEnd(tx.tables(), confinement, userIds, untilMs)
    },
    end,
    async dissolve(tx, confinement) {
      await end(tx, confinement)
      await deleteRule(tx.tables(), confinement)
    },
    async setRule(tx, confinement, { isOneDevice, addressRanges }) {
      const address_ranges = addressRanges && JSON.stringify(addressRanges)
      const by_device = isOneDevice ? 1 : 0
      await putRule(tx.tables(), { confinement, by_address: 0, by_device, by_login: 0, address_ranges })
      if (!isOneDevice) await clearColumn(tx.tables(), confinement, 'device_hash')
    },
    async releaseDevice(tx, confinement, userId) {
      if (!(await findEnds(tx.tables(), confinement, clock.now())).has(userId)) return false
      await deleteOfUsers(tx.tables(), 'logins', [userId])
      await clearBindings(tx.tables(), [userId])
      await tell(tx, [userId])
      return true
    },
  }
}
