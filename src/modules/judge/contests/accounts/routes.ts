import { Readable } from 'node:stream'
import type { FastifyRequest } from 'fastify'
import { z } from 'zod'
import { BindingRule } from '../../../../contracts/accounts.ts'
import { IdParams } from '../../../../contracts/common.ts'
import {
  AccountChoice,
  AccountsChanged,
  ContestAccountQuery,
  ContestAccounts,
  MAX_CONTEST_ACCOUNTS,
  MAX_ROSTER_BYTES,
  RosterCounts,
  RosterOptions,
  RosterPreview,
  Slips,
} from '../../../../contracts/judge/contests/accounts.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { acceptForms } from '../../../../platform/http/forms.ts'
import { CSV_TYPE } from '../../../../platform/tabular/write-csv.ts'
import { requireUser } from '../../../accounts/index.ts'
import { FILE_FORM, withFormFiles } from '../../problems/form-files.ts'
import type { Roster } from '../../rosters/roster.ts'
import { confinementTo, requireStaff } from '../access.ts'
import { listAccounts } from './accounts.ts'
import { type Deed, releaseAccounts, removeAccounts, resetPasswords, setBindingRule } from './changes.ts'
import type { AccountsContext } from './context.ts'
import { importRoster } from './import-roster.ts'
import { planRoster, previewOf } from './plan.ts'
import { readSlips, slipsAsCsv } from './slips.ts'

type Request = FastifyRequest & { params: { id: string } }

const config = { access: 'user', allowConfined: true } as const
const PATH = '/contests/:id/accounts'

async function deedOf(context: AccountsContext, request: Request): Promise<Deed> {
  const organiser = requireUser(request)
  const { contest } = await requireStaff(context, organiser, request.params.id, 'organiser')
  return { context, organiser, contest }
}

const CHANGES = [
  ['reset', resetPasswords, 'Give contest accounts new passwords', 'Ends their logins and releases them.'],
  ['release', releaseAccounts, 'Release contest accounts', 'Ends their logins. The next login binds each again.'],
  ['remove', removeAccounts, 'Remove contest accounts', 'Frees their usernames. Their runs and results stay.'],
] as const

export function accountRoutes(api: Api, context: AccountsContext): void {
  const chosen = { params: IdParams, body: AccountChoice }

  api.get(
    PATH,
    {
      config,
      schema: {
        summary: "List a contest's accounts",
        params: IdParams,
        querystring: ContestAccountQuery,
        response: { 200: ContestAccounts },
      },
    },
    async (request) => listAccounts(context, (await deedOf(context, request)).contest, request.query),
  )

  for (const [name, change, summary, description] of CHANGES) {
    api.post(
      `${PATH}/${name}`,
      { config, schema: { ...chosen, summary, description, response: { 200: AccountsChanged } } },
      async (request) => change(await deedOf(context, request), request.body),
    )
  }

  const description = 'It goes on the audit log, and is a POST so that a key that may only read cannot see passwords.'

  api.post(
    `${PATH}/slips`,
    { config, schema: { ...chosen, summary: 'Read login slips', description, response: { 200: Slips } } },
    async (request) => readSlips(await deedOf(context, request), request.body),
  )

  api.post(
    `${PATH}/slips.csv`,
    {
      config,
      schema: {
        ...chosen,
        summary: 'Download usernames and passwords',
        description,
        response: { 200: { content: { 'text/csv': { schema: z.any() } } } },
      },
    },
    async (request, reply) => {
      const { slips } = await readSlips(await deedOf(context, request), request.body)
      return reply
        .header('content-disposition', 'attachment; filename="accounts.csv"')
        .type(CSV_TYPE)
        .send(Readable.from(slipsAsCsv(slips), { objectMode: false }))
    },
  )

  const rule = { params: IdParams, response: { 200: BindingRule } }

  api.get(
    `${PATH}/binding`,
    { config, schema: { ...rule, summary: "Read what a contest's accounts are bound to" } },
    async (request) => context.confinements.readRule(confinementTo((await deedOf(context, request)).contest.id)),
  )

  api.put(
    `${PATH}/binding`,
    { config, schema: { ...rule, summary: "Choose what a contest's accounts are bound to", body: BindingRule } },
    async (request) => setBindingRule(await deedOf(context, request), request.body),
  )
}

/** Give it a scope of its own, so that no other route takes a form. */
export async function rosterRoutes(api: Api, context: AccountsContext): Promise<void> {
  await acceptForms(api)
  const form = {
    ...FILE_FORM,
    params: IdParams,
    querystring: RosterOptions,
    description: 'The `file` is a roster as xlsx or CSV, or the accounts.json, accounts.yaml or accounts.tsv of CLICS.',
  }

  async function receive(request: Request): Promise<Deed & { roster: Roster }> {
    const deed = await deedOf(context, request)
    await context.bulkLimit.consume(deed.organiser.id)
    const roster = await withFormFiles(
      request,
      { files: 1, bytes: MAX_ROSTER_BYTES },
      ([{ path }]) => context.reader.call('readRoster', path, MAX_CONTEST_ACCOUNTS),
      () => deedOf(context, request),
    )
    return { ...deed, roster }
  }

  api.post(
    `${PATH}/preview`,
    { config, schema: { ...form, summary: 'See what a roster would add', response: { 200: RosterPreview } } },
    async (request) => {
      const { contest, roster } = await receive(request)
      return previewOf(roster, await planRoster(context, contest, roster, request.query))
    },
  )

  api.post(
    PATH,
    {
      config,
      schema: { ...form, summary: 'Make all the accounts of a roster, or none', response: { 200: RosterCounts } },
    },
    async (request) => {
      const { organiser, contest, roster } = await receive(request)
      return importRoster(context, organiser, contest, await planRoster(context, contest, roster, request.query))
    },
  )
}
