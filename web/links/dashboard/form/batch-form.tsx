import { Box, Button, Group, SimpleGrid, Stack, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { BulkResults } from '../../../../src/contracts/links/bulk.ts'
import { api } from '../../../kit/api.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { shareableUrl } from '../../addresses.ts'
import { Allowance } from '../../domains/allowance.tsx'
import { inBulk, type Outcome } from '../bulk.ts'
import { useReloadLinks } from '../queries.ts'
import { ShortLink } from '../short-link.tsx'
import { DomainSelect, SwitchField, TagsField, VERBATIM } from './fields.tsx'
import { ExpiryFields } from './limit-fields.tsx'
import { linesOf, readLine } from './lines.ts'
import { BLANK, checkValues, draftOf, type LinkValues, toNewLink } from './values.ts'

const MAX_LINES = 1000

function Outcomes({ outcomes }: { outcomes: Outcome<string>[] }): ReactNode {
  const { t } = useTranslation('links')
  const made = outcomes.flatMap(({ link }) => (link ? `${link.original_url}\t${shareableUrl(link)}` : []))
  const summary = useRef<HTMLDivElement>(null)
  // On a phone the results begin below the window.
  useEffect(() => {
    if (outcomes.length > 0) summary.current?.scrollIntoView({ block: 'center' })
  }, [outcomes])
  return (
    <>
      <Group ref={summary} justify="space-between" gap="xs">
        <Text role="status" fw={600} size="sm" flex="1 1 200px">
          {t('batch.made', { made: made.length, total: outcomes.length })}{' '}
          {made.length < outcomes.length && t('batch.restKept')}
        </Text>
        {made.length > 0 && <CopyButton value={made.join('\n')} label={t('batch.copyAll')} withText />}
      </Group>
      <Stack component="ol" gap="xs" m={0} p={0}>
        {outcomes.map(({ item, link, failure }, index) => (
          <Box component="li" key={index} display="block">
            <Text size="xs" c="dimmed" truncate>
              {item}
            </Text>
            {link ? (
              <ShortLink link={link} size="sm" />
            ) : (
              <Text size="sm" c="var(--mantine-color-error)">
                {failure}
              </Text>
            )}
          </Box>
        ))}
      </Stack>
    </>
  )
}

/** Its `url` holds all the pasted lines. Those that fail stay there, to be corrected and sent again. */
export function BatchForm({ onClose }: { onClose(): void }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const reload = useReloadLinks()
  const [outcomes, setOutcomes] = useState<Outcome<string>[]>([])
  const [draft, saveDraft] = useDraft<Partial<LinkValues>>('links:batch', {})
  const form = useForm<LinkValues>({
    initialValues: { ...BLANK, ...draft },
    validate: (values) => ({
      ...checkValues(values),
      ...(linesOf(values.url).length > MAX_LINES && { url: t('batch.tooMany', { limit: MAX_LINES }) }),
    }),
    onValuesChange: (values) => saveDraft(values.url ? draftOf(values, BLANK) : {}),
  })

  async function create(values: LinkValues): Promise<void> {
    const shared = toNewLink(values)
    const added = await inBulk(linesOf(values.url), (lines) =>
      api.post<BulkResults>('/shorten/bulk', { items: lines.map((line) => ({ ...shared, ...readLine(line) })) }),
    )
    setOutcomes((earlier) => [...earlier.filter(({ link }) => link), ...added])
    form.setFieldValue('url', added.flatMap(({ item, link }) => (link ? [] : item)).join('\n'))
    await reload()
  }

  return (
    <ApiForm form={form} onSubmit={create}>
      <Textarea
        {...VERBATIM}
        data-autofocus
        label={t('batch.lines')}
        description={t('batch.linesHint')}
        rows={6}
        wrap="off"
        resize="vertical"
        readOnly={form.submitting}
        {...form.getInputProps('url')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <DomainSelect {...form.getInputProps('domain')} />
        <TagsField {...form.getInputProps('tags')} />
        <ExpiryFields form={form} />
      </SimpleGrid>
      <SwitchField form={form} name="reuse_existing" />
      <Allowance />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          {t('shell:close')}
        </Button>
        <Button type="submit" loading={form.submitting}>
          {t('batch.submit')}
        </Button>
      </Group>
      {outcomes.length > 0 && <Outcomes outcomes={outcomes} />}
    </ApiForm>
  )
}
