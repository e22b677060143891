import { posix } from 'node:path'
import type { Checker, TestGroup } from '../../grading/task.ts'
import { parseValidatorFlags } from '../../grading/validator-flags.ts'
import { blaming, invalid, listSome, unsupported } from '../refusals.ts'
import { parseYaml, readSettingsText } from '../settings-file.ts'
import { testFilePreparer } from '../test-data.ts'
import { filesUnder, findFile, type PackageFile, type PackageFolder, pathWithin, readTextFile } from '../tree.ts'
import type { DataGroup } from './data-group.ts'
import { type Reading, withConstants } from './reading.ts'
import { TestYaml, UNUSED_TEST_KEYS } from './schemas.ts'

interface Walk {
  reading: Reading
  data: PackageFolder
  problemFlags: string[]
  checkerWith(flags: string[]): Checker
  /** Null stands for an empty file. */
  groups: TestGroup<PackageFile | null>[]
  used: Set<PackageFile>
  unknownKeys: Set<string>
}

/** Folders of data/ that test the package's validators, and descriptions or pictures of tests. */
const NOT_FOR_JUDGING = /^(invalid_\w+|valid_\w+|bad)\/|\.(desc|hint|interaction|png|jpe?g|svg)$/
const MAX_LINK_BYTES = 200

interface Tests {
  groups: TestGroup[]
  largestAnswerBytes: number
}

export async function readTests(reading: Reading, hasValidator: boolean): Promise<Tests & { tree: DataGroup }> {
  const { folder, settings, notes } = reading
  const noTests = invalid(posix.join(folder.path, 'data/secret'), 'there are no tests, as NAME.in and NAME.ans')
  const data = folder.folders.get('data')
  if (!data) throw noTests

  const problemFlags = settings.yaml.validator_flags ?? settings.ini.special_compare_args ?? []
  const flagsPath = settings.yaml.validator_flags ? settings.yamlPath : settings.iniPath
  const kind = settings.isInteractive ? 'interactor' : 'program'
  const checkerWith = hasValidator ? (args: string[]): Checker => ({ kind, args }) : parseValidatorFlags
  const problemChecker = blaming(flagsPath, () => checkerWith(problemFlags))
  const walk: Walk = { reading, data, problemFlags, checkerWith, groups: [], used: new Set(), unknownKeys: new Set() }
  const { yaml, checker } = await readTestSettings(walk, groupFile(data), problemChecker)
  const tree: DataGroup = { name: '', path: (groupFile(data) ?? data).path, yaml, members: [] }
  for (const name of ['sample', 'secret']) {
    const child = data.folders.get(name)
    if (child) tree.members.push(...(await visit(walk, child, checker)))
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
  return { ...(await prepareFiles(walk)), tree }
}

/** Tests and subfolders are taken together in the order of their names, as the format says. Gives no group for a folder without tests. */
async function visit(walk: Walk, folder: PackageFolder, inherited: Checker): Promise<DataGroup[]> {
  const { isInteractive } = walk.reading.settings
  const { yaml, checker: folderChecker } = await readTestSettings(walk, groupFile(folder), inherited)
  const members: DataGroup['members'] = []
  const groupName = pathWithin(walk.data, folder)
  const inputs = new Map<string, PackageFile>()
  for (const file of folder.files.values()) {
    if (file.name.endsWith('.interaction') && !isInteractive) {
      throw invalid(file.path, 'this is an interaction, but problem.yaml does not say that the problem is interactive')
    }
    if (/\.in$/i.test(file.name)) inputs.set(file.name.slice(0, -3), file)
  }

  let group: TestGroup<PackageFile | null> | undefined
  for (const name of [...new Set([...inputs.keys(), ...folder.folders.keys()])].sort()) {
    const input = inputs.get(name)
    const child = folder.folders.get(name)
    if (child && name.endsWith('.files')) throw unsupported(child.path, 'tests with extra input files')
    if (child && input) throw invalid(input.path, 'a test and a folder have the same name')
    if (child) members.push(...(await visit(walk, child, folderChecker)))
    if (!input) continue

    const answer = folder.files.get(`${name}.ans`) ?? folder.files.get(`${name}.ANS`) ?? null
    if (!answer && !isInteractive)
      throw invalid(`${folder.path}/${name}.ans`, `the answer file for ${input.name} is missing`)
    const { checker } = await readTestSettings(walk, folder.files.get(`${name}.yaml`), folderChecker)
    const test = { name: `${groupName}/${name}`, input, answer }
    // A group has one checker and runs without a break, so a folder may need several.
    if (!group || group !== walk.groups.at(-1) || JSON.stringify(group.checker) !== JSON.stringify(checker)) {
      const isSample = /^sample(\/|$)/.test(groupName) && !isInteractive
      group = { name: group ? test.name : groupName, isSample, checker, tests: [] }
      walk.groups.push(group)
    }
    group.tests.push(test)
    members.push(test.name)
    walk.used.add(input).add(answer ?? input)
  }

  const orphan = [...folder.files.values()].find((file) => /\.ans$/i.test(file.name) && !walk.used.has(file))
  if (orphan) throw invalid(`${orphan.path.slice(0, -4)}.in`, `the input file for ${orphan.name} is missing`)
  return members.length > 0 ? [{ name: groupName, path: (groupFile(folder) ?? folder).path, yaml, members }] : []
}

function groupFile(folder: PackageFolder): PackageFile | undefined {
  return folder.files.get('test_group.yaml') ?? folder.files.get('testdata.yaml')
}

/** The nearest file that sets flags replaces those of the folders above. problem.yaml's flags always come first. */
async function readTestSettings(
  walk: Walk,
  file: PackageFile | undefined,
  inherited: Checker,
): Promise<{ yaml: TestYaml | undefined; checker: Checker }> {
  if (!file) return { yaml: undefined, checker: inherited }
  walk.used.add(file)
  const yaml = parseYaml(file.path, withConstants(walk.reading, file.path, await readSettingsText(file)), TestYaml)
  if (yaml.args?.length) throw unsupported(file.path, 'command-line arguments for submissions (args)')
  if (yaml.grading === 'custom') throw unsupported(file.path, 'custom graders')
  if (yaml.static_validation_score) throw unsupported(file.path, 'static validators')
  for (const key of Object.keys(yaml)) {
    if (!Object.hasOwn(TestYaml.shape, key) && !UNUSED_TEST_KEYS.includes(key)) walk.unknownKeys.add(key)
  }
  const flags = yaml.output_validator_args ?? yaml.output_validator_flags
  return {
    yaml,
    checker: flags ? blaming(file.path, () => walk.checkerWith([...walk.problemFlags, ...flags])) : inherited,
  }
}

async function prepareFiles(walk: Walk): Promise<Tests> {
  const { scratch } = walk.reading
  const prepareFile = testFilePreparer(scratch)
  const prepare = (file: PackageFile | null): Promise<string> => (file ? prepareFile(file) : scratch.write('', ''))
  const groups: TestGroup[] = []
  let largestAnswerBytes = 0
  for (const group of walk.groups) {
    const tests = []
    for (const { name, input, answer } of group.tests) {
      if (input) await refuseFlattenedLink(walk, input)
      largestAnswerBytes = Math.max(largestAnswerBytes, answer?.content.sizeBytes ?? 0)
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
