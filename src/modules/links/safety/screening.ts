import { Refusal } from '../../../contracts/errors.ts'
import type { SafetyOverview, TakeDownCause, Threat } from '../../../contracts/links/safety.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { Outage } from '../../../platform/outage.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { Domains } from '../domains/index.ts'
import type { Part } from '../part.ts'
import { type Canonical, canonicalise, hostAndParents } from './canonical.ts'
import { entriesFor } from './lists/entries.ts'
import { findBlockedNames } from './lists/host-store.ts'
import { openListFile } from './lists/list-file.ts'
import { createSafeBrowsing } from './safe-browsing/client.ts'
import { createAskLater } from './safe-browsing/later.ts'
import type { SafetyTables } from './tables.ts'
import { unsafe } from './target.ts'

type Finding = Exclude<TakeDownCause, 'admin'>

export interface Screening extends Part {
  /** Refuses with `unsafe_target`. It may call another server, so it never runs in a transaction. */
  check(targets: { field: string; url: string }[]): Promise<void>
  /** Brings the lists up to date for `checkOffline` and `isBlocked`. */
  ready(): Promise<void>
  /** Why the URL is refused, without asking another server. */
  checkOffline(url: string): string | undefined
  isBlocked(url: string): boolean
  /** What Safe Browsing suspects each URL of. Throws an `Outage`. */
  suspect(urls: string[]): Promise<(Threat | undefined)[]>
  /** The same for URLs that are about to be saved, under the operator's rule for an outage. */
  suspectNew(urls: string[]): Promise<(Threat | undefined)[]>
  /** Those that a list or an admin blocks now. */
  blockedAmong(urls: string[]): Promise<string[]>
  describe(): Pick<SafetyOverview, 'block_lists' | 'safe_browsing'>
}

/** Google's terms ask for this line and for a warning that claims no certainty. */
const ADVISORY =
  'Advisory provided by Google (https://developers.google.com/safe-browsing/v4/advisory), which may be mistaken'

export const FINDING_MESSAGES: Record<Finding, string> = {
  loop: 'The URL is on a short-link domain of this server',
  blocked: "The URL is on this site's block list",
  malware: `The URL may lead to malware. ${ADVISORY}`,
  deceptive: `The URL may lead to a deceptive site. ${ADVISORY}`,
  unwanted: `The URL may lead to harmful or unwanted software. ${ADVISORY}`,
}

/** Beyond this, reading all blocked hosts is cheaper than naming those in question. */
const MAX_NAMED_HOSTS = 200

const canonicalOf = (url: string): Canonical => canonicalise(new URL(url))

export function createScreening({ platform }: ModuleDeps, domains: Pick<Domains, 'isOwnHost'>): Screening {
  const { primary } = platform.db.tables<SafetyTables>()
  const { blockLists, safeBrowsing: settings } = platform.settings.links
  const files = blockLists.map((path) => openListFile(path, platform.log))
  const safeBrowsing = settings && createSafeBrowsing(platform, settings)
  const askLater = createAskLater(platform)
  let allHosts = new Set<string>()

  const refreshFiles = async (): Promise<void> => void (await Promise.all(files.map((file) => file.refresh())))
  const suspect: Screening['suspect'] = async (urls) => (await safeBrowsing?.lookUp(urls.map(canonicalOf))) ?? []

  function isBlocked(url: string, hosts = allHosts): boolean {
    return entriesFor(canonicalOf(url)).some((entry) => hosts.has(entry) || files.some((file) => file.has(entry)))
  }

  /** A custom domain's root and unknown keys redirect too, so no path of it is a safe target. */
  function findOffline(url: string, hosts = allHosts): Finding | undefined {
    if (domains.isOwnHost(new URL(url))) return 'loop'
    return isBlocked(url, hosts) ? 'blocked' : undefined
  }

  async function applyOutageRule(error: unknown, urls: string[]): Promise<[]> {
    if (!(error instanceof Outage)) throw error
    if (settings?.whenDown === 'allow') return askLater(urls).then(() => [])
    throw new Refusal('unavailable', 'The URL cannot be checked for safety just now', { retryAfterMs: MINUTE_MS })
  }

  const suspectNew: Screening['suspectNew'] = (urls) =>
    suspect(urls).catch((error: unknown) => applyOutageRule(error, urls))

  /** Brings the files up to date, and gives the blocked hosts that may concern these URLs. */
  async function readBlocks(urls: string[]): Promise<Set<string>> {
    const names = [...new Set(urls.flatMap((url) => hostAndParents(canonicalOf(url).host)))]
    const [hosts] = await Promise.all([
      findBlockedNames(primary, names.length > MAX_NAMED_HOSTS ? undefined : names),
      refreshFiles(),
    ])
    return hosts
  }

  return {
    start: refreshFiles,
    suspect,
    suspectNew,
    async blockedAmong(urls) {
      const hosts = await readBlocks(urls)
      return urls.filter((url) => isBlocked(url, hosts))
    },
    isBlocked: (url) => isBlocked(url),
    async ready() {
      await refreshFiles()
      allHosts = await findBlockedNames(primary)
    },
    checkOffline(url) {
      const finding = findOffline(url)
      return finding && FINDING_MESSAGES[finding]
    },
    async check(targets) {
      if (targets.length === 0) return
      function refuseFirst(findings: (Finding | undefined)[]): void {
        for (const [index, { field }] of targets.entries()) {
          const finding = findings[index]
          if (finding) throw unsafe(field, `url_${finding}`, FINDING_MESSAGES[finding])
        }
      }
      const urls = targets.map(({ url }) => url)
      const hosts = await readBlocks(urls)
      refuseFirst(urls.map((url) => findOffline(url, hosts)))
      refuseFirst(await suspectNew(urls))
    },
    describe: () => ({
      block_lists: files.map((file) => file.describe()),
      safe_browsing: settings ? { when_down: settings.whenDown, error: safeBrowsing?.failure() ?? null } : null,
    }),
  }
}
