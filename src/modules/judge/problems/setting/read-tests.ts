import type { ZipFile } from 'yauzl'
import { localContent } from '../../packages/list-folder.ts'
import { listZip, openZip } from '../../packages/list-zip.ts'
import { SAMPLE } from '../../packages/plain/read-plain.ts'
import { invalid } from '../../packages/refusals.ts'
import { createScratch } from '../../packages/scratch.ts'
import { testFilePreparer } from '../../packages/test-data.ts'
import { pairTests } from '../../packages/test-pairs.ts'
import { buildTree, type Entry, filesUnder } from '../../packages/tree.ts'
import type { FormFile } from '../form-files.ts'

/** `input` and `answer` are local paths. */
export interface UploadedTest {
  name: string
  isSample: boolean
  input: string
  answer: string
  sizeBytes: number
}

/** Pairs and cleans loose files and zips as the importers do. What it unpacks stays below `scratchParent`. */
export async function readTests(files: FormFile[], scratchParent: string): Promise<UploadedTest[]> {
  const scratch = await createScratch(scratchParent)
  const label = files[0]?.name ?? 'upload'
  const zips: ZipFile[] = []
  try {
    let entries: Entry[] = []
    for (const { name, path, sizeBytes } of files) {
      if (/\.zip$/i.test(name)) {
        const zip = await openZip(path, name)
        zips.push(zip)
        entries = entries.concat(await listZip(zip, name, scratch))
      } else entries.push({ path: name, content: localContent(path, sizeBytes) })
    }
    const root = await buildTree(entries, label)
    const pairs = pairTests(root, filesUnder(root))
    if (pairs.length === 0) throw invalid(label, 'there are no tests, as NAME.in and NAME.out')
    const wrapping = wrappingOf(pairs.map(({ name }) => name))
    const prepare = testFilePreparer(scratch)
    const tests: UploadedTest[] = []
    for (const { name, input, answer } of pairs) {
      const sizeBytes = input.content.sizeBytes + answer.content.sizeBytes
      tests.push({
        name: name.slice(wrapping.length),
        isSample: SAMPLE.test(name),
        input: await prepare(input),
        answer: await prepare(answer),
        sizeBytes,
      })
    }
    return tests
  } finally {
    for (const zip of zips) zip.close()
  }
}

/** The folders around all tests, such as `tests/`, as far as they say nothing about them. */
function wrappingOf(names: string[]): string {
  let wrapping = ''
  for (const folder of names[0]?.split('/').slice(0, -1) ?? []) {
    const next = `${wrapping}${folder}/`
    if (/^(samples?|examples?|secret)$/i.test(folder) || !names.every((name) => name.startsWith(next))) break
    wrapping = next
  }
  return wrapping
}
