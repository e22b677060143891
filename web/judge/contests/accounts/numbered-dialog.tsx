import { Button, NumberInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_CONTEST_ACCOUNTS, RosterCounts } from '../../../../src/contracts/judge/contests/accounts.ts'
import { api } from '../../../kit/api.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { toast } from '../../../kit/toast.ts'
import { type DialogProps, FormDialog } from '../entrants/form-dialog.tsx'
import { WHOLE_NUMBER } from '../setup/schedule-fields.tsx'
import { useContest } from '../use-contest.tsx'
import { accountsPath } from './queries.ts'

const maxAccounts: typeof MAX_CONTEST_ACCOUNTS = 5000

/** Sends a roster of Team 001 and on. The names are the same in every language, so a repeat adds only the missing ones. */
function NumberedDialog(dialog: DialogProps): ReactNode {
  const { t } = useTranslation('contests')
  const form = useForm<{ file: number | string }>({
    initialValues: { file: 10 },
    validate: {
      file: (count) =>
        Number(count) >= 1 && Number(count) <= maxAccounts ? null : t('accounts.numbered.range', { most: maxAccounts }),
    },
  })
  async function make({ file: count }: typeof form.values): Promise<void> {
    const names = Array.from({ length: Number(count) }, (_, at) => `Team ${String(at + 1).padStart(3, '0')}`)
    const body = new FormData()
    body.set('file', new File([['name', ...names].join('\n')], 'teams.csv'))
    const { new_accounts } = await api.post<RosterCounts>(accountsPath(dialog.contestId), body)
    toast(t('accounts.roster.added', { count: new_accounts }))
  }
  return (
    <FormDialog
      {...dialog}
      form={form}
      title={t('accounts.numbered.title')}
      submitLabel={t('accounts.roster.submit')}
      save={make}
    >
      <NumberInput
        {...WHOLE_NUMBER}
        data-autofocus
        maxLength={4}
        label={t('accounts.numbered.count')}
        description={t('accounts.numbered.hint')}
        {...form.getInputProps('file')}
      />
    </FormDialog>
  )
}

export function NumberedButton(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  return (
    <Button variant="default" onClick={() => showDialog((close) => <NumberedDialog contestId={id} onClose={close} />)}>
      {t('accounts.numbered.title')}
    </Button>
  )
}
