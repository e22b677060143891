import type { Html } from '../html.ts'
import type { AssetUrl } from '../references.ts'
import type { Macros } from './macros.ts'
import type { Piece } from './pieces.ts'
import type { Scanner } from './scanner.ts'

/** What is gathered while one statement is read. */
export interface Document {
  assetUrl: AssetUrl
  macros: Macros
  /** A piece counts once for each group around it, since each of them goes over it again. */
  parts: number
  title: string | null
  footnotes: Html[][]
  /** The figures and tables that have a caption so far, and the number of the last one. */
  captions: { figure: number; table: number; last: number }
  float: 'figure' | 'table'
  labels: Map<string, number>
  /** A `\ref` may come before its `\label`, so its content is filled in at the end. */
  references: { label: string; content: Html[] }[]
}

/** What a command or an environment may do to read its own arguments. */
export interface Context {
  document: Document
  scanner: Scanner
  /** Parses the next `{argument}`. */
  argument(): Piece[]
  /** Parses up to the `\end` of the current environment. */
  body(): Piece[]
  /** Parses source that was read raw. */
  parse(source: string): Piece[]
}

export type Handler = (context: Context) => Piece[]

/** Gives each of several space-separated names the same value. */
export function each<Value>(names: string, value: Value): [string, Value][] {
  return names.split(' ').map((name) => [name, value])
}
