import type { StoredBlob } from '../../../../platform/blobs/blobs.ts'
import type { JudgeContext } from '../../context.ts'
import { languageOfFile } from '../../languages/index.ts'
import { refuse } from './edit.ts'

/** As an importer would leave it: with LF line ends and no BOM. */
export function storeText({ blobs }: JudgeContext, text: string): Promise<StoredBlob> {
  const lineEnd = text.includes('\n') ? /\r{1,2}\n/g : /\r/g
  return blobs.put('judge', Buffer.from(text.replace(/^\ufeff/, '').replace(lineEnd, '\n')))
}

/** An operator's own language is known only to a process that judges. */
export async function requireLanguageOf({ host }: JudgeContext, field: string, name: string): Promise<string> {
  const language = languageOfFile(name) ?? (await host?.grader())?.languageOfFile(name)
  return language ?? refuse(field, 'unknown_language', `The extension of ${name} names no language`)
}
