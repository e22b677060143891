import { Button, Modal, SegmentedControl, Stack, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconCheck, IconPuzzle } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSummary } from '../../../../src/contracts/judge/problems.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { SearchInput } from '../../../kit/search-input.tsx'
import { useSession } from '../../../kit/session.ts'
import { EmptyState } from '../../../kit/states.tsx'
import { titleIn } from '../../problems/title.ts'
import { PROBLEMS_KEY } from '../../query-keys.ts'
import classes from './setup.module.css'

const TYPING_PAUSE_MS = 200

interface ProblemPickerProps {
  chosenIds: string[]
  isFull: boolean
  onAdd(problem: ProblemSummary): void
  onClose(): void
}

/** Stays open, so that a whole set is added in one go. */
export function ProblemPicker({ chosenIds, isFull, onAdd, onClose }: ProblemPickerProps): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const language = useLanguage()
  const [text, setText] = useState('')
  const [q] = useDebouncedValue(text.trim(), TYPING_PAUSE_MS)
  const [visibility, setVisibility] = useState(useSession().can('setter') ? 'hidden' : 'public')
  const kinds = (['hidden', 'public'] as const).map((value) => ({ value, label: t(`setup.problems.${value}`) }))
  const list = usePagedList<ProblemSummary>(PROBLEMS_KEY, '/problems', { query: { q: q || undefined, visibility } })
  // Someone who has written no problem yet starts among the public ones, and may still go back.
  const [mayFallBack, setMayFallBack] = useState(true)
  if (mayFallBack && list.query.isSuccess && !list.query.isFetching) {
    setMayFallBack(false)
    if (!q && list.query.data.pages[0]?.items.length === 0) setVisibility('public')
  }
  const empty = (
    <EmptyState icon={IconPuzzle} title={t('setup.problems.noMatch')} description={t('setup.problems.noMatchHint')} />
  )

  function row(problem: ProblemSummary): ReactNode {
    const isChosen = chosenIds.includes(problem.id)
    const title = titleIn(problem, language)
    return (
      <li key={problem.id} className={rows.row}>
        <Text flex="1 1 120px" size="sm" className={classes.wrapped}>
          {title}{' '}
          <Text span inherit c="dimmed">
            {problem.slug}
          </Text>
        </Text>
        <Button
          size="xs"
          w={104}
          variant={isChosen ? 'subtle' : 'default'}
          disabled={isFull && !isChosen}
          aria-label={`${t(isChosen ? 'setup.problems.added' : 'setup.problems.addOne')}: ${title}`}
          leftSection={isChosen && <IconCheck size={14} aria-hidden />}
          onClick={() => onAdd(problem)}
        >
          {t(isChosen ? 'setup.problems.added' : 'setup.problems.addOne')}
        </Button>
      </li>
    )
  }
  return (
    <Modal
      opened
      size="lg"
      onClose={onClose}
      title={t('setup.problems.add')}
      closeButtonProps={{ 'aria-label': t('shell:close') }}
    >
      <Stack>
        <SegmentedControl
          aria-label={t('setup.problems.visibility')}
          data={kinds}
          value={visibility}
          onChange={setVisibility}
        />
        <SearchInput data-autofocus label={t('setup.problems.search')} value={text} onChange={setText} />
        <div className={classes.choices}>
          <ListState list={list} empty={empty}>
            {(items) => <ul className={`${rows.rows} ${rows.flush}`}>{items.map(row)}</ul>}
          </ListState>
        </div>
        <Button ms="auto" onClick={onClose}>
          {t('shell:done')}
        </Button>
      </Stack>
    </Modal>
  )
}
