import { type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, WidgetType } from '@codemirror/view'
import type { Span } from '../../../src/contracts/judge/similarity.ts'
import classes from './pair.module.css'

const HUES = [classes.blue, classes.orange, classes.green, classes.grape, classes.yellow]

export const hueOf = (match: number): string => HUES[match % HUES.length] ?? ''

/** Names a match on both sides, so that its colour is not the only link. */
class NumberTag extends WidgetType {
  readonly match: number

  constructor(match: number) {
    super()
    this.match = match
  }

  override eq(other: NumberTag): boolean {
    return other.match === this.match
  }

  override toDOM(): HTMLElement {
    const tag = document.createElement('span')
    tag.className = classes.tag ?? ''
    tag.dataset.match = String(this.match)
    tag.dataset.number = String(this.match + 1)
    return tag
  }

  override ignoreEvent(): boolean {
    return false
  }
}

function decorate(spans: Span[], current: number | undefined): DecorationSet {
  const ranges = spans.flatMap(({ from, to }, match) => [
    Decoration.widget({ widget: new NumberTag(match), side: 1 }).range(from),
    Decoration.mark({
      class: [classes.match, hueOf(match), match === current && classes.current].filter(Boolean).join(' '),
      attributes: { 'data-match': String(match) },
    }).range(from, to),
  ])
  return Decoration.set(ranges, true)
}

export interface Marks {
  extension: Extension
  show(match: number): void
}

/** Marks the matches in one source, and reports a click on one. */
export function createMarks(spans: Span[], onPick: (match: number) => void): Marks {
  let shown: EditorView | undefined
  const choose = StateEffect.define<number>()
  const field = StateField.define<DecorationSet>({
    create: () => decorate(spans, undefined),
    update(before, { effects }) {
      const chosen = effects.find((effect) => effect.is(choose))
      return chosen ? decorate(spans, chosen.value) : before
    },
    provide: (own) => EditorView.decorations.from(own),
  })
  const clicks = EditorView.domEventHandlers({
    click({ target }, view) {
      const match = (target as HTMLElement).closest<HTMLElement>('[data-match]')?.dataset.match
      // Someone who selects text is left where they are.
      if (match && view.state.selection.main.empty) onPick(Number(match))
    },
  })
  const remember = ViewPlugin.define((view) => {
    shown = view
    return {}
  })
  return {
    extension: [field, clicks, remember, EditorView.lineWrapping],
    show(match) {
      if (!shown) return
      shown.dispatch({ effects: choose.of(match) })
      // Not `scrollIntoView`, which would move the page too.
      shown.scrollDOM.scrollTop = shown.lineBlockAt(spans[match]?.from ?? 0).top - shown.defaultLineHeight
    },
  }
}
