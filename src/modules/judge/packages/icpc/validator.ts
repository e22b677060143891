import type { JuryProgram } from '../../grading/task.ts'
import { languageOfFile } from '../../languages/catalogue.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import { invalid, shorten, unsupported } from '../refusals.ts'
import { checkSize, filesUnder, type PackageFile, type PackageFolder, pathWithin } from '../tree.ts'
import { isPython2, sourceFile } from './programs.ts'
import type { Reading } from './reading.ts'

const MAX_FILES = 100
const DOCUMENT = /^(readme|license)(\.|$)|\.md$/i
const LANGUAGES = ['c', 'cpp', 'python']

/** Undefined when the default validator decides. */
export async function readValidator(reading: Reading): Promise<JuryProgram | undefined> {
  const { folder, settings, notes } = reading
  const { yaml, yamlPath, version, isInteractive } = settings
  const home = folder.folders.get('output_validator') ?? folder.folders.get('output_validators')
  const stray = folder.files.get('output_validator')
  if (stray) throw invalid(stray.path, 'this must be a folder that holds the validator')
  const isAskedFor = isInteractive || yaml.validation?.includes('custom')
  if (!home) {
    if (isAskedFor) throw invalid(yamlPath, 'it needs an output validator, but there is none in output_validator/')
    return undefined
  }
  if (!isAskedFor && yaml.validation?.length) {
    notes.push(`${shorten(home.path)} is ignored, as problem.yaml asks for default validation.`)
    return undefined
  }
  if (!isAskedFor && version === 'legacy' && home.name === 'output_validators') {
    throw invalid(yamlPath, `say "validation: custom" to use ${home.name}/, or "validation: default" to ignore it`)
  }
  return readProgram(reading, programFolder(home))
}

/** The program is the folder itself, or the one folder in it. */
function programFolder(home: PackageFolder): PackageFolder {
  const files = [...home.files.keys()].filter((name) => !DOCUMENT.test(name))
  const sources = files.filter((name) => languageOfFile(name))
  if (home.name === 'output_validators' && sources.length + home.folders.size > 1) {
    throw unsupported(home.path, 'problems with several output validators')
  }
  const [only, ...others] = home.folders.values()
  return only && others.length === 0 && files.length === 0 ? only : home
}

async function readProgram(reading: Reading, folder: PackageFolder): Promise<JuryProgram> {
  const script = folder.files.get('build') ?? folder.files.get('run')
  if (script) throw unsupported(script.path, 'output validators with build or run scripts')
  const all = filesUnder(folder).filter(({ name }) => !DOCUMENT.test(name))
  if (all.length > MAX_FILES) throw invalid(folder.path, `the validator has more than ${MAX_FILES} files`)

  const sources = [...folder.files.values()].filter(({ name }) => languageOfFile(name))
  const [language, ...others] = new Set(sources.map(({ name }) => languageOfFile(name)))
  if (others.length > 0) throw unsupported(folder.path, 'output validators that mix languages')
  if (!language || !LANGUAGES.includes(language)) {
    throw unsupported(folder.path, 'output validators in languages other than C, C++ and Python 3')
  }
  const main = language === 'python' ? entryPoint(sources) : sources[0]
  if (!main) throw invalid(folder.path, 'the validator has several Python files, and no __main__.py to start from')
  if (await isPython2(main)) throw unsupported(main.path, 'output validators in Python 2')

  const files = []
  for (const file of all) {
    checkSize(file, PACKAGE_LIMITS.solutionBytes)
    const isText = languageOfFile(file.name) || /\.(h|hh|hpp)$/.test(file.name)
    files.push({
      name: pathWithin(folder, file),
      file: await (isText ? sourceFile(reading, file) : file.content.localPath()),
    })
  }
  return { protocol: 'icpc', language, files, main: main.name, ...scoreFileOf(reading), ...allowanceOf(reading) }
}

function entryPoint(sources: PackageFile[]): PackageFile | undefined {
  const named = (wanted: string): PackageFile | undefined => sources.find(({ name }) => name === wanted)
  return sources.length === 1 ? sources[0] : (named('__main__.py') ?? named('main.py'))
}

function scoreFileOf({ settings: { isScored, yaml } }: Reading): Pick<JuryProgram, 'scoreFile'> {
  return isScored && yaml.validation ? { scoreFile: yaml.validation.includes('score') ? 'required' : 'forbidden' } : {}
}

function allowanceOf({ settings }: Reading): Pick<JuryProgram, 'limits'> {
  const { validation_time: seconds, validation_memory: memory, validation_output: output } = settings.yaml.limits ?? {}
  if (!seconds && !memory && !output) return {}
  return {
    limits: {
      ...(seconds && { timeLimitMs: Math.round(seconds * 1000) }),
      ...(memory && { memoryLimitKb: Math.round(memory * 1024) }),
      ...(output && { outputLimitKb: Math.round(output * 1024) }),
    },
  }
}
