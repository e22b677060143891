import { Card, Group } from '@mantine/core'
import { IconBan, IconLock, IconMessage, IconUsers } from '@tabler/icons-react'
import { Link, useSearch } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { apiPath } from '../../kit/api.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton } from '../../kit/login-button.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import type { ProfileTab } from '../../kit/profile-link.tsx'
import { useSession } from '../../kit/session.ts'
import { Slot, useIsFilled } from '../../kit/slot.tsx'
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

const COUNTED_TABS = { posts: 'post_count', followers: 'follower_count', following: 'following_count' } as const

type Tab = 'posts' | ProfileTab

interface Subject {
  id: string
  isSelf: boolean
}

function TabContent({ tab, person }: { tab: Tab; person: Profile }): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  const subject = { id: person.id, isSelf: user?.id === person.id }
  const needsApproval = person.approves_followers && person.follow_state !== 'following'
  if (tab === 'posts') return <ProfilePosts {...subject} needsApproval={needsApproval} />
  if (!user) return <EmptyState icon={IconLock} title={t('profile.logIn')} action={<LoginButton />} />
  if (tab === 'solving') return <Slot name="profileSolving" username={person.username} />
  return <RelatedPeople key={tab} direction={tab} {...subject} />
}

function ProfileCard({ person }: { person: Profile }): ReactNode {
  const { t, i18n } = useTranslation('feed')
  const isSelf = useSession().user?.id === person.id
  const tabs: Tab[] = useIsFilled('profileSolving')
    ? ['posts', 'solving', 'followers', 'following']
    : ['posts', 'followers', 'following']
  const { tab: asked } = useSearch({ from: '/people/$username' })
  const current = tabs.find((tab) => tab === asked) ?? 'posts'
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
        {tabs.map((tab) => (
          <Link
            key={tab}
            from="/people/$username"
            to="."
            search={tab === 'posts' ? {} : { tab }}
            activeOptions={{ exact: true }}
            resetScroll={false}
            className={classes.tab}
          >
            {t(`profile.${tab}`)} {tab !== 'solving' && person[COUNTED_TABS[tab]].toLocaleString(i18n.language)}
          </Link>
        ))}
      </nav>
      <TabContent tab={current} person={person} />
    </Card>
  )
}

export function ProfilePage({ username }: { username: string }): ReactNode {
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

function ProfilePosts({ id, isSelf, needsApproval }: Subject & { needsApproval: boolean }): ReactNode {
  const { t } = useTranslation('feed')
  const list = usePagedList<Post>(POST_LISTS, apiPath`/users/${id}/posts`)
  const empty = (
    <EmptyState
      icon={IconMessage}
      title={t('profile.noPosts')}
      description={!isSelf && t(needsApproval ? 'profile.approvedOnlyHint' : 'profile.noPostsHint')}
      action={isSelf && <ButtonLink to="/feed">{t('profile.writeFirst')}</ButtonLink>}
    />
  )
  return <PostList list={list} empty={empty} end={t('profile.end')} />
}

function RelatedPeople({ direction, id, isSelf }: Subject & { direction: 'followers' | 'following' }): ReactNode {
  const { t } = useTranslation('feed')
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
