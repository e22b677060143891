import { CHECK_SYNTAX, javascript, NODE_FOR_PROGRAM } from './javascript.ts'
import type { Language } from './language.ts'

/** Types are removed, not checked. `require` is made global because tsc lets a source mix it with `import`. */
const TRANSPILE = `
try {
  const { code, map } = require(process.argv[1]).transformSync(fs.readFileSync('main.ts', 'utf8'), {
    mode: 'transform',
    filename: 'main.ts',
    sourceMap: true,
    transform: { noEmptyExport: true },
  })
  fs.writeFileSync('main.js', code + '\\n//# sourceMappingURL=main.js.map')
  fs.writeFileSync('main.js.map', map)
  fs.writeFileSync('require.cjs', 'globalThis.require = require')
} catch (error) {
  const place = error.startLine ? 'main.ts:' + error.startLine + ': ' : ''
  console.error(place + 'error: ' + (error.message ?? error) + '\\n' + (error.snippet ?? ''))
  process.exit(1)
}`

export const typescript: Language = {
  ...javascript,
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  sourceName: 'main.ts',
  attached: { 'swc.cjs': '@swc/wasm-typescript' },
  // The transpiler ends before optimising it would pay.
  compile: ['{program}', '--liftoff-only', '-e', TRANSPILE + CHECK_SYNTAX, '{attached}/swc.cjs'],
  run: [...NODE_FOR_PROGRAM, '--enable-source-maps', '--require', './require.cjs', 'main.js'],
  selfTest: `import { readFileSync } from 'node:fs'
const [a, b]: number[] = readFileSync('/dev/stdin', 'utf8').split(' ').map(Number)
console.log(a + b)
`,
}
