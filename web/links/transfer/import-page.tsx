import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Page } from '../../kit/page.tsx'
import { QueryState } from '../../kit/states.tsx'
import { LinksNav } from '../links-nav.tsx'
import { Draft } from './draft.tsx'
import { useImport } from './queries.ts'
import { Result } from './result.tsx'
import classes from './transfer.module.css'

export function ImportPage(): ReactNode {
  const { t } = useTranslation('links')
  const { id } = useParams({ from: '/links/transfer/$id' })
  return (
    <QueryState query={useImport(id)} isPage>
      {(item) => (
        <div className={classes.wrapping}>
          <Page
            title={item.file_name || t('transfer.unnamed')}
            description={`${t(`transfer.presets.${item.preset}`)} · ${t('transfer.rows', { count: item.rows })}`}
            tabs={<LinksNav />}
          >
            {item.state === 'draft' ? <Draft key={id} id={id} /> : <Result item={item} />}
          </Page>
        </div>
      )}
    </QueryState>
  )
}
