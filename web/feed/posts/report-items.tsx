import { Menu } from '@mantine/core'
import { IconFlag, IconGavel } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import { api } from '../../kit/api.ts'
import { askForReason } from '../../kit/reason-dialog.tsx'
import { useSession } from '../../kit/session.ts'
import { toast } from '../../kit/toast.ts'
import { askToReport } from '../report-dialog.tsx'

interface ReportItemsProps {
  /** The API's path of a post or a comment. */
  path: string
  author: Person
  reportTitle: string
  onTakenDown(): void
}

/** The menu items for what someone else wrote: anyone may report it, and an admin may take it down. */
export function ReportItems({ path, author, reportTitle, onTakenDown }: ReportItemsProps): ReactNode {
  const { t } = useTranslation('feed')
  const { user, can } = useSession()
  if (user?.id === author.id) return null

  const takeDown = (): void =>
    askForReason({
      title: t('report.takeDownTitle', { name: author.username }),
      message: t('report.takeDownMessage'),
      action: t('report.takeDown'),
      async act(grounds) {
        await api.post(`${path}/take-down`, grounds)
        toast(t('report.takenDown'))
        onTakenDown()
      },
    })

  return (
    <>
      <Menu.Item
        leftSection={<IconFlag size={16} aria-hidden />}
        onClick={() => askToReport({ title: reportTitle, path: `${path}/reports` })}
      >
        {t('report.action')}
      </Menu.Item>
      {can('admin') && (
        <Menu.Item color="red" leftSection={<IconGavel size={16} aria-hidden />} onClick={takeDown}>
          {t('report.takeDown')}
        </Menu.Item>
      )}
    </>
  )
}
