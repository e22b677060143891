import type { MailLanguage } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { sendMail } from '../../../platform/mail/smtp.ts'
import type { AccountsContext } from '../context.ts'
import type { AccountTables } from '../tables.ts'
import { type Letter, type Notice, wordLetter } from './letters.ts'
import { findEmail } from './store.ts'

export interface Recipient {
  address: string
  language: MailLanguage
}

/** Sealed, so that neither the database, Redis nor a list of dead letters shows a link or an address. */
const sendLetter = defineJob<{ sealed: string }>('accounts.send-mail', { queue: 'mail', maxAttempts: 12 })

export function requireMail({ mail }: AccountsContext): void {
  if (!mail) throw new Refusal('mail_not_configured')
}

/** Without mail, does nothing. After `expiresAt` the letter is of no use, and is dropped. */
export async function queueLetter(
  { mail, jobs, envelopes, clock }: AccountsContext,
  tx: Tx<AccountTables>,
  { address, language }: Recipient,
  letter: Letter,
  expiresAt: number = clock.now() + DAY_MS,
): Promise<void> {
  if (!mail) return
  const sealed = envelopes.close('letter', { address, language, letter }, expiresAt)
  // A reset link lasts only an hour, so it goes ahead of a backlog.
  await jobs.enqueue(tx, sendLetter, { sealed }, { priority: letter.kind === 'reset' ? 'high' : 'normal' })
}

export async function tellOwner(
  accounts: AccountsContext,
  tx: Tx<AccountTables>,
  { id, username }: { id: string; username: string },
  kind: Notice,
): Promise<void> {
  const email = await findEmail(tx, 'user_id', id)
  if (email) await queueLetter(accounts, tx, email, { kind, username })
}

/** Once mail is turned off, no process would ever take what was still waiting. */
export async function dropStrandedLetters({ mail, jobs, clock }: AccountsContext, signal: AbortSignal): Promise<void> {
  if (!mail) await jobs.dropOlder(sendLetter, clock.now() - DAY_MS, signal)
}

/** Without mail there is no handler, and so no queue. */
export function handleLetters({ mail, jobs, envelopes, log, siteName }: AccountsContext): void {
  if (!mail) return
  jobs.handle(sendLetter, {
    async run({ sealed }) {
      const queued = envelopes.open<Recipient & { letter: Letter }>('letter', sealed)
      if (!queued) return log.warn('a mail was dropped: it is too old, or the secret has changed')
      const { address: to, language, letter } = queued
      const senderName = await siteName()
      await sendMail(mail, { to, senderName, language, ...wordLetter(letter, language, senderName) })
    },
  })
}
