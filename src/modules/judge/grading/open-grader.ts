import {
  type Discovery,
  discoverLanguage,
  LANGUAGES,
  languageOfFile,
  type Runtime,
  recallLanguage,
  unavailable,
} from '../languages/index.ts'
import { openSandbox, SandboxError, type SandboxStatus } from '../sandbox/index.ts'
import { grade } from './grade.ts'
import type { Grader, GraderOptions } from './grader-types.ts'
import { openJuryCache } from './jury-cache.ts'
import type { JuryHost } from './jury-program.ts'

/** Tests the sandbox now, and each language when it is needed. What is missing shows in the statuses; it is never thrown. */
export async function openGrader(options: GraderOptions): Promise<Grader> {
  const { status, ready } = await openSandbox(options)
  const { languages = LANGUAGES, searchPath, signal } = options
  const host = ready && { ...ready, searchPath, signal }
  const discoveries = new Map<string, Promise<Discovery>>()

  async function discover(id: string): Promise<Discovery> {
    const language = languages.find((each) => each.id === id)
    if (!language) return unavailable({ id, name: id }, 'There is no such language.')
    if (!host) return unavailable(language, whyNoSandbox(status))
    const discovery = discoveries.get(id) ?? discoverLanguage(language, host)
    discoveries.set(id, discovery)
    return discovery
  }

  async function runtimeOf(id: string): Promise<Runtime> {
    const found = await discover(id)
    if (!found.runtime) throw new SandboxError(`${found.status.name} is not available. ${found.status.reason}`)
    return found.runtime
  }

  const juryHost: JuryHost = {
    runtimeOf: async (id) => (await discover(id)).runtime,
    cache: openJuryCache(ready?.cacheFolder ?? options.cacheDir),
  }
  return {
    sandbox: status,
    languageOfFile: (fileName) => languageOfFile(fileName, languages),
    examine: async (id) => (await discover(id)).status,
    async examineQuickly(id) {
      const language = languages.find((each) => each.id === id)
      if (!host || !language?.isSlowToTest) return (await discover(id)).status
      const known = await recallLanguage(language, host)
      return known?.status ?? { ...unavailable(language, 'Its self-test has yet to end.').status, is_pending: true }
    },
    grade: async (request) => grade(await runtimeOf(request.languageId), juryHost, request),
  }
}

function whyNoSandbox({ checks }: SandboxStatus): string {
  return ['There is no working sandbox.', ...checks.filter(({ ok }) => !ok).map(({ detail }) => detail)].join(' ')
}
