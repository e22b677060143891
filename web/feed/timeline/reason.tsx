import { Button, Group, List, Modal, Stack, Text, UnstyledButton } from '@mantine/core'
import { IconSparkles } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { FeedItem } from '../../../src/contracts/feed/timeline.ts'
import { showDialog } from '../../kit/dialog.ts'
import classes from './timeline.module.css'

function ReasonDialog({ item: { reason, author }, onClose }: { item: FeedItem; onClose(): void }): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const name = author.username
  return (
    <Modal opened centered onClose={onClose} title={t('why.title')} withCloseButton={false}>
      <Stack gap="sm">
        <Text>{t(`why.sources.${reason.source}`, { name })}</Text>
        {reason.signals.length > 0 && (
          <div>
            <Text size="sm" c="dimmed" mb={4}>
              {t('why.raised')}
            </Text>
            <List size="sm" listStyleType="disc">
              {reason.signals.map((signal) => (
                <List.Item key={signal}>{t(`why.signals.${signal}`, { name })}</List.Item>
              ))}
            </List>
          </div>
        )}
        <Text size="sm" c="dimmed">
          {t('why.latest')}
        </Text>
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            {t('shell:close')}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}

export function explain(item: FeedItem): void {
  showDialog((close) => <ReasonDialog item={item} onClose={close} />)
}

export function RecommendationLabel({ item }: { item: FeedItem }): ReactNode {
  const { t } = useTranslation('feed')
  const { source } = item.reason
  if (source === 'own' || source === 'following') return null
  return (
    <UnstyledButton className={classes.label} aria-haspopup="dialog" onClick={() => explain(item)}>
      <IconSparkles size={14} aria-hidden />
      {t(`why.labels.${source}`)}
    </UnstyledButton>
  )
}
