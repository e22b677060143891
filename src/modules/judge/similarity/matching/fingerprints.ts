import { syntaxOf } from './syntaxes.ts'
import { type Token, tokenize } from './tokens.ts'

export interface Source {
  language: string
  source: string
}

export interface Fingerprinted {
  family: string
  /** Each once. */
  prints: Uint32Array
}

/** The tokens in one fingerprint, and so the shortest match. */
export const WINDOW = 10

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1)
  return product ^ (product >>> 15)
}

function hashText(text: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at))
  return hash
}

/**
 * The print of the window that begins at each token. A name stands for the distance to its last use in the window,
 * so renaming changes nothing, while `a = a + b` still differs from `a = b + c`.
 */
export function readWindows({ language, source }: Source): { family: string; tokens: Token[]; windows: number[] } {
  const syntax = syntaxOf(language)
  const tokens = tokenize(syntax, source)
  const lastUses = new Map<string, number>()
  const codes = tokens.map(({ kind, name }, at) => {
    const distance = name ? at - (lastUses.get(name) ?? -WINDOW) : WINDOW
    if (name) lastUses.set(name, at)
    return { kind: hashText(kind), distance }
  })
  const seed = hashText(syntax.family)
  const windows = Array.from({ length: tokens.length - WINDOW + 1 }, (_, start) => {
    const window = codes.slice(start, start + WINDOW)
    return window.reduce((hash, { kind, distance }, at) => mix(hash, distance <= at ? distance : kind), seed) >>> 0
  })
  return { family: syntax.family, tokens, windows }
}

export function fingerprint(source: Source): Fingerprinted {
  const { family, windows } = readWindows(source)
  return { family, prints: Uint32Array.from(new Set(windows)) }
}
