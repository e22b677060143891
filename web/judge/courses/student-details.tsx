import { Modal, Table, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SchoolDetails } from '../../../src/contracts/accounts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { showDialog } from '../../kit/dialog.ts'
import { QueryState } from '../../kit/states.tsx'

interface Student {
  user_id: string
  name: string
}

function StudentDetails({ path, name, onClose }: { path: string; name: string; onClose(): void }): ReactNode {
  const { t } = useTranslation('accounts')
  const query = useQuery({ queryKey: ['student-details', path], queryFn: () => api.get<SchoolDetails>(path) })
  return (
    <Modal opened onClose={onClose} title={t('details.of', { name })}>
      <QueryState query={query}>
        {(details) => (
          <Table>
            <Table.Tbody>
              {Object.entries(details).map(([field, value]) => (
                <Table.Tr key={field}>
                  <Table.Th scope="row">{t(`details.${field as keyof SchoolDetails}`)}</Table.Th>
                  <Table.Td>{value || '—'}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )}
      </QueryState>
      <Text size="xs" c="dimmed" mt="sm">
        {t('details.unverified')}
      </Text>
    </Modal>
  )
}

export function showStudentDetails(courseId: string, { user_id, name }: Student): void {
  const path = apiPath`/courses/${courseId}/members/${user_id}/details`
  showDialog((close) => <StudentDetails path={path} name={name} onClose={close} />)
}
