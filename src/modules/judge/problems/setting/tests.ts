import { posix } from 'node:path'
import { Refusal } from '../../../../contracts/errors.ts'
import {
  MAX_TESTS,
  type ProblemSetup,
  type ScoringChange,
  type TestChange,
  type TestsChange,
  type TestText,
} from '../../../../contracts/judge/setting.ts'
import type { JudgeContext } from '../../context.ts'
import type { Task, TestCase } from '../../grading/index.ts'
import { decodeStrictly } from '../../statements/index.ts'
import type { OpenedFile } from '../files.ts'
import type { FormFile } from '../form-files.ts'
import { requireRoom } from '../quota.ts'
import { storeFile } from '../stage-problem.ts'
import { loadTask } from '../store.ts'
import { MAX_SHOWN_SAMPLE_BYTES } from '../stored-task.ts'
import type { ProblemRow } from '../tables.ts'
import { type Edit, refuse, requireAtMost } from './edit.ts'
import { usualChecker } from './grading-rules.ts'
import { carryScoring, describeGroups, withGroups } from './scoring-rules.ts'
import { storeText } from './sources.ts'
import { groupFor, type ListedTest, listTests, withTestList } from './test-list.ts'
import { editTask } from './versions.ts'

const MAX_EDITED_BYTES = 64 * 1024
const NEW_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_. -]*(\/[\p{L}\p{N}][\p{L}\p{N}_. -]*)*$/u

/** Here `input` and `answer` are keys. */
type StoredChange = Omit<TestsChange, 'revision'>

export function changeTests(edit: Edit, { put, remove, order }: TestsChange): Promise<ProblemSetup> {
  return editTask(edit, 'tests', async (task, keep) => {
    const known = new Set(listTests(task).map(({ test }) => test.name))
    // A text field hides whether its last line has ended, and programs that read lines need it to.
    const store = async (text: string | undefined): Promise<string | undefined> =>
      text === undefined ? undefined : keep(await storeText(edit.judge, /(^|[\r\n])$/.test(text) ? text : `${text}\n`))
    const stored: TestChange[] = []
    for (const [at, { input, answer, ...test }] of put.entries()) {
      const blank = known.has(test.name) && !remove.includes(test.name) ? undefined : ''
      if (blank === '' && !NEW_NAME.test(test.name))
        refuse(`put.${at}.name`, 'invalid', 'Use letters, digits, _, -, . and /')
      stored.push({ ...test, input: await store(input ?? blank), answer: await store(answer ?? blank) })
    }
    return applyChange(task, { put: stored, remove, order })
  })
}

export async function uploadTests(
  edit: Edit,
  files: FormFile[],
  folder: string,
  group: string | undefined,
): Promise<ProblemSetup> {
  const { judge, problem } = edit
  const uploaded = await judge.reader.call('readTests', files, folder)
  await requireRoom(
    judge,
    problem.owner_id,
    uploaded.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0),
  )
  return editTask(edit, 'tests', async (task, keep) => {
    const known = new Set(listTests(task).map(({ test }) => test.name))
    const downloaded = new Map([...known].map((name) => [fileNameOf(name), name]))
    const groups = new Set(describeGroups(task).map(({ name }) => name))
    const store = async (path: string): Promise<string> => keep(await storeFile(judge.blobs, path, judge.stopping))
    const put: TestChange[] = []
    for (const { name, isSample, input, answer } of uploaded) {
      const keys = { input: await store(input), answer: await store(answer) }
      const replaced = [name, `secret/${name}`].find((each) => known.has(each)) ?? downloaded.get(name)
      const byFolder = posix.basename(posix.dirname(name))
      const joins = isSample ? undefined : groups.has(byFolder) ? byFolder : group
      put.push(replaced ? { name: replaced, ...keys } : { name, ...keys, is_sample: isSample, group: joins })
    }
    return applyChange(task, { put, remove: [], order: [] })
  })
}

/** It keeps the folders, so that uploading an edited copy of sample/1 does not replace secret/1. */
function fileNameOf(name: string): string {
  return name.replaceAll('/', '-')
}

function applyChange(task: Task, { put, remove, order }: StoredChange): Task {
  const tests = new Map(listTests(task).map((listed) => [listed.test.name, listed]))
  for (const name of remove) if (!tests.delete(name)) refuse('remove', 'no_such_name', name)
  const groups = describeGroups(task)
  const scored = new Set(groups.flatMap((group) => group.tests))
  const moves = new Map<string, string | null>()
  for (const { name, input, answer, is_sample, group } of put) {
    const old = tests.get(name)
    const isSample = is_sample ?? old?.group.isSample ?? false
    const staysPut = old?.group.isSample === isSample
    tests.set(name, {
      test: { ...old?.test, name, input: input ?? old?.test.input ?? '', answer: answer ?? old?.test.answer ?? '' },
      group: staysPut ? old.group : groupFor(isSample, old?.group.checker ?? usualChecker(task)),
    })
    if (group) moves.set(name, group)
    // Showing or hiding a test that earns points leaves them as they are.
    else if (!old || (!staysPut && !scored.has(name))) moves.set(name, isSample ? null : (groups.at(-1)?.name ?? null))
  }
  requireAtMost('put', tests.size, MAX_TESTS, 'tests')
  return carryScoring(task, withTestList(task, reorder(tests, order)), moves)
}

function reorder(tests: Map<string, ListedTest>, order: string[]): ListedTest[] {
  const moving = new Set(order)
  const arrivals = [...moving].map((name) => tests.get(name) ?? refuse('order', 'no_such_name', name)).reverse()
  return [...tests].map(([name, listed]) => (moving.has(name) && arrivals.pop()) || listed)
}

export function changeScoring(edit: Edit, { groups }: ScoringChange): Promise<ProblemSetup> {
  return editTask(edit, 'scoring', (task) => withGroups(task, groups))
}

async function requireTest({ db }: JudgeContext, problem: ProblemRow, name: string): Promise<TestCase> {
  const found = listTests(await loadTask(db.primary, problem.id, problem.version)).find(
    ({ test }) => test.name === name,
  )
  if (!found) throw new Refusal('not_found', 'The problem has no such test')
  return found.test
}

export async function openTestFile(
  judge: JudgeContext,
  problem: ProblemRow,
  name: string,
  part: 'input' | 'answer',
): Promise<OpenedFile> {
  const test = await requireTest(judge, problem, name)
  return { name: `${fileNameOf(name)}.${part === 'input' ? 'in' : 'ans'}`, content: await judge.blobs.open(test[part]) }
}

export async function showTest(judge: JudgeContext, problem: ProblemRow, name: string): Promise<TestText> {
  const test = await requireTest(judge, problem, name)
  const [input, answer] = await Promise.all([readText(judge, test.input), readText(judge, test.answer)])
  return { input: input.whole, answer: answer.whole, input_start: input.start, answer_start: answer.start }
}

/** `whole` is null for what a text field could not give back unchanged. */
async function readText({ blobs }: JudgeContext, key: string): Promise<{ whole: string | null; start: string }> {
  let bytes = Buffer.alloc(0)
  for await (const chunk of await blobs.open(key)) {
    bytes = Buffer.concat([bytes, chunk])
    if (bytes.length > MAX_EDITED_BYTES) break
  }
  const isEditable = bytes.length <= MAX_EDITED_BYTES && !bytes.includes(0) && !bytes.includes('\r')
  const start = new TextDecoder().decode(bytes.subarray(0, MAX_SHOWN_SAMPLE_BYTES), { stream: true })
  return { whole: (isEditable ? decodeStrictly(bytes, 'utf-8') : undefined) ?? null, start }
}
