import { type Command, InvalidArgumentError, Option } from 'commander'
import type { App } from '../app/app.ts'
import { Refusal } from '../contracts/errors.ts'
import { DATE_ORDERS, IMPORT_FIELDS } from '../contracts/links/import-fields.ts'
import type { DomainChoice, ImportChoices, LinkImport } from '../contracts/links/transfer.ts'
import type { LinksModule } from '../modules/links/index.ts'
import { StartupError } from '../platform/startup-error.ts'
import { recordCommand } from './audit.ts'
import { printNote, printProgress, report, withApp } from './context.ts'
import { checkZone } from './time-zone.ts'

const SHOWN_PER_KIND = 10

const CHOICES = {
  register: { action: 'register' },
  default: { action: 'map' },
  skip: { action: 'skip' },
} satisfies Record<string, DomainChoice>

const ADVICE: Record<string, string> = {
  date_ambiguous: 'Import the file again with --date-order dmy or mdy to add these.',
  zone_assumed: 'If that is wrong, undo the import and repeat it with --time-zone.',
}

interface Flags {
  owner: string
  unknownDomains?: keyof typeof CHOICES
  domain?: Record<string, string>
  column?: Record<string, string>
  dateOrder?: ImportChoices['date_order']
  timeZone?: string
}

function addPair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? []
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Use the form NAME=VALUE.')
  return { ...earlier, [name.toLowerCase()]: value }
}

function addColumn(text: string, earlier?: Record<string, string>): Record<string, string> {
  if (IMPORT_FIELDS.some((field) => text.startsWith(`${field}=`))) return addPair(text, earlier)
  throw new InvalidArgumentError(`Use FIELD=COLUMN. The fields are ${IMPORT_FIELDS.join(', ')}.`)
}

function transferOf({ modules }: App): LinksModule['transfer'] {
  if (!modules.links) throw new StartupError('The links module is off. Add it to TOKIBA_MODULES.')
  return modules.links.transfer
}

function progressPrinter(verb: string): (progress: LinkImport) => void {
  const step = process.stderr.isTTY ? 1 : 10
  let last = -1
  return ({ progress, rows }) => {
    const percent = Math.floor((progress * 100) / step) * step
    if (percent > last) printProgress(`${verb} ${rows} rows: ${percent}%`)
    last = percent
  }
}

function describeRows(verb: string, rows: { row: number; code: string; reason: string }[]): string[] {
  return [...new Set(rows.map(({ code }) => code))].flatMap((code) => {
    const alike = rows.filter((each) => each.code === code)
    const more = alike.length - SHOWN_PER_KIND
    return [
      ...alike.slice(0, SHOWN_PER_KIND).map(({ row, reason }) => `${verb} row ${row}: ${reason}`),
      ...(more > 0 ? [`  and ${more} more like it`] : []),
      ...(ADVICE[code] ? [`  ${ADVICE[code]}`] : []),
    ]
  })
}

async function importLinks(app: App, command: Command, path: string, flags: Flags): Promise<void> {
  const transfer = transferOf(app)
  const owner = await app.accounts.directory.findByName(flags.owner)
  if (!owner) throw new Refusal('user_not_found', `There is no user ${flags.owner}`)
  const choiceOf = (to: string): DomainChoice =>
    Object.hasOwn(CHOICES, to) ? CHOICES[to as keyof typeof CHOICES] : { action: 'map', to }
  printProgress(`Reading ${path}`)
  const { done, undecided, skipped, changed } = await transfer.importFile({
    path,
    owner,
    columns: flags.column ?? {},
    domains: Object.fromEntries(Object.entries(flags.domain ?? {}).map(([host, to]) => [host, choiceOf(to)])),
    otherDomains: flags.unknownDomains && CHOICES[flags.unknownDomains],
    date_order: flags.dateOrder,
    time_zone: flags.timeZone,
    onColumns(uses) {
      printProgress('')
      printNote(`Columns: ${uses.map(({ name, field }) => `${name} (${field ?? 'left out'})`).join(', ')}`)
    },
    onProgress: progressPrinter('Importing'),
  })
  printProgress('')
  if (!done) {
    printNote(`These domains are not ${owner.username}'s. Choose with --unknown-domains register, default or skip.`)
    for (const { host, rows } of undecided) printNote(`  ${host} (${rows} ${rows === 1 ? 'link' : 'links'})`)
    report(command, { imported: 0, skipped, unknown_domains: undecided }, ['Nothing was imported.'])
    process.exitCode = 1
    return
  }
  const imported = done.counts.imported + done.counts.changed
  if (imported > 0) await recordCommand(app, 'links.import', `@${owner.username} (${imported})`)
  const faulty = skipped.filter(({ code }) => code !== 'already_present')
  report(command, { imported, skipped, changed, id: done.id }, [
    ...describeRows('Skipped', faulty),
    ...describeRows('Imported', changed),
    `Imported ${imported}, already there ${done.counts.present}, skipped ${done.counts.skipped}.`,
    ...done.registered.map((host) => `Added ${host}. Its links work once it is verified, at /app/links/domains`),
    `The full report is at /app/links/transfer/${done.id}`,
    ...(imported > 0 ? [`To undo it: tokiba links undo-import ${done.id}`] : []),
  ])
}

export function linksImportCommands(parent: Command): void {
  const command = parent
    .command('import')
    .description('import links from Bitly, Shlink, YOURLS, Kutt, Dub, Rebrandly, Tokiba or any CSV')
    .argument('<file>', 'a CSV or JSON file')
    .requiredOption('--owner <name>', 'the account that gets the links')
    .addOption(
      new Option('--unknown-domains <choice>', "for domains that are not the owner's").choices(Object.keys(CHOICES)),
    )
    .option('--domain <host=choice>', 'the same for one host, or a domain to move it to; repeatable', addPair)
    .option('--column <field=column>', "a field's column, by name or number; repeatable", addColumn)
    .addOption(new Option('--date-order <order>', 'for dates such as 01/02/2024').choices(DATE_ORDERS))
    .option('--time-zone <zone>', 'for times that name no zone (default: UTC)', checkZone)
  command.action((path: string, flags: Flags) => withApp((app) => importLinks(app, command, path, flags)))

  const undo = parent
    .command('undo-import')
    .description("remove an import's links, and free their keys")
    .argument('<id>', 'as the import printed it')
  undo.action((id: string) =>
    withApp(async (app) => {
      const undone = await transferOf(app).undo(id, progressPrinter('Undoing'))
      await recordCommand(app, 'links.undo_import', undone.file_name)
      printProgress('')
      report(undo, undone, [`The import of ${undone.file_name} is undone.`])
    }),
  )
}
