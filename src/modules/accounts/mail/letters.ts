import type { MailLanguage } from '../../../contracts/accounts.ts'

/** What an account's address is told of a change in the ways in. */
export type Notice = 'password_changed' | 'provider_linked'

/** A letter holds nothing that its sender typed but a username, so nobody can mail their own words through the site. */
export type Letter =
  | { kind: 'verify' | 'reset'; username: string; url: string }
  | { kind: 'invitation'; username: string; url: string; days: number }
  | { kind: 'no_password' | 'address_removed' | Notice; username: string }

/** The subject, and then the paragraphs. */
type Lines = [string, ...string[]]

function english(letter: Letter, site: string): Lines {
  const account = `the account “${letter.username}” on ${site}`
  const ifNotYou = 'If this was not you, tell an admin of the site at once.'
  switch (letter.kind) {
    case 'verify':
      return [
        `Verify your address for ${site}`,
        `Open this link within 24 hours to add this address to ${account}:`,
        letter.url,
        'If that is not your account, ignore this mail.',
      ]
    case 'reset':
      return [
        `Reset your password for ${site}`,
        `Open this link within an hour to choose a new password for ${account}. It works once:`,
        letter.url,
        'If you did not ask for this, ignore this mail. Your password stays as it is.',
      ]
    case 'invitation':
      return [
        `You are invited to ${site}`,
        `${letter.username} invites you to ${site}. Open this link within ${letter.days === 1 ? 'a day' : `${letter.days} days`} to create your account:`,
        letter.url,
        'If you did not expect this, ignore this mail.',
      ]
    case 'no_password':
      return [
        `Logging in to ${site}`,
        `Someone asked to reset the password of ${account}, which has none.`,
        'Log in through your organisation, with its button on the login page. If you cannot, ask an admin for a reset link.',
      ]
    case 'password_changed':
      return [`Your password for ${site} was changed`, `The password of ${account} was changed.`, ifNotYou]
    case 'provider_linked':
      return [
        `A new way to log in to ${site}`,
        `A login through an organisation was linked to ${account}.`,
        'If this was not you, reset your password at “Forgot your password?”, which removes the link, and tell an admin of the site.',
      ]
    case 'address_removed':
      return [`Your address for ${site} was changed`, `This address no longer belongs to ${account}.`, ifNotYou]
  }
}

function japanese(letter: Letter, site: string): Lines {
  const account = `${site} のアカウント「${letter.username}」`
  const ifNotYou = 'お心当たりがない場合は、すぐにサイトの管理者に連絡してください。'
  const ignore = 'お心当たりがない場合は、このメールを無視してください。'
  switch (letter.kind) {
    case 'verify':
      return [
        `【${site}】メールアドレスの確認`,
        `このアドレスを ${account}に登録するには、24 時間以内に次のリンクを開いてください。`,
        letter.url,
        ignore,
      ]
    case 'reset':
      return [
        `【${site}】パスワードの再設定`,
        `${account}のパスワードを再設定するには、1 時間以内に次のリンクを開いてください。リンクは 1 回だけ使えます。`,
        letter.url,
        `${ignore}パスワードは変更されません。`,
      ]
    case 'invitation':
      return [
        `【${site}】招待が届きました`,
        `${letter.username} さんから ${site} に招待されました。${letter.days} 日以内に次のリンクを開いて、アカウントを作成してください。`,
        letter.url,
        ignore,
      ]
    case 'no_password':
      return [
        `【${site}】ログイン方法のご案内`,
        `パスワードの再設定が申請されましたが、${account}にはパスワードがありません。`,
        'ログインページのボタンから、所属組織のアカウントでログインしてください。できない場合は、管理者に再設定リンクを依頼してください。',
      ]
    case 'password_changed':
      return [`【${site}】パスワードが変更されました`, `${account}のパスワードが変更されました。`, ifNotYou]
    case 'provider_linked':
      return [
        `【${site}】ログイン方法が追加されました`,
        `${account}に、組織のアカウントによるログインが連携されました。`,
        'お心当たりがない場合は、ログインページからパスワードを再設定して連携を解除し、サイトの管理者に連絡してください。',
      ]
    case 'address_removed':
      return [`【${site}】メールアドレスが変更されました`, `このアドレスは ${account}から削除されました。`, ifNotYou]
  }
}

export function wordLetter(letter: Letter, language: MailLanguage, site: string): { subject: string; text: string } {
  const [subject, ...paragraphs] = { en: english, ja: japanese }[language](letter, site)
  return { subject, text: `${paragraphs.join('\n\n')}\n` }
}
