import { inspectProvider } from '../modules/accounts/index.ts'
import { originOf, type Settings } from '../platform/config/settings.ts'
import { inspectSmtp } from '../platform/mail/smtp.ts'
import type { Check } from './doctor-check.ts'

/** Only a warning, since the site works without either. */
async function attempt(name: string, look: (() => Promise<string>) | undefined): Promise<Check> {
  try {
    return { name, status: 'ok', detail: look ? await look() : 'not used' }
  } catch (error) {
    return { name, status: 'warning', detail: (error as Error).message }
  }
}

export function checkSignIn({ mail, oidc, publicUrl, host, port }: Settings): Promise<Check[]> {
  return Promise.all([
    attempt('mail', mail && (() => inspectSmtp(mail))),
    attempt('openid connect', oidc && (() => inspectProvider(oidc, publicUrl ?? originOf(host, port)))),
  ])
}
