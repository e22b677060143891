import { CANCELLED, NODATA, NOTFOUND, Resolver } from 'node:dns/promises'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { Domain } from '../../../contracts/links/domains.ts'
import { SECOND_MS } from '../../../platform/clock.ts'
import type { DomainSettings } from '../../../platform/config/links/domain-settings.ts'
import type { DomainRow } from './tables.ts'

/** Under a name of its own, since the host is often a CNAME, which allows no record beside it. */
export function recordOf({ id, host }: DomainRow): Domain['record'] {
  return { name: `_tokiba.${host}`, value: `tokiba-verification=${id}` }
}

/** A new resolver remembers nothing, so a record that was just added is seen. */
async function lookUpTexts(name: string, { servers, timeoutMs }: DomainSettings['dns']): Promise<string[]> {
  const resolver = new Resolver({ timeout: Math.ceil(timeoutMs / 2) })
  if (servers.length > 0) resolver.setServers(servers)
  const deadline = setTimeout(() => resolver.cancel(), timeoutMs)
  try {
    return (await resolver.resolveTxt(name)).map((pieces) => pieces.join(''))
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === NOTFOUND || code === NODATA) return []
    const message = `The DNS look-up of ${name} ${code === CANCELLED ? 'timed out' : `failed with ${code}`}`
    const errors = [{ field: 'host', code: 'dns_failed', message }]
    throw new Refusal('unavailable', message, { errors, retryAfterMs: 10 * SECOND_MS })
  } finally {
    clearTimeout(deadline)
  }
}

export async function requireDnsProof(row: DomainRow, dns: DomainSettings['dns']): Promise<void> {
  const { name, value } = recordOf(row)
  const texts = await lookUpTexts(name, dns)
  // Some providers keep the quotation marks that people type around a value.
  if (texts.some((text) => text.replace(/^[\s"]+/, '').split(/[\s"]/, 1)[0] === value)) return
  throw invalidFields(
    texts.length === 0
      ? { field: 'host', code: 'txt_missing', message: `${name} has no TXT record yet` }
      : { field: 'host', code: 'txt_different', message: `No TXT record of ${name} has the value ${value}` },
  )
}
