import { existsSync, readdirSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { stopAll } from './harness/processes.js'

/** Each is a folder whose `index.js` exports `run(options)`, which resolves to `{figures, goals}`. */
const BENCHMARKS = readdirSync(import.meta.dirname)
  .filter((name) => existsSync(`${import.meta.dirname}/${name}/index.js`))
  .sort()
/** These are long, and run only by name. */
const EXTRAS = ['feed-delivery', 'link-lists', 'soak', 'storage']

const upTo = (max) => (text) => {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > max) throw new InvalidArgumentError(`Give a number from 1 to ${max}.`)
  return Number(text)
}

function fraction(text) {
  if (!(Number(text) >= 0.01 && Number(text) <= 1)) throw new InvalidArgumentError('Give a number from 0.01 to 1.')
  return Number(text)
}

function minutes(text) {
  if (!(Number(text) >= 0.01 && Number(text) <= 100)) throw new InvalidArgumentError('Give a number from 0.01 to 100.')
  return Number(text)
}

const MACHINE = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`

/** Resolves to its lines of the summary. A benchmark that fails does not stop the next. */
async function measure(name, options) {
  console.error(`\n${name}`)
  try {
    const { run, isEmbeddedOnly } = await import(`./${name}/index.js`)
    if (options.scaled && isEmbeddedOnly) return ['-       has no scaled form']
    const { figures, goals } = await run(options)
    const about = { benchmark: name, machine: MACHINE, scaled: options.scaled }
    if (options.json) console.log(JSON.stringify({ ...about, ...figures, goals }))
    if (goals.some(({ isMet }) => !isMet)) process.exitCode ??= 1
    return goals.map(({ text, isMet }) => `${isMet ? 'met   ' : 'MISSED'}  ${text}`)
  } catch (error) {
    console.error(error)
    process.exitCode = 2
    return [`FAILED  ${error.message.split('\n')[0]}`]
  } finally {
    await stopAll()
  }
}

async function measureAll(names, options) {
  const setUp = options.scaled ? 'Scaled' : 'Embedded'
  const summary = [`\n${setUp}, at scale ${options.scale}, on ${MACHINE}`]
  for (const name of names.length > 0 ? names : BENCHMARKS.filter((each) => !EXTRAS.includes(each))) {
    summary.push(name, ...(await measure(name, options)).map((line) => `  ${line}`))
  }
  if (!options.json) console.log(summary.join('\n'))
}

// A request that fails unawaited must not leave servers and gigabytes behind.
process.on('unhandledRejection', (error) => {
  console.error(error)
  void stopAll().then(() => process.exit(2))
})
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopAll().then(() => process.exit(2)))

await new Command('npm run bench --')
  .description('Measures the built server on loopback. Exits 1 if a goal is missed, and 2 if a benchmark fails')
  .addArgument(new Argument('[names...]', `by default all but ${EXTRAS.join(', ')}`).choices(BENCHMARKS))
  .option('--scaled', 'runs on a PostgreSQL and a Redis of its own', false)
  .option('--rounds <number>', 'rounds of each contender', upTo(50), 5)
  .option('--seconds <number>', 'the length of a round', upTo(60), 6)
  .option('--minutes <number>', 'soak: its length', minutes, 20)
  .option('--scale <fraction>', 'less data and load, whose figures prove nothing', fraction, 1)
  .option('--keep <folder>', 'keeps the seeded data there, and uses it again')
  .addOption(new Option('--graph <name>', 'feed: only this graph').choices(['generated', 'real']))
  .option('--profile <folder>', "writes the server's CPU profiles there")
  .option('--json', "prints each benchmark's figures as a line of JSON")
  .action(measureAll)
  .parseAsync()
