import { Button, Group, NativeSelect, SimpleGrid, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { EntrantName } from '../../../../src/contracts/judge/contests/contests.ts'
import type { ProblemMark } from '../../../../src/contracts/judge/contests/desk.ts'
import { MAX_CLARIFICATION_LENGTH } from '../../../../src/contracts/judge/contests/desk-limits.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { queryClient } from '../../../kit/query-client.ts'
import { Section } from '../../../kit/section.tsx'
import { toast } from '../../../kit/toast.ts'
import { EntrantPicker } from '../entrants/entrant-picker.tsx'
import { useContest, wholeContestKey } from '../use-contest.tsx'

interface Draft {
  problem_id: string
  text: string
  entrant: EntrantName | null
}

const EMPTY: Draft = { problem_id: '', text: '', entrant: null }

export function problemOptions(problems: ProblemMark[]): { value: string; label: string }[] {
  return problems.map(({ id, label, title }) => ({ value: id, label: `${label} · ${title}` }))
}

/** An entrant's question, or the jury's announcement. */
export function MessageForm({ kind, problems }: { kind: 'ask' | 'announce'; problems: ProblemMark[] }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const [draft, saveDraft, discardDraft] = useDraft(`contest-${kind}:${id}`, EMPTY)
  const form = useForm({ initialValues: draft, validate: { text: required }, onValuesChange: saveDraft })

  async function send({ problem_id, text, entrant }: Draft): Promise<void> {
    // A draft may name a problem that is no longer on offer, and the field then shows "General".
    const body = { text, problem_id: problems.find((problem) => problem.id === problem_id)?.id }
    if (kind === 'ask') {
      await api.post(apiPath`/contests/${id}/clarifications`, body)
    } else {
      const question = {
        title: t('desk.announce.confirmTitle'),
        message: t('desk.announce.confirm'),
        action: t('desk.announce.confirmAction'),
      }
      if (!entrant && !(await askToConfirm({ ...question, isDestructive: false }))) return
      await api.post(apiPath`/contests/${id}/announcements`, { ...body, entrant_id: entrant?.id })
    }
    form.setValues(EMPTY)
    discardDraft()
    toast(t(`desk.${kind}.sent`))
    // A first question may have entered its asker.
    await queryClient.invalidateQueries({ queryKey: wholeContestKey(id) })
  }

  return (
    <Section title={t(`desk.${kind}.title`)} description={t(`desk.${kind}.hint`)}>
      <ApiForm form={form} onSubmit={send}>
        <SimpleGrid minColWidth={200} autoFlow="auto-fit" spacing="sm">
          <NativeSelect
            size={kind === 'announce' ? 'xs' : 'sm'}
            label={t('desk.subject')}
            data={[{ value: '', label: t('desk.general') }, ...problemOptions(problems)]}
            {...form.getInputProps('problem_id')}
          />
          {kind === 'announce' && (
            <EntrantPicker
              label={t('desk.announce.to')}
              placeholder={t('desk.announce.everyone')}
              value={form.values.entrant}
              onChange={(entrant) => form.setFieldValue('entrant', entrant)}
            />
          )}
        </SimpleGrid>
        <Textarea
          label={t(`desk.${kind}.text`)}
          rows={4}
          resize="vertical"
          maxLength={MAX_CLARIFICATION_LENGTH}
          {...form.getInputProps('text')}
        />
        <Group justify="flex-end">
          <Button type="submit" loading={form.submitting}>
            {t(`desk.${kind}.send`)}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}
