import { posix } from 'node:path'
import type { Checker, TestGroup } from '../../grading/task.ts'
import { parseValidatorFlags } from '../../grading/validator-flags.ts'
import { blaming, invalid, listSome, unsupported } from '../refusals.ts'
import { parseYaml, readSettingsText } from '../settings-file.ts'
import { testFilePreparer } from '../test-data.ts'
import { filesUnder, findFile, type PackageFile, type PackageFolder, pathWithin, readTextFile } from '../tree.ts'
import { type Reading, withConstants } from './reading.ts'
import { TestYaml, UNUSED_TEST_KEYS } from './schemas.ts'

interface Walk {
  reading: Reading
  data: PackageFolder
  problemFlags: string[]
  groups: TestGroup<PackageFile>[]
  used: Set<PackageFile>
  unknownKeys: Set<string>
}

/** Folders of data/ that test the package's validators, and descriptions or pictures of tests. */
const NOT_FOR_JUDGING = /^(invalid_\w+|valid_\w+|bad)\/|\.(desc|hint|png|jpe?g|svg)$/
const VERDICT_CHANGING_FLAGS = ['accept_if_any_accepted', 'always_accept', 'ignore_sample']
const MAX_LINK_BYTES = 200

export async function readTests(reading: Reading): Promise<{ groups: TestGroup[]; largestAnswerBytes: number }> {
  const { folder, settings, notes } = reading
  const noTests = invalid(posix.join(folder.path, 'data/secret'), 'there are no tests, as NAME.in and NAME.ans')
  const data = folder.folders.get('data')
  if (!data) throw noTests

  const problemFlags = settings.yaml.validator_flags ?? settings.ini.special_compare_args ?? []
  const flagsPath = settings.yaml.validator_flags ? settings.yamlPath : settings.iniPath
  const problemChecker = blaming(flagsPath, () => parseValidatorFlags(problemFlags))
  const walk: Walk = { reading, data, problemFlags, groups: [], used: new Set(), unknownKeys: new Set() }
  const checker = await checkerOf(walk, groupFile(data), problemChecker)
  for (const name of ['sample', 'secret']) {
    const child = data.folders.get(name)
    if (child) await visit(walk, child, checker)
  }
  if (walk.groups.length === 0) throw noTests

  const unused = filesUnder(data).filter(
    (file) => !walk.used.has(file) && !NOT_FOR_JUDGING.test(pathWithin(data, file)),
  )
  const lostTest = unused.find(({ name }) => /\.in$/i.test(name))
  if (lostTest) throw invalid(lostTest.path, 'a test must be in data/sample/ or data/secret/')
  if (unused.length > 0) notes.push(`Ignored among the tests: ${listSome(unused.map(({ path }) => path))}.`)
  if (walk.unknownKeys.size > 0) notes.push(`Ignored in the tests' settings: ${listSome([...walk.unknownKeys])}.`)
  if (walk.groups.every(({ isSample }) => isSample))
    notes.push('There are no secret tests, so only samples are judged.')
  return prepareFiles(walk)
}

/** Tests and subfolders are taken together in the order of their names, as the format says. */
async function visit(walk: Walk, folder: PackageFolder, inherited: Checker): Promise<void> {
  const folderChecker = await checkerOf(walk, groupFile(folder), inherited)
  const groupName = pathWithin(walk.data, folder)
  const inputs = new Map<string, PackageFile>()
  for (const file of folder.files.values()) {
    if (file.name.endsWith('.interaction')) throw unsupported(file.path, 'interactive and multi-pass problems')
    if (/\.in$/i.test(file.name)) inputs.set(file.name.slice(0, -3), file)
  }

  let group: TestGroup<PackageFile> | undefined
  for (const name of [...new Set([...inputs.keys(), ...folder.folders.keys()])].sort()) {
    const input = inputs.get(name)
    const child = folder.folders.get(name)
    if (child && name.endsWith('.files')) throw unsupported(child.path, 'tests with extra input files')
    if (child && input) throw invalid(input.path, 'a test and a folder have the same name')
    if (child) await visit(walk, child, folderChecker)
    if (!input) continue

    const answer = folder.files.get(`${name}.ans`) ?? folder.files.get(`${name}.ANS`)
    if (!answer) throw invalid(`${folder.path}/${name}.ans`, `the answer file for ${input.name} is missing`)
    const checker = await checkerOf(walk, folder.files.get(`${name}.yaml`), folderChecker)
    const test = { name: `${groupName}/${name}`, input, answer }
    // A group has one checker and runs without a break, so a folder may need several.
    if (!group || group !== walk.groups.at(-1) || JSON.stringify(group.checker) !== JSON.stringify(checker)) {
      group = { name: group ? test.name : groupName, isSample: /^sample(\/|$)/.test(groupName), checker, tests: [] }
      walk.groups.push(group)
    }
    group.tests.push(test)
    walk.used.add(input).add(answer)
  }

  const orphan = [...folder.files.values()].find((file) => /\.ans$/i.test(file.name) && !walk.used.has(file))
  if (orphan) throw invalid(`${orphan.path.slice(0, -4)}.in`, `the input file for ${orphan.name} is missing`)
}

function groupFile(folder: PackageFolder): PackageFile | undefined {
  return folder.files.get('test_group.yaml') ?? folder.files.get('testdata.yaml')
}

/** The nearest file that sets flags replaces those of the folders above. problem.yaml's flags always come first. */
async function checkerOf(walk: Walk, file: PackageFile | undefined, inherited: Checker): Promise<Checker> {
  if (!file) return inherited
  walk.used.add(file)
  const yaml = parseYaml(file.path, withConstants(walk.reading, file.path, await readSettingsText(file)), TestYaml)
  if (yaml.args?.length) throw unsupported(file.path, 'command-line arguments for submissions (args)')
  if (yaml.grading === 'custom') throw unsupported(file.path, 'custom graders')
  if (yaml.static_validation_score) throw unsupported(file.path, 'static validators')
  const graderFlag = yaml.grader_flags?.find((flag) => VERDICT_CHANGING_FLAGS.includes(flag))
  if (graderFlag) throw unsupported(file.path, `grader flags such as ${graderFlag}`)
  for (const key of Object.keys(yaml)) {
    if (!Object.hasOwn(TestYaml.shape, key) && !UNUSED_TEST_KEYS.includes(key)) walk.unknownKeys.add(key)
  }
  const flags = yaml.output_validator_args ?? yaml.output_validator_flags
  return flags ? blaming(file.path, () => parseValidatorFlags([...walk.problemFlags, ...flags])) : inherited
}

async function prepareFiles(walk: Walk): Promise<{ groups: TestGroup[]; largestAnswerBytes: number }> {
  const prepare = testFilePreparer(walk.reading.scratch)
  const groups: TestGroup[] = []
  let largestAnswerBytes = 0
  for (const group of walk.groups) {
    const tests = []
    for (const { name, input, answer } of group.tests) {
      await refuseFlattenedLink(walk, input)
      largestAnswerBytes = Math.max(largestAnswerBytes, answer.content.sizeBytes)
      tests.push({ name, input: await prepare(input), answer: await prepare(answer) })
    }
    groups.push({ ...group, tests })
  }
  return { groups, largestAnswerBytes }
}

/** Git on Windows checks a link out as a file that holds the target's path, which would then be judged as data. */
async function refuseFlattenedLink({ data }: Walk, input: PackageFile): Promise<void> {
  if (input.content.sizeBytes > MAX_LINK_BYTES) return
  const text = await readTextFile(input, MAX_LINK_BYTES)
  if (/^\.\.\/.*\.in$/.test(text) && findFile(data, posix.join(pathWithin(data, input), '..', text))) {
    throw invalid(input.path, "this was a link, but now holds its target's path; put a copy of the target here")
  }
}
