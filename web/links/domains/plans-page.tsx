import { Button, Card, Modal, NativeSelect, NumberInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconUserSearch } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { AccountPlan, AccountPlans, Plan } from '../../../src/contracts/links/limits.ts'
import { useAddressSearch } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import classes from '../../kit/rows.module.css'
import { SearchInput } from '../../kit/search-input.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { PersonLine } from './person-line.tsx'
import { useDone } from './use-domains.ts'

interface PlanFormProps {
  account: AccountPlan
  plans: AccountPlans['plans']
  onClose(): void
}

function PlanForm({ account: { user, plan, override_per_hour }, plans, onClose }: PlanFormProps): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const done = useDone()
  const form = useForm({ initialValues: { plan, override_per_hour: override_per_hour ?? '' } })
  const choices = Object.entries(plans).map(([value, count]) => ({
    value,
    label: `${t(`plans.holders.${value as Plan}`)} · ${t('plans.perHour', { count })}`,
  }))

  async function save(values: typeof form.values): Promise<void> {
    const override = values.override_per_hour === '' ? null : Number(values.override_per_hour)
    await api.put(apiPath`/admin/link-plans/${user.id}`, { plan: values.plan, override_per_hour: override })
    onClose()
    await done(t('plans.saved', { name: user.username }))
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      <NativeSelect label={t('plans.plan')} data={choices} data-autofocus {...form.getInputProps('plan')} />
      <NumberInput
        label={t('plans.override')}
        description={t('plans.overrideHint')}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        {...form.getInputProps('override_per_hour')}
      />
      <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

function AccountRow({ account, plans }: Omit<PlanFormProps, 'onClose'>): ReactNode {
  const { t } = useTranslation('links')
  const [isEditing, setEditing] = useState(false)
  const { user, plan, override_per_hour, per_hour } = account
  const title = t('plans.changeFor', { name: user.username })
  const source = override_per_hour === null ? t(`plans.holders.${plan}`) : t('plans.override')
  const detail = per_hour === null ? t('plans.exempt') : `${source} · ${t('plans.perHour', { count: per_hour })}`
  return (
    <li className={classes.row}>
      <PersonLine person={user} detail={detail} />
      <Button variant="default" size="xs" aria-label={title} onClick={() => setEditing(true)}>
        {t('plans.change')}
      </Button>
      <Modal opened={isEditing} onClose={() => setEditing(false)} title={title}>
        <PlanForm account={account} plans={plans} onClose={() => setEditing(false)} />
      </Modal>
    </li>
  )
}

export function PlansPage(): ReactNode {
  const { t } = useTranslation('links')
  const { text, setText, q } = useAddressSearch()
  const list = usePagedList<AccountPlan>(['links', 'plans'], '/admin/link-plans', { query: { q } })
  const plans = (list.query.data?.pages[0] as AccountPlans | undefined)?.plans
  const empty = q ? 'noMatch' : 'none'
  return (
    <Page title={t('places.plans')} description={t('plans.about')}>
      <Card>
        <SearchInput label={t('plans.search')} maw={360} mb="md" value={text} onChange={setText} />
        <ListState
          list={list}
          empty={<EmptyState icon={IconUserSearch} title={t(`plans.${empty}`)} description={t(`plans.${empty}Hint`)} />}
        >
          {(accounts) => (
            <ul className={classes.rows}>
              {plans && accounts.map((account) => <AccountRow key={account.user.id} account={account} plans={plans} />)}
            </ul>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
