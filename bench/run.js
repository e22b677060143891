import { availableParallelism, cpus } from 'node:os'
import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { stopAll } from './harness/processes.js'

/** Each is a folder whose `index.js` exports `run(options)`, which resolves to `{figures, goals}`. */
const BENCHMARKS = ['links', 'link-lists', 'feed', 'feed-delivery', 'scoreboard', 'storage']

const upTo = (max) => (text) => {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > max) throw new InvalidArgumentError(`Give a number from 1 to ${max}.`)
  return Number(text)
}

function fraction(text) {
  if (!(Number(text) >= 0.01 && Number(text) <= 1)) throw new InvalidArgumentError('Give a number from 0.01 to 1.')
  return Number(text)
}

async function measure(name, options) {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`
  console.error(`${name}: on ${machine}`)
  const { run } = await import(`./${name}/index.js`)
  const { figures, goals } = await run(options).finally(stopAll)
  if (options.json) console.log(JSON.stringify({ machine, ...figures, goals }))
  else for (const { text, isMet } of goals) console.log(`${isMet ? 'met   ' : 'MISSED'}  ${text}`)
  if (goals.some(({ isMet }) => !isMet)) process.exitCode = 1
}

// A request that fails unawaited must not leave servers and gigabytes behind.
process.on('unhandledRejection', (error) => {
  console.error(error)
  void stopAll().then(() => process.exit(1))
})
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopAll().then(() => process.exit(1)))

await new Command('npm run bench --')
  .description('Measures the built server on loopback. Exits 1 if a goal is missed')
  .addArgument(new Argument('<name>').choices(BENCHMARKS))
  .option('--rounds <number>', 'rounds of each contender', upTo(50), 5)
  .option('--seconds <number>', 'links, feed: the length of a round', upTo(60), 6)
  .option('--database-url <url>', 'link-lists, storage: an empty PostgreSQL database, which is left filled')
  .option(
    '--scale <fraction>',
    'feed, feed-delivery, scoreboard: a smaller site, whose figures prove nothing',
    fraction,
    1,
  )
  .option('--keep <folder>', 'feed, feed-delivery: keeps the seeded data there, and uses it again')
  .addOption(new Option('--graph <name>', 'feed: only this graph').choices(['generated', 'real']))
  .option('--profile <folder>', "writes the server's CPU profiles there")
  .option('--json', 'prints the figures as JSON')
  .action(measure)
  .parseAsync()
