import type { Readable } from 'node:stream'
import { toTime } from '../../../contracts/common.ts'
import type { ModuleName } from '../../../contracts/site.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Platform } from '../../../platform/platform.ts'
import { streamZip, type ZipEntry } from '../../../platform/zip-stream.ts'
import type { Accounts, User } from '../../accounts/index.ts'
import type { SiteParts } from '../parts.ts'
import { type Deleter, deleteAccount, handleErasures, hideDeparted, PARTS, type Part } from './deletion.ts'
import { jsonFile } from './export-files.ts'
import type { DataHolder } from './holder.ts'
import { eraseReportsAbout, eraseSiteData } from './site-erase.ts'
import { exportSiteData } from './site-export.ts'

const EXPORTS_PER_HOUR = 5

export interface PersonalData {
  register(module: ModuleName, holder: DataHolder): void
  /** Takes effect when it resolves. Jobs do the rest. */
  deleteAccount(id: string, by: Deleter): Promise<void>
}

export interface Privacy extends PersonalData {
  /** A zip, which is made as it is read. */
  exportData(user: User): Promise<Readable>
  start(): Promise<void>
}

function readMe({ username }: User, nowMs: number, missing: Part[]): string {
  const names = missing.join(', ')
  return [
    `The data of @${username}, as of ${toTime(nowMs)}. Lists are JSON, and times are in UTC.`,
    'It leaves out passwords and keys, and whatever you may not see now, such as results that are withheld.',
    names && `NOT INCLUDED: ${names}. These modules are turned off, and may still hold data of yours. Ask an admin.`,
    `@${username} のデータです（${toTime(nowMs)} 時点）。一覧は JSON 形式で、時刻は UTC です。`,
    'パスワードとキー、および未公開の結果など現在閲覧できないものは含まれません。',
    names &&
      `含まれないもの: ${names}。これらのモジュールは無効になっており、データが残っている場合があります。管理者に問い合わせてください。`,
  ]
    .filter(Boolean)
    .map((line) => `${line}\n`)
    .join('\n')
}

export function createPrivacy(platform: Platform, accounts: Accounts, site: SiteParts): Privacy {
  const holders = new Map<Part, DataHolder>()
  const deps = { platform, accounts, audit: site.audit, holders }
  const exports = platform.rateLimit({
    name: 'site.export',
    allowed: EXPORTS_PER_HOUR,
    windowMs: HOUR_MS,
    message: `An account may export its data ${EXPORTS_PER_HOUR} times an hour`,
  })

  function register(part: Part, holder: DataHolder): void {
    holders.set(part, holder)
    handleErasures(platform, part, async (person, pass) => {
      await holder.erase(person, pass)
      await eraseReportsAbout(platform.db.tables(), site.reports, part, person.id, pass.signal)
    })
  }

  register('site', {
    exportFiles: async (user) => exportSiteData(platform.db.tables(), site, user),
    erase: (person, { signal }) => eraseSiteData(platform.db.tables(), accounts.directory, person, signal),
  })

  return {
    register,
    deleteAccount: (id, by) => deleteAccount(deps, id, by),
    start: () => hideDeparted(deps),
    async exportData(user) {
      await exports.consume(user.id)
      const missing = PARTS.filter((part) => !holders.has(part))
      const entries: ZipEntry[] = [
        { path: 'README.txt', open: async () => readMe(user, platform.clock.now(), missing) },
        jsonFile('account.json', () => accounts.readOwnData(user.id)),
      ]
      for (const [part, holder] of holders) {
        for (const file of await holder.exportFiles(user)) entries.push({ ...file, path: `${part}/${file.path}` })
      }
      return streamZip(entries)
    },
  }
}
