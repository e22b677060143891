import { readdirSync } from 'node:fs'
import { Compiler } from '@swc/core'
import { cruise, format } from 'dependency-cruiser'
import config from '../.dependency-cruiser.cjs'

// dependency-cruiser has no option that turns on JSX in swc.
const { parseFileSync } = Compiler.prototype
Compiler.prototype.parseFileSync = function (path, options) {
  return parseFileSync.call(this, path, { ...options, tsx: path.endsWith('.tsx') })
}

const ROOTS = ['src', 'web']
const { enhancedResolveOptions, ...options } = config.options
const ruleSet = { forbidden: config.forbidden }
const { output: result } = await cruise(ROOTS, { ...options, validate: true, ruleSet }, enhancedResolveOptions)

// Without a parser that it can use, dependency-cruiser reads nothing and passes.
const read = new Set(result.modules.map((module) => module.source))
const unread = ROOTS.flatMap((root) =>
  readdirSync(root, { recursive: true }).map((path) => `${root}/${path}`.replaceAll('\\', '/')),
).filter((path) => /(?<!\.test|\.d)\.tsx?$/.test(path) && !read.has(path))
if (unread.length > 0 || result.summary.totalDependenciesCruised === 0) {
  console.error(`The import check did not read: ${unread.join(', ') || 'any import'}`)
  process.exit(1)
}

const { output, exitCode } = await format(result, { outputType: 'err' })
console.log(output)
process.exitCode = exitCode === 0 ? 0 : 1
