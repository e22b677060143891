import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import classes from './rosters.module.css'

interface PaperSlipProps {
  title: string
  place: string
  name: string
  address: string
  username: string
  password: string | null
}

export function PaperSlip({ title, place, name, address, username, password }: PaperSlipProps): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <li className={classes.slip}>
      <div className={classes.slipHead}>
        <span>{title}</span>
        <strong>{place}</strong>
      </div>
      <p className={classes.slipName}>{name}</p>
      <dl>
        <dt>{t('accounts.slips.address')}</dt>
        <dd>{address}</dd>
        <dt>{t('accounts.columns.username')}</dt>
        <dd data-typed>{username}</dd>
        <dt>{t('accounts.slips.password')}</dt>
        <dd data-typed={password === null ? undefined : true}>{password ?? t('accounts.slips.lost')}</dd>
      </dl>
    </li>
  )
}
