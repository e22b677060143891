import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands'
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
} from '@codemirror/language'
import { highlightSelectionMatches } from '@codemirror/search'
import { EditorState, type Extension, type Transaction } from '@codemirror/state'
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import i18next from 'i18next'
import { styleNonce } from '../../kit/nonce.ts'
import { findOddBlanks, markOddBlanks, type OddBlanks } from './odd-blanks.ts'

/** The colours are variables of editor.module.css, so they follow the scheme with no help from a script. */
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: 'var(--code-keyword)' },
  { tag: [tags.string, tags.character, tags.regexp], color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: 'var(--code-number)' },
  { tag: [tags.typeName, tags.className, tags.namespace], color: 'var(--code-type)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--code-function)' },
  { tag: tags.comment, color: 'var(--mantine-color-dimmed)', fontStyle: 'italic' },
])

const theme = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mantine-font-family-monospace)', lineHeight: '1.55' },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--mantine-color-text)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--mantine-color-body)', color: 'var(--mantine-color-dimmed)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 10px 0 8px' },
  '.cm-activeLine': { backgroundColor: 'transparent' },
  '&.cm-focused .cm-activeLine': { backgroundColor: 'var(--code-line)' },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { backgroundColor: 'var(--code-match)' },
  '.cm-oddBlank': {
    backgroundColor: 'var(--mantine-color-red-light)',
    outline: '1px dashed var(--mantine-color-error)',
    outlineOffset: '-1px',
  },
  '.cm-specialChar': { color: 'var(--mantine-color-error)' },
})

const common: Extension = [
  EditorView.cspNonce.of(styleNonce),
  EditorView.contentAttributes.of({ tabindex: '0' }),
  lineNumbers(),
  markOddBlanks((codePoint) => i18next.t('judge:blanks.title', { codePoint })),
  syntaxHighlighting(colours),
  theme,
]

/**
 * Left to type over coloured text itself, Chromium writes a `style` attribute to keep the colour, which breaks the
 * content security policy. Input handlers still come first, so a bracket wraps the selection.
 */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { state } = view
    const { from, to, empty } = state.selection.main
    if (inputType !== 'insertText' || !data || !cancelable || empty || view.composing) return false
    const insert = (): Transaction =>
      state.update(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true })
    if (!state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, insert))) {
      view.dispatch(insert())
    }
    return true
  },
})

export function reading(): Extension {
  return [common, EditorState.readOnly.of(true)]
}

interface EditingOptions {
  indent: string | undefined
  onChange: (source: string) => void
  onSubmit: (source: string) => void
  onRun: (source: string) => void
  onOddBlanks: (found: OddBlanks | undefined) => void
}

/** Tab indents. After Escape it moves the focus instead, which CodeMirror sees to. */
export function editing({ indent = '    ', onChange, onSubmit, onRun, onOddBlanks }: EditingOptions): Extension {
  const passTo =
    (use: (source: string) => void) =>
    (view: EditorView): boolean => {
      use(view.state.doc.toString())
      return true
    }
  return [
    common,
    history(),
    indentUnit.of(indent),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    typeOverSelection,
    highlightActiveLine(),
    highlightSelectionMatches(),
    keymap.of([
      ...['Ctrl-Enter', 'Mod-Enter'].map((key) => ({ key, run: passTo(onSubmit), shift: passTo(onRun) })),
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
    EditorView.updateListener.of(({ docChanged, state, startState }) => {
      if (docChanged) onChange(state.doc.toString())
      if (docChanged || syntaxTree(state) !== syntaxTree(startState)) onOddBlanks(findOddBlanks(state))
    }),
  ]
}
