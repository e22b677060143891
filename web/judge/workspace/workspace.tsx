import { ActionIcon, Button, Card, Tabs, Title } from '@mantine/core'
import { IconCode, IconFileText, IconHistory, IconMessages } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { useSession } from '../../kit/session.ts'
import { Slot, useIsFilled } from '../../kit/slot.tsx'
import { toastError } from '../../kit/toast.ts'
import { Description } from '../problems/description.tsx'
import { titleIn } from '../problems/title.ts'
import { fetchSubmission } from '../submissions/use-submission.ts'
import { EDITOR_PANE_ID, EditorPane } from './editor-pane.tsx'
import { ResultPane } from './result-pane.tsx'
import { useAttempts } from './use-attempts.ts'
import { type Code, useCode } from './use-code.ts'
import type { RowAction, Venue } from './venue.ts'
import classes from './workspace.module.css'

function EarlierSubmissions({ venue, code }: { venue: Venue; code: Code }): ReactNode {
  const { t } = useTranslation('judge')
  const load = useMutation({
    mutationFn: fetchSubmission,
    onSuccess: ({ language, source }) => void code.replace(language, source),
    onError: toastError,
  })
  const loadButton: RowAction = ({ id, language }) =>
    code.accepted.some((working) => working.id === language) && (
      <Button variant="default" size="compact-sm" fz="xs" onClick={() => load.mutate(id)}>
        {t('submissions.toEditor')}
      </Button>
    )
  return venue.listSubmissions(loadButton)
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

export function Workspace({ problem, venue }: { problem: Problem; venue: Venue }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const code = useCode(problem, venue)
  const hasPosts = useIsFilled('problemPosts') && !venue.event
  const [tab, setTab] = useAddressChoice('tab', [
    'description',
    ...(user ? ['submissions'] : []),
    ...(hasPosts ? ['posts'] : []),
  ])
  const attempts = useAttempts(problem, venue)
  const language = useLanguage()
  const heading = (
    <Title order={1} size="h3" mb="sm">
      {venue.event && `${venue.event.label}. `}
      {titleIn(problem, language)}
    </Title>
  )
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
            {hasPosts && (
              <Tabs.Tab value="posts" leftSection={<IconMessages size={16} aria-hidden />}>
                {t('postsTab')}
              </Tabs.Tab>
            )}
          </Tabs.List>
          <SkipToEditor />
          <Tabs.Panel value="description" tabIndex={0}>
            <Description problem={problem} label={venue.event?.label} />
          </Tabs.Panel>
          {user && (
            <Tabs.Panel value="submissions">
              {tab === 'submissions' && heading}
              {tab === 'submissions' && <EarlierSubmissions venue={venue} code={code} />}
            </Tabs.Panel>
          )}
          {hasPosts && (
            <Tabs.Panel value="posts">
              {tab === 'posts' && heading}
              {tab === 'posts' && (
                <Slot name="problemPosts" problem={problem} isSolved={problem.my_status === 'solved'} />
              )}
            </Tabs.Panel>
          )}
        </Tabs>
      </Card>
      <EditorPane venue={venue} problem={problem} code={code} attempts={attempts} />
      <ResultPane venue={venue} problem={problem} code={code} attempts={attempts} />
    </div>
  )
}
