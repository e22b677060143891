import { openProblem, writePackage } from './packages.ts'

/** The default output validator with no flags. */
export const EXACT = {
  kind: 'tokens',
  caseSensitive: false,
  spaceSensitive: false,
  absoluteTolerance: null,
  relativeTolerance: null,
}

/** Reads DOUBLING with these changes. */
export const read = (changes, name?) => openProblem(writePackage(changes, name))
export const yaml = (text) => ({ 'problem.yaml': text })
export const pair = (name) => ({ [`data/${name}.in`]: '1\n', [`data/${name}.ans`]: '2\n' })
