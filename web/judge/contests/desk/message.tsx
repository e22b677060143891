import { Badge, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Clarification } from '../../../../src/contracts/judge/contests/desk.ts'
import { Time } from '../../../kit/time.tsx'
import { ProblemLabel } from '../competing/problem-label.tsx'
import classes from './desk.module.css'

export function Quote({ text }: { text: string }): ReactNode {
  return (
    <blockquote className={classes.quote}>
      <Text size="sm" c="dimmed" className={classes.text}>
        {text}
      </Text>
    </blockquote>
  )
}

export function Message({
  message,
  isNew,
  action,
}: {
  message: Clarification
  isNew?: boolean
  action?: ReactNode
}): ReactNode {
  const { t } = useTranslation('contests')
  const { kind, is_public, problem, entrant, author, question } = message
  const party = entrant && t(kind === 'question' || is_public ? 'desk.askedBy' : 'desk.toldTo', { name: entrant.name })
  const byline = [party, kind !== 'question' && author?.display_name].filter(Boolean)
  return (
    <li className={classes.message}>
      <Group gap="4px 8px">
        <Group gap={8} wrap="nowrap">
          {problem && <ProblemLabel problem={problem} />}
          <Text size="sm" fw={600} className={classes.text}>
            {problem?.title ?? t('desk.general')}
          </Text>
        </Group>
        {kind !== 'question' && (
          <Badge color={is_public ? 'blue' : 'gray'}>{t(`desk.kinds.${kind}${is_public ? 'ToAll' : 'ToOne'}`)}</Badge>
        )}
        {isNew && <Badge color="orange">{t('desk.new')}</Badge>}
      </Group>
      {question && <Quote text={question.text} />}
      <Text className={classes.text}>{message.text}</Text>
      <Group justify="space-between" gap="xs">
        <Text size="xs" c="dimmed" className={classes.text}>
          <Time value={message.created_at} format={kind === 'question' ? 'relative' : 'datetime'} />
          {byline.map((part) => ` · ${part}`).join('')}
        </Text>
        {action}
      </Group>
    </li>
  )
}
