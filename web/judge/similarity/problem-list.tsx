import { Box, Button, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { SimilarityProblem } from '../../../src/contracts/judge/similarity.ts'
import rows from '../../kit/rows.module.css'
import { EmptyState } from '../../kit/states.tsx'
import { languageName } from '../languages.ts'
import classes from '../table.module.css'
import { TemplateDialog } from './template-dialog.tsx'
import { problemName } from './words.ts'

function Row({ problem }: { problem: SimilarityProblem }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const [isEditing, setEditing] = useState(false)
  const { compared_count, pair_count, template_languages } = problem
  const facts = [
    compared_count !== null && t('problems.compared', { count: compared_count }),
    pair_count !== null && t('problems.pairs', { count: pair_count }),
    problem.is_cut && t('problems.cut'),
    template_languages.length > 0
      ? t('problems.templates', { languages: template_languages.map(languageName).join(', ') })
      : t('problems.noTemplate'),
  ]
  return (
    <li className={rows.row}>
      <Box flex="1 1 180px" className={classes.name}>
        <Text size="sm" fw={600}>
          {problemName(problem)}
        </Text>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Box>
      <Button
        variant="default"
        size="xs"
        aria-label={t('templates.title', { problem: problemName(problem) })}
        onClick={() => setEditing(true)}
      >
        {t('templates.open')}
      </Button>
      {isEditing && <TemplateDialog problem={problem} onClose={() => setEditing(false)} />}
    </li>
  )
}

export function ProblemList({ problems }: { problems: SimilarityProblem[] }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  if (problems.length === 0) return <EmptyState title={t('problems.none')} description={t('problems.noneHint')} />
  return (
    <ul className={rows.rows}>
      {problems.map((problem) => (
        <Row key={problem.id} problem={problem} />
      ))}
    </ul>
  )
}
