import { Button, Group, Modal, Stack, Switch, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CategorySettings } from '../../../src/contracts/notifications.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useInboxChange } from './use-inbox-change.ts'

type Setting = CategorySettings['items'][number]

function CategorySwitch({ category, is_muted }: Setting): ReactNode {
  const { t } = useTranslation('site')
  const [chosen, setChosen] = useState<boolean>()
  const { mutate } = useInboxChange((isMuted: boolean) =>
    api.put(apiPath`/notifications/categories/${category}`, { is_muted: isMuted }),
  )
  function choose(isMuted: boolean): void {
    setChosen(isMuted)
    mutate(isMuted, { onSettled: () => setChosen(undefined) })
  }
  return (
    <Switch
      label={t(`inbox.categories.${category}`)}
      checked={!(chosen ?? is_muted)}
      onChange={(event) => choose(!event.currentTarget.checked)}
    />
  )
}

export function MuteDialog({ settings, onClose }: { settings: Setting[]; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  return (
    <Modal opened onClose={onClose} title={t('inbox.chooseTitle')} centered>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          {t('inbox.chooseHint')}
        </Text>
        {settings.map((setting) => (
          <CategorySwitch key={setting.category} {...setting} />
        ))}
        <Group justify="flex-end">
          <Button onClick={onClose}>{t('shell:done')}</Button>
        </Group>
      </Stack>
    </Modal>
  )
}
