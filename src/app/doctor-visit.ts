import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { SECOND_MS } from '../platform/clock.ts'
import { deriveKey } from '../platform/config/secret.ts'
import type { Settings } from '../platform/config/settings.ts'
import { ARRIVAL_PATH, ARRIVAL_PURPOSE, Arrival } from '../platform/http/arrival.ts'

const LIMIT_MS = 10 * SECOND_MS
export const FORGED_HOST = 'forged.invalid'

/** `forged` claimed another host and scheme, as any visitor can. A `fault` completes a sentence about the URL. */
export type Visit = { plain: Arrival; forged: Arrival } | { fault: string }

class WrongAnswer extends Error {}

/** Asks the installation's own server, by way of its public URL, how two requests arrived. */
export async function visitPublicUrl(publicUrl: string, { secret, dataDir }: Settings): Promise<Visit> {
  const known = secret ?? (await readFile(join(dataDir, 'secret'), 'utf8').catch(() => '')).trim()
  if (!known) return { fault: "was not visited, since this command cannot read the server's secret" }
  const authorization = `Bearer ${deriveKey(known, ARRIVAL_PURPOSE).toString('hex')}`
  const otherScheme = publicUrl.startsWith('https:') ? 'http' : 'https'
  try {
    return {
      plain: await ask(publicUrl, { authorization }),
      forged: await ask(publicUrl, {
        authorization,
        'x-forwarded-host': FORGED_HOST,
        'x-forwarded-proto': otherScheme,
      }),
    }
  } catch (error) {
    if (error instanceof WrongAnswer) return { fault: error.message }
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException }
    return { fault: `cannot be reached from here: ${cause?.message || cause?.code || message}` }
  }
}

async function ask(publicUrl: string, headers: Record<string, string>): Promise<Arrival> {
  const options = { headers, redirect: 'manual', signal: AbortSignal.timeout(LIMIT_MS) } as const
  const response = await fetch(publicUrl + ARRIVAL_PATH, options)
  const arrival = Arrival.safeParse(await response.json().catch(() => undefined))
  if (arrival.success) return arrival.data
  const target = response.headers.get('location')?.replace(ARRIVAL_PATH, '')
  if (target) throw new WrongAnswer(`redirects to ${target}. Set TOKIBA_PUBLIC_URL to where visitors end up`)
  throw new WrongAnswer(
    response.status === 401
      ? 'leads to a server with another secret, or its proxy drops or asks for Authorization'
      : `answers ${response.status}, and not as Tokiba does. The proxy must pass on every path, /.well-known/ too`,
  )
}
