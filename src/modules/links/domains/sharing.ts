import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { type Domain, MAX_COLLEAGUES } from '../../../contracts/links/domains.ts'
import type { User } from '../../accounts/index.ts'
import type { DomainsContext } from './context.ts'
import { handOverLinks } from './domain-links.ts'
import { describeDomain, requireDomain } from './read.ts'
import { deleteColleague, findColleagues, findDomain, insertColleague } from './store.ts'

async function requireAccount({ directory }: DomainsContext, username: string): Promise<User> {
  const user = await directory.findByName(username.replace(/^@/, ''))
  if (!user) throw new Refusal('user_not_found')
  return user
}

function refuse(code: string, message: string, limit?: number): Refusal {
  return invalidFields({ field: 'username', code, message, limit })
}

/** Only once it is verified, so that nobody can slip a false claim into another's list. */
export async function addColleague(domains: DomainsContext, user: User, id: string, username: string): Promise<Domain> {
  const row = await requireDomain(domains, user, id, ['owner'])
  const colleague = await requireAccount(domains, username)
  if (colleague.id === user.id) throw refuse('colleague_is_owner', 'You own this domain')
  await domains.links.domains.change(row.host, async (tx) => {
    if (!(await findDomain(tx, 'id', id))?.verified_host) throw refuse('domain_unverified', 'Verify the domain first')
    await insertColleague(tx, { domain_id: id, user_id: colleague.id })
    if ((await findColleagues(tx, [id])).length > MAX_COLLEAGUES) {
      throw refuse('too_many_colleagues', `A domain may have ${MAX_COLLEAGUES} colleagues`, MAX_COLLEAGUES)
    }
  })
  return describeDomain(domains, user, row)
}

/** A colleague may also leave. The links that they made there go on working, and pass to the domain's owner. */
export async function removeColleague(
  domains: DomainsContext,
  user: User,
  id: string,
  username: string,
): Promise<void> {
  const colleague = await requireAccount(domains, username)
  const row = await requireDomain(domains, user, id, colleague.id === user.id ? ['colleague'] : ['owner'])
  await domains.db.transaction(async (tx) => {
    await deleteColleague(tx, { domain_id: id, user_id: colleague.id })
    await domains.links.jobs.enqueue(tx, handOverLinks, { domain: row.domain, from: colleague.id, to: row.owner_id })
  })
}
