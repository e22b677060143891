import { Card, Group } from '@mantine/core'
import { IconBan, IconMessage, IconUsers } from '@tabler/icons-react'
import { Link, Outlet, useParams } from '@tanstack/react-router'
import { createContext, type ReactNode, use } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { apiPath } from '../../kit/api.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { POST_LISTS } from '../cache.ts'
import { FeedPage } from '../feed-page.tsx'
import { PostList } from '../post-list.tsx'
import { FollowButton } from './deed-button.tsx'
import classes from './people.module.css'
import { PeopleList } from './people-list.tsx'
import { ProfileHeader } from './profile-header.tsx'
import { ProfileMenu } from './profile-menu.tsx'
import { useProfile } from './queries.ts'

const TABS = [
  { to: '/feed/people/$username', label: 'profile.posts', count: 'post_count' },
  { to: '/feed/people/$username/followers', label: 'profile.followers', count: 'follower_count' },
  { to: '/feed/people/$username/following', label: 'profile.following', count: 'following_count' },
] as const

/** Whose profile the tabs belong to. */
const Subject = createContext({ id: '', isSelf: false })

function ProfileCard({ person }: { person: Profile }): ReactNode {
  const { t, i18n } = useTranslation('feed')
  const isSelf = useSession().user?.id === person.id
  const block = person.blocked ? 'blocked' : person.blocks_me && 'blocksYou'
  if (block) {
    return (
      <Card padding={0}>
        <ProfileHeader person={person} isSelf={isSelf} />
        <div className={classes.named}>
          <EmptyState
            icon={IconBan}
            title={t(`profile.${block}`, { name: person.username })}
            description={t('profile.blockHint')}
          />
        </div>
      </Card>
    )
  }
  return (
    <Card padding={0}>
      <ProfileHeader person={person} isSelf={isSelf} />
      <nav className={classes.tabs} aria-label={t('profile.title')}>
        {TABS.map(({ to, label, count }) => (
          <Link
            key={to}
            to={to}
            params={true}
            from="/feed/people/$username"
            activeOptions={{ exact: true }}
            resetScroll={false}
            className={classes.tab}
          >
            {t(label)} {person[count].toLocaleString(i18n.language)}
          </Link>
        ))}
      </nav>
      <Subject value={{ id: person.id, isSelf }}>
        <Outlet />
      </Subject>
    </Card>
  )
}

export function ProfilePage(): ReactNode {
  const { username } = useParams({ from: '/feed/people/$username' })
  const query = useProfile(username)
  return (
    <QueryState query={query} isPage>
      {(person) => (
        <FeedPage title={`${person.display_name} (@${person.username})`}>
          <ProfileCard key={person.id} person={person} />
        </FeedPage>
      )}
    </QueryState>
  )
}

export function ProfilePosts(): ReactNode {
  const { t } = useTranslation('feed')
  const { id, isSelf } = use(Subject)
  const list = usePagedList<Post>(POST_LISTS, apiPath`/users/${id}/posts`)
  const empty = (
    <EmptyState
      icon={IconMessage}
      title={t('profile.noPosts')}
      description={!isSelf && t('profile.noPostsHint')}
      action={isSelf && <ButtonLink to="/feed">{t('profile.writeFirst')}</ButtonLink>}
    />
  )
  return <PostList list={list} empty={empty} end={t('profile.end')} />
}

function RelatedPeople({ direction }: { direction: 'followers' | 'following' }): ReactNode {
  const { t } = useTranslation('feed')
  const { id, isSelf } = use(Subject)
  const empty = (
    <EmptyState
      icon={IconUsers}
      title={t(`profile.nobody.${direction}`)}
      action={isSelf && <ButtonLink to="/feed/people">{t('profile.findPeople')}</ButtonLink>}
    />
  )
  const withMenu = (person: Profile): ReactNode => (
    <Group gap="xs" wrap="nowrap">
      <FollowButton person={person} />
      <ProfileMenu person={person} isInList />
    </Group>
  )
  return <PeopleList path={apiPath`/users/${id}/${direction}`} empty={empty} action={isSelf ? withMenu : undefined} />
}

export function ProfileFollowers(): ReactNode {
  return <RelatedPeople direction="followers" />
}

export function ProfileFollowing(): ReactNode {
  return <RelatedPeople direction="following" />
}
