import { Alert, Button, Group, Kbd } from '@mantine/core'
import { IconAlertTriangle, IconPlayerPlay, IconTrophy } from '@tabler/icons-react'
import { Fragment, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Reveal } from '../../../../src/contracts/judge/contests/ceremony.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { useContest } from '../use-contest.tsx'
import awards from './awards.module.css'
import { GroupSelect } from './group-select.tsx'
import { stepWithRowsLeft } from './reveal-scene.ts'
import classes from './stage.module.css'
import type { RevealPlayer } from './use-reveal-player.ts'

const KEYS = { next: ['→', 'Space'], back: ['←'], play: ['P'], restart: ['Home'], fullScreen: ['F'] }
const SHORTER = [100, 50, 20, 10]

/** It shows nothing that the freeze holds back. */
export function RevealOpening({ reveal, player }: { reveal: Reveal; player: RevealPlayer }): ReactNode {
  const { t } = useTranslation('contests')
  const { is_frozen } = useContest()
  const [groupId, setGroupId] = useAddressState('group')
  const warnings = [
    reveal.pending_count > 0 && t('ceremony.reveal.unjudged', { count: reveal.pending_count }),
    player.isOutdated && t('ceremony.reveal.outdated'),
  ]
  return (
    <div className={classes.splash}>
      <span className={awards.emblem}>
        <IconTrophy size="55%" stroke={1.5} aria-hidden />
      </span>
      <h2>{t('ceremony.reveal.title')}</h2>
      <p>{t(is_frozen ? 'ceremony.reveal.aboutFrozen' : 'ceremony.reveal.about')}</p>
      {warnings.map(
        (warning) =>
          warning && (
            <Alert key={warning} color="yellow" icon={<IconAlertTriangle aria-hidden />} ta="start" flex="none">
              {warning}
            </Alert>
          ),
      )}
      <GroupSelect groups={reveal.groups} value={groupId} onChange={setGroupId} />
      <Button size="lg" flex="none" leftSection={<IconPlayerPlay size={20} aria-hidden />} onClick={player.next}>
        {t('ceremony.reveal.start')}
      </Button>
      <Group justify="center" gap="xs">
        {SHORTER.filter((count) => count < reveal.rows.length).map((count) => (
          <Button key={count} variant="default" onClick={() => player.jumpTo(stepWithRowsLeft(reveal, count))}>
            {t('ceremony.reveal.startAt', { rank: count })}
          </Button>
        ))}
      </Group>
      <dl className={classes.keys}>
        {(Object.keys(KEYS) as (keyof typeof KEYS)[]).map((deed) => (
          <Fragment key={deed}>
            <dt>
              {KEYS[deed].map((key) => (
                <Kbd key={key} ms={4}>
                  {key}
                </Kbd>
              ))}
            </dt>
            <dd>{t(deed === 'fullScreen' ? 'ceremony.stage.fullScreen' : `ceremony.reveal.${deed}`)}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  )
}
