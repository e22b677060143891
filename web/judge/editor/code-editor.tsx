import { Compartment, type Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { Button, Group, Text } from '@mantine/core'
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { profileOf } from '../languages.ts'
import classes from './editor.module.css'
import { editing, reading } from './extensions.ts'
import { findOddBlanks, type OddBlanks } from './odd-blanks.ts'

interface CodeEditorProps {
  label: string
  language: string
  /** Read once. Give the editor a new `key` to replace its text. */
  initialSource: string
  /** Read once, like the source. */
  extension?: Extension
  /** The id of the text that explains the keys. */
  describedBy?: string
  /** Without it, the text cannot be changed. */
  onChange?: (source: string) => void
  onSubmit?: (source: string) => void
  onRun?: (source: string) => void
}

function OddBlanksNotice({ found, onFix }: { found: OddBlanks; onFix: () => void }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <Group role="alert" className={classes.notice} gap="xs" wrap="nowrap">
      <Text size="xs" flex={1}>
        {t('blanks.found', { count: found.count, line: found.firstLine })} {t(`blanks.${found.place}`)}
      </Text>
      <Button variant="default" size="xs" flex="none" onClick={onFix}>
        {t('blanks.fix')}
      </Button>
    </Group>
  )
}

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { label, language, describedBy } = props
  const element = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(undefined)
  const onChange = useEffectEvent((source: string) => props.onChange?.(source))
  const onSubmit = useEffectEvent((source: string) => props.onSubmit?.(source))
  const onRun = useEffectEvent((source: string) => props.onRun?.(source))
  const [oddBlanks, onOddBlanks] = useState<OddBlanks>()
  const create = useEffectEvent((parent: HTMLElement, syntax: Compartment) => {
    const behaviour = props.onChange
      ? editing({ indent: profileOf(language)?.indent, onChange, onSubmit, onRun, onOddBlanks })
      : reading()
    const view = new EditorView({
      parent,
      doc: props.initialSource,
      extensions: [behaviour, syntax.of([]), props.extension ?? []],
    })
    // With a syntax, they are looked for once it tells code from comments.
    if (props.onChange && !profileOf(language)) onOddBlanks(findOddBlanks(view.state))
    return view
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

  function fix(changes: OddBlanks['fix']): void {
    editor.current?.dispatch({ changes })
    editor.current?.focus()
  }

  return (
    <div className={classes.frame}>
      <div ref={element} className={classes.editor} />
      {oddBlanks && <OddBlanksNotice found={oddBlanks} onFix={() => fix(oddBlanks.fix)} />}
    </div>
  )
}
