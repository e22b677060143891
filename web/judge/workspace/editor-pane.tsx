import { ActionIcon, Alert, Button, Card, Group, Loader, NativeSelect, Text, Tooltip } from '@mantine/core'
import {
  type Icon,
  IconAlertCircle,
  IconCodeOff,
  IconHourglass,
  IconPlayerPlay,
  IconRestore,
  IconSend,
  IconUpload,
} from '@tabler/icons-react'
import { lazy, type ReactNode, Suspense, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { MAX_SOURCE_BYTES } from '../../../src/contracts/judge/submissions.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton } from '../../kit/login-button.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState, LoadingState, QueryState } from '../../kit/states.tsx'
import { languageName, languageOfFile } from '../languages.ts'
import { ObstacleNotice, PortableNotice } from '../status/judge-notice.tsx'
import { SolutionMenu } from './solution-menu.tsx'
import type { AttemptKind, Attempts } from './use-attempts.ts'
import type { Code } from './use-code.ts'
import { useTextFile } from './use-text-file.tsx'
import type { Venue } from './venue.ts'
import classes from './workspace.module.css'

export const EDITOR_PANE_ID = 'editor'

const maxSourceBytes: typeof MAX_SOURCE_BYTES = 131_072

// The statement can be read while the editor loads.
const CodeEditor = lazy(async () => ({ default: (await import('../editor/code-editor.tsx')).CodeEditor }))

interface EditorPaneProps {
  problem: Problem
  venue: Venue
  code: Code
  attempts: Attempts
}

function NoLanguage(): ReactNode {
  const { t } = useTranslation('judge')
  const isAdmin = useSession().can('admin')
  return (
    <EmptyState
      icon={IconCodeOff}
      color="yellow"
      title={t('editor.noLanguage')}
      description={t(isAdmin ? 'editor.noLanguageAdmin' : 'editor.noLanguageHint')}
      action={isAdmin && <ButtonLink to="/admin/judge">{t('status.title')}</ButtonLink>}
    />
  )
}

function Tool({ label, Picture, onClick }: { label: string; Picture: Icon; onClick: () => void }): ReactNode {
  return (
    <Tooltip label={label} multiline maw={240}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} onClick={onClick}>
        <Picture size={16} aria-hidden />
      </ActionIcon>
    </Tooltip>
  )
}

function Editor({ problem, venue, code, language, attempts }: EditorPaneProps & { language: string }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const hintId = useId()
  const file = useTextFile(maxSourceBytes, (source, name) => {
    const own = languageOfFile(name) ?? language
    const refusal = venue.event?.languages ? 'file.languageNotAllowed' : 'file.language'
    if (!code.accepted.some(({ id }) => id === own)) return t(refusal, { name, language: languageName(own) })
    void code.replace(own, source)
    return undefined
  })

  function sendButton(kind: AttemptKind, Picture: Icon, variant: 'default' | 'filled'): ReactNode {
    // Not `loading`, which disables the button and so drops the keyboard's focus.
    const picture = attempts.isBusy(kind) ? (
      <Loader size={16} color="currentColor" />
    ) : (
      <Picture size={16} aria-hidden />
    )
    return (
      <Button variant={variant} leftSection={picture} onClick={() => attempts.send(kind, language, code.source)}>
        {t(`editor.send.${kind}`)}
      </Button>
    )
  }

  return (
    <div className={`${classes.editor} ${classes.dropZone}`} {...file.dropProps}>
      <Group className={classes.toolbar} gap={4} wrap="nowrap">
        <NativeSelect
          size="xs"
          mr="auto"
          aria-label={t('editor.language')}
          data={code.accepted.map(({ id, name }) => ({ value: id, label: name }))}
          value={language}
          onChange={(event) => code.chooseLanguage(event.currentTarget.value)}
        />
        {(problem.are_solutions_open || problem.can_manage) && <SolutionMenu problemId={problem.id} code={code} />}
        <Tool label={t('file.open')} Picture={IconUpload} onClick={file.choose} />
        <Tool label={t('editor.reset')} Picture={IconRestore} onClick={() => code.replace(language)} />
      </Group>
      {file.element}
      <div className={classes.code}>
        <Suspense fallback={<LoadingState />}>
          <CodeEditor
            key={code.editorKey}
            label={t('editor.label')}
            describedBy={hintId}
            language={language}
            initialSource={code.source}
            onChange={code.type}
            onSubmit={(source) => attempts.send('submission', language, source)}
            onRun={(source) => attempts.send(attempts.runKind, language, source)}
          />
        </Suspense>
      </div>
      <PortableNotice language={code.accepted.find(({ id }) => id === language)} />
      <ObstacleNotice problemId={problem.id} language={language} />
      {code.lacksWorker && (
        <Alert role="note" color="blue" radius={0} py="xs" flex="none" icon={<IconHourglass aria-hidden />}>
          {t('editor.noWorker', { language: languageName(language) })}
        </Alert>
      )}
      {attempts.refusal && (
        <Alert color="red" radius={0} py="xs" flex="none" icon={<IconAlertCircle aria-hidden />}>
          {attempts.refusal}
        </Alert>
      )}
      <Group className={classes.footer} gap="xs" justify="flex-end">
        <Text id={hintId} size="xs" c="dimmed" className={classes.keys} hidden={Boolean(venue.event?.closed)}>
          {t('editor.keys')}
        </Text>
        {venue.event?.closed ||
          (user ? (
            <>
              {sendButton(attempts.runKind, IconPlayerPlay, 'default')}
              {sendButton('submission', IconSend, 'filled')}
            </>
          ) : (
            <LoginButton>{t('editor.logIn')}</LoginButton>
          ))}
      </Group>
    </div>
  )
}

export function EditorPane(props: EditorPaneProps): ReactNode {
  const { t } = useTranslation('judge')
  const { languages, language } = props.code
  return (
    <Card
      id={EDITOR_PANE_ID}
      tabIndex={-1}
      component="section"
      aria-label={t('editor.pane')}
      padding={0}
      className={classes.editorPane}
    >
      <QueryState query={languages}>
        {() => (language ? <Editor {...props} language={language} /> : <NoLanguage />)}
      </QueryState>
    </Card>
  )
}
