import { ActionIcon, Alert, Button, Card, Group, Loader, NativeSelect, Text, Tooltip } from '@mantine/core'
import { IconAlertCircle, IconCodeOff, IconHourglass, IconRestore, IconSend } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { lazy, type ReactNode, Suspense, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { NewSubmission, SubmissionReceipt } from '../../../src/contracts/judge/submissions.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton } from '../../kit/login-button.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState, LoadingState, QueryState } from '../../kit/states.tsx'
import { languageName } from '../languages.ts'
import { PROBLEMS_KEY, SUBMISSIONS_KEY } from '../query-keys.ts'
import { SolutionMenu } from './solution-menu.tsx'
import type { Code } from './use-code.ts'
import classes from './workspace.module.css'

// The statement can be read while the editor loads.
const CodeEditor = lazy(async () => ({ default: (await import('../editor/code-editor.tsx')).CodeEditor }))

interface EditorPaneProps {
  problem: Problem
  code: Code
  onSubmitted: (id: string) => void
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

function Editor({ problem, code, language, onSubmitted }: EditorPaneProps & { language: string }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const queries = useQueryClient()
  const hintId = useId()
  const submission = useMutation({
    mutationFn: (body: NewSubmission) => api.post<SubmissionReceipt>('/submissions', body),
    onSuccess({ id }) {
      onSubmitted(id)
      for (const queryKey of [PROBLEMS_KEY, SUBMISSIONS_KEY]) void queries.invalidateQueries({ queryKey })
    },
  })

  function submit(source: string): void {
    if (user && !submission.isPending) submission.mutate({ problem_id: problem.id, language, source })
  }

  const { error } = submission
  return (
    <>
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
        <Tooltip label={t('editor.reset')}>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={t('editor.reset')}
            onClick={() => code.replace(language)}
          >
            <IconRestore size={16} aria-hidden />
          </ActionIcon>
        </Tooltip>
      </Group>
      <div className={classes.code}>
        <Suspense fallback={<LoadingState />}>
          <CodeEditor
            key={code.editorKey}
            label={t('editor.label')}
            describedBy={hintId}
            language={language}
            initialSource={code.source}
            onChange={code.type}
            onSubmit={submit}
          />
        </Suspense>
      </div>
      {code.lacksWorker && (
        <Alert role="note" color="blue" radius={0} py="xs" flex="none" icon={<IconHourglass aria-hidden />}>
          {t('editor.noWorker', { language: languageName(language) })}
        </Alert>
      )}
      {error && (
        <Alert color="red" radius={0} py="xs" flex="none" icon={<IconAlertCircle aria-hidden />}>
          {submission.variables?.source === ''
            ? t('editor.empty')
            : (Object.values(fieldErrors(error))[0] ?? errorText(error))}
        </Alert>
      )}
      <Group className={classes.footer} gap="sm" wrap="nowrap" justify="flex-end">
        <Text id={hintId} size="xs" c="dimmed" flex={1}>
          {t('editor.keys')}
        </Text>
        {user ? (
          <Button
            flex="none"
            // Not `loading`, which disables the button and so drops the keyboard's focus.
            leftSection={submission.isPending ? <Loader size={16} color="white" /> : <IconSend size={16} aria-hidden />}
            onClick={() => submit(code.source)}
          >
            {t('editor.submit')}
          </Button>
        ) : (
          <LoginButton flex="none">{t('editor.logIn')}</LoginButton>
        )}
      </Group>
    </>
  )
}

export function EditorPane(props: EditorPaneProps): ReactNode {
  const { t } = useTranslation('judge')
  const { languages, language } = props.code
  return (
    <Card component="section" aria-label={t('editor.pane')} padding={0} className={classes.editorPane}>
      <QueryState query={languages}>
        {() => (language ? <Editor {...props} language={language} /> : <NoLanguage />)}
      </QueryState>
    </Card>
  )
}
