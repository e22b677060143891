import { type Page, type PageQuery, toTime } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { BlockedHost } from '../../../../contracts/links/safety.ts'
import { toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import { parseHost } from '../canonical.ts'
import type { Safety, SafetyTx } from '../context.ts'
import { deleteBlockedHost, findBlockedHosts, findBlockedNames, putBlockedHost } from '../lists/host-store.ts'
import { type Order, RESCAN, startSweep } from './sweeps.ts'

/** All of them are read for each slice of a re-scan. */
const MAX_BLOCKED_HOSTS = 2000

async function order(safety: Safety, tx: SafetyTx, admin: User, given: Order): Promise<void> {
  await startSweep(safety, tx, given)
  await safety.audit.record(tx, admin, `links.${given.action}_${given.scope}`, given.label, given.reason)
}

function requireHost(text: string): string {
  const host = parseHost(text)
  if (!host)
    throw invalidFields({ field: 'host', code: 'blocked_host_format', message: 'Give a host, such as example.org' })
  return host
}

export function blockHost(safety: Safety, admin: User, text: string, reason: string): Promise<void> {
  const host = requireHost(text)
  return safety.db.transaction(async (tx) => {
    await putBlockedHost(tx, { host, reason, created_at: safety.links.clock.now() })
    if ((await findBlockedNames(tx)).size > MAX_BLOCKED_HOSTS) {
      const message = `At most ${MAX_BLOCKED_HOSTS} hosts can be blocked here. Put more in a block list file`
      throw invalidFields({ field: 'host', code: 'too_many_blocked_hosts', limit: MAX_BLOCKED_HOSTS, message })
    }
    await order(safety, tx, admin, { scope: 'host', subject: host, label: host, action: 'take_down', reason })
  })
}

export function unblockHost(safety: Safety, admin: User, text: string): Promise<void> {
  const host = requireHost(text)
  return safety.db.transaction(async (tx) => {
    if (!(await deleteBlockedHost(tx, host))) throw new Refusal('not_found', 'This host is not blocked')
    await order(safety, tx, admin, { scope: 'host', subject: host, label: host, action: 'restore', reason: '' })
  })
}

export async function listBlockedHosts({ db }: Safety, { cursor = '', limit }: PageQuery): Promise<Page<BlockedHost>> {
  const rows = await findBlockedHosts(db.primary, cursor, limit + 1)
  return toPage(
    rows,
    limit,
    ({ host }) => host,
    (row) => ({ ...row, created_at: toTime(row.created_at) }),
  )
}

export async function sweepAccount(
  safety: Safety,
  admin: User,
  id: string,
  action: Order['action'],
  reason = '',
): Promise<void> {
  const owner = await safety.directory.findById(id)
  if (!owner) throw new Refusal('user_not_found')
  const given: Order = { scope: 'account', subject: id, label: owner.username, action, reason }
  await safety.db.transaction((tx) => order(safety, tx, admin, given))
}

export function rescanNow(safety: Safety, admin: User): Promise<void> {
  return safety.db.transaction(async (tx) => {
    await startSweep(safety, tx, RESCAN)
    await safety.audit.record(tx, admin, 'links.rescan', '*')
  })
}
