/** The link, if the text is one: alone, or with the line or two that an app adds when it shares a page. */
export function linkIn(text: string): URL | undefined {
  const lines = text.split('\n').filter((line) => line.trim() !== '')
  const [link, ...others] = text.match(/https?:\/\/[^\s<>"]+/gi) ?? []
  if (link)
    return lines.length <= 3 && others.every((other) => other === link) && text.length - link.length < 300
      ? parsed(link)
      : undefined
  return /^(?:[\w-]+\.)+[a-z]{2,}\/\S*$/i.test(text.trim()) ? parsed(`https://${text.trim()}`) : undefined
}

function parsed(link: string): URL | undefined {
  const bare = link.replace(link.includes('(') ? /[.,!]$/ : /[.,!)]$/, '')
  return URL.canParse(bare) ? new URL(bare) : undefined
}

/** What a phone's share sheet sent. Apps put the link in any of the three fields, and repeat the title in the text. */
export function sharedIn(query: URLSearchParams): string {
  const [title = '', text = '', url = ''] = ['title', 'text', 'url'].map((name) => query.get(name)?.trim() ?? '')
  const all = [text.includes(title) ? '' : title, text, text.includes(url) ? '' : url].filter(Boolean).join('\n')
  return linkIn(all)?.href ?? all
}
