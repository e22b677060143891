// Copied beside a build of the server, and run from there.
import * as grading from './dist/modules/judge/grading/index.js'
import * as sandbox from './dist/modules/judge/sandbox/index.js'
import { sandboxOperations } from './sandbox-operations.js'

const operations = sandboxOperations(grading, sandbox, JSON.parse(process.argv[2]))

process.on('message', ({ id, name, args }) => {
  operations[name](...args).then(
    (value) => process.send({ id, value }),
    (error) => process.send({ id, error: `${error}` }),
  )
})
