import { ActionIcon, Button, Card, Tabs } from '@mantine/core'
import { IconCode, IconFileText, IconHistory } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { useTitle } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { QueryState } from '../../kit/states.tsx'
import { toastError } from '../../kit/toast.ts'
import { Description } from '../problems/description.tsx'
import { titleIn } from '../problems/title.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { SubmissionList } from '../submissions/submission-list.tsx'
import { fetchSubmission } from '../submissions/use-submission.ts'
import { EDITOR_PANE_ID, EditorPane } from './editor-pane.tsx'
import { ResultPane } from './result-pane.tsx'
import { useAttempts } from './use-attempts.ts'
import { type Code, useCode } from './use-code.ts'
import classes from './workspace.module.css'

function EarlierSubmissions({ problem, code }: { problem: Problem; code: Code }): ReactNode {
  const { t } = useTranslation('judge')
  const load = useMutation({
    mutationFn: fetchSubmission,
    onSuccess: ({ language, source }) => void code.replace(language, source),
    onError: toastError,
  })
  const loadButton = ({ id, language }: SubmissionSummary): ReactNode =>
    code.accepted.some((working) => working.id === language) && (
      <Button variant="default" size="compact-sm" fz="xs" onClick={() => load.mutate(id)}>
        {t('submissions.toEditor')}
      </Button>
    )
  return <SubmissionList problemId={problem.id} canSeeAnyone={problem.can_manage} action={loadButton} />
}

/** Where the editor lies below the statement. */
function SkipToEditor(): ReactNode {
  const { t } = useTranslation('judge')
  function skip(): void {
    const pane = document.getElementById(EDITOR_PANE_ID)
    pane?.scrollIntoView()
    pane?.focus()
  }
  return (
    <ActionIcon className={classes.skipButton} variant="light" size="lg" aria-label={t('editor.skipTo')} onClick={skip}>
      <IconCode size={18} aria-hidden />
    </ActionIcon>
  )
}

function Workspace({ problem }: { problem: Problem }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const code = useCode(problem)
  const [tab, setTab] = useAddressChoice('tab', user ? ['description', 'submissions'] : ['description'])
  const attempts = useAttempts(problem)
  useTitle(titleIn(problem, useLanguage()))
  return (
    <div className={classes.workspace}>
      <Card padding={0} className={classes.problemPane}>
        <Tabs
          value={tab}
          onChange={setTab}
          classNames={{ root: classes.tabs, list: classes.tabList, panel: classes.panel }}
        >
          <Tabs.List>
            <Tabs.Tab value="description" leftSection={<IconFileText size={16} aria-hidden />}>
              {t('problem.label')}
            </Tabs.Tab>
            {user && (
              <Tabs.Tab value="submissions" leftSection={<IconHistory size={16} aria-hidden />}>
                {t('submissions.title')}
              </Tabs.Tab>
            )}
          </Tabs.List>
          <SkipToEditor />
          <Tabs.Panel value="description" tabIndex={0}>
            <Description problem={problem} />
          </Tabs.Panel>
          {user && (
            <Tabs.Panel value="submissions">
              {tab === 'submissions' && <EarlierSubmissions problem={problem} code={code} />}
            </Tabs.Panel>
          )}
        </Tabs>
      </Card>
      <EditorPane problem={problem} code={code} attempts={attempts} />
      <ResultPane problem={problem} code={code} attempts={attempts} />
    </div>
  )
}

export function WorkspacePage(): ReactNode {
  const { id } = useParams({ from: '/problems/$id' })
  const query = useQuery({
    queryKey: [...PROBLEMS_KEY, 'one', id],
    queryFn: () => api.get<Problem>(apiPath`/problems/${id}`),
  })
  return (
    <QueryState query={query} isPage>
      {(problem) => <Workspace key={problem.id} problem={problem} />}
    </QueryState>
  )
}
