import type { Language } from './language.ts'

/**
 * Checks the syntax, and records in package.json whether the source is CommonJS or a module, which older versions of
 * Node cannot tell by themselves. Node goes by /proc/self/exe because its own path may be out of reach.
 */
export const CHECK_SYNTAX = `
const source = fs.readFileSync('main.js', 'utf8').replace(/^#!/, '//')
let type = 'commonjs'
let isValid = true
try {
  vm.compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname'])
} catch {
  isValid = false
  if (/\\b(import|export|await)\\b/.test(source)) type = 'module'
}
fs.writeFileSync('package.json', JSON.stringify({ type }))
if (!isValid) {
  const { status } = child_process.spawnSync('/proc/self/exe', ['--check', 'main.js'], { stdio: 'inherit' })
  process.exitCode = status === 0 ? 0 : 1
}`

export const NODE_FOR_PROGRAM = ['{program}', '--max-old-space-size={heapMb}', '--stack-size={stackKb}']

export const javascript: Language = {
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  programs: ['node', 'nodejs'],
  locate: ['-p', 'process.execPath'],
  // Distributions keep parts of Node there.
  readable: ['/usr/share/nodejs', '/usr/share/icu'],
  // Node refuses to start when it is denied the system's OpenSSL settings.
  environment: { OPENSSL_CONF: '/dev/null' },
  sourceName: 'main.js',
  compile: ['{program}', '-e', CHECK_SYNTAX],
  run: [...NODE_FOR_PROGRAM, 'main.js'],
  allowance: { timeMs: 100, memoryKb: 64 * 1024 },
  outOfMemory: ['JavaScript heap out of memory', 'Array buffer allocation failed'],
  selfTest: `import { readFileSync } from 'node:fs'
const [a, b] = readFileSync('/dev/stdin', 'utf8').split(' ').map(Number)
console.log(a + b)
`,
  installHint: 'apt-get install nodejs',
}
