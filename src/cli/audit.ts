import type { App } from '../app/app.ts'

/** Puts a command's finished work on the audit log, for work that spans many transactions. It has no actor. */
export function recordCommand({ platform, site }: App, action: string, subject: string): Promise<void> {
  return platform.db.transaction((tx) => site.audit.record(tx, undefined, action, subject))
}
