import { Button, Group, Modal, NativeSelect, NumberInput, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDisclosure } from '@mantine/hooks'
import { IconArrowBackUp, IconEye, IconEyeOff, IconGavel } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JuryRun } from '../../../../src/contracts/judge/contests/jury.ts'
import { VERDICTS } from '../../../../src/contracts/verdicts.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { askForReason } from '../../../kit/reason-dialog.tsx'
import { useContest } from '../use-contest.tsx'
import { refreshContest } from './queries.ts'
import { RejudgeRunsButton } from './rejudge-dialog.tsx'

const ICONS = { restore: IconArrowBackUp, ignore: IconEyeOff, count: IconEye }

function OverrideForm({ run, onClose }: { run: JuryRun; onClose(): void }): ReactNode {
  const { t } = useTranslation(['contests', 'judge', 'shell'])
  const { id, rules } = useContest()
  const form = useForm({
    initialValues: { verdict: '', score: '' as number | string, reason: '' },
    validate: { verdict: required, reason: required },
  })
  async function submit({ score, ...override }: typeof form.values): Promise<void> {
    const body = { ...override, score: score === '' ? undefined : Number(score) }
    await api.put(apiPath`/contests/${id}/jury/runs/${run.id}/verdict`, body)
    await refreshContest(id)
    onClose()
  }
  const verdicts = VERDICTS.filter((value) => value !== 'JE').map((value) => ({
    value,
    label: t(`judge:verdicts.${value}`),
  }))
  return (
    <ApiForm form={form} onSubmit={submit}>
      <Text size="sm">{t('jury.override.hint')}</Text>
      <NativeSelect
        label={t('jury.override.verdict')}
        data={[{ value: '', label: t('jury.override.choose') }, ...verdicts]}
        data-autofocus
        {...form.getInputProps('verdict')}
      />
      {rules === 'ioi' && (
        <NumberInput
          label={t('jury.override.score')}
          description={t('jury.override.scoreHint', { weight: run.problem.weight })}
          allowNegative={false}
          decimalScale={2}
          hideControls
          {...form.getInputProps('score')}
        />
      )}
      <Textarea label={t('shell:reason')} rows={3} maxLength={500} {...form.getInputProps('reason')} />
      <FormActions submitLabel={t('jury.override.action')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

function ReasonButton({ run, kind }: { run: JuryRun; kind: keyof typeof ICONS }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const Picture = ICONS[kind]
  const action = t(`jury.${kind}.action`)
  async function act(grounds: { reason: string }): Promise<void> {
    await api.post(apiPath`/contests/${id}/jury/runs/${run.id}/${kind}`, grounds)
    await refreshContest(id)
  }
  return (
    <Button
      variant="default"
      leftSection={<Picture size={16} aria-hidden />}
      onClick={() =>
        askForReason({ title: action, message: t(`jury.${kind}.hint`), action, act, isDestructive: kind === 'ignore' })
      }
    >
      {action}…
    </Button>
  )
}

export function RulingActions({ run }: { run: JuryRun }): ReactNode {
  const { t } = useTranslation('contests')
  const [isOpen, { open, close }] = useDisclosure()
  if (useContest().finalized_at) {
    return (
      <Text size="sm" c="dimmed">
        {t('jury.run.finalized')}
      </Text>
    )
  }
  return (
    <Group gap="xs">
      <Button variant="default" leftSection={<IconGavel size={16} aria-hidden />} onClick={open}>
        {t('jury.override.action')}…
      </Button>
      {run.is_overridden && <ReasonButton run={run} kind="restore" />}
      <ReasonButton run={run} kind={run.is_ignored ? 'count' : 'ignore'} />
      {!run.is_imported && <RejudgeRunsButton filter={{ run_id: run.id }} />}
      <Modal opened={isOpen} onClose={close} title={t('jury.override.action')} centered closeOnClickOutside={false}>
        <OverrideForm run={run} onClose={close} />
      </Modal>
    </Group>
  )
}
