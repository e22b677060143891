import { Alert, Anchor, Button, Group, NativeSelect, Stack, Text, Title } from '@mantine/core'
import { IconFileTypePdf, IconPaperclip } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem, Sample } from '../../../src/contracts/judge/problems.ts'
import { API_ROOT, apiPath } from '../../kit/api.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { useLanguage } from '../../kit/i18n.ts'
import { ProfileLink } from '../../kit/profile-link.tsx'
import { ShareButton } from '../../kit/share/share-button.tsx'
import { TextBlock, TextBlocks } from '../text-block.tsx'
import { formatBytes, formatMemory } from '../units.ts'
import { Labels } from './labels.tsx'
import { ManageBar } from './manage-bar.tsx'
import { OwnStatus } from './own-status.tsx'
import { StatementBody } from './statement-body.tsx'
import { matchLanguage, nameOfLanguage, titleIn } from './title.ts'

function SamplePart({ id, sample, part }: { id: string; sample: Sample; part: 'input' | 'answer' }): ReactNode {
  const { t } = useTranslation('judge')
  const { number } = sample
  const label = t(`problem.sample.${part}`, { number })
  const isCut = sample[`is_${part}_cut`]
  const action = isCut ? (
    <Anchor href={API_ROOT + apiPath`/problems/${id}/samples/${number}/${part}`} size="xs" p={6} download>
      {t('problem.downloadWhole')}
    </Anchor>
  ) : (
    <CopyButton value={sample[part]} label={t('problem.copy', { label })} />
  )
  return (
    <TextBlock label={label} actions={action}>
      {sample[part]}
      {isCut && '…'}
    </TextBlock>
  )
}

/** What differs from reading standard input, writing standard output, and passing or failing. */
function Rules({ problem }: { problem: Problem }): ReactNode {
  const { t } = useTranslation('judge')
  const { is_interactive, is_scored, max_score, input_file, output_file } = problem
  const rules = [
    is_interactive && t('problem.interactive'),
    input_file && t('problem.inputFile', { name: input_file }),
    output_file && t('problem.outputFile', { name: output_file }),
    is_scored && (max_score === null ? t('problem.scoredWithoutBound') : t('problem.scored', { max: max_score })),
  ].filter((rule) => typeof rule === 'string')
  if (rules.length === 0) return null
  return (
    <Alert role="note" p="xs">
      {rules.map((rule) => (
        <div key={rule}>{rule}</div>
      ))}
    </Alert>
  )
}

function Attachments({ problem: { attachments } }: { problem: Problem }): ReactNode {
  const { t } = useTranslation('judge')
  if (attachments.length === 0) return null
  return (
    <Stack gap="xs">
      <Title order={2}>{t('problem.attachments')}</Title>
      {attachments.map(({ name, size_bytes, url }) => (
        <Group key={url} gap={6} wrap="nowrap">
          <IconPaperclip size={16} aria-hidden style={{ flex: 'none' }} />
          <Anchor href={url} download size="sm" truncate>
            {name}
          </Anchor>
          <Text size="xs" c="dimmed" flex="none">
            {formatBytes(size_bytes)}
          </Text>
        </Group>
      ))}
    </Stack>
  )
}

function Credits({ problem: { credit, owner } }: { problem: Problem }): ReactNode {
  const { t } = useTranslation('judge')
  const entries = [
    ['author', credit.author],
    ['source', credit.source],
    ['license', credit.license],
    ['owner', owner?.display_name],
  ] as const
  return (
    <Group gap="2px 16px">
      {entries.map(
        ([kind, name]) =>
          name && (
            <Text key={kind} size="xs" c="dimmed">
              {kind === 'owner' && owner ? (
                <ProfileLink person={owner}>{t('problem.credit.owner', { name })}</ProfileLink>
              ) : (
                t(`problem.credit.${kind}`, { name })
              )}
            </Text>
          ),
      )}
    </Group>
  )
}

/** `label` is its name in a contest, which shows no counts. */
export function Description({ problem, label }: { problem: Problem; label?: string }): ReactNode {
  const { t } = useTranslation('judge')
  const readerLanguage = useLanguage()
  // A choice lasts until the reader changes the language of the whole site.
  const [choice, setChoice] = useState<{ tag: string; madeIn: string }>()
  const offered = problem.statements.map(({ language }) => language)
  const wanted = matchLanguage(offered, choice?.madeIn === readerLanguage ? choice.tag : readerLanguage)
  const statement = problem.statements.find(({ language }) => language === wanted) ?? problem.statements[0]
  const facts = [
    t('problem.timeLimit', { seconds: problem.time_limit_ms / 1000 }),
    t('problem.memoryLimit', { memory: formatMemory(problem.memory_limit_kb) }),
    ...(label || problem.submission_count === 0
      ? []
      : [t('problem.accepted', { accepted: problem.accepted_count, total: problem.submission_count })]),
  ]

  return (
    <Stack>
      {problem.can_manage && <ManageBar problem={problem} />}
      <Stack gap={6}>
        <Group gap="xs" wrap="nowrap">
          <Title order={1} miw={0}>
            {label && `${label}. `}
            {titleIn(problem, statement?.language ?? readerLanguage)}
          </Title>
          <OwnStatus status={problem.my_status} />
        </Group>
        <Group gap="2px 16px">
          {facts.map((fact) => (
            <Text key={fact} size="sm" c="dimmed">
              {fact}
            </Text>
          ))}
        </Group>
        <Group gap={6}>
          <Labels problem={problem} />
          <Group gap={6} wrap="nowrap" ml={problem.difficulty || problem.tags.length > 0 ? 'auto' : undefined}>
            {offered.length > 1 && (
              <NativeSelect
                size="xs"
                aria-label={t('problem.statementLanguage')}
                data={offered.map((tag) => ({ value: tag, label: nameOfLanguage(tag) }))}
                value={statement?.language}
                onChange={(event) => setChoice({ tag: event.currentTarget.value, madeIn: readerLanguage })}
              />
            )}
            {!label && (
              <ShareButton
                size="xs"
                thing={{
                  kind: 'problem',
                  id: problem.id,
                  path: `/problems/${problem.id}`,
                  title: titleIn(problem, readerLanguage),
                  isRestricted: problem.visibility !== 'public',
                }}
              />
            )}
          </Group>
        </Group>
      </Stack>
      <Rules problem={problem} />
      {statement?.html && <StatementBody html={statement.html} language={statement.language} />}
      {statement?.pdf_url && (
        <Button
          component="a"
          href={statement.pdf_url}
          target="_blank"
          variant="light"
          mr="auto"
          leftSection={<IconFileTypePdf size={18} aria-hidden />}
        >
          {t('problem.openPdf')}
        </Button>
      )}
      {!statement && <Text c="dimmed">{t('problem.noStatement')}</Text>}
      <Attachments problem={problem} />
      {problem.samples.length > 0 && (
        <Stack gap="xs">
          <Title order={2}>{t('problem.samples')}</Title>
          {problem.samples.map((sample) => (
            <TextBlocks key={sample.number}>
              <SamplePart id={problem.id} sample={sample} part="input" />
              <SamplePart id={problem.id} sample={sample} part="answer" />
            </TextBlocks>
          ))}
        </Stack>
      )}
      <Credits problem={problem} />
    </Stack>
  )
}
