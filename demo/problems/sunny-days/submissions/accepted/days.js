const diary = require('node:fs').readFileSync(0, 'utf8').trim()
console.log(Math.max(...diary.split(/[CR]/).map((run) => run.length)))
