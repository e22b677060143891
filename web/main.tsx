import '@mantine/core/styles.css'
import './shell/global.css'
import { createRoot } from 'react-dom/client'
import { App } from './shell/app.tsx'
import { ignoreComposingKeys } from './shell/ime.ts'
import { start } from './shell/start.ts'

ignoreComposingKeys()
const root = createRoot(document.getElementById('root') as HTMLElement)
start().then((started) => root.render(<App started={started} />))
