import type { Transporter } from 'nodemailer'
import { SECOND_MS } from '../clock.ts'
import type { MailSettings } from '../config/mail-settings.ts'

export interface Mail {
  to: string
  senderName: string
  subject: string
  text: string
  language: string
}

const TIMEOUT_MS = 15 * SECOND_MS

/** The library loads with the first mail, so a site without mail never pays for it. */
async function connect({ host, port, encryption, login }: MailSettings): Promise<Transporter> {
  const { createTransport } = await import('nodemailer')
  return createTransport({
    host,
    port,
    auth: login,
    secure: encryption === 'tls',
    requireTLS: encryption === 'starttls',
    ignoreTLS: encryption === 'none',
    dnsTimeout: TIMEOUT_MS,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: 2 * TIMEOUT_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  })
}

/** Resolves once the server has taken the mail. What it throws names no mailbox, since that is logged and stored. */
export async function sendMail(settings: MailSettings, mail: Mail): Promise<void> {
  const transport = await connect(settings)
  try {
    await transport.sendMail({
      from: { name: mail.senderName, address: settings.from },
      to: { name: '', address: mail.to },
      subject: mail.subject,
      text: mail.text,
      headers: { 'Auto-Submitted': 'auto-generated', 'Content-Language': mail.language },
    })
  } catch (error) {
    throw new Error(`The mail was not sent: ${(error as Error).message.replace(/\S+@\S+/g, '<address>')}`)
  } finally {
    transport.close()
  }
}

/** Connects and logs in, and sends nothing. */
export async function inspectSmtp(settings: MailSettings): Promise<string> {
  const transport = await connect(settings)
  await transport.verify().finally(() => transport.close())
  const protection = { tls: 'TLS', starttls: 'STARTTLS', none: 'unencrypted' }[settings.encryption]
  return `${settings.host} port ${settings.port}, ${protection}, from ${settings.from}`
}
