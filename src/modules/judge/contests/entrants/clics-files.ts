import { z } from 'zod'
import { MAX_GROUPS_PER_ENTRANT } from '../../../../contracts/judge/contests/contests.ts'

/*
 * The teams, groups and organisations of CLICS, in every version, from a file or a feed. Ids are those of the source.
 * Use `safeParse`, and `explainFault` for its error. Fields that Tokiba has no use for are dropped.
 */

const MAX_TEXT = 200

const Scalar = z.union([z.string(), z.number().transform(String)], {
  error: ({ input }) => (input === undefined || input === null ? 'is missing' : 'must be text'),
})
const OneLine = Scalar.transform((text) => text.replace(/[\p{Cc}\p{Surrogate}]+/gu, ' ').trim())
const Text = OneLine.pipe(z.string().max(MAX_TEXT, `has more than ${MAX_TEXT} characters`))
const OptionalText = Text.nullish().transform((text) => text || null)
const Identifier = OneLine.pipe(z.string().min(1, 'is missing').max(100, 'has more than 100 characters'))
const Name = Text.pipe(z.string().min(1, 'is missing'))
const Flag = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' }).nullish()
const NOT_AN_OBJECT = { error: 'must be an object' }

export const ClicsGroup = z
  .object({ id: Identifier, name: Name, hidden: Flag }, NOT_AN_OBJECT)
  .transform(({ id, name, hidden }) => ({ id, name, hidesItsTeams: hidden === true }))
export type ClicsGroup = z.infer<typeof ClicsGroup>

export const ClicsOrganisation = z
  .object({ id: Identifier, name: Name, formal_name: OptionalText, country: OptionalText }, NOT_AN_OBJECT)
  .transform(({ country, ...rest }) => ({
    ...rest,
    country: country && /^[a-z]{3}$/i.test(country) ? country.toUpperCase() : null,
  }))
export type ClicsOrganisation = z.infer<typeof ClicsOrganisation>

/** DOMjudge puts a seat in `location.description`, or in `room` in its older files. */
const Location = z.object({ description: OptionalText }).nullish().catch(null)

export const ClicsTeam = z
  .object(
    {
      id: Identifier,
      name: Name,
      display_name: OptionalText,
      icpc_id: OptionalText,
      organization_id: OptionalText,
      group_id: OptionalText,
      group_ids: z.array(Identifier, 'must be a list').nullish(),
      hidden: Flag,
      room: OptionalText,
      location: Location,
    },
    NOT_AN_OBJECT,
  )
  .transform((team) => ({
    id: team.id,
    name: team.display_name ?? team.name,
    icpc_id: team.icpc_id,
    organisation_id: team.organization_id,
    group_ids: [...new Set(team.group_ids ?? (team.group_id ? [team.group_id] : []))],
    /** Null where the source does not say, like the room and the seat. */
    is_hidden: team.hidden ?? null,
    room: team.room,
    seat: team.location?.description ?? null,
  }))
  .refine(({ group_ids }) => group_ids.length <= MAX_GROUPS_PER_ENTRANT, {
    path: ['group_ids'],
    error: `names more than ${MAX_GROUPS_PER_ENTRANT} groups`,
  })
export type ClicsTeam = z.infer<typeof ClicsTeam>

/** Such as "name is missing". */
export function explainFault({ issues: [issue] }: z.ZodError): string {
  return `${issue?.path.join('.') || 'it'} ${issue?.message}`
}
