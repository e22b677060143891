import { Button, Group, NativeSelect, Stack } from '@mantine/core'
import { IconDownload, IconId, IconPrinter } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useSearch } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { AccountChoice, Slip, Slips } from '../../../../src/contracts/judge/contests/accounts.ts'
import { api } from '../../../kit/api.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { addressToPrint } from '../../../kit/reachable.ts'
import { saveFile } from '../../../kit/save-file.ts'
import { Section } from '../../../kit/section.tsx'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { toastError } from '../../../kit/toast.ts'
import { LocalAddressNote } from '../../rosters/local-address-note.tsx'
import { PaperSlip } from '../../rosters/paper-slip.tsx'
import classes from '../../rosters/rosters.module.css'
import { placeOf } from '../place.ts'
import { useContest } from '../use-contest.tsx'
import { accountsPath } from './queries.ts'

function ContestSlip({ slip, title, address }: { slip: Slip; title: string; address: string }): ReactNode {
  const { t } = useTranslation('contests')
  const { username, password, display_name, entrant_name, role } = slip
  const standing = role ? t(`setup.roles.${role}`) : entrant_name !== display_name && entrant_name
  const name = [display_name, standing].filter(Boolean).join(' · ')
  return <PaperSlip {...{ title, name, address, username, password }} place={placeOf(t, slip)} />
}

function Sheet({ slips: { slips, login_url }, choice }: { slips: Slips; choice: AccountChoice }): ReactNode {
  const { t } = useTranslation('contests')
  const { id, title } = useContest()
  const [room, setRoom] = useState('')
  const rooms = [...new Set(slips.map((slip) => slip.room))].filter(Boolean)
  const address = addressToPrint(login_url)
  const download = useMutation({
    mutationFn: () => api.post<Blob>(`${accountsPath(id)}/slips.csv`, choice, { as: 'blob' }),
    onSuccess: (csv) => saveFile('accounts.csv', csv),
    onError: toastError,
  })
  const back = (
    <ButtonLink to="/contests/$id/accounts" params={{ id }} activeOptions={{ exact: true }} variant="default">
      {t('accounts.slips.back')}
    </ButtonLink>
  )
  if (slips.length === 0) {
    return <EmptyState icon={IconId} title={t('accounts.none')} description={t('accounts.noneHint')} action={back} />
  }
  return (
    <Stack>
      <div className={classes.screenOnly}>
        <Section title={t('accounts.slips.title')} description={t('accounts.slips.description')} action={back}>
          <Group gap="xs">
            <Button leftSection={<IconPrinter size={16} aria-hidden />} onClick={() => print()}>
              {t('accounts.slips.print')}
            </Button>
            {rooms.length > 1 && (
              <NativeSelect
                aria-label={t('accounts.columns.room')}
                data={[{ value: '', label: t('accounts.slips.allRooms') }, ...rooms]}
                value={room}
                onChange={(event) => setRoom(event.currentTarget.value)}
              />
            )}
            <Button
              variant="default"
              leftSection={<IconDownload size={16} aria-hidden />}
              loading={download.isPending}
              onClick={() => download.mutate()}
            >
              {t(choice.all ? 'accounts.slips.downloadAll' : 'accounts.slips.download')}
            </Button>
          </Group>
          <LocalAddressNote address={address} />
        </Section>
      </div>
      <ul className={classes.slips} aria-label={t('accounts.slips.title')}>
        {slips
          .filter((slip) => room === '' || slip.room === room)
          .map((slip) => (
            <ContestSlip key={slip.id} slip={slip} title={title} address={address} />
          ))}
      </ul>
    </Stack>
  )
}

export function SlipsPage(): ReactNode {
  const { id } = useContest()
  const { account } = useSearch({ from: '/contests/$id/accounts/slips' })
  const choice: AccountChoice = account ? { user_ids: [account] } : { all: true }
  // Read once, apart from the contest's live queries: each reading goes on the audit log.
  const query = useQuery({
    queryKey: ['judge', 'slips', id, choice],
    queryFn: () => api.post<Slips>(`${accountsPath(id)}/slips`, choice),
    ...{ gcTime: 0, staleTime: Number.POSITIVE_INFINITY },
  })
  return <QueryState query={query}>{(slips) => <Sheet slips={slips} choice={choice} />}</QueryState>
}
