import { Command, CommanderError } from 'commander'
import { Refusal } from '../contracts/errors.ts'
import { orDiskFull } from '../platform/disk-full.ts'
import { Outage } from '../platform/outage.ts'
import { VERSION } from '../platform/package.ts'
import { StartupError } from '../platform/startup-error.ts'
import { backupCommand } from './backup.ts'
import { dbCopyCommand } from './db-copy.ts'
import { dbShardCommand } from './db-shard.ts'
import { demoCommand } from './demo.ts'
import { doctorCommand } from './doctor.ts'
import { feedKeyCommands } from './feed-keys.ts'
import { judgeImportCommand } from './judge-import.ts'
import { judgeImportContestCommand } from './judge-import-contest.ts'
import { judgeImportLeverageCommand } from './judge-import-leverage.ts'
import { judgeRunCommand } from './judge-run.ts'
import { judgeVerifyCommand } from './judge-verify.ts'
import { linksImportCommands } from './links-import.ts'
import { restoreCommand } from './restore.ts'
import { serveCommand } from './serve.ts'
import { userCreateCommand } from './user-create.ts'
import { userResetLinkCommand } from './user-reset-link.ts'
import { workerCommand } from './worker.ts'

const program = new Command('tokiba')
  .description('An online judge, a home feed and a URL shortener in one server')
  .version(VERSION)
  .option('--json', 'print one JSON value on standard output, and all else on standard error')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('(add --help for usage)')
  .exitOverride()

serveCommand(program)
workerCommand(program)
doctorCommand(program)
demoCommand(program)
backupCommand(program)
restoreCommand(program)
const user = program.command('user').description('manage accounts')
userCreateCommand(user)
userResetLinkCommand(user)
const db = program.command('db').description('manage the database')
dbCopyCommand(db)
dbShardCommand(db)
const judge = program.command('judge').description('judge programs and import problems, contests or a Leverage site')
judgeRunCommand(judge)
judgeVerifyCommand(judge)
judgeImportCommand(judge)
judgeImportContestCommand(judge)
judgeImportLeverageCommand(judge)
const feed = program.command('feed').description('manage the feed')
feedKeyCommands(feed.command('key').description('manage the service keys of apps that use the feed'))
linksImportCommands(program.command('links').description('import short links, or undo an import'))

try {
  await program.parseAsync()
} catch (thrown) {
  const error = orDiskFull(thrown)
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else {
    const isExpected = error instanceof Refusal || error instanceof StartupError || error instanceof Outage
    console.error('tokiba:', isExpected ? error.message : error)
    process.exitCode = 1
  }
}
