import { Button, Card, Tabs, Text } from '@mantine/core'
import { IconFileText, IconHistory } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { TextLink } from '../../kit/links.tsx'
import { useTitle } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import { Description } from '../problems/description.tsx'
import { titleIn } from '../problems/title.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { Result } from '../submissions/result.tsx'
import { SubmissionList, useSubmissionList } from '../submissions/submission-list.tsx'
import { fetchSubmission, useSubmission } from '../submissions/use-submission.ts'
import { EditorPane } from './editor-pane.tsx'
import { type Code, useCode } from './use-code.ts'
import classes from './workspace.module.css'

function LatestResult({ id, isJustSent }: { id: string; isJustSent: boolean }): ReactNode {
  const { t } = useTranslation('judge')
  const { query, progress } = useSubmission(id, isJustSent)
  return (
    <QueryState query={query}>
      {(submission) => (
        <Result
          submission={submission}
          progress={progress}
          aside={
            <TextLink to="/submissions/$id" params={{ id }} size="sm">
              {t('result.details')} (<Time value={submission.created_at} format="relative" />)
            </TextLink>
          }
        />
      )}
    </QueryState>
  )
}

/** Shows what was just sent, or after a reload, what was sent last. */
function ResultPane({ problem, sentId }: { problem: Problem; sentId: string | undefined }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const pane = useRef<HTMLElement>(null)
  const earlier = useSubmissionList({ problem_id: problem.id, author: 'me' }, user !== null)
  const id = sentId ?? earlier.items[0]?.id
  useEffect(() => {
    if (sentId) pane.current?.scrollIntoView({ block: 'nearest' })
  }, [sentId])
  return (
    <Card
      ref={pane}
      component="section"
      aria-label={t('result.pane')}
      tabIndex={id ? 0 : undefined}
      padding="md"
      className={classes.resultPane}
      data-filled={id ? '' : undefined}
    >
      {id ? (
        <LatestResult key={id} id={id} isJustSent={id === sentId} />
      ) : (
        <Text size="sm" c="dimmed" ta="center">
          {t('result.none')}
        </Text>
      )}
    </Card>
  )
}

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

function Workspace({ problem }: { problem: Problem }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const code = useCode(problem.id)
  const [tab, setTab] = useAddressChoice('tab', user ? ['description', 'submissions'] : ['description'])
  const [sentId, setSentId] = useState<string>()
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
      <EditorPane problem={problem} code={code} onSubmitted={setSentId} />
      <ResultPane problem={problem} sentId={sentId} />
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
