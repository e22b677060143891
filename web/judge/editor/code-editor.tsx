import { Compartment } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import { profileOf } from '../languages.ts'
import classes from './editor.module.css'
import { editing, reading } from './extensions.ts'

interface CodeEditorProps {
  label: string
  language: string
  /** Read once. Give the editor a new `key` to replace its text. */
  initialSource: string
  /** The id of the text that explains the keys. */
  describedBy?: string
  /** Without it, the text cannot be changed. */
  onChange?: (source: string) => void
  onSubmit?: (source: string) => void
}

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { label, language, describedBy } = props
  const element = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(undefined)
  const onChange = useEffectEvent((source: string) => props.onChange?.(source))
  const onSubmit = useEffectEvent((source: string) => props.onSubmit?.(source))
  const create = useEffectEvent((parent: HTMLElement, syntax: Compartment) => {
    const behaviour = props.onChange ? editing({ indent: profileOf(language)?.indent, onChange, onSubmit }) : reading()
    return new EditorView({ parent, doc: props.initialSource, extensions: [behaviour, syntax.of([])] })
  })

  useEffect(() => {
    if (!element.current) return
    const syntax = new Compartment()
    const view = create(element.current, syntax)
    editor.current = view
    profileOf(language)
      ?.loadSyntax()
      .then((support) => editor.current === view && view.dispatch({ effects: syntax.reconfigure(support) }))
      // The editor works without its colours.
      .catch(() => {})
    return () => {
      editor.current = undefined
      view.destroy()
    }
  }, [language])

  useEffect(() => {
    editor.current?.contentDOM.setAttribute('aria-label', label)
    if (describedBy) editor.current?.contentDOM.setAttribute('aria-describedby', describedBy)
  })

  return <div ref={element} className={classes.editor} />
}
