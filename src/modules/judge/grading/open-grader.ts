import { discoverLanguage, LANGUAGES, unavailable } from '../languages/index.ts'
import { openSandbox, SandboxError, type SandboxStatus } from '../sandbox/index.ts'
import { grade } from './grade.ts'
import type { Grader, GraderOptions } from './grader-types.ts'
import { openJuryCache } from './jury-cache.ts'
import type { JuryHost } from './jury-program.ts'

/** Tests the sandbox and each language on this host. What is missing shows in the statuses; it is never thrown. */
export async function openGrader(options: GraderOptions): Promise<Grader> {
  const { status, ready } = await openSandbox(options)
  const found = await Promise.all(
    LANGUAGES.map((language) =>
      ready
        ? discoverLanguage(language, { ...ready, searchPath: options.searchPath })
        : unavailable(language, whyNoSandbox(status)),
    ),
  )
  const juryHost: JuryHost = {
    runtimeOf: (id) => found.find(({ status }) => status.id === id)?.runtime,
    cache: openJuryCache(ready?.cacheFolder ?? options.cacheDir),
  }
  return {
    sandbox: status,
    languages: found.map((language) => language.status),
    async grade(request) {
      const language = found.find(({ status }) => status.id === request.languageId)
      if (!language) throw new SandboxError(`There is no language ${JSON.stringify(request.languageId)}.`)
      if (!language.runtime)
        throw new SandboxError(`${language.status.name} is not available. ${language.status.reason}`)
      return grade(language.runtime, juryHost, request)
    },
  }
}

function whyNoSandbox({ checks }: SandboxStatus): string {
  return ['There is no working sandbox.', ...checks.filter(({ ok }) => !ok).map(({ detail }) => detail)].join(' ')
}
