import '@mantine/core/styles.css'
import './shell/global.css'
import { createRoot } from 'react-dom/client'
import { mayPass } from './kit/query-client.ts'
import { App } from './shell/app.tsx'
import { ignoreComposingKeys } from './shell/ime.ts'
import { reachServer, type Started, start } from './shell/start.ts'

const RETRY_MS = 5000

ignoreComposingKeys()
const root = createRoot(document.getElementById('root') as HTMLElement)

/** A page that was opened during an outage comes up by itself. Chance keeps a room of them from asking together. */
function show(started: Started): void {
  root.render(<App started={started} />)
  if ('error' in started && mayPass(started.error))
    setTimeout(() => reachServer().then(show), RETRY_MS * (1 + Math.random()))
}

start().then(show)
