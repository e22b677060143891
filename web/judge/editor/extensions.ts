import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands'
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language'
import { highlightSelectionMatches } from '@codemirror/search'
import { EditorState, type Extension, type Transaction } from '@codemirror/state'
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { styleNonce } from '../../kit/nonce.ts'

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
  '.cm-specialChar': { color: 'var(--mantine-color-error)' },
})

const common: Extension = [
  EditorView.cspNonce.of(styleNonce),
  EditorView.contentAttributes.of({ tabindex: '0' }),
  lineNumbers(),
  highlightSpecialChars(),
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
}

/** Tab indents. After Escape it moves the focus instead, which CodeMirror sees to. */
export function editing({ indent = '    ', onChange, onSubmit }: EditingOptions): Extension {
  const submit = (view: EditorView): boolean => {
    onSubmit(view.state.doc.toString())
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
      { key: 'Ctrl-Enter', run: submit },
      { key: 'Mod-Enter', run: submit },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ]
}
