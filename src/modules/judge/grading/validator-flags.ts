import { Refusal } from '../../../contracts/errors.ts'
import type { TokenChecker } from './task.ts'

const TOLERANCE = /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

/** Reads the arguments of the ICPC default output validator, one word each. A later tolerance replaces an earlier one. */
export function parseValidatorFlags(flags: string[]): TokenChecker {
  const checker: TokenChecker = {
    kind: 'tokens',
    caseSensitive: false,
    spaceSensitive: false,
    absoluteTolerance: null,
    relativeTolerance: null,
  }
  const words = flags.values()
  for (const flag of words) {
    switch (flag) {
      case 'case_sensitive':
        checker.caseSensitive = true
        break
      case 'space_change_sensitive':
        checker.spaceSensitive = true
        break
      case 'float_absolute_tolerance':
        checker.absoluteTolerance = parseTolerance(flag, words.next().value)
        break
      case 'float_relative_tolerance':
        checker.relativeTolerance = parseTolerance(flag, words.next().value)
        break
      case 'float_tolerance':
        checker.absoluteTolerance = parseTolerance(flag, words.next().value)
        checker.relativeTolerance = checker.absoluteTolerance
        break
      default:
        throw new Refusal('package_invalid', `The default output validator has no flag ${quote(flag)}`)
    }
  }
  return checker
}

function parseTolerance(flag: string, word: string | undefined): number {
  if (word !== undefined && word.length <= 100 && TOLERANCE.test(word) && Number.isFinite(Number(word))) {
    return Number(word)
  }
  const found = word === undefined ? 'nothing' : quote(word)
  throw new Refusal(
    'package_invalid',
    `The validator flag ${flag} needs a number of 0 or more, but ${found} follows it`,
  )
}

function quote(word: string): string {
  return JSON.stringify(word.slice(0, 60))
}
