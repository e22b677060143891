import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'
import { randomKey } from './keys.ts'

export interface Keys extends Part {
  next(): string
}

export function createKeys(_deps: ModuleDeps): Keys {
  return { next: randomKey }
}
