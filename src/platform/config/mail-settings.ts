import { z } from 'zod'
import { StartupError } from '../startup-error.ts'
import { oneOf } from './kinds.ts'
import { isLoopbackHost } from './loopback.ts'

function isSmtpUrl(text: string): boolean {
  const url = URL.parse(text)
  if (!url || !/^smtps?:$/.test(url.protocol) || !url.hostname || url.pathname.length > 1 || url.search || url.hash)
    return false
  try {
    decodeURIComponent(url.username + url.password)
    return true
  } catch {
    return false
  }
}

export const MailVariables = z.object({
  TOKIBA_SMTP_URL: z
    .string()
    .refine(isSmtpUrl, 'must look like smtp://USER:PASSWORD@HOST:587 or smtps://…, with the password percent-encoded')
    .optional(),
  TOKIBA_SMTP_STARTTLS: oneOf(['auto', 'on', 'off']).default('auto'),
  TOKIBA_MAIL_FROM: z
    .email({ pattern: z.regexes.html5Email, error: 'must be one address with no name, such as tokiba@example.org' })
    .optional(),
})

export interface MailSettings {
  host: string
  port: number
  encryption: 'tls' | 'starttls' | 'none'
  login: { user: string; pass: string } | undefined
  from: string
}

export function toMailSettings(values: z.infer<typeof MailVariables>): MailSettings | undefined {
  const { TOKIBA_SMTP_URL: address, TOKIBA_MAIL_FROM: from, TOKIBA_SMTP_STARTTLS: startTls } = values
  if (address === undefined && from === undefined) return undefined
  if (address === undefined || from === undefined)
    throw new StartupError('Mail needs both TOKIBA_SMTP_URL and TOKIBA_MAIL_FROM')
  const { protocol, hostname, port, username, password } = new URL(address)
  const isTls = protocol === 'smtps:'
  const upgrades = startTls === 'auto' ? !isLoopbackHost(hostname) : startTls === 'on'
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (isTls ? 465 : 587),
    encryption: isTls ? 'tls' : upgrades ? 'starttls' : 'none',
    login: username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined,
    from,
  }
}
