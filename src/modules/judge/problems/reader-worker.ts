// The thread that reads what setters upload. A hostile statement or settings file can take a second to parse.
import { answerCalls } from '../../../platform/threads/answer-calls.ts'
import { readClicsUploads } from '../contests/entrants/read-files.ts'
import { openPackage, type PackagedProblem } from '../packages/index.ts'
import { readRoster } from '../rosters/read-roster.ts'
import { inspectStatement, renderStatement, type TextFormat } from '../statements/index.ts'
import { readTests } from './setting/read-tests.ts'

const calls = {
  /** What it unpacks stays below `scratchParent`, which the caller removes even if this thread dies. */
  async readPackage(path: string, name: string | undefined, scratchParent: string): Promise<PackagedProblem[]> {
    return (await openPackage(path, { name, scratchParent })).problems
  },
  renderStatement(format: TextFormat, source: string, assetUrls: Map<string, string>, titles: string[]): string {
    return renderStatement({ format, source, titles, assetUrl: (name) => assetUrls.get(name) })
  },
  missingImages(format: TextFormat, source: string, assetUrls: Map<string, string>): string[] {
    return inspectStatement({ format, source, assetUrl: (name) => assetUrls.get(name) }).missingImages
  },
  readTests,
  readRoster,
  readClicsUploads,
}

export type ReaderCalls = typeof calls

await answerCalls(calls)
