import { InvalidArgumentError } from 'commander'
import { ImportChoices } from '../contracts/links/transfer.ts'

export function checkZone(zone: string): string {
  if (ImportChoices.shape.time_zone.safeParse(zone).success) return zone
  throw new InvalidArgumentError('Use a zone such as Asia/Tokyo.')
}
