import { Button, Card, Text, Title } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import { useLanguage } from '../../kit/i18n.ts'
import classes from './stats.module.css'

export interface RankedRow {
  key: string
  name: ReactNode
  clicks: number
}

interface RankingCardProps {
  title: string
  rows: RankedRow[]
  /** What the shares are of. */
  total: number
  note?: ReactNode
}

const FIRST_ROWS = 6

/** A bar chart that is also a table. */
export function RankingCard({ title, rows, total, note }: RankingCardProps): ReactNode {
  const { t } = useTranslation('links')
  const language = useLanguage()
  const id = useId()
  const [showsAll, { toggle }] = useDisclosure()
  const percent = new Intl.NumberFormat(language, { style: 'percent' })
  const most = Math.max(1, ...rows.map((row) => row.clicks))
  return (
    <Card component="section" aria-labelledby={id}>
      <Title order={2} id={id} mb="xs">
        {title}
      </Title>
      {(note || rows.length === 0) && (
        <Text size="sm" c="dimmed" mb="xs">
          {note || t('stats.none')}
        </Text>
      )}
      {rows.length > 0 && (
        <table className={classes.ranking} aria-labelledby={id}>
          <tbody>
            {(showsAll ? rows : rows.slice(0, FIRST_ROWS)).map(({ key, name, clicks }) => (
              <tr key={key}>
                <th scope="row" style={{ backgroundSize: `${(100 * clicks) / most}% 100%` }}>
                  {name}
                </th>
                <td>{clicks.toLocaleString(language)}</td>
                <td>{percent.format(clicks / (total || 1))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length > FIRST_ROWS && (
        <Button variant="subtle" size="xs" mt={6} aria-expanded={showsAll} onClick={toggle}>
          {showsAll ? t('stats.showFewer') : t('stats.showAll', { number: rows.length })}
        </Button>
      )}
    </Card>
  )
}
