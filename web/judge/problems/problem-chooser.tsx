import { Modal, NavLink, Stack } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconPuzzle } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSummary } from '../../../src/contracts/judge/problems.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { SearchInput } from '../../kit/search-input.tsx'
import { EmptyState } from '../../kit/states.tsx'
import type { SlotProps } from '../../kit/web-module.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { titleIn } from './title.ts'

const TYPING_PAUSE_MS = 200

/** Finds one problem for another module's form. */
export function ProblemChooser({ onChoose, onClose }: SlotProps['problemChooser']): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const language = useLanguage()
  const [text, setText] = useState('')
  const [q] = useDebouncedValue(text.trim(), TYPING_PAUSE_MS)
  const list = usePagedList<ProblemSummary>(PROBLEMS_KEY, '/problems', { query: { q: q || undefined } })

  const row = (problem: ProblemSummary): ReactNode => (
    <NavLink
      key={problem.id}
      component="button"
      type="button"
      label={titleIn(problem, language)}
      description={problem.visibility === 'hidden' ? t('chooser.hidden', { slug: problem.slug }) : problem.slug}
      leftSection={<IconPuzzle size={18} aria-hidden />}
      onClick={() => {
        onChoose(problem)
        onClose()
      }}
    />
  )
  return (
    <Modal opened onClose={onClose} title={t('chooser.title')} closeButtonProps={{ 'aria-label': t('shell:close') }}>
      <Stack gap="xs">
        <SearchInput data-autofocus label={t('chooser.search')} value={text} onChange={setText} />
        <ListState list={list} empty={<EmptyState icon={IconPuzzle} title={t('chooser.none')} />}>
          {(items) => <div>{items.map(row)}</div>}
        </ListState>
      </Stack>
    </Modal>
  )
}
