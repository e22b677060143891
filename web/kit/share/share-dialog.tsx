import { Alert, Button, Group, Modal, SimpleGrid, Stack, Text, Textarea } from '@mantine/core'
import { IconDownload, IconLock, IconPresentation } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Share } from '../../../src/contracts/shares.ts'
import { api } from '../api.ts'
import { CopyButton } from '../copy-button.tsx'
import { addressToPrint, isOwnMachine } from '../reachable.ts'
import { BASE_PATH } from '../return-path.ts'
import { useSite } from '../site.ts'
import { QueryState } from '../states.tsx'
import { Projector } from './projector.tsx'
import { Qr, savePng, saveSvg } from './qr.tsx'
import classes from './share.module.css'
import type { SharedThing } from './thing.ts'

const SAVERS = { PNG: savePng, SVG: saveSvg }

const addressOf = ({ short_url, url }: Share): string => addressToPrint(short_url ?? url)

interface OfferProps {
  thing: SharedThing
  share: Share
  isTakenDown: boolean
  hasProjected: boolean
  onProject(): void
}

function Offer({ thing, share, isTakenDown, hasProjected, onProject }: OfferProps): ReactNode {
  const { t } = useTranslation('share')
  const address = addressOf(share)
  return (
    <Stack gap="sm">
      <Text fw={600} ta="center" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
        {thing.title}
      </Text>
      <Qr address={address} className={classes.small} />
      {isTakenDown && <Alert color="yellow">{t('takenDown')}</Alert>}
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <Textarea
          autosize
          label={t(share.short_url ? 'shortLink' : 'address')}
          value={address}
          readOnly
          dir="ltr"
          flex={1}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton value={address} withText />
      </Group>
      {isOwnMachine(address) && (
        <Text size="sm" c="dimmed">
          {t('localOnly')}
        </Text>
      )}
      {thing.isShut || thing.isRestricted ? (
        <Alert role="note" color="yellow" p="xs" icon={<IconLock size={18} aria-hidden />}>
          {t(thing.isShut ? 'shut' : 'restricted')}
        </Alert>
      ) : (
        <Text size="sm" c="dimmed">
          {t(`access.${thing.kind}`)}
        </Text>
      )}
      <Button
        leftSection={<IconPresentation size={18} aria-hidden />}
        data-autofocus={hasProjected || undefined}
        onClick={onProject}
      >
        {t('project')}
      </Button>
      <SimpleGrid cols={2} spacing="sm">
        {Object.entries(SAVERS).map(([format, save]) => (
          <Button
            key={format}
            variant="default"
            aria-label={t('download', { format })}
            leftSection={<IconDownload size={16} aria-hidden />}
            onClick={() => save(address, share.short_key ?? thing.kind)}
          >
            {format}
          </Button>
        ))}
      </SimpleGrid>
    </Stack>
  )
}

export function ShareDialog({ thing, onClose }: { thing: SharedThing; onClose(): void }): ReactNode {
  const { t } = useTranslation(['share', 'shell'])
  const [isProjecting, setProjecting] = useState<boolean>()
  const hasLinks = useSite().modules.includes('links')
  const { kind, id, path } = thing
  const query = useQuery({
    queryKey: ['share', kind, id, path],
    queryFn: (): Share | Promise<Share> =>
      hasLinks
        ? api.post<Share>('/shares', { kind, id })
        : { url: location.origin + BASE_PATH + path, short_url: null, short_key: null },
    gcTime: 0,
  })
  if (isProjecting && query.data) {
    return <Projector thing={thing} address={addressOf(query.data)} onClose={() => setProjecting(false)} />
  }
  return (
    <Modal
      opened
      centered
      onClose={onClose}
      title={t(`title.${kind}`)}
      closeButtonProps={{ 'aria-label': t('shell:close') }}
    >
      <QueryState query={query}>
        {(share) => (
          <Offer
            thing={thing}
            share={share}
            isTakenDown={hasLinks && !share.short_url}
            hasProjected={isProjecting === false}
            onProject={() => setProjecting(true)}
          />
        )}
      </QueryState>
    </Modal>
  )
}
