import { syntaxTree } from '@codemirror/language'
import type { ChangeSpec, EditorState, Extension } from '@codemirror/state'
import {
  Decoration,
  type EditorView,
  highlightSpecialChars,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'

/** They pass for a space: the full-width and the no-break one, those of typesetting, and blank letters. */
const LOOK_ALIKE = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164\uffa0]/
/** They take no room. */
const INVISIBLE = /[\u00ad\u180e\u200b-\u200f\u2028-\u202e\u2060-\u2064\u2066-\u2069\ufeff]/
const ODD_BLANK = new RegExp(`${LOOK_ALIKE.source}|${INVISIBLE.source}`, 'g')

export interface OddBlanks {
  /** In a string they may be meant, so those are offered on their own, once the code has none. */
  place: 'code' | 'string'
  count: number
  firstLine: number
  fix: ChangeSpec
}

function placeOf(state: EditorState, at: number): OddBlanks['place'] | 'comment' {
  const { name } = syntaxTree(state).resolveInner(at, 1)
  if (/comment/i.test(name)) return 'comment'
  return /string|char|rune|textblock|regexp/i.test(name) ? 'string' : 'code'
}

/** Those in comments do no harm, and are only marked. */
export function findOddBlanks(state: EditorState): OddBlanks | undefined {
  const all = [...state.doc.toString().matchAll(ODD_BLANK)].map(({ 0: blank, index }) => ({
    place: placeOf(state, index),
    change: { from: index, to: index + 1, insert: LOOK_ALIKE.test(blank) ? ' ' : '' },
  }))
  for (const place of ['code', 'string'] as const) {
    const fix = all.filter((each) => each.place === place).map(({ change }) => change)
    if (fix[0]) return { place, count: fix.length, firstLine: state.doc.lineAt(fix[0].from).number, fix }
  }
  return undefined
}

/** A look-alike stays in the text under a mark, which does not disturb an input method. An invisible one gets a dot. */
export function markOddBlanks(titleOf: (codePoint: string) => string): Extension {
  const marker = new MatchDecorator({
    regexp: new RegExp(LOOK_ALIKE, 'g'),
    decoration: ([blank]) => {
      const title = titleOf(`U+${blank.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)
      return Decoration.mark({ class: 'cm-oddBlank', attributes: { title } })
    },
  })
  const create = (view: EditorView) => ({
    marks: marker.createDeco(view),
    update(update: ViewUpdate): void {
      this.marks = marker.updateDeco(update, this.marks)
    },
  })
  return [
    ViewPlugin.define(create, { decorations: ({ marks }) => marks }),
    highlightSpecialChars({ addSpecialChars: INVISIBLE }),
  ]
}
