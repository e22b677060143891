import { Button, Group, NativeSelect, Stack } from '@mantine/core'
import { IconDownload, IconId, IconPrinter } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { StudentSlips } from '../../../../src/contracts/judge/courses/members.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { addressToPrint } from '../../../kit/reachable.ts'
import { saveFile } from '../../../kit/save-file.ts'
import { Section } from '../../../kit/section.tsx'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { toastError } from '../../../kit/toast.ts'
import { LocalAddressNote } from '../../rosters/local-address-note.tsx'
import { PaperSlip } from '../../rosters/paper-slip.tsx'
import classes from '../../rosters/rosters.module.css'
import { useCourse } from '../use-course.tsx'

function Sheet({ slips, login_url }: StudentSlips): ReactNode {
  const { t } = useTranslation(['courses', 'contests'])
  const { id, title } = useCourse()
  const [chosen, setChosen] = useState('')
  const names = [...new Set(slips.map((slip) => slip.class))].filter(Boolean)
  const address = addressToPrint(login_url)
  const download = useMutation({
    mutationFn: () => api.post<Blob>(apiPath`/courses/${id}/slips.csv`, undefined, { as: 'blob' }),
    onSuccess: (csv) => saveFile('accounts.csv', csv),
    onError: toastError,
  })
  const back = (
    <ButtonLink to="/courses/$id/members" params={{ id }} activeOptions={{ exact: true }} variant="default">
      {t('members.slips.back')}
    </ButtonLink>
  )
  if (slips.length === 0)
    return (
      <EmptyState
        icon={IconId}
        title={t('members.slips.none')}
        description={t('members.slips.noneHint')}
        action={back}
      />
    )
  return (
    <Stack>
      <div className={classes.screenOnly}>
        <Section title={t('members.slips.title')} description={t('members.slips.hint')} action={back}>
          <Group gap="xs">
            <Button leftSection={<IconPrinter size={16} aria-hidden />} onClick={() => print()}>
              {t('contests:accounts.slips.print')}
            </Button>
            {names.length > 1 && (
              <NativeSelect
                aria-label={t('members.class')}
                data={[{ value: '', label: t('members.allClasses') }, ...names]}
                value={chosen}
                onChange={(event) => setChosen(event.currentTarget.value)}
              />
            )}
            <Button
              variant="default"
              leftSection={<IconDownload size={16} aria-hidden />}
              loading={download.isPending}
              onClick={() => download.mutate()}
            >
              {t('contests:accounts.slips.downloadAll')}
            </Button>
          </Group>
          <LocalAddressNote address={address} />
        </Section>
      </div>
      <ul className={classes.slips} aria-label={t('members.slips.title')}>
        {slips
          .filter((slip) => chosen === '' || slip.class === chosen)
          .map(({ id, name, username, password, class: place }) => (
            <PaperSlip key={id} {...{ title, place, name, address, username, password }} />
          ))}
      </ul>
    </Stack>
  )
}

export function SlipsPage(): ReactNode {
  const { id } = useCourse()
  // Read once, apart from the course's live queries: each reading goes on the audit log.
  const query = useQuery({
    queryKey: ['judge', 'slips', id],
    queryFn: () => api.post<StudentSlips>(apiPath`/courses/${id}/slips`),
    ...{ gcTime: 0, staleTime: Number.POSITIVE_INFINITY },
  })
  return <QueryState query={query}>{(slips) => <Sheet {...slips} />}</QueryState>
}
