import Bowser from 'bowser'
import { isbot } from 'isbot'
import { LRUCache } from 'lru-cache'

/** A name is empty when the agent does not tell. */
export interface Device {
  /** `desktop`, `mobile`, `tablet` or `tv`. */
  device: string
  system: string
  browser: string
  /** The program's name. Empty for a person's browser. */
  bot: string
  /** What a link's rules call this device and its system. */
  ruleNames: string[]
}

export const MAX_AGENT_CHARACTERS = 512
const MAX_NAME_CHARACTERS = 40
const UNNAMED_BOT = 'unnamed'
/** Of a browser that it does not know, Bowser gives the start of the agent. Its own list lacks three that it knows. */
const BROWSERS = new Set([...Object.values(Bowser.BROWSER_MAP), 'Miui', 'Opera Touch', 'PlayStation 4'])
/** A browser that shares its name with a crawler. */
const NAMESAKE = /SogouMobileBrowser/

function nameBot(agent: string): string {
  const words = agent.replace(/\+?https?:\S+|\S+@\S+/g, '').match(/[a-z][\w.-]+/gi) ?? []
  const name = words.find((word) => /bot|crawl|spider|headless|preview|externalhit/i.test(word))
  return name ?? words.find((word) => word !== 'Mozilla' && isbot(word)) ?? UNNAMED_BOT
}

function parse(agent: string): Device {
  // Every browser names itself, so a request without an agent comes from a program.
  if (agent === '') return { device: '', system: '', browser: '', bot: UNNAMED_BOT, ruleNames: [] }
  const { platform, os, browser } = Bowser.parse(agent)
  const device = platform.type === 'bot' ? '' : (platform.type ?? '')
  const system = os.name ?? ''
  return {
    device,
    system,
    browser: browser.name && BROWSERS.has(browser.name) ? browser.name : '',
    bot: isbot(agent.replace(NAMESAKE, 'Mobile')) ? nameBot(agent).slice(0, MAX_NAME_CHARACTERS) : '',
    ruleNames: [device, system.toLowerCase()].filter(Boolean),
  }
}

const devices = new LRUCache<string, Device>({ max: 10_000, memoMethod: parse })

export function deviceOf(agent = ''): Device {
  return devices.memo(agent.slice(0, MAX_AGENT_CHARACTERS))
}
