import {
  type Discovery,
  discoverLanguage,
  discoverPortable,
  LANGUAGES,
  languageOfFile,
  type Runtime,
  recallLanguage,
  unavailable,
} from '../languages/index.ts'
import { openSandbox, SandboxError, type SandboxStatus } from '../sandbox/index.ts'
import { createAdmission } from './admission.ts'
import { grade } from './grade.ts'
import type { GradeRequest, Grader, GraderOptions, Grading } from './grader-types.ts'
import { openJuryCache } from './jury-cache.ts'
import type { JuryHost } from './jury-program.ts'
import { explainObstacle, findObstacles, juryOf, peakMemoryKb } from './obstacles.ts'
import { measureResources } from './resources.ts'
import { maxScoreOf } from './verdict-rules.ts'

/** Tests the sandbox now, and each language when it is needed. What is missing shows in the statuses; it is never thrown. */
export async function openGrader(options: GraderOptions): Promise<Grader> {
  const { status, ready } = await openSandbox(options)
  const { languages = LANGUAGES, searchPath, signal } = options
  const host = ready && { ...ready, searchPath, signal }
  const isPortable = status.backend === 'portable'
  const resources = measureResources(options.resources)
  const admit = createAdmission(resources)
  const discoveries = new Map<string, Promise<Discovery>>()

  async function discover(id: string): Promise<Discovery> {
    const language = languages.find((each) => each.id === id)
    if (!language) return unavailable({ id, name: id }, 'There is no such language.')
    if (!host)
      return unavailable(language, `There is no working sandbox. ${failuresOf(status)}`, { code: 'no_sandbox' })
    const discovery =
      discoveries.get(id) ??
      (isPortable ? discoverPortable(language, host, failuresOf(status)) : discoverLanguage(language, host))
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

  async function admitAndGrade(request: GradeRequest): Promise<Grading> {
    const { task, languageId } = request
    const runtime = await runtimeOf(languageId)
    const needed = [languageId, ...juryOf(task).map(({ program }) => program.language)]
    const statuses = await Promise.all(needed.map(async (id) => (await discover(id)).status))
    const obstacles = findObstacles(
      { sandbox: status, languages: statuses, memory_kb: resources.memoryKb },
      task,
      languageId,
    )
    if (obstacles.length === 0) {
      return admit(peakMemoryKb(task, runtime.language, languages), request.signal, () =>
        grade(runtime, juryHost, request),
      )
    }
    return {
      ...{ verdict: 'JE', score: 0, maxScore: maxScoreOf(task), timeMs: 0, memoryKb: 0, compileOutput: '' },
      ...{ backend: runtime.sandbox.backend, tests: [], groups: [] },
      fault: obstacles.map(explainObstacle).join(' '),
    }
  }

  return {
    sandbox: status,
    resources,
    languageOfFile: (fileName) => languageOfFile(fileName, languages),
    examine: async (id) => (await discover(id)).status,
    async examineQuickly(id) {
      const language = languages.find((each) => each.id === id)
      if (!host || isPortable || !language?.isSlowToTest) return (await discover(id)).status
      const known = await recallLanguage(language, host)
      return (
        known?.status ?? {
          ...unavailable(language, 'Its self-test has yet to end.', { code: 'pending' }).status,
          is_pending: true,
        }
      )
    },
    grade: admitAndGrade,
  }
}

function failuresOf({ checks }: SandboxStatus): string {
  return checks
    .filter(({ ok }) => !ok)
    .map(({ detail }) => detail)
    .join(' ')
}
