import type { TFunction } from 'i18next'

const WORD = /\p{L}{2}/u

/** Where someone sits. A room whose name has a word in it, such as "Lab 2" or "101教室", needs no label. */
export function placeOf(
  t: TFunction<'contests'>,
  { room, seat }: { room: string | null; seat: string | null },
): string {
  const namedRoom = room && (WORD.test(room) ? room : t('accounts.inRoom', { room }))
  return [namedRoom, seat && t('accounts.atSeat', { seat })].filter(Boolean).join(' · ')
}
