import { Button, Modal } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconUpload } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { RosterCounts, RosterPreview } from '../../../../src/contracts/judge/contests/accounts.ts'
import { toast } from '../../../kit/toast.ts'
import { RosterForm } from '../../rosters/roster-form.tsx'
import { useContest, wholeContestKey } from '../use-contest.tsx'
import { accountsPath } from './queries.ts'
import { Preview } from './roster-preview.tsx'

export function RosterButton(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const queries = useQueryClient()
  const [isOpen, { open, close }] = useDisclosure()
  function onImported({ new_accounts }: RosterCounts): void {
    toast(t('accounts.roster.added', { count: new_accounts }))
    void queries.invalidateQueries({ queryKey: wholeContestKey(id) })
  }
  const texts = {
    explanation: t('accounts.roster.explanation'),
    exampleFile: t('accounts.roster.exampleFile'),
    formats: t('accounts.roster.formats'),
    submit: t('accounts.roster.submit'),
  }
  return (
    <>
      <Button leftSection={<IconUpload size={16} aria-hidden />} onClick={open}>
        {t('accounts.roster.title')}
      </Button>
      <Modal opened={isOpen} onClose={close} title={t('accounts.roster.title')} size={900}>
        <RosterForm<RosterPreview, RosterCounts>
          path={accountsPath(id)}
          texts={texts}
          changesAnything={(preview) => preview.new_accounts > 0}
          onImported={onImported}
          onClose={close}
        >
          {(preview) => <Preview preview={preview} />}
        </RosterForm>
      </Modal>
    </>
  )
}
